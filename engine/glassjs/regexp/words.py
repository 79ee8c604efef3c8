"""Patterns around a literal word, such as `\\bname\\b` or `[?&]name=([^&]*)`, matched by a string search.

Programs build these from their data, and use each a few times. Compiling would take far longer than the matches.
The *lead* before the word and the *rest* after it are patterns of their own, which are compiled once for all words.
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
_CLASS = r"\[(?:[^\\\]]|\\.){0,40}+\]"
_LEAD = rf"(?:[.*+?^]|\\[sSwWdD]|{_CLASS}|\((?:[^()\[\\]|\\.|{_CLASS}){{0,40}}+\)){{0,10}}+"
_WORD = re.compile(rf"(\\b|{_LEAD})((?:{_CHARACTER}){{1,100}}+)(.{{0,60}})", re.DOTALL)
_ASSERTIONS_BEFORE = "", "^", "\\b"
_ASSERTIONS_AFTER = "", "$", "\\b"
_LOOKS_AHEAD_OR_NAMES = re.compile(r"\$|\\[bB]|\(\?[^:]")
_REFERENCE = re.compile(r"\\[1-9k]|\(\?<[^=!]")
_ESCAPE = re.compile(r"\\(.)")
_WORD_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")


class Word:
    """`before` and `after` are the assertions around the text, as the pattern spells them."""

    __slots__ = ("lead", "before", "text", "after", "rest", "ignore_case")

    is_program_state = False

    def __init__(self, before: str, text: str, after: str, ignore_case: bool) -> None:
        self.lead: Pattern | None = None  # it ends in `$`, and is given the subject up to the word
        self.before = before
        self.text = text.lower() if ignore_case else text
        self.after = after
        self.rest: Pattern | None = None
        self.ignore_case = ignore_case

    def groups(self) -> tuple[int, dict[str, list[int]]]:
        count = self.lead.group_count if self.lead else 0
        return (count + self.rest.group_count, self.rest.group_names) if self.rest else (count, {})

    def can_search(self, subject: str) -> bool:
        """Only within ASCII does Python fold case as JavaScript does. A lead could choose among several words."""
        if len(subject) > LONGEST_SUBJECT or (self.ignore_case and not subject.isascii()):
            return False
        if self.lead is None:
            return True
        units = subject.lower() if self.ignore_case else subject
        return units.find(self.text) == units.rfind(self.text)

    def search(self, subject: str, start: int, sticky: bool, poll: Poll | None) -> Captures | None:
        units, length = subject.lower() if self.ignore_case else subject, len(self.text)
        stop = length if self.before == "^" else start + length if sticky and not self.lead else len(units)
        at = start - 1
        while (at := units.find(self.text, at + 1, stop)) >= 0:
            if not (_holds(self.before, units, at) and _holds(self.after, units, at + length)):
                continue
            first, last = at, at + length
            groups: list[tuple[int, int]] = []
            if self.lead:
                if not (found := (self.lead.match if sticky else self.lead.search)(subject[:at], start, poll)):
                    continue
                first = found.start()
                groups += found.regs[1:]
            if self.rest:
                if not (found := self.rest.match(subject, last, poll)):
                    continue
                last = found.end()
                groups += found.regs[1:]
            return Captures(subject, ((first, last), *groups))
        return None


def as_word(source: str, flags: str, compile_pattern: Callable[[str, str], Pattern]) -> Word | None:
    found = _WORD.fullmatch(source)
    if found is None or "m" in flags or "u" in flags or "v" in flags or ("i" in flags and not source.isascii()):
        return None
    before, text, after = found.groups()
    word = Word(before, "".join(_ESCAPE.split(text)) if "\\" in text else text, after, "i" in flags)
    has_lead, has_rest = before not in _ASSERTIONS_BEFORE, after not in _ASSERTIONS_AFTER
    if not (has_lead or has_rest):
        return word
    if not next(_sightings(before, after, flags)):  # splitting gains nothing until a second pattern shares the parts
        return None
    if has_lead and (_LOOKS_AHEAD_OR_NAMES.search(before) or _REFERENCE.search(source)):
        return None
    try:
        if has_lead:
            word.before, word.lead = "", compile_pattern(before + "$", flags)
        if has_rest:
            word.after, word.rest = "", compile_pattern(after, flags)
    except PatternError:
        return None
    return word if word.rest is None or len(word.rest.tree.body.alternatives) == 1 else None


@lru_cache(maxsize=256)
def _sightings(lead: str, rest: str, flags: str) -> Iterator[int]:
    return count()


def _holds(assertion: str, subject: str, position: int) -> bool:
    if assertion == "\\b":
        behind = position > 0 and subject[position - 1] in _WORD_CHARACTERS
        return behind != (subject[position : position + 1] in _WORD_CHARACTERS)
    return assertion != "$" or position == len(subject)
