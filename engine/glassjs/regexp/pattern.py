"""A compiled pattern, which chooses for each match between `re` and our backtracker.

Subjects are strings of UTF-16 code units and positions count code units, also with the `u` and `v` flags. Where a
`poll` function is given, it is called at short intervals, and stops the match by raising.
"""

from __future__ import annotations

import re
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Any

from glassjs.interruption import interruptible
from glassjs.recursion import deep
from glassjs.regexp import terms
from glassjs.regexp.ast import Tree
from glassjs.regexp.backtracker import MAX_TRANSLATED_WEIGHT, Backtracker
from glassjs.regexp.captures import Match
from glassjs.regexp.lowering import Program, lower
from glassjs.regexp.machine import Poll
from glassjs.regexp.masks import ANYTHING, END, allowed_by
from glassjs.regexp.memo import NO_MEMO, memo_for
from glassjs.regexp.native import NOTHING, WHOLE_SCAN, NativeMatcher
from glassjs.regexp.nodes import splits_pair
from glassjs.regexp.parser import parse_pattern
from glassjs.regexp.translation import Translated, compile_simple, translate
from glassjs.regexp.words import Word, as_word

_LONG_SOURCE = 10_000
_WORD_SEARCHES = 30  # which take as long as compiling does

_lower = deep(lower)


def compile_pattern(source: str, flags: str) -> Pattern:
    """The flags must be valid. Raises `PatternError`, as the first match does if the pattern expands too far."""
    return (_cached_pattern if len(source) <= _LONG_SOURCE else _cached_long_pattern)(source, flags)


class Pattern:
    """A pattern holds no state of any match, so realms and threads can share it."""

    def __init__(self, source: str, flags: str) -> None:
        self.source = source
        self.flags = "".join(sorted(flags))
        self.has_indices = "d" in flags
        self.is_global = "g" in flags
        self.is_sticky = "y" in flags
        self.uses_last_index = self.is_global or self.is_sticky
        self._word = as_word(source, flags, compile_pattern)
        self._word_searches = 0
        self.group_count: int
        self.group_names: dict[str, list[int]]
        self.memo = NO_MEMO if self._word else memo_for(source, self.flags)
        self._tree: Tree | None = None
        groups = self._word.groups() if self._word else self.memo.recall("groups", self._groups)
        self.group_count, self.group_names = groups
        self.unicode = "u" in flags or "v" in flags
        self._matchers: list[Matcher | None] = [None, None]
        # The fast path, by whether the subject is ASCII: a compiled matcher that may start at any position.
        self.direct: list[NativeMatcher | None] = [None, None]
        # Likewise, the result of `scanning_regex` where nothing polls, once it is known.
        self.scanners: list[re.Pattern[str] | None] = [None, None]

    @property
    def tree(self) -> Tree:
        self._tree = self._tree or parse_pattern(self.source, self.flags)
        return self._tree

    def _groups(self) -> tuple[int, dict[str, list[int]]]:
        return self.tree.group_count, self.tree.group_names

    def matcher_for(self, subject: str) -> Matcher:
        ascii_only = subject.isascii()  # takes constant time
        matcher = self._matchers[ascii_only]
        if matcher is None:
            matcher = self._matchers[ascii_only] = Matcher(self, ascii_only)
            if ascii_only or not self.unicode:
                self.direct[ascii_only] = matcher.native
        return matcher

    @interruptible
    def match(self, subject: str, start: int = 0, poll: Poll | None = None) -> Match | None:
        """The match that begins at `start`, which must lie within the subject."""
        if self._word and self._is_searched_as_word(self._word, subject):
            return self._word.search(subject, start, True, poll)
        if self.unicode and splits_pair(subject, start):
            start -= 1
        return (self._matchers[subject.isascii()] or self.matcher_for(subject)).match(subject, start, poll)

    @interruptible
    def search(self, subject: str, start: int = 0, poll: Poll | None = None) -> Match | None:
        """The first match that begins at `start` or later."""
        if self._word and self._is_searched_as_word(self._word, subject):
            return self._word.search(subject, start, False, poll)
        if start and self.unicode and splits_pair(subject, start):
            start -= 1
        return (self._matchers[subject.isascii()] or self.matcher_for(subject)).search(subject, start, poll)

    def _is_searched_as_word(self, word: Word, subject: str) -> bool:
        self._word_searches += 1
        return self._word_searches <= _WORD_SEARCHES and word.can_search(subject)

    def scanning_regex(self, subject: str, poll: Poll | None) -> re.Pattern[str] | None:
        """A regex whose `finditer`, `sub` and `split` find the matches that JavaScript would, if there is one."""
        if self._word and self._is_searched_as_word(self._word, subject):
            return None
        matcher = self.matcher_for(subject)
        native = matcher.native
        # `re` and JavaScript continue differently after an empty match
        if native is None or not isinstance(native.regex, re.Pattern) or matcher.may_be_empty:
            return None
        self.scanners[subject.isascii()] = native.regex
        if poll:
            poll()
        return native.regex if poll is None or native.reach(len(subject)) == WHOLE_SCAN else None


