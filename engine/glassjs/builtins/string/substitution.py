"""Replacing parts of a string: templates such as `$1 and $<name>` (GetSubstitution), and joining the result."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from glassjs.builtins.string.values import join_strings, reserve_string
from glassjs.runtime.agent import POLL_MASK, poll, reserve
from glassjs.runtime.conversions import to_key, to_string
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value

_BEFORE, _AFTER = -1, -2
_LONGEST_CACHED = 200
_REFERENCE = r"\$([$&`']|[0-9]{1,2}|<)"
_SPECIAL: dict[str, str | int] = {"$": "$", "&": 0, "`": _BEFORE, "'": _AFTER}


class Template:
    """A part is text, a capture's number (0 for the whole match), _BEFORE, _AFTER, or a group's name in a tuple."""

    def __init__(self, text: str, capture_count: int, has_groups: bool) -> None:
        self.parts: list[str | int | tuple[str]] = []
        find, position = re.compile(_REFERENCE).search, 0
        last_bracket = text.rfind(">") if has_groups else -1
        while found := find(text, position):
            if not len(self.parts) + 2 & POLL_MASK:
                poll()
            self.parts.append(text[position : found.start()])
            token, position = found[1], found.end()
            if token == "<" and position <= last_bracket:
                end = text.index(">", position)
                self.parts.append((text[position:end],))
                position = end + 1
            elif token.isdigit():
                if len(token) == 2 and int(token) > capture_count:
                    token, position = token[0], position - 1
                self.parts.append(int(token) if 1 <= int(token) <= capture_count else f"${token}")
            else:
                self.parts.append(_SPECIAL.get(token, "$<"))
        self.parts.append(text[position:])
        self.uses_before, self.uses_after = _BEFORE in self.parts, _AFTER in self.parts

    def expand(self, subject: str, position: int, captures: Sequence[Value], groups: JSObject | None) -> str:
        """`captures` starts with the matched text. Each is a string or undefined."""
        after = subject[position + len(captures[0]) :] if self.uses_after else ""
        texts = (*captures, after, subject[:position] if self.uses_before else "")
        pieces = []
        for part in self.parts:
            if isinstance(part, tuple):
                capture = groups.get(to_key(part[0])) if groups else None
                pieces.append("" if capture is None else to_string(capture))
            else:
                pieces.append(part if isinstance(part, str) else texts[part] or "")
        return join_strings(pieces)


_cached_template = lru_cache(maxsize=256)(Template)


def parse_template(text: str, capture_count: int, has_groups: bool) -> Template:
    return (_cached_template if len(text) <= _LONGEST_CACHED else Template)(text, capture_count, has_groups)


def splice(subject: str, replacements: Iterable[tuple[int, int, str]]) -> str:
    """Put each text in place of the subject from its start to its end. One that overlaps an earlier one is dropped."""
    pieces: list[str] = []
    position = added = checked = 0
    for start, end, text in replacements:
        if start >= position:
            pieces += subject[position:start], text
            position = end
            added += len(text)
        if added > checked + 0xFFFF or not len(pieces) & POLL_MASK:
            poll()
            reserve(32 * len(pieces))
            reserve_string(checked := added)
    pieces.append(subject[position:])
    return join_strings(pieces)
