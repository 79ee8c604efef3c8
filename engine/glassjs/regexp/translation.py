"""Writes terms in the syntax of Python's `re`, and refuses those on which `re` would differ from JavaScript."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from glassjs.limits import MAX_STRING_LENGTH
from glassjs.recursion import deep
from glassjs.regexp import charset, terms
from glassjs.regexp.ast import UNBOUNDED
from glassjs.regexp.captures import CorrectedRegex, Regex
from glassjs.regexp.charset import CharSet
from glassjs.regexp.terms import Anchor, Choice, CodePoint, Group, Look, Reference, Repeat, Sequence, Term, Unit

_BOUNDARY = "(?!(?<=[\ud800-\udbff])[\udc00-\udfff])"
_WIDE = charset.union([charset.SURROGATES, charset.ASTRAL])
_ANCHORS = {
    terms.INPUT_START: r"\A",
    terms.INPUT_END: r"\Z",
    terms.LINE_START: "(?<![^\n\r\u2028\u2029])",
    terms.LINE_END: "(?![^\n\r\u2028\u2029])",
    terms.WORD_BOUNDARY: r"\b",
    terms.NOT_WORD_BOUNDARY: r"(?!\b)",  # re's own \B fails in an empty subject
    terms.CODE_POINT_BOUNDARY: _BOUNDARY,
}


class _InexactError(Exception):
    """`re` has no exact counterpart for a term."""


class Translated(NamedTuple):
    """A term in the syntax of `re`. All its fields are plain data, for the cache."""

    text: str
    loops: list[tuple[int, int, int]]  # see `CorrectedRegex`; each range is given by its two ends
    visible: list[int]
    is_anchored: bool

    @deep
    def compile(self) -> Regex:
        regex, loops = re.compile(self.text, re.ASCII), [(group, range(*ends)) for group, *ends in self.loops]
        return CorrectedRegex(regex, loops, self.visible) if loops else regex


def translate(term: Term, ascii_only: bool) -> Translated | None:
    translation = _Translation(ascii_only)
    try:
        text = translation.write(term)
    except _InexactError:
        return None
    loops = [(group, inner.start, inner.stop) for group, inner in translation.loops]
    return Translated(text, loops, translation.numbers, terms.is_anchored(term))


def compile_simple(term: Term) -> re.Pattern[str]:
    """For a term made of sets, anchors and loops over a set, which always has a translation."""
    return re.compile(_Translation(ascii_only=False).write(term), re.ASCII)


class _Translation:
    def __init__(self, ascii_only: bool) -> None:
        self.ascii_only = ascii_only
        self.closed_groups: set[int] = set()  # which a reference may name
        self.numbers = [0]  # for each group of the pattern, its number in `re`
        self.group_count = 0  # in `re`
        self.loops: list[tuple[int, range]] = []  # whose captures need correcting; see `CorrectedRegex`
        self.open_loops = 0  # of those

    def write(self, term: Term) -> str:
        match term:
            case Unit():
                return _unit_class(term.chars)
            case CodePoint():
                return _code_point_class(term.chars)
            case Sequence():
                return "".join([self.write(item) for item in term.items])
            case Choice():
                return f"(?:{'|'.join([self.write(option) for option in term.options])})"
            case Group():
                return self.group(term)
            case Repeat():
                return self.repeat(term)
            case Look():
                return self.look(term)
            case Reference():
                return self.reference(term)
        assert type(term) is Anchor
        return _ANCHORS[term.kind].replace("\u2028\u2029", "") if self.ascii_only else _ANCHORS[term.kind]

    def group(self, term: Group) -> str:
        if self.open_loops and not term.shortest:  # an empty capture could belong to either of two iterations
            raise _InexactError
        self.group_count += 1
        self.numbers.append(self.group_count)
        body = self.write(term.body)
        if not self.open_loops:
            self.closed_groups.add(term.index)
        return f"({body})"

    def repeat(self, term: Repeat) -> str:
        body = term.body
        if body.shortest == 0:  # JavaScript rejects an empty iteration, and `re` does not
            raise _InexactError
        unbounded = term.maximum == UNBOUNDED
        if (term.minimum if unbounded else term.maximum) > MAX_STRING_LENGTH:
            raise _InexactError
        counts = f"{{{term.minimum},{'' if unbounded else term.maximum}}}{'' if term.greedy else '?'}"
        if type(body) is CodePoint and unbounded and term.minimum <= 1 and not charset.difference(_WIDE, body.chars):
            return f"{_unit_class(body.chars)}{counts}{_BOUNDARY}"  # `.*` need not look for pairs on its way
        if term.maximum > 1 and body.may_skip_group:
            return self.iteration(body) + counts
        return f"(?:{self.write(body)}){counts}"

    def iteration(self, body: Term) -> str:
        """The body of a loop that can leave stale captures, as one group."""
        number = self.group_count + 1
        self.open_loops += 1
        if type(body) is Group:
            text = self.group(body)
        else:
            self.group_count += 1
            text = f"({self.write(body)})"
        self.open_loops -= 1
        self.loops.append((number, range(number + 1, self.group_count + 1)))
        return text

    def look(self, term: Look) -> str:
        if term.groups and (term.behind or term.negated or self.open_loops):
            raise _InexactError
        body, sign = term.body, "!" if term.negated else "="
        if not term.behind:
            return f"(?{sign}{self.write(body)})"
        options = body.options if type(body) is Choice else [body]
        if any(not option.shortest == option.longest <= MAX_STRING_LENGTH for option in options):
            raise _InexactError
        return f"(?{sign}{'|'.join([f'(?<={self.write(option)})' for option in options])})"

    def reference(self, term: Reference) -> str:
        index = term.targets[0]
        if len(term.targets) > 1 or index not in self.closed_groups or not term.longest:
            raise _InexactError
        if (index := self.numbers[index]) > 99:
            raise _InexactError
        if term.ignore_case and not self.ascii_only:  # only within ASCII does `re` fold case as JavaScript does
            raise _InexactError
        return f"(?({index})(?{'i' if term.ignore_case else ''}:\\{index}))"


@lru_cache(maxsize=1024)
def _unit_class(chars: CharSet) -> str:
    """`re` takes time to compile each member, so a large set is written as the complement of a small one."""
    chars = charset.intersection(chars, charset.CODE_UNITS)
    count = charset.size(chars)
    if count == 1:
        return re.escape(chr(chars[0]))
    if count in (0, 0x10000):
        return "(?s:.)" if count else r"[^\s\S]"
    if count > 0x8000:
        return f"[^{_spell(charset.difference(charset.CODE_UNITS, chars))}]"
    return f"[{_spell(chars)}]"


def _spell(chars: CharSet) -> str:
    runs = [(re.escape(chr(start)), re.escape(chr(stop - 1))) for start, stop in charset.ranges(chars)]
    return "".join(first if first == last else f"{first}-{last}" for first, last in runs)


@lru_cache(maxsize=64)
def _code_point_class(chars: CharSet) -> str:
    options = []
    if whole := charset.difference(chars, _WIDE):
        options.append(_unit_class(whole))
    options += _pairs(charset.intersection(chars, charset.ASTRAL))
    if leads := charset.intersection(chars, charset.LEAD_SURROGATES):
        options.append(_unit_class(leads) + _BOUNDARY)
    if trails := charset.intersection(chars, charset.TRAIL_SURROGATES):
        options.append(_BOUNDARY + _unit_class(trails))
    return f"(?:{'|'.join(options)})"


def _pairs(astral: CharSet) -> list[str]:
    """One option for all the lead surrogates that take the same trail surrogates, the widest first."""
    leads_by_trails: dict[CharSet, list[int]] = {}
    for lead, start in enumerate(range(0x10000, 0x110000, 0x400), 0xD800):
        if block := charset.intersection(astral, (start, start + 0x400)):
            leads_by_trails.setdefault(tuple(edge - start + 0xDC00 for edge in block), []).append(lead)
    by_width = sorted(leads_by_trails.items(), key=lambda entry: -len(entry[1]))
    return [_unit_class(charset.from_codes(leads)) + _unit_class(trails) for trails, leads in by_width]
