"""The syntax tree of a pattern. Classes stay as they were written, so that checking a pattern computes no sets."""

from __future__ import annotations

from glassjs.record import record

UNBOUNDED = 2**62  # the upper count of `*`; larger counts are cut down to it, as no string can tell them apart


class Node:
    __slots__ = ()


@record
class Character(Node):
    code: int


@record
class Range(Node):
    first: int
    last: int


@record
class ClassEscape(Node):
    letter: str  # one of dDsSwW


@record
class Property(Node):
    key: str
    negated: bool
    of_strings: bool


@record
class ClassStrings(Node):
    """`\\q{ab|c}`"""

    strings: list[str]


@record
class CharacterClass(Node):
    operator: str  # "" for a union, "&&" or "--"
    operands: list[Node]
    negated: bool


@record
class Dot(Node):
    pass


@record
class Assertion(Node):
    symbol: str  # one of ^ $ b B


@record
class Backreference(Node):
    target: int | str


@record
class Disjunction(Node):
    alternatives: list[list[Node]]


@record
class Capture(Node):
    index: int
    body: Disjunction


@record
class Modifiers(Node):
    """`(?i-s:…)`, and `(?:…)` when it changes nothing."""

    added: str
    removed: str
    body: Disjunction


@record
class Lookaround(Node):
    behind: bool
    negated: bool
    body: Disjunction


@record
class Quantifier(Node):
    body: Node
    minimum: int
    maximum: int
    greedy: bool


@record
class Tree:
    body: Disjunction
    group_count: int
    group_names: dict[str, list[int]]  # several groups share a name when they are in different alternatives
