"""Match nodes for quantifiers: the general loop, and fast paths for a loop over one set of characters."""

from __future__ import annotations

import re
from collections.abc import Callable

from glassjs.limits import MAX_STRING_LENGTH
from glassjs.regexp import charset, nodes, terms
from glassjs.regexp.ast import UNBOUNDED
from glassjs.regexp.captures import UNSET
from glassjs.regexp.machine import Machine, MatchNode, backtrack
from glassjs.regexp.masks import Mask, allowed_by, ruled_out_by
from glassjs.regexp.native import NativeMatcher
from glassjs.regexp.terms import CodePoint, Repeat, Term, Unit
from glassjs.regexp.translation import compile_simple

LAZY_STRETCH = 64
_CHUNK = 50_000  # characters that `re` may scan between two polls
_LONGEST_RETREAT = 200  # characters that a run gives back in one step


class Loop:
    """RepeatMatcher of ECMA-262 22.2.2.3.1. Two registers hold the iterations done and where this one began."""

    body: MatchNode

    def __init__(self, term: Repeat, register: int, body_starts: Mask, follow: Mask, then: MatchNode) -> None:
        self.term = term
        self.count = register
        self.start = register + 1
        self.captures = range(2 * term.groups.start, 2 * term.groups.stop)
        self.bars_iteration = ruled_out_by(body_starts)
        self.bars_exit = ruled_out_by(follow)
        self.then = then

    def enter(self, machine: Machine) -> MatchNode:
        # Required iterations beyond the subject's length could only be empty and alike, so they are skipped.
        machine.write(self.count, max(0, self.term.minimum - len(machine.subject) - 2))
        return self.decide(machine)

    def decide(self, machine: Machine) -> MatchNode:
        term, count = self.term, machine.registers[self.count]
        if count < term.minimum:
            return self.iterate(machine)
        char = machine.subject[machine.position : machine.position + 1]
        if count >= term.maximum or char in self.bars_iteration:
            return self.then
        if char not in self.bars_exit:
            if not term.greedy:
                machine.push(self.iterate)
                return self.then
            machine.push(self.then)
        return self.iterate(machine)

    def iterate(self, machine: Machine) -> MatchNode:
        if not self.term.body.shortest:
            machine.write(self.start, machine.position)
        if self.captures:
            machine.charge(len(self.captures))
            for register in self.captures:
                if machine.registers[register] != UNSET:
                    machine.write(register, UNSET)
        return self.body

    def end_iteration(self, machine: Machine) -> MatchNode:
        count = machine.registers[self.count]
        is_optional = count >= self.term.minimum
        if is_optional and machine.position == machine.registers[self.start]:
            return backtrack
        if not is_optional or self.term.maximum != UNBOUNDED:
            machine.write(self.count, count + 1)
        return self.decide(machine)


def run(term: Repeat, follow: Mask, then: MatchNode, finder: NativeMatcher | None = None) -> MatchNode | None:
    """A node that takes a whole run of characters at once, if the loop is of that kind.

    `finder` matches a stretch of a lazy run up to the first place where it may be left.
    """
    body, is_open = term.body, term.maximum == UNBOUNDED and term.minimum <= 1
    if type(body) is Unit and term.greedy:
        return _greedy_run(term, follow, then)
    if type(body) is CodePoint and term.greedy and is_open:
        return _greedy_run(term, follow, nodes.anchor(terms.CODE_POINT_BOUNDARY, then))
    if type(body) is Unit and is_open:
        rest = _lazy_run(body, follow, then, finder)
        return nodes.unit(body.chars, False, rest) if term.minimum else rest
    return None


def _scanner(body: Term) -> Callable[[Machine, int], int]:
    """A function that gives the end of the run at the machine's position, no further than a limit."""
    regex: re.Pattern[str] | None = None  # compiled when first reached

    def scan(machine: Machine, limit: int) -> int:
        nonlocal regex
        regex = regex or compile_simple(Repeat(body, 0, _CHUNK, greedy=True))
        end = machine.position
        while True:
            found = regex.match(machine.subject, end, limit)
            assert found is not None
            start, end = found.span()
            machine.charge(end - start)
            if end - start < _CHUNK:
                return end

    return scan


def _greedy_run(term: Repeat, follow: Mask, then: MatchNode) -> MatchNode:
    scan = _scanner(term.body)
    bars_exit = ruled_out_by(follow)
    may_retreat = term.body.first & follow
    most = min(term.maximum, MAX_STRING_LENGTH)  # `re` takes no more than a C integer, which may have 32 bits

    def retreat(machine: Machine) -> MatchNode:
        subject, position, floor = machine.subject, machine.position - 1, machine.saved
        stop = max(floor, position - _LONGEST_RETREAT)
        while position > stop and subject[position] in bars_exit:
            position -= 1
        machine.position = position
        if position > floor:
            machine.push(retreat, floor)
        return then

    def advance(machine: Machine) -> MatchNode:
        floor = machine.position + term.minimum
        end = machine.position = scan(machine, machine.position + most)
        if may_retreat and end > floor:
            machine.push(retreat, floor)
        return then if end >= floor else backtrack

    return advance


def _lazy_run(body: Unit, follow: Mask, then: MatchNode, finder: NativeMatcher | None) -> MatchNode:
    skip_barred = _scanner(Unit(charset.difference(body.chars, allowed_by(follow))))
    skip_any = _scanner(body)

    def try_exit(machine: Machine) -> MatchNode:
        machine.position = skip_barred(machine, UNBOUNDED)
        if finder and machine.may_run(finder):
            found = finder.regex.match(machine.subject, machine.position)
            if found is None:
                machine.position = skip_any(machine, machine.position + LAZY_STRETCH)
                return take_one
            machine.position = found.end()
        machine.push(take_one)
        return then

    take_one = nodes.unit(body.chars, False, try_exit)
    return try_exit
