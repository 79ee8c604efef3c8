"""Patterns that start with a literal word, such as `\\bname\\b`, matched by a string search with nothing to compile.

Programs build these from their data, and use each a few times. Compiling would take far longer than the matches.
What follows the word is a pattern of its own, which all such patterns with the same rest share.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING

from glassjs.regexp.captures import Captures
from glassjs.regexp.machine import Poll
from glassjs.regexp.scanner import PatternError

if TYPE_CHECKING:
    from glassjs.regexp.pattern import Pattern

LONGEST_SUBJECT = 2000  # so that a search is brief

_SYNTAX = r"$()*+.?\[\\\]^{|}"
_CHARACTER = rf"(?:[^{_SYNTAX}]|\\[{_SYNTAX}/-])(?![*+?{{])"
_WORD = re.compile(rf"(\^|\\b|)((?:{_CHARACTER}){{1,100}}+)(.{{0,60}})", re.DOTALL)
_ASSERTIONS = "", "$", "\\b"
_ESCAPE = re.compile(r"\\(.)")
_WORD_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")


class Word:
    """`before` and `after` are the assertions around the text, as the pattern spells them."""

    __slots__ = ("before", "text", "after", "rest", "ignore_case")

    is_program_state = False

    def __init__(self, before: str, text: str, after: str, rest: Pattern | None, ignore_case: bool) -> None:
        self.before = before
        self.text = text.lower() if ignore_case else text
        self.after = after
        self.rest = rest
        self.ignore_case = ignore_case

    def can_search(self, subject: str) -> bool:
        """Only within ASCII does Python fold case as JavaScript does."""
        return len(subject) <= LONGEST_SUBJECT and (not self.ignore_case or subject.isascii())

    def search(self, subject: str, start: int, sticky: bool, poll: Poll | None) -> Captures | None:
        units, length = subject.lower() if self.ignore_case else subject, len(self.text)
        stop = length if self.before == "^" else start + length if sticky else len(units)
        while (start := units.find(self.text, start, stop)) >= 0:
            if _holds(self.before, units, start) and _holds(self.after, units, start + length):
                if self.rest is None:
                    return Captures(subject, ((start, start + length),))
                if found := self.rest.match(subject, start + length, poll):
                    return Captures(subject, ((start, found.end()), *found.regs[1:]))
            start += 1
        return None


def as_word(source: str, flags: str, compile_pattern: Callable[[str, str], Pattern]) -> Word | None:
    found = _WORD.fullmatch(source)
    if found is None or "m" in flags or "u" in flags or "v" in flags or ("i" in flags and not source.isascii()):
        return None
    before, text, after = found.groups()
    text = "".join(_ESCAPE.split(text)) if "\\" in text else text
    if after in _ASSERTIONS:
        return Word(before, text, after, None, "i" in flags)
    if not next(_sightings(after, flags)):  # splitting gains nothing until a second pattern shares the rest
        return None
    try:
        rest = compile_pattern(after, flags)
    except PatternError:
        return None
    return Word(before, text, "", rest, "i" in flags) if len(rest.tree.body.alternatives) == 1 else None


@lru_cache(maxsize=256)
def _sightings(rest: str, flags: str) -> Iterator[int]:
    return count()


def _holds(assertion: str, subject: str, position: int) -> bool:
    if assertion == "\\b":
        behind = position > 0 and subject[position - 1] in _WORD_CHARACTERS
        return behind != (subject[position : position + 1] in _WORD_CHARACTERS)
    return assertion != "$" or position == len(subject)
