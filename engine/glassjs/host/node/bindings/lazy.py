"""Exports that load their file when they are first read, so that a module costs only what a program uses of it."""

from __future__ import annotations

from glassjs.host.node.binding import Binding
from glassjs.host.node.lazy_exports import loading_accessor
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import list_from_array_like
from glassjs.runtime.properties import CONFIGURABLE, ENUMERABLE
from glassjs.runtime.values import Value, flat

api = Binding("lazy")


@api.method("defineLazy", 3)
def define_lazy(fn: NativeFunction, this: Value, target: JSObject, file: Value, names: JSArray) -> None:
    """`defineLazy(exports, "internal/blob", ["Blob"])`. A program may replace each, as it may a plain property."""
    for name in map(flat, list_from_array_like(names)):
        accessor = loading_accessor(fn.realm, target, flat(file), name, ENUMERABLE | CONFIGURABLE)
        target.define_accessor(name, accessor.getter, accessor.setter, ENUMERABLE | CONFIGURABLE)
