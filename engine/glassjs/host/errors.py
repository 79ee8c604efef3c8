"""The errors that the host throws. As in Node, each has a `code` that programs can test."""

from __future__ import annotations

from glassjs.runtime.describe import type_of
from glassjs.runtime.errors import Throw, make_error
from glassjs.runtime.objects import JSObject, is_callable, peek
from glassjs.runtime.properties import HIDDEN
from glassjs.runtime.stack import constructor_name, format_stack
from glassjs.runtime.values import Value, flat, is_nullish, is_string

_LONGEST_QUOTE = 28


def coded_error(kind: str, code: str, message: str) -> Throw:
    error = make_error(kind, message)
    if code.startswith("ERR_"):
        error.define("stack", format_stack(f"{kind} [{code}]: {message}", error.trace), HIDDEN)
    error.define("code", code)
    return Throw(error)


def invalid_argument(name: str, expected: str, value: Value) -> Throw:
    """`expected` goes on from "must be", as in "of type string"."""
    message = f'The "{name}" argument must be {expected}. Received {_received(value)}'
    return coded_error("TypeError", "ERR_INVALID_ARG_TYPE", message)


def _received(value: Value) -> str:
    from glassjs.host.inspect import inspect

    if is_nullish(value):
        return inspect(value)
    if is_callable(value):
        return f"function {flat(peek(value, 'name')) or ''}"
    if isinstance(value, JSObject):
        return f"an instance of {constructor_name(value)}"
    text = inspect(value, compact=True)
    return f"type {type_of(value)} ({text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + '...'})"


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
