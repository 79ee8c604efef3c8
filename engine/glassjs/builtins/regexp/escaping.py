"""Escaping text to go into a pattern (`RegExp.escape`), and a pattern to go between slashes (`source`)."""

from __future__ import annotations

from glassjs.builtins.string.values import join_strings
from glassjs.runtime.agent import POLL_MASK, poll, reserve
from glassjs.runtime.numerals import WHITESPACE
from glassjs.text import from_units, to_units

_LINE_TERMINATORS = {"\n": "n", "\r": "r", "\u2028": "u2028", "\u2029": "u2029"}
_CONTROL_LETTERS = {"\t": "t", "\n": "n", "\v": "v", "\f": "f", "\r": "r"}
_SYNTAX_CHARACTERS = "^$\\.*+?()[]{}|/"
_OTHER_PUNCTUATORS = ",-=<>#&!%:;@~'`\""


def escape_text(units: str) -> str:
    reserve(16 * len(units))
    pieces = []
    for index, char in enumerate(from_units(units)):
        if not index & POLL_MASK:
            poll()
        # A leading letter or digit could join an escape that stands before the text, such as \1 or \c.
        pieces.append(_by_code(char) if not index and char.isascii() and char.isalnum() else _escape_character(char))
    return join_strings(pieces)


def _escape_character(char: str) -> str:
    if char in _SYNTAX_CHARACTERS or char in _CONTROL_LETTERS:
        return "\\" + _CONTROL_LETTERS.get(char, char)
    if char in _OTHER_PUNCTUATORS or char in WHITESPACE or "\ud800" <= char <= "\udfff":
        return _by_code(char)
    return to_units(char)


def _by_code(char: str) -> str:
    return f"\\x{ord(char):02x}" if char <= "\xff" else f"\\u{ord(char):04x}"


def escape_source(source: str) -> str:
    """EscapeRegExpPattern."""
    if "/" not in source and _LINE_TERMINATORS.keys().isdisjoint(source):
        return source or "(?:)"
    pieces = []
    in_class = escaped = False
    for char in source:
        if not escaped and (char in _LINE_TERMINATORS or (char == "/" and not in_class)):
            pieces.append("\\")
        pieces.append(_LINE_TERMINATORS.get(char, char))
        if not escaped and char in "[]":
            in_class = char == "["
        escaped = char == "\\" and not escaped
    return "".join(pieces)
