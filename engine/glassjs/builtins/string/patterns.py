"""The methods of String.prototype that take a regular expression, or any object with the right symbol, or a string."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from glassjs.builtins.string.substitution import parse_template, splice
from glassjs.builtins.string.values import is_regexp, require_coercible, reserve_pieces, reserve_string
from glassjs.runtime import symbols
from glassjs.runtime.conversions import to_string, to_uint32
from glassjs.runtime.declare import Members
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import invoke, require_callable
from glassjs.runtime.values import Symbol, Value, is_nullish

methods = Members()

_SHORT = 1_000  # splitting a string of this length needs too little memory to reserve


@methods.method("match", 1)
def match(fn: NativeFunction, this: Value, pattern: Value = None, *_: Value) -> Value:
    return _apply_as_regexp(fn, this, pattern, symbols.MATCH, None)


@methods.method("matchAll", 1)
def match_all(fn: NativeFunction, this: Value, pattern: Value = None, *_: Value) -> Value:
    require_coercible(fn, this)
    _require_global(fn, pattern)
    return _apply_as_regexp(fn, this, pattern, symbols.MATCH_ALL, "g")


@methods.method("search", 1)
def search(fn: NativeFunction, this: Value, pattern: Value = None, *_: Value) -> Value:
    return _apply_as_regexp(fn, this, pattern, symbols.SEARCH, None)


def _apply_as_regexp(callee: NativeFunction, this: Value, pattern: Value, symbol: Symbol, flags: str | None) -> Value:
    if method := _own_way(callee, this, pattern, symbol):
        return method.call(method, pattern, this)
    from glassjs.runtime.regexps import create_regexp

    text = to_string(this)
    return invoke(create_regexp(callee.realm, pattern, flags), symbol, text)


def _own_way(callee: NativeFunction, this: Value, pattern: Value, symbol: Symbol) -> Value:
    """The pattern's own method for the operation, such as `Symbol.replace`, or None."""
    if type(this) is not str:
        require_coercible(callee, this)
    if not isinstance(pattern, JSObject):
        return None
    method = (symbol not in pattern.props and pattern.shape.inherited.get(symbol)) or get_named(pattern, symbol)
    return method if type(method) is NativeFunction else None if is_nullish(method) else require_callable(method)


def _require_global(callee: NativeFunction, pattern: Value) -> None:
    if is_regexp(pattern):
        flags = get_named(pattern, "flags")
        if is_nullish(flags):
            raise type_error(
                f"The .flags property of the argument to String.prototype.{callee.name} cannot be null or undefined"
            )
        if "g" not in to_string(flags):
            raise type_error(f"String.prototype.{callee.name} called with a non-global RegExp argument")


@methods.method("replace", 2)
def replace(fn: NativeFunction, this: Value, pattern: Value = None, replacement: Value = None, *_: Value) -> Value:
    if method := _own_way(fn, this, pattern, symbols.REPLACE):
        return method.call(method, pattern, this, replacement)
    text, needle, replacer = to_string(this), to_string(pattern), to_replacer(replacement)
    position = text.find(needle)
    if position >= 0 and type(replacer) is str and "$" not in replacer:
        reserve_string(len(text) + len(replacer) - len(needle))
        return text.replace(needle, replacer, 1)
    return text if position < 0 else splice(text, _replacements(text, needle, [position], replacer))


@methods.method("replaceAll", 2)
def replace_all(fn: NativeFunction, this: Value, pattern: Value = None, replacement: Value = None, *_: Value) -> Value:
    require_coercible(fn, this)
    _require_global(fn, pattern)
    if method := _own_way(fn, this, pattern, symbols.REPLACE):
        return method.call(method, pattern, this, replacement)
    text, needle, replacer = to_string(this), to_string(pattern), to_replacer(replacement)
    if type(replacer) is str and "$" not in replacer:
        reserve_string(len(text) + text.count(needle) * (len(replacer) - len(needle)))
        return text.replace(needle, replacer)
    return splice(text, _replacements(text, needle, _occurrences(text, needle), replacer))


def to_replacer(replacement: Value) -> Value:
    """A function, or the text of a template."""
    return replacement if type(replacement) is str or is_callable(replacement) else to_string(replacement)


def _occurrences(text: str, needle: str) -> Iterator[int]:
    position = text.find(needle)
    while position >= 0:
        yield position
        position = text.find(needle, position + (len(needle) or 1))


def _replacements(text: str, needle: str, positions: Iterable[int], replacer: Value) -> Iterator[tuple[int, int, str]]:
    template = parse_template(replacer, 0, False) if type(replacer) is str and "$" in replacer else None
    for position in positions:
        if template:
            new = template.expand(text, position, (needle,), None)
        else:
            new = to_string(
                replacer if type(replacer) is str else replacer.call(replacer, None, needle, position, text)
            )
        yield position, position + len(needle), new


@methods.method("split", 2)
def split(fn: NativeFunction, this: Value, separator: Value = None, limit: Value = None, *_: Value) -> Value:
    if type(this) is str and type(separator) is str and limit is None and len(this) < _SHORT:
        return fn.realm.new_array(this.split(separator) if separator else list(this))
    if method := _own_way(fn, this, separator, symbols.SPLIT):
        return method.call(method, separator, this, limit)
    text, most, needle = to_string(this), to_split_limit(limit), to_string(separator)
    if separator is None:
        return fn.realm.new_array([text][:most])
    if needle and most < _SHORT:
        return fn.realm.new_array(_first_pieces(text, needle, most))
    reserve_pieces(min(most, text.count(needle)))
    return fn.realm.new_array(text.split(needle, most)[:most] if needle else list(text[:most]))


def _first_pieces(text: str, needle: str, count: int) -> list[str]:
    """Unlike `str.split`, this does not copy the rest of the text."""
    pieces: list[str] = []
    start = 0
    while len(pieces) < count:
        end = text.find(needle, start)
        if end < 0:
            return [*pieces, text[start:]]
        pieces.append(text[start:end])
        start = end + len(needle)
    return pieces


def to_split_limit(limit: Value) -> int:
    return 0xFFFFFFFF if limit is None else to_uint32(limit)
