"""Checking, making and filling typed arrays (ECMA-262, "Abstract Operations for TypedArray Objects")."""

from __future__ import annotations

from glassjs.runtime.agent import POLL_MASK, poll
from glassjs.runtime.arrays import dense_items
from glassjs.runtime.element_kinds import ElementKind
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import construct, species_constructor
from glassjs.runtime.realm import Realm
from glassjs.runtime.typed_arrays import ArrayBuffer, TypedArray, allocate_bytes, batches
from glassjs.runtime.values import Value

_SMALL_BYTES = 4096  # too few to reserve


def require_typed_array(value: Value) -> TypedArray:
    if not isinstance(value, TypedArray):
        raise type_error("this is not a typed array.")
    return value


def validated_length(fn: NativeFunction, value: Value) -> int:
    """ValidateTypedArray, on behalf of a method."""
    if isinstance(value, TypedArray) and (length := len(value.view)):
        return length
    return require_typed_array(value).checked_length(f"%TypedArray%.prototype.{fn.name}")


def allocate(realm: Realm, kind: ElementKind, length: int, proto: JSObject | None = None) -> TypedArray:
    """An array of zeros with a buffer of its own."""
    size = length * kind.size
    data = bytearray(size) if size < _SMALL_BYTES else allocate_bytes(size)
    buffer = ArrayBuffer(realm.intrinsic("ArrayBuffer.prototype"), data)
    return TypedArray(proto or realm.intrinsic(kind.prototype_name), kind, buffer, 0, length)


def create_from_constructor(fn: NativeFunction, constructor: Value, *arguments: Value) -> TypedArray:
    array: TypedArray = construct(constructor, *arguments)
    length = validated_length(fn, array)
    if len(arguments) == 1 and length < arguments[0]:
        raise type_error("Derived TypedArray constructor created an array which was too small")
    return array


def species_of(fn: NativeFunction, exemplar: TypedArray) -> JSObject | None:
    """The constructor of the arrays that are derived from this one. None stands for the realm's own, of its kind."""
    default = fn.realm.intrinsic(exemplar.kind.name)
    constructor = species_constructor(exemplar, default)
    return None if constructor is default else constructor


def species_create(fn: NativeFunction, exemplar: TypedArray, length: int) -> TypedArray:
    species = species_of(fn, exemplar)
    if species is None:
        return allocate(fn.realm, exemplar.kind, length)
    return create_like(fn, exemplar, species, length)


def create_like(fn: NativeFunction, exemplar: TypedArray, constructor: JSObject, *arguments: Value) -> TypedArray:
    array = create_from_constructor(fn, constructor, *arguments)
    require_same_content(array, exemplar)
    return array


def require_same_content(one: TypedArray, other: TypedArray) -> None:
    if one.kind.is_bigint != other.kind.is_bigint:
        raise type_error("Cannot mix BigInt and other types, use explicit conversions")


def duplicate(realm: Realm, array: TypedArray) -> TypedArray:
    copy = allocate(realm, array.kind, len(array.view))
    copy_elements(array, 0, len(array.view), copy, 0)
    return copy


def copy_elements(source: TypedArray, start: int, stop: int, target: TypedArray, position: int) -> None:
    """Between arrays of one kind, bits are kept and the ranges may overlap."""
    if source.kind is target.kind and type(source.view) is memoryview:
        target.writable_memory(position, position + stop - start)
        target.view[position : position + stop - start] = source.view[start:stop]
        return
    if source.kind is target.kind:
        target.writable_memory(position, position + stop - start)[:] = source.memory(start, stop)
        return
    for first, last in batches(start, stop):
        target.write(position + first - start, source.read(first, last))


def store_values(target: TypedArray, position: int, values: list[Value]) -> None:
    """Store values from a list that only the caller holds, so that no conversion can change the list."""
    if not _store_numbers(target, position, values):
        for index, value in enumerate(values):
            if not index & POLL_MASK:
                poll()
            target.set(position + index, value)


def store_array_like(target: TypedArray, position: int, source: JSObject, count: int) -> None:
    items = dense_items(source)
    if items is None or len(items) != count or not _store_numbers(target, position, items):
        for index in range(count):
            if not index & POLL_MASK:
                poll()
            target.set(position + index, source.get(index))


def _store_numbers(target: TypedArray, position: int, values: list[Value]) -> bool:
    """Store all at once, if no value needs a conversion that could run JavaScript or throw."""
    if target.kind.is_bigint or position + len(values) > len(target.view) or set(map(type, values)) - {int, float}:
        return False
    for first, last in batches(0, len(values)):
        target.write(position + first, values[first:last])
    return True
