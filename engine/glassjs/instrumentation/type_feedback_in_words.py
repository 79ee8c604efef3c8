"""Type feedback in plain words: what an instruction has seen, and how that differs from what the JIT assumed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from glassjs.vm.closures import LoadedFunction
from glassjs.vm.jit import type_feedback as traits
from glassjs.vm.jit import type_inference as kinds
from glassjs.vm.jit.type_feedback import TypeFeedback

# Of names that cover the same kinds, the first is taken.
_KINDS = (
    (kinds.NUMBER, "a number"),
    (kinds.INT, "an integer"),
    (kinds.FLOAT, "a floating-point number"),
    (kinds.BOOL, "a boolean"),
    (kinds.STR, "a string"),
    (kinds.ROPE, "a string"),
    (kinds.UNDEFINED, "undefined"),
    (kinds.NULL, "null"),
    (kinds.ARRAY, "an array"),
    (kinds.TYPED, "a typed array"),
    (kinds.OBJECT, "an object"),
    (kinds.OTHER, "a BigInt, a symbol or a value of the engine's own"),
)
_TRAITS = (
    (traits.NOT_FINITE, "a finite number", "NaN or an infinity"),
    (traits.FRACTION, "a whole number", "a fraction"),
    (traits.NEGATIVE, "a number that is not negative", "a negative one"),
    (traits.WIDE | traits.LARGE, "a small integer", "a larger one"),
)
_PLACES = (
    (traits.AT_END, "an element that exists", "the index just past the end"),
    (traits.MISSING, "an element that exists", "a hole or an index out of range"),
    (traits.ACCESSOR | traits.OWN_ACCESSOR, "a data property", "a getter or a setter"),
    (traits.INHERITED, "an own property", "an inherited one"),
    (traits.ELSEWHERE, "a plain property or element", "one that is missing or special"),
    (traits.OWN, "no own property or element", "one"),
)


class Seen(NamedTuple):
    """A copy of an instruction's feedback, as it was at one time."""

    operands: tuple[int, ...]
    result: int
    places: int
    callees: tuple[LoadedFunction, ...]
    detail: object
    layouts: frozenset[object]

    @staticmethod
    def of(feedback: TypeFeedback) -> Seen:
        details = feedback.detail, feedback.callback
        layouts = frozenset(map(id, feedback.layouts))
        return Seen((*feedback.operands,), feedback.result, feedback.places, feedback.callees, details, layouts)


def kinds_in_words(bits: int) -> str:
    names, left = {}, bits & kinds.ANY
    if left == kinds.ANY:
        return "anything"
    if left & kinds.ROPE:
        left &= ~kinds.OTHER  # a sliced string has both bits
    for covered, name in _KINDS:
        if left & covered == covered:
            names[name], left = True, left & ~covered
    return " or ".join(names)


def types_in_words(seen: Seen) -> str:
    """Such as "an integer, a string -> a string"."""
    result = "" if seen.result & kinds.ANY == kinds.ANY else kinds_in_words(seen.result)
    return " -> ".join(filter(None, (", ".join(map(kinds_in_words, seen.operands)), result)))


def surprises(assumed: Seen, now: Seen) -> Iterator[tuple[int, str]]:
    """What the instruction has met that it had not before. The lower its rank, the likelier it is to fail a guard."""
    pairs = [*zip(assumed.operands, now.operands, strict=False)]
    for before, after in pairs:
        yield from ((0, words) for words in _new_kind(before, after))
    if assumed.callees and now.callees != assumed.callees:
        expected = " or ".join(callee.info.title for callee in assumed.callees)
        others = " or ".join(callee.info.title for callee in now.callees if callee not in assumed.callees)
        yield 0, f"expected a call of {expected}, got {others or 'another function'}"
    yield from ((1, words) for words in _new_bits(assumed.places, now.places, _PLACES))
    yield from ((2, words) for words in _new_kind(assumed.result, now.result, " as the result"))
    for before, after in (*pairs, (assumed.result, now.result)):
        yield from ((3, words) for words in _new_bits(before, after, _TRAITS))
    if assumed.layouts and now.layouts - assumed.layouts:
        yield 3, "expected an object of a shape that it had seen, got another shape"
    if now.detail != assumed.detail:
        yield 3, "expected the same function, typed array or kind of iterator as before, got another"


def _new_kind(before: int, after: int, role: str = "") -> Iterator[str]:
    new = after & ~before & kinds.ANY
    if not new or not before & kinds.ANY:
        return
    if before & kinds.STRING and new & kinds.STRING and not new & ~(kinds.STRING | kinds.OTHER):
        yield f"expected a string{role}, got one that is stored in another way, flat or as a rope"
        return
    if before & kinds.NUMBER and not new & kinds.NUMBER:  # then which kind of number it was is beside the point
        before |= kinds.NUMBER
    yield f"expected {kinds_in_words(before)}{role}, got {kinds_in_words(new)}"


def _new_bits(before: int, after: int, names: tuple[tuple[int, str, str], ...]) -> Iterator[str]:
    return (f"expected {expected}, got {got}" for bits, expected, got in names if after & ~before & bits)
