"""Terms, the IR of a pattern. No flags are left, and each term knows its length, first set and groups."""

from __future__ import annotations

from glassjs.regexp import charset
from glassjs.regexp.ast import UNBOUNDED
from glassjs.regexp.charset import CharSet
from glassjs.regexp.masks import ANYTHING, END, Mask, mask_of

# The kinds of anchor.
INPUT_START = "input start"
INPUT_END = "input end"
LINE_START = "line start"
LINE_END = "line end"
WORD_BOUNDARY = "word boundary"  # of ASCII words
NOT_WORD_BOUNDARY = "not word boundary"
CODE_POINT_BOUNDARY = "code point boundary"  # anywhere but inside a surrogate pair


class Term:
    """The defaults describe a term that consumes nothing."""

    shortest = 0  # in code units
    longest = 0
    first: Mask = 0  # what a match that is not empty can start with
    passes: Mask = ANYTHING  # what an empty match can be followed by
    groups = range(0)  # the capture groups inside
    may_skip_group = False  # whether a match can leave one of them unset
    size = 1  # the number of terms

    def starts(self, follow: Mask) -> Mask:
        """What must come next for this term to match, and after it something that starts with `follow`."""
        return self.first | (self.passes & follow)


class Unit(Term):
    """One code unit of a set."""

    shortest = longest = 1
    passes = 0

    def __init__(self, chars: CharSet) -> None:
        self.chars = chars
        self.first = mask_of(chars)


class CodePoint(Term):
    """One code point of a set that has astral characters or surrogates: a pair counts as one and is never split."""

    longest = 2
    passes = 0

    def __init__(self, chars: CharSet) -> None:
        self.chars = chars
        self.first = mask_of(chars)
        self.shortest = 1 if chars[0] < 0x10000 else 2


class Anchor(Term):
    def __init__(self, kind: str) -> None:
        self.kind = kind
        if kind == INPUT_END:
            self.passes = END
        elif kind == LINE_END:
            self.passes = END | mask_of(charset.LINE_TERMINATORS)


class Reference(Term):
    """The text of whichever of `targets` has matched, or nothing."""

    first = ANYTHING

    def __init__(self, targets: list[int], ignore_case: bool, longest: int) -> None:
        self.targets = targets
        self.ignore_case = ignore_case
        self.longest = longest


class Sequence(Term):
    def __init__(self, items: list[Term]) -> None:
        self.items = items
        self.groups = _groups_of(items)
        self.may_skip_group = any(item.may_skip_group for item in items)
        self.size = sum([item.size for item in items], 1)
        self.shortest = min(sum([item.shortest for item in items]), UNBOUNDED)
        self.longest = min(sum([item.longest for item in items]), UNBOUNDED)
        for item in items:
            self.first |= self.passes & item.first
            self.passes &= item.passes
            if not self.passes:
                break


class Choice(Term):
    passes = 0

    def __init__(self, options: list[Term]) -> None:
        self.options = options
        self.groups = _groups_of(options)
        self.may_skip_group = bool(self.groups)
        self.size = sum([option.size for option in options], 1)
        self.shortest = min([option.shortest for option in options])
        self.longest = max([option.longest for option in options])
        for option in options:
            self.first |= option.first
            self.passes |= option.passes


class Group(Term):
    def __init__(self, index: int, body: Term) -> None:
        self.index = index
        self.body = body
        self.size = body.size + 1
        self.groups = range(index, max(index + 1, body.groups.stop))
        self.may_skip_group = body.may_skip_group
        self.shortest, self.longest, self.first, self.passes = body.shortest, body.longest, body.first, body.passes


class Repeat(Term):
    def __init__(self, body: Term, minimum: int, maximum: int, greedy: bool) -> None:
        self.body = body
        self.size = body.size + 1
        self.minimum = minimum
        self.maximum = maximum
        self.greedy = greedy
        self.groups = body.groups
        self.may_skip_group = body.may_skip_group if minimum else bool(self.groups)
        self.shortest = min(body.shortest * minimum, UNBOUNDED)
        self.longest = min(body.longest * maximum, UNBOUNDED)
        self.first = body.first
        self.passes = body.passes if minimum else ANYTHING


class Look(Term):
    def __init__(self, body: Term, behind: bool, negated: bool) -> None:
        self.body = body
        self.size = body.size + 1
        self.behind = behind
        self.negated = negated
        self.groups = body.groups
        self.may_skip_group = bool(self.groups) if negated else body.may_skip_group
        if not behind and not negated:
            self.passes = body.starts(ANYTHING)
        elif not behind and type(body) is Unit:
            self.passes = END | mask_of(charset.complement(body.chars))


def leading_terms(term: Term) -> list[Term]:
    """The terms that every match goes through in order, up to the end of the first group."""
    items = term.items if type(term) is Sequence else [term]
    return leading_terms(items[0].body) if items and type(items[0]) is Group else items


def is_anchored(term: Term) -> bool:
    """Whether the term can match at the start of the subject alone."""
    head = next(iter(leading_terms(term)), None)
    if type(head) is Choice:
        return False not in [is_anchored(option) for option in head.options]
    return type(head) is Anchor and head.kind == INPUT_START


def _groups_of(terms: list[Term]) -> range:
    found = [term.groups for term in terms if term.groups]
    return range(found[0].start, found[-1].stop) if found else range(0)
