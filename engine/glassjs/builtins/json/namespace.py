"""JSON (ECMA-262, "The JSON Object")."""

from __future__ import annotations

from glassjs.builtins.json.parser import Parsed, Parser
from glassjs.builtins.json.scanner import scan
from glassjs.builtins.json.serializer import RawJSON, Serializer
from glassjs.runtime.agent import poll, reserve_stack
from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.errors import syntax_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import enumerable_keys, is_array, length_of
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Key, Value, same_value

json = Intrinsic("JSON")


@json.method("isRawJSON", 1)
def is_raw_json(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return isinstance(value, RawJSON)


@json.method("parse", 2)
def parse(fn: NativeFunction, this: Value, source: Value = None, reviver: Value = None, *_: Value) -> Value:
    text = to_string(source)
    if is_callable(reviver):
        parsed = Parser(fn.realm, text).parse()
        return _revive(fn.realm, reviver, fn.realm.new_object({"": parsed.value}), "", parsed)
    value = scan(fn.realm, text)
    return Parser(fn.realm, text).parse().value if value is EMPTY else value


def _revive(realm: Realm, reviver: JSObject, holder: JSObject, key: Key, parsed: Parsed | None) -> Value:
    """InternalizeJSONProperty."""
    poll()
    value = holder.get(key)
    if parsed is not None and not same_value(parsed.value, value):
        parsed = None  # the reviver has put something else here
    if isinstance(value, JSObject):
        reserve_stack()
        for inner in range(length_of(value)) if is_array(value) else enumerable_keys(value):
            revived = _revive(realm, reviver, value, inner, parsed and parsed.members.get(inner))
            if revived is None:
                value.delete(inner)
            else:
                value.create_data_property(inner, revived)
    context = realm.new_object({"source": parsed.source} if parsed and parsed.source else None)
    return reviver.call(reviver, holder, str(key), value, context)


@json.method("rawJSON", 1)
def raw_json(fn: NativeFunction, this: Value, source: Value = None, *_: Value) -> Value:
    text = to_string(source)
    if Parser(fn.realm, text).parse().source != text:
        raise syntax_error("Invalid value for JSON.rawJSON")
    return RawJSON(text)


@json.method("stringify", 3)
def stringify(
    fn: NativeFunction, this: Value, value: Value = None, replacer: Value = None, space: Value = None, *_: Value
) -> Value:
    return Serializer(fn.realm, replacer, space).serialize(value)


json.tag("JSON")
