"""The iterators of arrays, array-likes and typed arrays (ECMA-262, "Array Iterator Objects")."""

from __future__ import annotations

from glassjs.runtime.arrays import JSArray
from glassjs.runtime.barrier import open_logs, write_barrier
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.iteration import NativeIterator
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import length_of
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Value


class ArrayIterator(NativeIterator):
    __slots__ = ("realm", "target", "kind", "index")

    def __init__(self, realm: Realm, target: JSObject, kind: str) -> None:
        JSObject.__init__(self, prototype.of(realm))
        self.realm = realm
        self.target: Value = target  # None from the end on
        self.kind = kind  # "keys", "values" or "entries"
        self.index = 0

    def step(self) -> Value:
        target, index = self.target, self.index
        if type(target) is JSArray:
            length = len(target.items)
        elif target is None:
            return EMPTY
        elif target.class_name == "TypedArray":
            length = len(target.view) or target.checked_length()
        else:
            length = length_of(target)
        if open_logs:
            write_barrier(self)
        if index >= length:
            self.target = None
            return EMPTY
        self.index = index + 1
        if self.kind == "values":
            return target.get(index)
        return index if self.kind == "keys" else self.realm.new_array([index, target.get(index)])


prototype = Intrinsic("ArrayIteratorPrototype", "Iterator.prototype")
prototype.iterator_next(ArrayIterator)
prototype.tag("Array Iterator")
