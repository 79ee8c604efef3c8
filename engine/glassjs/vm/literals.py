"""Runtime support for literals."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial

from glassjs.limits import MAX_DENSE_LENGTH
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.barrier import element_barrier, open_logs, timeless
from glassjs.runtime.conversions import to_key, to_string
from glassjs.runtime.errors import range_error
from glassjs.runtime.iteration import iterable_to_list
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import freeze
from glassjs.runtime.operators import concatenate
from glassjs.runtime.properties import NO_ATTRIBUTES
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import NULL, Rope, Value
from glassjs.vm.closures import LoadedProgram


def append(array: JSArray, items: list[Value]) -> None:
    if len(array.items) + len(items) > MAX_DENSE_LENGTH:
        raise range_error("Invalid array length")
    if open_logs:
        element_barrier(array, len(array.items))
    array.items += items


def append_spread(array: JSArray, iterable: Value, realm: Realm, operand_text: str) -> None:
    append(array, iterable_to_list(iterable, realm, operand_text))


def set_prototype(target: JSObject, proto: Value) -> None:
    if proto is NULL or isinstance(proto, JSObject):
        target.set_prototype(proto or None)


def computed_key(value: Value) -> Value:
    """Only converting an object to a key can run code; any other value is converted when it is used."""
    return to_key(value) if isinstance(value, JSObject) else value


def new_regexp(literal: tuple[str, str], realm: Realm) -> JSObject:
    return _regexp_creator()(realm, *literal)


@cache
def _regexp_creator() -> Callable[[Realm, str, str], JSObject]:
    """Imports the regexp engine on first use, and not again on each pass of a loop."""
    from glassjs.runtime.regexps import create_regexp

    return create_regexp


def template_part(value: Value) -> Value:
    return value if type(value) is str or type(value) is Rope else to_string(value)


def join_template(parts: list[Value]) -> Value:
    text = ""
    for part in parts:
        text = concatenate(text, part if type(part) is str else template_part(part))
    return text


def template_object(site: tuple[tuple[str | None, ...], tuple[str, ...], int], program: LoadedProgram) -> JSObject:
    offset = site[2]
    if offset not in program.template_objects:
        program.template_objects[offset] = timeless(partial(_new_template_object, *site[:2]), program.realm)
    return program.template_objects[offset]


def _new_template_object(cooked: tuple[str | None, ...], raw: tuple[str, ...], realm: Realm) -> JSObject:
    strings, raw_strings = realm.new_array([*cooked]), realm.new_array([*raw])
    strings.define("raw", raw_strings, NO_ATTRIBUTES)
    freeze(raw_strings)
    freeze(strings)
    return strings
