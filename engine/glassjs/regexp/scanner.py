"""Reads a pattern's characters, escapes and group names."""

from __future__ import annotations

from glassjs.regexp import ast
from glassjs.regexp.unicode import PROPERTIES_OF_STRINGS, find_property, is_id_continue, is_id_start

DIGITS = frozenset("0123456789")
_OCTAL_DIGITS = frozenset("01234567")
_HEX_DIGITS = frozenset("0123456789abcdefABCDEF")
_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
_CLASS_ESCAPES = frozenset("dDsSwW")
_CONTROL_ESCAPES = {"f": 0x0C, "n": 0x0A, "r": 0x0D, "t": 0x09, "v": 0x0B}
_SYNTAX_CHARACTERS = frozenset("^$\\.*+?()[]{}|/")


class PatternError(Exception):
    """A pattern is malformed or too large. The message is the reason alone, in V8's words."""


def join_surrogates(lead: int, trail: int) -> int:
    return 0x10000 + ((lead - 0xD800) << 10) + (trail - 0xDC00)


class Scanner:
    def __init__(self, source: str, flags: str) -> None:
        self.source = source
        self.position = 0
        self.unicode_sets = "v" in flags
        self.unicode = self.unicode_sets or "u" in flags
        self._groups: tuple[int, bool] | None = None

    def peek(self, ahead: int = 0) -> str:
        """A code unit, or "" past the end."""
        index = self.position + ahead
        return self.source[index : index + 1]

    def eat(self, text: str) -> bool:
        found = self.source.startswith(text, self.position)
        if found:
            self.position += len(text)
        return found

    def take_while(self, allowed: frozenset[str]) -> str:
        start = self.position
        while self.peek() in allowed:
            self.position += 1
        return self.source[start : self.position]

    def take_character(self, join_pairs: bool = False) -> int:
        code = ord(self.source[self.position])
        self.position += 1
        if 0xD800 <= code < 0xDC00 and (self.unicode or join_pairs) and "\udc00" <= self.peek() <= "\udfff":
            return join_surrogates(code, self.take_character())
        return code

    def group_total(self) -> int:
        return self._survey_groups()[0]

    def has_named_references(self) -> bool:
        return self.unicode or self._survey_groups()[1]

    def _survey_groups(self) -> tuple[int, bool]:
        """What `\\2` and `\\k` mean depends on the groups of the whole pattern: how many, and whether one is named."""
        if self._groups is None:
            count, named, in_class, escaped = 0, False, False, False
            for index, char in enumerate(self.source):
                if escaped or char == "\\":
                    escaped = not escaped
                elif char in "[]":
                    in_class = char == "["
                elif char == "(" and not in_class:
                    opening = self.source[index + 1 : index + 4]
                    has_name = opening.startswith("?<") and opening not in ("?<=", "?<!")
                    named |= has_name
                    count += has_name or not opening.startswith("?")
            self._groups = count, named
        return self._groups

    def class_escape(self, in_class: bool) -> ast.Node | None:
        """After a backslash: `d`, `p{…}` and the like."""
        letter = self.peek()
        if letter in _CLASS_ESCAPES:
            self.position += 1
            return ast.ClassEscape(letter)
        if self.unicode and letter in ("p", "P"):
            self.position += 1
            return self._property(letter == "P", in_class)
        return None

    def _property(self, negated: bool, in_class: bool) -> ast.Property:
        end = self.source.find("}", self.position)
        if end >= 0 and self.eat("{"):
            expression = self.source[self.position : end]
            self.position = end + 1
            if expression in PROPERTIES_OF_STRINGS and self.unicode_sets and not negated:
                return ast.Property(expression, False, True)
            if key := find_property(expression):
                return ast.Property(key, negated, False)
        raise PatternError("Invalid property name in character class" if in_class else "Invalid property name")

    def character_escape(self, in_class: bool) -> int:
        """After a backslash: an escape that stands for one character."""
        letter = self.peek()
        if not letter:
            raise PatternError("\\ at end of pattern")
        if letter == "c":
            return self._control_letter(in_class)
        if letter in _OCTAL_DIGITS:
            return self._octal(in_class)
        self.position += 1
        if letter in _CONTROL_ESCAPES:
            return _CONTROL_ESCAPES[letter]
        if in_class and letter in "b-":
            return 0x08 if letter == "b" else ord("-")
        code = self._hex(2) if letter == "x" else self._unicode_escape(self.unicode) if letter == "u" else None
        return self._identity_escape(letter) if code is None else code

    def _identity_escape(self, letter: str) -> int:
        if self.unicode and letter not in _SYNTAX_CHARACTERS:
            raise PatternError("Invalid Unicode escape" if letter == "u" else "Invalid escape")
        if letter == "k" and self.has_named_references():
            raise PatternError("Invalid escape")
        return ord(letter)

    def _control_letter(self, in_class: bool) -> int:
        letter = self.peek(1)
        if letter in _LETTERS or (in_class and not self.unicode and (letter in DIGITS or letter == "_")):
            self.position += 2
            return ord(letter) % 32
        if self.unicode:
            raise PatternError("Invalid Unicode escape")
        return ord("\\")  # Annex B: the backslash stands for itself, and the `c` is read next

    def _octal(self, in_class: bool) -> int:
        if self.unicode and (self.peek() != "0" or self.peek(1) in DIGITS):
            raise PatternError("Invalid class escape" if in_class else "Invalid decimal escape")
        code = 0
        for _ in range(3):
            if self.peek() not in _OCTAL_DIGITS or code >= 32:
                break
            code = code * 8 + self.take_character() - ord("0")
        return code

    def _hex(self, length: int) -> int | None:
        digits = self.source[self.position : self.position + length]
        if len(digits) < length or not _HEX_DIGITS.issuperset(digits):
            return None
        self.position += length
        return int(digits, 16)

    def _unicode_escape(self, unicode: bool) -> int | None:
        if unicode and self.eat("{"):
            digits = self.take_while(_HEX_DIGITS)
            return int(digits, 16) if digits and self.eat("}") and int(digits, 16) <= 0x10FFFF else None
        code = self._hex(4)
        after_lead = self.position
        if unicode and code is not None and 0xD800 <= code < 0xDC00 and self.eat("\\u"):
            trail = self._hex(4)
            if trail is not None and 0xDC00 <= trail < 0xE000:
                return join_surrogates(code, trail)
            self.position = after_lead
        return code

    def group_name(self) -> str:
        """After `<`: the name, as code points, and its `>`."""
        name: list[str] = []
        while not (name and self.eat(">")):
            code = self._name_character()
            if not _fits_name(code, first=not name):
                raise PatternError("Invalid capture group name")
            name.append(chr(code))
        return "".join(name)

    def _name_character(self) -> int:
        if not self.eat("\\u"):
            return self.take_character(join_pairs=True) if self.peek() else 0
        code = self._unicode_escape(unicode=True)
        if code is None:
            raise PatternError("Invalid Unicode escape")
        return code


def _fits_name(code: int, first: bool) -> bool:
    if code >= 0x80:
        return is_id_start(code) if first else is_id_continue(code)
    char = chr(code)
    return char in _LETTERS or char in "$_" or (char in DIGITS and not first)
