"""The errors that the host throws, and its checks of arguments. As in Node, each error has a `code` to test."""

from __future__ import annotations

from glassjs.runtime.declare import Member
from glassjs.runtime.describe import type_of
from glassjs.runtime.errors import Throw, make_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable, peek
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE
from glassjs.runtime.stack import constructor_name, format_stack
from glassjs.runtime.values import MAX_SAFE_INTEGER, BigInt, Value, flat, is_nullish, is_number, is_string

_LONGEST_QUOTE = 28
_LONGEST_VALUE = 128


def coded_error(kind: str, code: str, message: str) -> Throw:
    error = make_error(kind, message)
    if code.startswith("ERR_"):
        error.define("stack", format_stack(f"{kind} [{code}]: {message}", error.trace), WRITABLE_CONFIGURABLE)
        error.define("toString", _TO_STRING.of(error.realm), WRITABLE_CONFIGURABLE)
    error.define("code", code)
    return Throw(error)


def _coded_text(fn: NativeFunction, this: Value, *_: Value) -> str:
    from glassjs.runtime.access import get_value
    from glassjs.runtime.conversions import to_string

    name, code, message = (to_string(get_value(this, key)) for key in ("name", "code", "message"))
    return f"{name} [{code}]: {message}"


_TO_STRING = Member(lambda realm: NativeFunction(realm, _coded_text, "toString"), WRITABLE_CONFIGURABLE)


def invalid_argument(name: str, expected: str, value: Value) -> Throw:
    """`expected` goes on from "must be", as in "of type string"."""
    subject = name if name.endswith(" argument") else f'"{name}" {_role(name)}'
    return coded_error("TypeError", "ERR_INVALID_ARG_TYPE", f"The {subject} must be {expected}. {received(value)}")


def invalid_value(name: str, value: Value, reason: str = "is invalid", kind: str = "TypeError") -> Throw:
    text = _inspected(value)
    text = text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "..."
    return coded_error(kind, "ERR_INVALID_ARG_VALUE", f"The {_role(name)} '{name}' {reason}. Received {text}")


def out_of_range(name: str, expected: str, value: Value) -> Throw:
    """`expected` goes on from "It must be", as in "an integer"."""
    whole = value.value if type(value) is BigInt else value
    if is_number(whole) and 2**32 < abs(whole) < 1e21 and whole == int(whole):
        text = f"{int(whole):_}" + "n" * (type(value) is BigInt)
    else:
        text = _inspected(value)
    message = f'The value of "{name}" is out of range. It must be {expected}. Received {text}'
    return coded_error("RangeError", "ERR_OUT_OF_RANGE", message)


def not_supported(what: str) -> Throw:
    """For a part of Node's API, or an option, that is missing here."""
    return coded_error("Error", "ERR_NOT_SUPPORTED_IN_GLASSJS", f"glassjs does not support {what}")


def _role(name: str) -> str:
    return "property" if "." in name else "argument"


def _inspected(value: Value) -> str:
    from glassjs.host.inspect.inspector import inspect

    return inspect(value)


def received(value: Value) -> str:
    if is_nullish(value):
        return f"Received {_inspected(value)}"
    if is_callable(value):
        return f"Received function {flat(peek(value, 'name')) or ''}"
    if isinstance(value, JSObject):
        has_class = peek(value, "constructor") is not None
        return f"Received an instance of {constructor_name(value)}" if has_class else f"Received {_inspected(value)}"
    shown = (
        f"{flat(value)[: _LONGEST_QUOTE - 3]}..." if is_string(value) and len(flat(value)) > _LONGEST_QUOTE else value
    )
    return f"Received type {type_of(value)} ({_inspected(shown)})"


def string_argument(name: str, value: Value) -> str:
    if not is_string(value):
        raise invalid_argument(name, "of type string", value)
    text: str = flat(value)
    return text


def function_argument(name: str, value: Value) -> JSObject:
    if not is_callable(value):
        raise invalid_argument(name, "of type function", value)
    function: JSObject = value
    return function


def number_argument(name: str, value: Value) -> float:
    if not is_number(value):
        raise invalid_argument(name, "of type number", value)
    number: float = value
    return number


def integer_argument(name: str, value: Value, least: int = -MAX_SAFE_INTEGER, most: int = MAX_SAFE_INTEGER) -> int:
    if type(value) is not int and not number_argument(name, value).is_integer():
        raise out_of_range(name, "an integer", value)
    if not least <= value <= most:
        raise out_of_range(name, f">= {least} && <= {most}", value)
    return int(value)
