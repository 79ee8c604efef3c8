"""Patterns that are one literal word, such as `\\bname\\b`, matched by a string search with nothing to compile.

Programs build these from their data, and use each a few times. Compiling would take far longer than the matches.
"""

from __future__ import annotations

import re

from glassjs.regexp.captures import Captures

LONGEST_SUBJECT = 2000  # so that a search needs no poll

_SYNTAX = r"$()*+.?\[\\\]^{|}"
_WORD = re.compile(rf"(\^|\\b|)((?:[^{_SYNTAX}]|\\[{_SYNTAX}/-]){{1,100}}+)(\$|\\b|)")
_ESCAPE = re.compile(r"\\(.)")
_WORD_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")


class Word:
    """`before` and `after` are the assertions around the text, as the pattern spells them."""

    __slots__ = ("before", "text", "after", "ignore_case")

    is_program_state = False

    def __init__(self, before: str, text: str, after: str, ignore_case: bool) -> None:
        self.before = before
        self.text = text.lower() if ignore_case else text
        self.after = after
        self.ignore_case = ignore_case

    def can_search(self, subject: str) -> bool:
        """Only within ASCII does Python fold case as JavaScript does."""
        return len(subject) <= LONGEST_SUBJECT and (not self.ignore_case or subject.isascii())

    def search(self, subject: str, start: int, sticky: bool) -> Captures | None:
        units, length = subject.lower() if self.ignore_case else subject, len(self.text)
        stop = length if self.before == "^" else start + length if sticky else len(units)
        while (start := units.find(self.text, start, stop)) >= 0:
            if _holds(self.before, units, start) and _holds(self.after, units, start + length):
                return Captures(subject, ((start, start + length),))
            start += 1
        return None


def as_word(source: str, flags: str) -> Word | None:
    found = _WORD.fullmatch(source)
    if found is None or "m" in flags or "u" in flags or "v" in flags or ("i" in flags and not source.isascii()):
        return None
    before, text, after = found.groups()
    return Word(before, "".join(_ESCAPE.split(text)) if "\\" in text else text, after, "i" in flags)


def _holds(assertion: str, subject: str, position: int) -> bool:
    if assertion == "\\b":
        behind = position > 0 and subject[position - 1] in _WORD_CHARACTERS
        return behind != (subject[position : position + 1] in _WORD_CHARACTERS)
    return assertion != "$" or position == len(subject)
