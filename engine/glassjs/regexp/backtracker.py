"""The backtracking matcher's compiler, for patterns that `re` would get wrong and matches that must be stoppable."""

from __future__ import annotations

from itertools import groupby

from glassjs.regexp import loops, nodes
from glassjs.regexp.captures import Captures
from glassjs.regexp.lowering import Program
from glassjs.regexp.machine import Machine, MatchNode, Poll, finish
from glassjs.regexp.masks import ANYTHING, Mask, ruled_out_by
from glassjs.regexp.native import NativeMatcher
from glassjs.regexp.terms import Anchor, Choice, CodePoint, Group, Look, Reference, Repeat, Sequence, Term, Unit
from glassjs.regexp.translation import translate

MAX_TRANSLATED_WEIGHT = 100_000  # `re` takes too long to compile more
_LONGEST_SIMPLE_LOOK = 4


class Backtracker:
    def __init__(self, program: Program) -> None:
        compiler = _Compiler(program)
        self.entry = compiler.compile(program.body, ANYTHING, False, finish)
        self.register_count = compiler.register_count
        self.capture_registers = 2 * program.group_count + 2
        self.bars_start = ruled_out_by(program.body.starts(ANYTHING))

    def match(self, subject: str, start: int, poll: Poll | None) -> Captures | None:
        if subject[start : start + 1] in self.bars_start:
            return None
        machine = Machine(subject, self.register_count, poll)
        if not machine.attempt(self.entry, start):
            return None
        edges = [start, machine.position, *machine.registers[2 : self.capture_registers]]
        return Captures(subject, tuple(zip(edges[::2], edges[1::2], strict=True)))


class _Compiler:
    """Builds match nodes from the last to the first. `follow` is what the node `then` can start with."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.register_count = 2 * program.group_count + 2
        # Nested parts would be translated once for each level, so the total is capped.
        self.translation_allowance = 2 * program.body.size + 100 if program.weight <= MAX_TRANSLATED_WEIGHT else 0

    def allocate(self, count: int) -> int:
        self.register_count += count
        return self.register_count - count

    def compile(self, term: Term, follow: Mask, backward: bool, then: MatchNode) -> MatchNode:
        match term:
            case Unit():
                return nodes.unit(term.chars, backward, then)
            case CodePoint():
                return nodes.code_point(term.chars, backward, then)
            case Sequence():
                return self.backward_sequence(term, then) if backward else self.sequence(term, follow, then)
            case Choice():
                return nodes.choice([self.option(option, follow, backward, then) for option in term.options])
            case Group():
                closing = nodes.mark(2 * term.index + (not backward), then)
                return nodes.mark(2 * term.index + backward, self.compile(term.body, follow, backward, closing))
            case Repeat():
                return (not backward and loops.run(term, follow, then)) or self.loop(term, follow, backward, then)
            case Look():
                return self.look(term, then)
            case Reference():
                return nodes.reference(term, self.program.by_code_point, backward, then)
        assert type(term) is Anchor
        return nodes.anchor(term.kind, then)

    def sequence(self, term: Sequence, follow: Mask, then: MatchNode) -> MatchNode:
        successor = None
        for is_literal, group in groupby(reversed(term.items), lambda item: bool(_literal_character(item))):
            items = list(group)
            if is_literal:
                then = nodes.literal("".join(map(_literal_character, reversed(items))), then)
                follow, successor = items[-1].first, None
                continue
            for item in items:
                then = self.lazy_run(item, successor, follow, then) or self.compile(item, follow, False, then)
                follow, successor = item.starts(follow), item
        return then

    def lazy_run(self, term: Term, successor: Term | None, follow: Mask, then: MatchNode) -> MatchNode | None:
        """In `.*?(?:a|b)`, `re` can look for the places where the choice matches."""
        if type(term) is not Repeat or term.greedy or type(term.body) is not Unit or type(successor) is not Choice:
            return None
        stretch = Repeat(term.body, 0, loops.LAZY_STRETCH, greedy=False)
        return loops.run(term, follow, then, self.native(Sequence([stretch, Look(successor, False, False)])))

    def native(self, term: Term) -> NativeMatcher | None:
        if term.groups or term.size > self.translation_allowance:
            return None
        self.translation_allowance -= term.size
        translated = translate(term, self.program.ascii_only)
        return NativeMatcher(translated, lambda: term) if translated else None

    def backward_sequence(self, term: Sequence, then: MatchNode) -> MatchNode:
        for item in term.items:
            then = self.compile(item, ANYTHING, True, then)
        return then

    def option(self, term: Term, follow: Mask, backward: bool, then: MatchNode) -> tuple[frozenset[str], MatchNode]:
        return ruled_out_by(ANYTHING if backward else term.starts(follow)), self.compile(term, follow, backward, then)

    def loop(self, term: Repeat, follow: Mask, backward: bool, then: MatchNode) -> MatchNode:
        body_starts = ANYTHING if backward else term.body.first
        loop = loops.Loop(term, self.allocate(2), body_starts, follow, then)
        loop.body = self.compile(term.body, body_starts | follow, backward, loop.end_iteration)
        return loop.enter

    def look(self, term: Look, then: MatchNode) -> MatchNode:
        native = self.native(term) if term.body.longest > _LONGEST_SIMPLE_LOOK else None
        node = nodes.look(
            self.allocate(1), term.negated, lambda leave: self.compile(term.body, ANYTHING, term.behind, leave), then
        )
        return nodes.native_assertion(native, node, then) if native else node


def _literal_character(term: Term) -> str:
    is_single = type(term) is Unit and len(term.chars) == 2 and term.chars[1] - term.chars[0] == 1
    return chr(term.chars[0]) if is_single and type(term) is Unit else ""
