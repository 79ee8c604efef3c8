"""Values in error messages, worded as V8 does. Nothing here runs JavaScript."""

from __future__ import annotations

from glassjs.runtime.errors import ErrorObject, error_header
from glassjs.runtime.numerals import integer_to_string, number_to_string
from glassjs.runtime.objects import JSObject
from glassjs.runtime.stack import constructor_name, own_name
from glassjs.runtime.values import NULL, BigInt, Rope, Symbol, Value, flat, is_number, is_string

_TYPE_NAMES: dict[type, str] = {
    type(None): "undefined",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    Rope: "string",
    BigInt: "bigint",
    Symbol: "symbol",
}
_LONGEST = 200


def type_of(value: Value) -> str:
    """The `typeof` operator."""
    return _TYPE_NAMES.get(type(value)) or ("object" if value is NULL or value.call is None else "function")


def describe(value: Value) -> str:
    """Such as `undefined`, `1.5`, `some text`, `Symbol(id)` or `#<Cart>`."""
    if isinstance(value, ErrorObject):
        return error_header(value)
    if isinstance(value, JSObject):
        if value.call is not None:
            return f"function {own_name(value)}()"
        return "[object Array]" if value.class_name == "Array" else f"#<{constructor_name(value)}>"
    if is_number(value):
        return number_to_string(value)
    if type(value) is BigInt:
        return integer_to_string(value.value)
    if value is None:
        return "undefined"
    text = str(value).lower() if type(value) is bool else str(flat(value))
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "..."


def quote(value: Value) -> str:
    """As `describe`, with quotes around a string."""
    return f'"{describe(value)}"' if is_string(value) else describe(value)
