"""Iterators made from several others: Iterator.concat, Iterator.zip and Iterator.zipKeyed."""

from __future__ import annotations

from glassjs.builtins.iterator.lazy import IteratorHelper
from glassjs.builtins.iterator.protocol import abandon_all, flattenable_iterator
from glassjs.runtime import symbols
from glassjs.runtime.agent import poll, reserve
from glassjs.runtime.declare import Members
from glassjs.runtime.describe import quote
from glassjs.runtime.errors import Throw, catches_throws, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import IteratorRecord, get_iterator, iterator_from_method
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import get_method, require_object
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Key, Value, flat

methods = Members()


class Concatenated(IteratorHelper):
    __slots__ = ("waiting",)

    def __init__(self, realm: Realm, iterables: list[tuple[JSObject, JSObject]]) -> None:
        super().__init__(realm, ())
        self.waiting = iterables[::-1]  # each with its `Symbol.iterator` method, the next one last

    def advance(self) -> Value:
        while not self.sources or (value := self.sources[0].step()) is EMPTY:
            if not self.waiting:
                return EMPTY
            iterable, method = self.waiting.pop()
            self.sources = [iterator_from_method(iterable, method)]
        return value


class Zipped(IteratorHelper):
    __slots__ = ("mode", "padding", "keys")

    def __init__(
        self, realm: Realm, sources: list[IteratorRecord], mode: str, padding: list[Value], keys: list[Key] | None
    ) -> None:
        super().__init__(realm, sources)
        self.mode = mode
        self.padding = padding
        self.keys = keys  # None if the results are arrays

    def advance(self) -> Value:
        row = self._padded_row() if self.mode == "longest" else self._full_row()
        if not row:
            return EMPTY
        if self.keys is None:
            return self.realm.new_array(row)
        return JSObject(None, dict(zip(self.keys, row, strict=True)))

    def _padded_row(self) -> list[Value]:
        row = [EMPTY if source.done else source.step() for source in self.sources]
        if all(value is EMPTY for value in row):
            return []
        return [pad if value is EMPTY else value for value, pad in zip(row, self.padding, strict=True)]

    def _full_row(self) -> list[Value]:
        row: list[Value] = []
        for source in self.sources:
            value = source.step()
            if value is EMPTY:
                if self.mode == "strict" and (row or not self._others_end_too()):
                    raise type_error("Iterators of different lengths cannot be zipped in strict mode")
                return []
            row.append(value)
        return row

    def _others_end_too(self) -> bool:
        for source in self.sources[1:]:
            source.skip()
            if not source.done:
                return False
        return True


@methods.method("concat", 0)
def concat(fn: NativeFunction, this: Value, *iterables: Value) -> Value:
    opened = []
    for iterable in iterables:
        method = get_method(require_object(iterable, "Iterator.concat argument"), symbols.ITERATOR)
        if method is None:
            raise type_error(f"{quote(iterable)} is not iterable")
        opened.append((iterable, method))
    return Concatenated(fn.realm, opened)


@methods.method("zip", 1)
@catches_throws
def iterator_zip(fn: NativeFunction, this: Value, iterables: Value = None, options: Value = None, *_: Value) -> Value:
    require_object(iterables, "Iterator.zip argument")
    mode, padding = _zip_options(options)
    outer = get_iterator(iterables, fn.realm)
    sources: list[IteratorRecord] = []
    try:
        while (iterable := outer.step()) is not EMPTY:
            sources.append(flattenable_iterator(iterable, "Iterator.zip"))
            poll()
            reserve(256 * len(sources))
        return Zipped(fn.realm, sources, mode, _listed_padding(fn.realm, padding, len(sources)), None)
    except Throw:
        abandon_all([outer, *sources])
        raise


def _listed_padding(realm: Realm, padding: Value, count: int) -> list[Value]:
    if padding is None:
        return [None] * count
    record = get_iterator(padding, realm)
    values = [EMPTY if record.done else record.step() for _ in range(count)]
    if not record.done:
        record.close()
    return [None if value is EMPTY else value for value in values]


@methods.method("zipKeyed", 1)
@catches_throws
def zip_keyed(fn: NativeFunction, this: Value, iterables: Value = None, options: Value = None, *_: Value) -> Value:
    table = require_object(iterables, "Iterator.zipKeyed argument")
    mode, padding = _zip_options(options)
    keys: list[Key] = []
    sources: list[IteratorRecord] = []
    try:
        for key in table.own_keys():
            poll()
            if table.is_enumerable(key) and (iterable := table.get(key)) is not None:
                keys.append(key)
                sources.append(flattenable_iterator(iterable, "Iterator.zipKeyed"))
        return Zipped(fn.realm, sources, mode, [None if padding is None else padding.get(key) for key in keys], keys)
    except Throw:
        abandon_all(sources)
        raise


def _zip_options(options: Value) -> tuple[str, Value]:
    """The mode, and the object that holds the padding or None."""
    mode = None if options is None else flat(require_object(options, "The options argument").get("mode"))
    if mode is None:
        return "shortest", None
    if mode not in ("shortest", "longest", "strict"):
        raise type_error(f'The mode must be "shortest", "longest" or "strict", not {quote(mode)}')
    padding = options.get("padding") if mode == "longest" else None
    return mode, None if padding is None else require_object(padding, "The padding")
