"""Simplifies terms to equivalent ones with less backtracking. Both matchers and the bound on work gain from this."""

from __future__ import annotations

from glassjs.limits import MAX_STRING_LENGTH
from glassjs.regexp import charset
from glassjs.regexp.ast import UNBOUNDED
from glassjs.regexp.terms import Choice, CodePoint, Group, Look, Repeat, Sequence, Term, Unit

_LARGEST_MERGED_SET = 64
_LONGEST_INLINED_SEQUENCE = 64
_LARGEST_COPIED_TERM = 2_000


def sequence(items: list[Term]) -> Term:
    """Nested sequences become one, and `(?!a)[ab]` becomes `b`."""
    flat: list[Term] = []
    for item in items:
        for part in item.items if type(item) is Sequence and len(item.items) < _LONGEST_INLINED_SEQUENCE else [item]:
            while flat and (narrowed := _narrowed_by(flat[-1], part)):
                flat.pop()
                part = narrowed
            flat.append(part)
    return flat[0] if len(flat) == 1 else Sequence(flat)


def _narrowed_by(look: Term, term: Term) -> Term | None:
    if not (type(look) is Look and look.negated and not look.behind and type(look.body) is Unit):
        return None
    if type(term) is Unit or type(term) is CodePoint:
        return type(term)(charset.difference(term.chars, look.body.chars))
    return None


def choice(options: list[Term]) -> Term:
    """`a|b` becomes `[ab]`."""
    merged: list[Term] = []
    for option in options:
        last = merged[-1] if merged else None
        if type(option) is Unit and type(last) is Unit and len(last.chars) < _LARGEST_MERGED_SET:
            merged[-1] = Unit(charset.union([last.chars, option.chars]))
        else:
            merged.append(option)
    return merged[0] if len(merged) == 1 else Choice(merged)


def repeat(body: Term, minimum: int, maximum: int, greedy: bool, backward: bool) -> Term:
    if body.longest == 0:
        minimum = maximum = min(minimum, 1)
    if minimum == maximum == 1:
        return body
    if maximum - minimum > MAX_STRING_LENGTH:
        maximum = UNBOUNDED
    may_unroll = maximum == UNBOUNDED and (minimum == 0 or (minimum == 1 and body.size < _LARGEST_COPIED_TERM))
    if may_unroll and not backward and type(body) is Choice and (unrolled := _unrolled(body, greedy)):
        return sequence([body, unrolled]) if minimum else unrolled
    return Repeat(body if minimum else _without_empty_match(body), minimum, maximum, greedy)


def _unrolled(body: Choice, greedy: bool) -> Term | None:
    """`(?:[^%]|%.)*` becomes `[^%]*(?:%.[^%]*)*`, which takes the plain characters a run at a time."""
    plain = next((option for option in body.options if type(option) is Unit), None)
    if plain is None or body.groups or not body.shortest:
        return None
    others = choice([option for option in body.options if option is not plain])
    if plain.first & others.first:
        return None
    run = Repeat(plain, 0, UNBOUNDED, greedy)
    return sequence([run, Repeat(sequence([others, run]), 0, UNBOUNDED, greedy)])


def _without_empty_match(term: Term) -> Term:
    """An optional iteration may not be empty, so `(a*)?` is `(a+)?`, on which JavaScript and `re` agree."""
    if type(term) is Group:
        return Group(term.index, _without_empty_match(term.body))
    if type(term) is Repeat and term.minimum == 0 < term.maximum and term.body.shortest:
        return Repeat(term.body, 1, term.maximum, term.greedy)
    return term
