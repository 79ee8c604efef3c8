"""Array (ECMA-262, "Array Objects"). The methods are in the other modules of this folder, by what they do."""

from __future__ import annotations

from glassjs.builtins.array import callbacks, copying, creation, join, mutation, search, sorting
from glassjs.builtins.array.elements import STRIDE
from glassjs.builtins.array.iterator import ArrayIterator
from glassjs.builtins.array.species import array_of_holes, new_result
from glassjs.runtime import symbols
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_object, to_uint32
from glassjs.runtime.declare import Constructor, Intrinsic
from glassjs.runtime.errors import range_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_constructor
from glassjs.runtime.operations import create_data_property_or_throw, is_array, prototype_from_constructor, set_or_throw
from glassjs.runtime.properties import CONFIGURABLE
from glassjs.runtime.values import EMPTY, Value, is_number

_UNSCOPABLE = (
    "at copyWithin entries fill find findIndex findLast findLastIndex flat flatMap includes keys "
    "toReversed toSorted toSpliced values"
)

prototype = Intrinsic("Array.prototype", make=lambda realm, proto: JSArray(proto, []))
constructor = Constructor("Array", 1, prototype=prototype)


@constructor.call
def call_array(fn: NativeFunction, this: Value, *values: Value) -> Value:
    if len(values) == 1 and type(values[0]) is int and 0 <= values[0] <= STRIDE:
        return fn.realm.new_array([EMPTY] * values[0])
    return _new_array(fn.realm.intrinsic("Array.prototype"), values)


@constructor.construct
def construct_array(fn: NativeFunction, new_target: JSObject, *values: Value) -> Value:
    if new_target is fn and len(values) == 1:
        return call_array(fn, None, values[0])
    return _new_array(prototype_from_constructor(new_target, "Array.prototype"), values)


def _new_array(proto: JSObject, values: tuple[Value, ...]) -> JSArray:
    if len(values) != 1 or not is_number(values[0]):
        return JSArray(proto, list(values))
    length = to_uint32(values[0])
    if length != values[0]:
        raise range_error("Invalid array length")
    return array_of_holes(proto, length)


@constructor.method("isArray", 1)
def array_is_array(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return type(value) is JSArray or is_array(value)


constructor.include(creation.methods)


@constructor.method("of", 0)
def array_of(fn: NativeFunction, this: Value, *values: Value) -> Value:
    if this is fn.realm.intrinsic("Array") or not is_constructor(this):
        return fn.realm.new_array(list(values))
    result = new_result(fn.realm, this, len(values))
    for index, value in enumerate(values):
        create_data_property_or_throw(result, index, value)
    set_or_throw(result, "length", len(values))
    return result


constructor.species()

for _family in search, mutation, copying, sorting, callbacks, join:
    prototype.include(_family.methods)


@prototype.method("entries", 0)
def entries(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return ArrayIterator(fn.realm, to_object(this), "entries")


@prototype.method("keys", 0)
def keys(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return ArrayIterator(fn.realm, to_object(this), "keys")


@prototype.method("values", 0)
def values(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return ArrayIterator(fn.realm, to_object(this), "values")


prototype.alias(symbols.ITERATOR, "values")
prototype.lazy(
    symbols.UNSCOPABLES, lambda realm: JSObject(None, dict.fromkeys(_UNSCOPABLE.split(), True)), CONFIGURABLE
)
