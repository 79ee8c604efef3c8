"""The lazy iterators that `map`, `filter` and their kin return (ECMA-262, "Iterator Helper Objects").

The specification writes them as generators. Here each is a small state machine, so that its state can be copied.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from glassjs.builtins.array.elements import reserve_list
from glassjs.builtins.iterator.protocol import abandon_all, close_all, flattenable_iterator
from glassjs.builtins.receivers import incompatible_receiver
from glassjs.runtime.agent import POLL_MASK, poll, reserve_stack
from glassjs.runtime.barrier import open_logs, write_barrier
from glassjs.runtime.conversions import to_boolean
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.errors import Throw, catches_throws, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import IteratorRecord, NativeIterator, iterator_result
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Value

_FRESH: Final = "suspended-start"
_SUSPENDED: Final = "suspended-yield"
_RUNNING: Final = "executing"
_DONE: Final = "completed"


class IteratorHelper(NativeIterator):
    """However a helper ends, it closes those of its `sources` that have not ended by themselves."""

    __slots__ = ("realm", "sources", "state")

    def __init__(self, realm: Realm, sources: Sequence[IteratorRecord]) -> None:
        JSObject.__init__(self, prototype.of(realm))
        self.realm = realm
        self.sources = list(sources)
        self.state: str = _FRESH

    def advance(self) -> Value:
        """The next value, or EMPTY. It is not called again after that, or after a throw."""
        raise NotImplementedError

    @catches_throws
    def step(self) -> Value:
        if self.state is not _SUSPENDED and not self._may_resume():
            return EMPTY
        reserve_stack()
        if open_logs:
            write_barrier(self)
        self.state = _RUNNING
        after: str = _DONE
        try:
            value = self.advance()
            if value is EMPTY:
                close_all(self.sources)
            else:
                after = _SUSPENDED
            return value
        except Throw:
            abandon_all(self.sources)
            raise
        finally:
            self.state = after

    def stop(self) -> None:
        if self._may_resume():
            write_barrier(self)
            self.state = _DONE if self.state is _FRESH else _RUNNING
            try:
                close_all(self.sources)
            finally:
                self.state = _DONE

    def _may_resume(self) -> bool:
        if self.state is _RUNNING:
            raise type_error("Generator is already running")
        return self.state is not _DONE


prototype = Intrinsic("IteratorHelperPrototype", "Iterator.prototype")
prototype.iterator_next(IteratorHelper)
prototype.tag("Iterator Helper")


@prototype.method("return", 0)
def helper_return(fn: NativeFunction, this: Value, *_: Value) -> Value:
    if not isinstance(this, IteratorHelper):
        raise incompatible_receiver("Iterator Helper.prototype.return", this)
    this.stop()
    return iterator_result(fn.realm, None, True)


class CallbackHelper(IteratorHelper):
    __slots__ = ("callback", "index")

    def __init__(self, realm: Realm, source: IteratorRecord, callback: JSObject) -> None:
        super().__init__(realm, (source,))
        self.callback = callback
        self.index = 0

    def apply(self, value: Value) -> Value:
        callback, index = self.callback, self.index
        self.index = index + 1
        if index & POLL_MASK == POLL_MASK:
            poll()
        return callback.call(callback, None, value, index)


class Mapped(CallbackHelper):
    __slots__ = ()

    def advance(self) -> Value:
        value = self.sources[0].step()
        return EMPTY if value is EMPTY else self.apply(value)


class Filtered(CallbackHelper):
    __slots__ = ()

    def advance(self) -> Value:
        while True:
            value = self.sources[0].step()
            if value is EMPTY or to_boolean(self.apply(value)):
                return value


class FlatMapped(CallbackHelper):
    """The inner iterator, while there is one, is a second source."""

    __slots__ = ()

    def advance(self) -> Value:
        sources = self.sources
        while True:
            value = sources[-1].step()
            if len(sources) == 1:
                if value is EMPTY:
                    return EMPTY
                sources.append(flattenable_iterator(self.apply(value), "Iterator.prototype.flatMap"))
            elif value is EMPTY:
                sources.pop()
            else:
                return value


class CountingHelper(IteratorHelper):
    __slots__ = ("count",)

    def __init__(self, realm: Realm, source: IteratorRecord, count: float) -> None:
        super().__init__(realm, (source,))
        self.count = count


class Taken(CountingHelper):
    __slots__ = ()

    def advance(self) -> Value:
        if not self.count:
            return EMPTY
        self.count -= 1
        return self.sources[0].step()


class Dropped(CountingHelper):
    __slots__ = ()

    def advance(self) -> Value:
        source = self.sources[0]
        while self.count and not source.done:
            self.count -= 1
            poll()
            source.skip()
        return EMPTY if source.done else source.step()


class Chunked(CountingHelper):
    __slots__ = ()

    def advance(self) -> Value:
        chunk = _fill([], self.sources[0], self.count)
        return self.realm.new_array(chunk) if chunk else EMPTY


class Windowed(CountingHelper):
    __slots__ = ("window", "allows_partial")

    def __init__(self, realm: Realm, source: IteratorRecord, size: int, allows_partial: bool) -> None:
        super().__init__(realm, source, size)
        self.window: list[Value] = []
        self.allows_partial = allows_partial

    def advance(self) -> Value:
        is_first = not self.window
        window = self.window = _fill(self.window[1:], self.sources[0], self.count)
        if len(window) == self.count or (window and is_first and self.allows_partial):
            return self.realm.new_array(window.copy())
        return EMPTY


def _fill(values: list[Value], source: IteratorRecord, size: float) -> list[Value]:
    while len(values) < size and not source.done and (value := source.step()) is not EMPTY:
        values.append(value)
        if not len(values) & POLL_MASK:
            poll()
            reserve_list(len(values))
    return values
