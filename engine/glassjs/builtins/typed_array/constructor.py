"""%TypedArray% and its twelve subclasses (ECMA-262, "TypedArray Objects"). See also runtime/typed_arrays.py."""

from __future__ import annotations

from glassjs.builtins.array.iterator import ArrayIterator
from glassjs.builtins.typed_array import callbacks, copying, encodings, reading, sorting
from glassjs.builtins.typed_array.creation import (
    allocate,
    copy_elements,
    create_from_constructor,
    require_same_content,
    require_typed_array,
    store_array_like,
    store_values,
    validated_length,
)
from glassjs.runtime import symbols
from glassjs.runtime.agent import POLL_MASK, poll
from glassjs.runtime.conversions import to_index, to_object
from glassjs.runtime.declare import Constructor, Intrinsic
from glassjs.runtime.describe import quote
from glassjs.runtime.element_kinds import KINDS, UINT8, ElementKind
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import iterable_to_list, iterates_plainly, iterator_from_method, remaining_values
from glassjs.runtime.objects import JSObject, is_constructor
from glassjs.runtime.operations import get_method, length_of, prototype_from_constructor, require_callable
from glassjs.runtime.realm import Realm
from glassjs.runtime.typed_arrays import ArrayBuffer, TypedArray, detached_error
from glassjs.runtime.values import Value

__all__ = ["TypedArray"]

abstract = Constructor("TypedArray", 0)
prototype = abstract.prototype


@abstract.call
@abstract.construct
def refuse_abstract(fn: NativeFunction, this: Value, *_: Value) -> Value:
    raise type_error("Abstract class TypedArray not directly constructable")


@abstract.method("of", 0)
def typed_array_of(fn: NativeFunction, this: Value, *items: Value) -> Value:
    array = create_from_constructor(fn, this, len(items))
    store_values(array, 0, list(items))
    return array


@abstract.method("from", 1)
def typed_array_from(
    fn: NativeFunction, this: Value, source: Value = None, mapper: Value = None, receiver: Value = None, *_: Value
) -> Value:
    if not is_constructor(this):
        raise type_error(f"{quote(this)} is not a constructor")
    if mapper is not None:
        require_callable(mapper)
    items = _as_array_like(fn.realm, source)
    length = length_of(items)
    array = create_from_constructor(fn, this, length)
    if mapper is None:
        store_array_like(array, 0, items, length)
        return array
    for index in range(length):
        if not index & POLL_MASK:
            poll()
        array.set(index, mapper.call(mapper, receiver, items.get(index), index))
    return array


abstract.species()


def _as_array_like(realm: Realm, source: Value) -> JSObject:
    """A private array of what an iterable yields; or the source itself, if it is not iterable."""
    if iterates_plainly(source, realm):
        return realm.new_array(iterable_to_list(source, realm))
    method = get_method(source, symbols.ITERATOR)
    if method is None:
        return to_object(source)
    return realm.new_array(remaining_values(iterator_from_method(source, method)))


@prototype.getter("buffer")
def get_buffer(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return require_typed_array(this).buffer


@prototype.getter("byteLength")
def byte_length(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return len(require_typed_array(this).view) * this.kind.size


@prototype.getter("byteOffset")
def byte_offset(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return 0 if require_typed_array(this).available_bytes() < 0 else this.offset


@prototype.getter("length")
def get_length(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return len((this if type(this) is TypedArray else require_typed_array(this)).view)


@prototype.getter(symbols.TO_STRING_TAG)
def to_string_tag(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return this.kind.name if isinstance(this, TypedArray) else None


def _declare_iteration(name: str) -> None:
    @prototype.method(name, 0)
    def iterate(fn: NativeFunction, this: Value, *_: Value) -> Value:
        validated_length(fn, this)
        return ArrayIterator(fn.realm, this, name)


for _name in "entries", "keys", "values":
    _declare_iteration(_name)
for _family in reading, copying, callbacks, sorting:
    prototype.include(_family.methods)
prototype.lazy("toString", lambda realm: realm.builtin("Array.prototype", "toString"))
prototype.alias(symbols.ITERATOR, "values")


def _declare_kind(kind: ElementKind) -> None:
    own_prototype = Intrinsic(f"{kind.name}.prototype", prototype.name)
    constructor = Constructor(kind.name, 3, abstract.name, own_prototype)

    @constructor.construct
    def construct_array(
        fn: NativeFunction, new_target: JSObject, source: Value = 0, offset: Value = 0, length: Value = None, *_: Value
    ) -> Value:
        if not isinstance(source, JSObject):
            count = to_index(source, "typed array length")
            return allocate(fn.realm, kind, count, prototype_from_constructor(new_target, own_prototype.name))
        proto = prototype_from_constructor(new_target, own_prototype.name)
        if isinstance(source, ArrayBuffer):
            return _over_buffer(proto, kind, source, offset, length)
        return _from_object(fn.realm, proto, kind, source)

    for holder in constructor, own_prototype:
        holder.constant("BYTES_PER_ELEMENT", kind.size)
    if kind is UINT8:
        constructor.include(encodings.functions)
        own_prototype.include(encodings.methods)


for _kind in KINDS:
    _declare_kind(_kind)


def _over_buffer(proto: JSObject, kind: ElementKind, buffer: ArrayBuffer, start: Value, length: Value) -> TypedArray:
    offset = to_index(start, "typed array offset")
    if offset % kind.size:
        raise range_error(f"start offset of {kind.name} should be a multiple of {kind.size}")
    count = None if length is None else to_index(length, "typed array length")
    if buffer.detached:
        raise detached_error("Construct")
    room = len(buffer.data) - offset
    if count is not None and count * kind.size > room:
        raise range_error(f"Invalid typed array length: {count}")
    if count is None and buffer.max_length is None and room % kind.size:
        raise range_error(f"byte length of {kind.name} should be a multiple of {kind.size}")
    if room < 0:
        raise range_error(f"Start offset {offset} is outside the bounds of the buffer")
    if count is None and buffer.max_length is None:
        count = room // kind.size
    return TypedArray(proto, kind, buffer, offset, count)


def _from_object(realm: Realm, proto: JSObject, kind: ElementKind, source: JSObject) -> TypedArray:
    if isinstance(source, TypedArray):
        array = allocate(realm, kind, source.checked_length("Construct"), proto)
        require_same_content(array, source)
        copy_elements(source, 0, len(source.view), array, 0)
    else:
        items = _as_array_like(realm, source)
        array = allocate(realm, kind, length_of(items), proto)
        store_array_like(array, 0, items, len(array.view))
    return array
