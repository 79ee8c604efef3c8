"""Type conversion (ECMA-262, "Type Conversion")."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glassjs.runtime import symbols
from glassjs.runtime.agent import current_realm
from glassjs.runtime.describe import describe, quote
from glassjs.runtime.errors import range_error, syntax_error, type_error
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.numerals import integer_to_string, number_to_string, string_to_integer, string_to_number
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.values import (
    INFINITY,
    MAX_SAFE_INTEGER,
    NAN,
    NULL,
    BigInt,
    Key,
    Rope,
    Symbol,
    Value,
    flat,
    is_string,
)
from glassjs.runtime.wrappers import BooleanObject, NumberObject, StringObject, Wrapper

if TYPE_CHECKING:
    from glassjs.runtime.realm import Realm

WRAPPERS: dict[type, tuple[type[Wrapper], str]] = {
    bool: (BooleanObject, "Boolean.prototype"),
    int: (NumberObject, "Number.prototype"),
    float: (NumberObject, "Number.prototype"),
    str: (StringObject, "String.prototype"),
    Rope: (StringObject, "String.prototype"),
    Symbol: (Wrapper, "Symbol.prototype"),
    BigInt: (Wrapper, "BigInt.prototype"),
}


def to_primitive(value: Value, hint: str = "default") -> Value:
    if not isinstance(value, JSObject):
        return value
    method = get_named(value, symbols.TO_PRIMITIVE)
    if method is None or method is NULL:
        return ordinary_to_primitive(value, hint)
    if not is_callable(method):
        raise type_error(f"{quote(method)} is not a function")
    result = method.call(method, value, hint)
    if isinstance(result, JSObject):
        raise type_error("Cannot convert object to primitive value")
    return result


def ordinary_to_primitive(value: JSObject, hint: str) -> Value:
    for name in ("toString", "valueOf") if hint == "string" else ("valueOf", "toString"):
        method = get_named(value, name)
        if is_callable(method):
            result = method.call(method, value)
            if not isinstance(result, JSObject):
                return result
    raise type_error("Cannot convert object to primitive value")


def to_boolean(value: Value) -> bool:
    return bool(value and value == value)


def to_numeric(value: Value) -> Value:
    """A number or a BigInt."""
    if type(value) is int or type(value) is float:
        return value
    value = to_primitive(value, "number")
    return value if type(value) is BigInt else to_number(value)


def to_number(value: Value) -> int | float:
    if type(value) is int or type(value) is float:
        return value
    if type(value) is str:
        return string_to_number(value)
    if value is None:
        return NAN
    if value is NULL or type(value) is bool:
        return 1 if value else 0
    if type(value) is Rope:
        return string_to_number(value.flatten())
    if isinstance(value, JSObject):
        return to_number(to_primitive(value, "number"))
    raise type_error(f"Cannot convert a {'Symbol' if isinstance(value, Symbol) else 'BigInt'} value to a number")


def to_integer_or_infinity(value: Value) -> Value:
    """An `int` of any size, or an infinite `float`."""
    if type(value) is int:
        return value
    number = to_number(value)
    if number != number:
        return 0
    return number if abs(number) == INFINITY else int(number)


def to_int32(value: Value) -> int:
    return ((value if type(value) is int else _truncate(value)) + 0x80000000 & 0xFFFFFFFF) - 0x80000000


def to_uint32(value: Value) -> int:
    return (value if type(value) is int else _truncate(value)) & 0xFFFFFFFF


def _truncate(value: Value) -> int:
    number = value if type(value) is float else to_number(value)
    return int(number) if -INFINITY < number < INFINITY else 0


def to_length(value: Value) -> int:
    if type(value) is int and 0 <= value <= MAX_SAFE_INTEGER:
        return value
    length: int = min(max(to_integer_or_infinity(value), 0), MAX_SAFE_INTEGER)
    return length


def to_index(value: Value, what: str = "index") -> int:
    index: int = to_integer_or_infinity(value)
    if not 0 <= index <= MAX_SAFE_INTEGER:
        raise range_error(f"Invalid {what}: {describe(value)}")
    return index


def to_relative_index(value: Value, length: int, default: int = 0) -> int:
    """A position as `slice` takes it: counted from the end if negative, and clamped."""
    if value is None:
        return default
    index: int = value if type(value) is int else to_integer_or_infinity(value)
    if index < 0:
        return length + index if index > -length else 0
    return index if index < length else length


def to_bigint(value: Value) -> BigInt:
    value = to_primitive(value, "number")
    if type(value) is BigInt:
        return value
    if type(value) is bool:
        return BigInt(int(value))
    if not is_string(value):
        raise type_error(f"Cannot convert {describe(value)} to a BigInt")
    whole = string_to_integer(flat(value))
    if whole is None:
        raise syntax_error(f"Cannot convert {describe(value)} to a BigInt")
    return BigInt(whole)


def to_string(value: Value) -> str:
    """ToString. The result is a flat `str`, never a rope."""
    kind = type(value)
    if kind is str or kind is int:
        return str(value)
    if kind is float:
        return number_to_string(value)
    if type(value) is Rope:
        return value.flatten()
    if isinstance(value, JSObject):
        return to_string(to_primitive(value, "string"))
    if kind is Symbol:
        raise type_error("Cannot convert a Symbol value to a string")
    return integer_to_string(value.value) if kind is BigInt else describe(value)


def to_object(value: Value, realm: Realm | None = None) -> JSObject:
    if isinstance(value, JSObject):
        return value
    if value is None or value is NULL:
        raise type_error("Cannot convert undefined or null to object")
    wrapper, proto = WRAPPERS[type(value)]
    return wrapper((realm or current_realm()).intrinsic(proto), flat(value))


def to_key(value: Value) -> Key:
    """ToPropertyKey. Any text that a program supplies must pass through here before it is used as a key."""
    if type(value) is str:
        if value.isdigit() and len(value) <= 16 and value.isascii():
            index = int(value)
            if index <= MAX_SAFE_INTEGER and (value[0] != "0" or value == "0"):
                return index
        return value
    if type(value) is int:
        return value if 0 <= value <= MAX_SAFE_INTEGER else str(value)
    if type(value) is Symbol:
        return value
    if type(value) is float and 0 <= value <= MAX_SAFE_INTEGER and value.is_integer():
        return int(value)
    return to_key(to_primitive(value, "string") if isinstance(value, JSObject) else to_string(value))


def key_to_value(key: Key) -> Value:
    """A key as a program sees it: a string or a symbol."""
    return str(key) if type(key) is int else key
