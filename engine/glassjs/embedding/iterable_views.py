"""Python views of what JavaScript iterates: generators, iterators, and objects with a `Symbol.iterator`."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Iterator, KeysView
from functools import partial
from typing import Any

from glassjs.embedding.views import JSObject, JSPromise, JSSymbol, MappingView, View
from glassjs.runtime import objects, symbols
from glassjs.runtime.iteration import IteratorRecord, direct_iterator, get_iterator, iterable_to_list
from glassjs.runtime.values import EMPTY, Value


class _Keys(KeysView[Any]):
    _mapping: MappingView

    def __iter__(self) -> Iterator[Any]:
        return MappingView.__iter__(self._mapping)

    def __len__(self) -> int:
        return MappingView.__len__(self._mapping)


class JSIterable(JSObject):
    """Iterating gives what `for-of` does, with one call for each item. `keys()` and `items()` have the properties."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return True

    @property
    def keys(self) -> Callable[[], KeysView[Any]]:
        """Absent if there are none, so that `dict(map.entries())` takes the items as pairs."""
        if not MappingView.__len__(self):
            raise AttributeError(f"This {type(self).__name__} has no keys; iterate over it")
        return partial(_Keys, self)

    def __iter__(self) -> Iterator[Any]:
        enter = self._sandbox.enter
        record = enter(self._js_start)
        while (item := enter(self._js_step, record)) is not EMPTY:
            yield item

    def __len__(self) -> int:
        return self._sandbox.enter(self._js_length)

    def __contains__(self, item: object) -> bool:
        return super().__contains__(item) or item in self._sandbox.enter(self._js_all)

    def _js_start(self) -> IteratorRecord:
        return get_iterator(self._target, self._sandbox.realm)

    def _js_step(self, record: IteratorRecord | None) -> Any:
        item = (record or direct_iterator(self._target)).step()
        return item if item is EMPTY else self._sandbox.to_python(item)

    def _js_all(self) -> list[Any]:
        return [self._sandbox.to_python(item) for item in iterable_to_list(self._target, self._sandbox.realm)]

    def _js_length(self) -> int:
        """`list()` asks for it first, so to count by iterating would run the program's code twice."""
        for name in "length", "size":
            if type(length := self._sandbox.to_python(self._target.get(name))) is int and length >= 0:
                return length
        raise TypeError(f"This {type(self).__name__} has no length or size; make a list of it")


class JSIterator(JSIterable):
    """A generator or another iterator. Comparing it with a list would use it up, so it equals only itself."""

    __slots__ = ()
    __eq__ = View.__eq__
    __hash__ = View.__hash__  # type: ignore[assignment]

    def __next__(self) -> Any:
        item = self._sandbox.enter(self._js_step, None)
        if item is EMPTY:
            raise StopIteration
        return item

    def __contains__(self, item: object) -> bool:
        return MappingView.__contains__(self, item) or any(each == item for each in self)


class JSAsyncIterable(JSIterable):
    """For `async for`. A plain `for` blocks until each item is there, as `JSPromise.wait` does."""

    __slots__ = ()
    __eq__ = View.__eq__
    __hash__ = View.__hash__  # type: ignore[assignment]
    __contains__ = MappingView.__contains__

    def __iter__(self) -> Iterator[Any]:
        iterator = self._start()
        while True:
            result = iterator["next"]()
            result = result.wait() if isinstance(result, JSPromise) else result
            if result.get("done"):
                return
            yield result.get("value")

    async def __aiter__(self) -> AsyncIterator[Any]:
        iterator = self._start()
        while True:
            result = iterator["next"]()
            result = await result if isinstance(result, JSPromise) else result
            if result.get("done"):
                return
            yield result.get("value")

    def _start(self) -> Any:
        return self[JSSymbol(self._sandbox, symbols.ASYNC_ITERATOR)]()


def view_class(target: Value) -> type[JSObject]:
    """For an object that is no array, function, Map or Set. It runs no JavaScript."""
    start = target.shape.proto if target.is_fast else target  # which has no symbols, and must not leave fast mode
    if start is None:
        return JSObject
    if objects.is_callable(objects.peek(start, symbols.ITERATOR)):
        return JSIterator if objects.is_callable(objects.peek(target, "next")) else JSIterable
    return JSAsyncIterable if objects.is_callable(objects.peek(start, symbols.ASYNC_ITERATOR)) else JSObject
