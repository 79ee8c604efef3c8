"""The slow path of JSON parsing: to any depth, keeping source text for a reviver, and with V8's error messages."""

from __future__ import annotations

import re
from json import JSONDecoder
from typing import Final

from glassjs.record import record
from glassjs.runtime.agent import POLL_MASK, poll, reserve
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_key
from glassjs.runtime.errors import Throw, syntax_error
from glassjs.runtime.numerals import from_float
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import NULL, Key, Value
from glassjs.text import to_units

_SPACE = re.compile(r"[ \t\n\r]*")
# These two match as much as can begin a token, so that the end of the match is the place of an error.
_STRING_PART = re.compile(r'(?:[^"\\\x00-\x1f]+|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4}){0,1000}')
_NUMBER = re.compile(r"-?(?:(?:0|[1-9][0-9]*)(?:\.[0-9]*)?(?:(?<!\.)[eE][+-]?[0-9]*)?)?")
_HEX_DIGITS = re.compile(r"[0-9a-fA-F]*")

_DIGITS = frozenset("0123456789")
_LITERALS = {"t": ("true", True), "f": ("false", False), "n": ("null", NULL)}
_STRINGIFIED_BY_MISTAKE = ("undefined", "NaN", "Infinity", "[object Object]")
_CONTEXT = 10  # characters shown on each side of an unexpected one
_NODE_BYTES = 200
_NO_MEMBERS: Final[dict[Key, Parsed]] = {}  # never filled
_DECODER = JSONDecoder()


@record
class Parsed:
    """The specification's JSON Parse Record."""

    value: Value
    source: str | None  # of a primitive
    members: dict[Key, Parsed]


class Parser:
    __slots__ = ("realm", "text", "position", "count")

    def __init__(self, realm: Realm, text: str) -> None:
        self.realm = realm
        self.text = text
        self.position = 0
        self.count = 0

    def parse(self) -> Parsed:
        root = self._value()
        unclosed = [] if root.source else [root]
        while unclosed:
            parent = unclosed[-1]
            member = self._element(parent) if type(parent.value) is JSArray else self._property(parent)
            if member is None:
                unclosed.pop()
            elif not member.source:
                unclosed.append(member)
        if self._peek():
            raise syntax_error(f"Unexpected non-whitespace character after JSON at position {self.position}")
        return root

    def _element(self, array: Parsed) -> Parsed | None:
        """Read the next element, or the closing bracket."""
        if self._accept("]"):
            return None
        if array.members and not self._accept(","):
            raise self._error("Expected ',' or ']' after array element")
        element = array.members[len(array.members)] = self._value()
        array.value.items.append(element.value)
        return element

    def _property(self, holder: Parsed) -> Parsed | None:
        """Read the next property, or the closing brace."""
        if self._accept("}"):
            return None
        is_first = not holder.members
        if not is_first and not self._accept(","):
            raise self._error("Expected ',' or '}' after property value")
        if self._peek() != '"':
            raise self._error("Expected property name or '}'" if is_first else "Expected double-quoted property name")
        key = to_key(self._string())
        if not self._accept(":"):
            raise self._error("Expected ':' after property name") if is_first else self._unexpected()
        member = holder.members[key] = self._value()
        holder.value.props[key] = member.value
        return member

    def _value(self) -> Parsed:
        """Read a primitive, or only the opening of an object or an array."""
        self.count += 1
        if not self.count & POLL_MASK:
            poll()
            reserve(_NODE_BYTES * self.count)
        first = self._peek()
        start = self.position
        value: Value
        if first == '"':
            value = self._string()
        elif first in _DIGITS or first == "-":
            value = self._number()
        elif first in _LITERALS:
            value = self._literal(*_LITERALS[first])
        elif first in ("[", "{"):
            self.position += 1
            return Parsed(self.realm.new_array([]) if first == "[" else self.realm.new_object(), None, {})
        else:
            raise self._unexpected()
        return Parsed(value, self.text[start : self.position], _NO_MEMBERS)

    def _string(self) -> str:
        start = self.position
        self.position += 1
        while self._take(_STRING_PART) and self._current() != '"':
            poll()
        if self._current() != '"':
            raise self._bad_string()
        self.position += 1
        token = self.text[start : self.position]
        return to_units(_DECODER.decode(token)) if "\\" in token else token[1:-1]

    def _bad_string(self) -> Throw:
        if self._current() != "\\":
            return self._error("Bad control character in string literal" if self._current() else "Unterminated string")
        self.position += 1
        if self._current() == "u":
            self.position += 1
            self._take(_HEX_DIGITS)
            return self._error("Bad Unicode escape")
        return self._error("Bad escaped character") if "" < self._current() <= "\xff" else self._unexpected()

    def _number(self) -> int | float:
        token = self._take(_NUMBER)
        if token == "-":
            raise self._error("No number after minus sign")
        if token[-1] not in _DIGITS:
            raise self._error(
                "Unterminated fractional number" if token[-1] == "." else "Exponent part is missing a number"
            )
        if self._current() in _DIGITS:
            raise self._unexpected()
        return from_float(float(token))

    def _literal(self, word: str, value: Value) -> Value:
        for letter in word:
            if self._current() != letter:
                raise self._unexpected()
            self.position += 1
        return value

    def _current(self) -> str:
        """The current character; empty at the end."""
        return self.text[self.position : self.position + 1]

    def _peek(self) -> str:
        """Skip white space, and look at what follows."""
        character = self._current()
        if character > " ":
            return character
        self._take(_SPACE)
        return self._current()

    def _accept(self, punctuator: str) -> bool:
        found = self._peek() == punctuator
        self.position += found
        return found

    def _take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.position)
        assert match is not None
        self.position = match.end()
        return match[0]

    def _error(self, problem: str) -> Throw:
        return syntax_error(f"{problem} in JSON at position {self.position}")

    def _unexpected(self) -> Throw:
        character = self._current()
        if not character:
            return syntax_error("Unexpected end of JSON input")
        if character in _DIGITS or character in '-"':
            return self._error("Unexpected string" if character == '"' else "Unexpected number")
        if self.text in _STRINGIFIED_BY_MISTAKE:
            return syntax_error(f'"{self.text}" is not valid JSON')
        return syntax_error(f"Unexpected token '{character}', {self._excerpt()} is not valid JSON")

    def _excerpt(self) -> str:
        if len(self.text) <= 2 * _CONTEXT:
            return f'"{self.text}"'
        start, end = self.position - _CONTEXT, self.position + _CONTEXT
        return f'{"..." * (start >= 0)}"{self.text[max(start, 0) : end]}"{"..." * (end < len(self.text))}'
