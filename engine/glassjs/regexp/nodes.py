"""Match nodes for characters, anchors, captures and choices. Each is a closure over the node that follows it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable

from glassjs.regexp import terms
from glassjs.regexp.captures import UNSET
from glassjs.regexp.casefold import canonicalize
from glassjs.regexp.charset import CharSet
from glassjs.regexp.machine import Machine, MatchNode, backtrack
from glassjs.regexp.native import NativeMatcher
from glassjs.regexp.scanner import join_surrogates

_WORD = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
_LINE_EDGES = frozenset(["\n", "\r", "\u2028", "\u2029", ""])


def splits_pair(subject: str, position: int) -> bool:
    return (
        0 < position < len(subject)
        and "\udc00" <= subject[position] <= "\udfff"
        and "\ud800" <= subject[position - 1] <= "\udbff"
    )


def _is_word_boundary(subject: str, position: int) -> bool:
    return (subject[position - 1 : position] in _WORD) != (subject[position : position + 1] in _WORD)


_ANCHOR_TESTS: dict[str, Callable[[str, int], bool]] = {
    terms.INPUT_START: lambda subject, position: position == 0,
    terms.INPUT_END: lambda subject, position: position == len(subject),
    terms.LINE_START: lambda subject, position: subject[position - 1 : position] in _LINE_EDGES,
    terms.LINE_END: lambda subject, position: subject[position : position + 1] in _LINE_EDGES,
    terms.WORD_BOUNDARY: _is_word_boundary,
    terms.NOT_WORD_BOUNDARY: lambda subject, position: not _is_word_boundary(subject, position),
    terms.CODE_POINT_BOUNDARY: lambda subject, position: not splits_pair(subject, position),
}


def anchor(kind: str, then: MatchNode) -> MatchNode:
    holds = _ANCHOR_TESTS[kind]
    return lambda machine: then if holds(machine.subject, machine.position) else backtrack


def literal(text: str, then: MatchNode) -> MatchNode:
    length = len(text)

    def node(machine: Machine) -> MatchNode:
        if not machine.subject.startswith(text, machine.position):
            return backtrack
        machine.position += length
        return then

    return node


def unit(chars: CharSet, backward: bool, then: MatchNode) -> MatchNode:
    offset, direction = (-1, -1) if backward else (0, 1)

    def node(machine: Machine) -> MatchNode:
        index = machine.position + offset
        if 0 <= index < len(machine.subject) and bisect_right(chars, ord(machine.subject[index])) & 1:
            machine.position += direction
            return then
        return backtrack

    return node


def code_point(chars: CharSet, backward: bool, then: MatchNode) -> MatchNode:
    direction = -1 if backward else 1
    single = unit(chars, backward, then)

    def node(machine: Machine) -> MatchNode:
        subject, middle = machine.subject, machine.position + direction
        if not splits_pair(subject, middle):
            return single
        machine.position = middle + direction
        code = join_surrogates(ord(subject[middle - 1]), ord(subject[middle]))
        return then if bisect_right(chars, code) & 1 else backtrack

    return node


def mark(register: int, then: MatchNode) -> MatchNode:
    def node(machine: Machine) -> MatchNode:
        machine.write(register, machine.position)
        return then

    return node


def reference(term: terms.Reference, unicode: bool, backward: bool, then: MatchNode) -> MatchNode:
    def node(machine: Machine) -> MatchNode:
        text = _captured(machine, term.targets)
        machine.charge(len(text) + len(term.targets))
        start = machine.position - len(text) if backward else machine.position
        found = machine.subject[max(start, 0) : start + len(text)]
        if found != text and not (term.ignore_case and canonicalize(found, unicode) == canonicalize(text, unicode)):
            return backtrack
        machine.position = start if backward else start + len(text)
        return then

    return node


def _captured(machine: Machine, groups: list[int]) -> str:
    for index in groups:
        start, end = machine.registers[2 * index : 2 * index + 2]
        if start != UNSET and end != UNSET:
            return machine.subject[start:end]
    return ""


def choice(options: list[tuple[frozenset[str], MatchNode]]) -> MatchNode:
    """Each option comes with the next characters that rule it out."""
    viable_by_next: dict[str, list[MatchNode]] = {}

    def resume(machine: Machine) -> MatchNode:
        char = min(machine.subject[machine.position : machine.position + 1], "\x80")  # one entry for all non-ASCII
        viable = viable_by_next.get(char)
        if viable is None:
            viable = viable_by_next[char] = [node for ruled_out, node in options if char not in ruled_out] or [
                backtrack
            ]
        index = machine.saved
        if index + 1 < len(viable):
            machine.push(resume, index + 1)
        return viable[index]

    def enter(machine: Machine) -> MatchNode:
        machine.saved = 0
        return resume(machine)

    return enter


def look(register: int, negated: bool, build_body: Callable[[MatchNode], MatchNode], then: MatchNode) -> MatchNode:
    """`register` keeps the height of the stack, so that the body's open choices can be dropped once it has matched."""
    on_match, on_failure = (backtrack, then) if negated else (then, backtrack)

    def leave(machine: Machine) -> MatchNode:
        height = machine.registers[register]
        machine.position = machine.stack[height][1]
        del machine.stack[height:]
        return on_match

    body = build_body(leave)

    def enter(machine: Machine) -> MatchNode:
        machine.registers[register] = len(machine.stack)
        machine.push(on_failure)
        return body

    return enter


def native_assertion(matcher: NativeMatcher, otherwise: MatchNode, then: MatchNode) -> MatchNode:
    """Ask `re` about a lookaround, unless that might take too long."""

    def node(machine: Machine) -> MatchNode:
        if not machine.may_run(matcher):
            return otherwise
        return then if matcher.regex.match(machine.subject, machine.position) else backtrack

    return node
