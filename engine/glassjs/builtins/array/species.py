"""Species: making and filling the array that a method returns, whose constructor a subclass may choose."""

from __future__ import annotations

from glassjs.builtins.array.elements import STRIDE, busy_offsets, polled
from glassjs.runtime import symbols
from glassjs.runtime.arrays import JSArray, array_create
from glassjs.runtime.declare import default_species
from glassjs.runtime.errors import type_error
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.objects import JSObject, is_constructor
from glassjs.runtime.operations import create_data_property_or_throw, function_realm, is_array
from glassjs.runtime.properties import Accessor
from glassjs.runtime.realm import Realm
from glassjs.runtime.shapes import ELEMENTS
from glassjs.runtime.values import EMPTY, NULL, Value


def has_plain_species(realm: Realm, array: JSObject) -> bool:
    """Whether the inline caches show that `array_species` is None, and runs no JavaScript."""
    plain = realm.intrinsics.get("Array")
    is_inherited = plain is array.shape.inherited.get("constructor") and "constructor" not in array.props
    if plain is None or not is_inherited:
        return False
    species = plain.shape.attributes.get(symbols.SPECIES)
    return type(species) is Accessor and species.getter is not None and species.getter.call is default_species


def is_short_list(realm: Realm, value: Value) -> bool:
    """Whether a method may copy from an array's `items` into a plain array, with no check of the limits."""
    is_list = type(value) is JSArray and len(value.items) <= STRIDE and ELEMENTS in value.shape.settable
    return is_list and has_plain_species(realm, value)


def array_species(realm: Realm, original: JSObject) -> Value:
    """The first half of ArraySpeciesCreate: a constructor, or None for a plain array."""
    if type(original) is not JSArray and not is_array(original):
        return None
    if has_plain_species(realm, original):
        return None
    constructor, plain = get_named(original, "constructor"), realm.intrinsic("Array")
    if constructor is not plain and is_constructor(constructor) and _is_array_constructor(constructor):
        return None
    if isinstance(constructor, JSObject):
        constructor = get_named(constructor, symbols.SPECIES)
        if constructor is plain or constructor is NULL:
            return None
    if constructor is not None and not is_constructor(constructor):
        raise type_error("object.constructor[Symbol.species] is not a constructor")
    return constructor


def _is_array_constructor(constructor: JSObject) -> bool:
    return constructor is function_realm(constructor).intrinsics.get("Array")


def new_result(realm: Realm, species: Value, length: int) -> JSObject:
    """The second half of ArraySpeciesCreate."""
    if species is None:
        if length <= STRIDE:
            return realm.new_array([EMPTY] * length)
        return array_of_holes(realm.intrinsic("Array.prototype"), length)
    result: JSObject = species.construct(species, species, length)
    return result


def array_of_holes(proto: JSObject, length: int) -> JSArray:
    return JSArray(proto, [EMPTY] * length) if length <= STRIDE else array_create(proto, length)


def copy_elements(source: JSObject, span: range, result: JSObject, start: int) -> None:
    """Define the elements in the span on the result, from `start` on. Holes stay holes."""
    is_quiet = isinstance(result, JSArray) and result is not source  # defining an element there runs no JavaScript
    for offset in busy_offsets(source, span, footprint=8) if is_quiet else polled(range(len(span)), 8):
        if source.has(span[offset]):
            create_data_property_or_throw(result, start + offset, source.get(span[offset]))