_cached_pattern = lru_cache(maxsize=512)(Pattern)
_cached_long_pattern = lru_cache(maxsize=8)(Pattern)


class Matcher:
    """A pattern compiled for one kind of subject: ASCII, or any."""

    def __init__(self, pattern: Pattern, ascii_only: bool) -> None:
        self._pattern = pattern
        self._ascii_only = ascii_only
        self._program: Program | None = None
        self.is_anchored, self.may_be_empty, fields = pattern.memo.recall(("matcher", ascii_only), self._translate)
        self.native: NativeMatcher | None = None
        if fields:
            self.native = NativeMatcher(Translated(*fields), lambda: self.program.body, pattern.memo, ascii_only)

    @deep
    def _translate(self) -> tuple[bool, bool, tuple[Any, ...]]:
        body = self.program.body
        translated = translate(body, self._ascii_only) if self.program.weight <= MAX_TRANSLATED_WEIGHT else None
        return terms.is_anchored(body), not body.shortest, tuple(translated or ())

    @property
    def program(self) -> Program:
        self._program = self._program or _lower(self._pattern.tree, self._pattern.flags, self._ascii_only)
        return self._program

    @cached_property
    @deep
    def backtracker(self) -> Backtracker:
        return Backtracker(self.program)

    @cached_property
    @deep
    def start_finder(self) -> re.Pattern[str]:
        """Finds the positions at which a match may begin, in linear time."""
        body = self.program.body
        fixed = list(takewhile(lambda term: type(term) in (terms.Anchor, terms.Unit), terms.leading_terms(body)[:8]))
        starts = body.starts(ANYTHING)
        if not starts & END and not terms.Sequence(fixed).shortest:
            fixed.append(terms.Unit(allowed_by(starts)))
        return compile_simple(terms.Sequence(fixed))

    def match(self, subject: str, start: int, poll: Poll | None) -> Match | None:
        native = self.native
        if native is not None and (poll is None or len(subject) < native.brief_below):
            return native.regex.match(subject, start)
        if poll:
            poll()
        if native is None or native.reach(len(subject)) == NOTHING:
            return self.backtracker.match(subject, start, poll)
        return native.regex.match(subject, start)

    def search(self, subject: str, start: int, poll: Poll | None) -> Match | None:
        if self.is_anchored:
            return None if start else self.match(subject, 0, poll)
        native = self.native
        if native is None:
            return self._try_each_start(subject, start, poll)
        if poll and len(subject) >= native.brief_below:
            if native.reach(len(subject)) != WHOLE_SCAN:
                return self._try_each_start(subject, start, poll)
            poll()
        return native.regex.search(subject, start)

    def _try_each_start(self, subject: str, start: int, poll: Poll | None) -> Match | None:
        find = self.start_finder.search
        while start <= len(subject) and (candidate := find(subject, start)):
            start = candidate.start()
            if found := self.match(subject, start, poll):
                return found
            start += 1
        return None
