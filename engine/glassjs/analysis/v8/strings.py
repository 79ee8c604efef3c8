"""Recovering the strings in V8's constant pools.

V8 prints no text for a long string. It prints a character past Latin-1 either as an escape of no fixed width or as its
low byte, which may cut the line short. So such a string is looked up among those of the source.
"""

from __future__ import annotations

import re
from functools import cached_property

from glassjs.syntax import ast
from glassjs.syntax.ast import walk

_STRING = re.compile(r'String\[(\d+)\]: (\w?)[#"](.*?)>?')
_ESCAPE = re.compile(r"\\(?:x([0-9a-f]{2})|([nr\\]))")
_ESCAPED = {"n": "\n", "r": "\r", "\\": "\\"}
_TRUNCATED = "...<truncated>"


class Strings:
    def __init__(self, program: ast.Program) -> None:
        self.program = program

    @cached_property
    def _by_length(self) -> dict[int, set[str]]:
        found: dict[int, set[str]] = {}
        for node in walk(self.program):
            for field in "name", "value", "cooked", "pattern":
                if isinstance(text := getattr(node, field, None), str):
                    found.setdefault(len(text), set()).add(text)
        return found

    def recover(self, description: str) -> str | None:
        """The string that V8 describes so, if only one can be meant."""
        found = _STRING.fullmatch(description)
        if found is None:
            return None
        length, printed = int(found[1]), found[3]
        is_truncated = printed.startswith(_TRUNCATED)
        if found[2] != "u" and not is_truncated:
            return _ESCAPE.sub(lambda escape: _ESCAPED[escape[2]] if escape[2] else chr(int(escape[1], 16)), printed)
        candidates = [text for text in self._by_length.get(length, ()) if is_truncated or _may_print_as(text, printed)]
        return candidates[0] if len(candidates) == 1 else None


def _may_print_as(text: str, printed: str) -> bool:
    if max(text, default="") <= "\xff":
        return False
    at = 0
    for character in text:
        code, low = ord(character), ord(character) & 0xFF
        if at >= len(printed):
            return low in b"\0\n\r>"
        escapes = f"\\x{code:02x}", *(f"\\{letter}" for letter, each in _ESCAPED.items() if each == character)
        escape = next((each for each in escapes if printed.startswith(each, at)), None)
        if escape is None and printed[at] != (chr(low) if low < 0x80 else "\ufffd"):
            return False
        at += len(escape) if escape else 1
    return True
