"""The arguments of `console.log` as one text, with `%s` and its kin filled in: Node's `util.format`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from glassjs.host.inspect.inspector import inspect
from glassjs.runtime import symbols
from glassjs.runtime.agent import current_realm, reserve
from glassjs.runtime.conversions import to_number, to_string
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import Throw, catches_throws
from glassjs.runtime.functions import NativeFunction, nested
from glassjs.runtime.objects import JSObject, is_callable, peek
from glassjs.runtime.operations import call
from glassjs.runtime.values import NAN, BigInt, Symbol, Value, flat, is_string


def format_values(values: Sequence[Value], **options: Any) -> str:
    """The options are those of `inspect`."""
    text: str = nested(_format, values, options)
    return text


def _format(values: Sequence[Value], options: dict[str, Any]) -> str:
    rest = [flat(value) for value in reversed(values)]
    if len(rest) > 1 and type(rest[-1]) is str and "%" in rest[-1]:
        filled = ""
        for index, piece in enumerate(re.split("(%[sdifjoOc%])", rest.pop())):
            if index % 2 and (piece == "%%" or rest):
                piece = "%" if piece == "%%" else _convert(piece[1], rest.pop(), options)
            reserve(len(filled) + len(piece))
            filled += piece
        rest.append(filled)
    texts = [value if type(value) is str else inspect(value, **options) for value in reversed(rest)]
    reserve(sum(map(len, texts)))
    return " ".join(texts)


def _convert(letter: str, value: Value, options: dict[str, Any]) -> str:
    match letter:
        case "s":
            return _as_string(value, options)
        case "j":
            return _as_json(value)
        case "O":
            return inspect(value, **options)
        case "o":
            return inspect(value, **{**options, "show_hidden": True, "show_proxy": True, "depth": 4})
        case "c":
            return ""
    return inspect(_as_number(letter, value), numeric_separator=options.get("numeric_separator", False))


def _as_number(letter: str, value: Value) -> Value:
    if type(value) is Symbol:
        return NAN
    if type(value) is BigInt and letter != "f":
        return value
    if letter == "d":
        return to_number(value)
    return call(current_realm().builtin("GlobalFunctions", "parseInt" if letter == "i" else "parseFloat"), None, value)


def _as_string(value: Value, options: dict[str, Any]) -> str:
    if is_string(value) or is_callable(value) or (isinstance(value, JSObject) and _converts_itself(value)):
        return to_string(value)
    return inspect(value, **{**options, "depth": 0, "colors": False, "compact": 3})


def _converts_itself(value: JSObject) -> bool:
    """Whether the program has given the object a way to become a string."""
    methods = peek(value, "toString"), peek(value, symbols.TO_PRIMITIVE)
    return any(is_callable(method) and not isinstance(method, NativeFunction) for method in methods)


@catches_throws
def _as_json(value: Value) -> str:
    try:
        return to_string(call(current_realm().builtin("JSON", "stringify"), None, value))
    except Throw as throw:
        if describe(throw.value).startswith("TypeError: Converting circular structure"):
            return "[Circular]"
        raise
