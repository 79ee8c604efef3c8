"""Control-flow structuring: from a graph of jumps to nested `if` and `while` statements, by dominators.

A node with one predecessor goes inside the branch that leads to it. Any other node follows the code of its immediate
dominator, so that control reaches it by falling through. Python has no labelled `break`: a jump that must pass over
other code leaves its target in `goto`, and that code is guarded by `if not goto`.
"""

from __future__ import annotations

from typing import Final, NamedTuple, TypeAlias

from glassjs.recursion import deep
from glassjs.vm.jit.counting import Waiting
from glassjs.vm.jit.flow import nested_ranges

# Deoptimisation reasons: why a line may bail out.
GUARD: Final = "guard"  # a speculation has failed
CALLING: Final = "calling"  # as GUARD, on a line that runs JavaScript and is followed by `assert valid`
COLD: Final = "cold"  # the code that follows had never run, and was left out
PLANNED: Final = "planned"  # an intended exit, such as a safepoint; no speculation has failed
STOP: Final = "stop"  # as PLANNED, for an instruction that has a breakpoint or other instrumentation
START: Final = "start"  # as PLANNED, in the function's prologue


class NotCompilable(Exception):
    pass


class Line(NamedTuple):
    """A line of Python for the instruction at `pc`. After a bailout the interpreter continues at `resume_pc`."""

    text: str
    pc: int = -1
    resume_pc: int = -1
    role: str = GUARD
    waiting: Waiting | None = None  # in debug mode, for a CALLING line

    @property
    def pcs(self) -> range:
        """Where the instructions are whose expressions may have been folded into the line."""
        return range(min(self.resume_pc, self.pc), self.pc + 1)


class Node:
    """A basic block of lines. With two successors it has a condition, which is true for the first."""

    __slots__ = ("order", "lines", "condition", "is_pure", "successors", "head", "opening", "ending", "sources")

    def __init__(self, order: int) -> None:
        self.order = order  # only back edges go down in this order
        self.lines: list[Line] = []
        self.condition: Line | None = None
        self.is_pure = True  # whether the condition may be evaluated again
        self.successors: list[Node] = []
        self.head = Line("while True:")  # for a loop header: the loop statement
        self.opening: Line | None = None  # the loop's first line
        self.ending: Line | None = None  # the loop's `else` clause
        self.sources: list[Node] = []


class Compound(NamedTuple):
    clauses: list[tuple[Line, list[Statement]]]


Statement: TypeAlias = Line | Compound
_ELSE = Line("else:")


class _Loop(NamedTuple):
    start: Node
    follow: Node | None
    escapes: set[Node]  # targets that may be in `goto` when the loop exits


class Structure:
    def __init__(self, nodes: list[Node]) -> None:
        nodes = sorted(nodes, key=lambda node: node.order)
        ends: dict[int, int] = {}
        for node in nodes:
            for successor in node.successors:
                if successor.order > node.order:
                    successor.sources.append(node)
                else:
                    ends[successor.order] = node.order + 1
        self.ends = nested_ranges(ends)
        self.first = nodes[0]
        self.inline: set[Node] = set()
        self.after_node: dict[Node, list[Node]] = {}
        self.after_loop: dict[Node, list[Node]] = {}
        self.uses_goto = False
        self._place(self._join_conditions(nodes))

    def _join_conditions(self, nodes: list[Node]) -> list[Node]:
        """Two tests in a row that share a target become one, with `and` or `or`."""
        absorbed: set[Node] = set()
        for node in reversed(nodes):
            while node.is_pure and (second := self._joinable(node)) is not None:
                _join(node, second)
                absorbed.add(second)
        return [node for node in nodes if node not in absorbed]

    def _joinable(self, node: Node) -> Node | None:
        for second, other in zip(node.successors, reversed(node.successors), strict=True):
            is_test = second.condition and not second.lines and second.sources == [node] and second is not other
            is_shared = is_test and other in second.successors and second.order not in self.ends
            if is_shared and not any(node.order < end <= second.order for end in self.ends.values()):
                return second
        return None

    def _place(self, nodes: list[Node]) -> None:
        dominator: dict[Node, Node] = {}
        loops_around: dict[Node, list[Node]] = {}
        around: list[Node] = []
        for node in nodes:
            around = [start for start in around if node.order < self.ends[start.order]]
            if node.sources:
                parent = dominator[node] = _common_dominator(node.sources, dominator)
                if around and parent.order < around[-1].order:
                    raise NotCompilable("a jump into the middle of a loop")
                left = [start for start in loops_around[parent] if start not in around]
                if len(node.sources) == 1 and not (left and (node.successors or len(node.lines) > 3)):
                    self.inline.add(node)
                elif left:
                    self.after_loop.setdefault(left[0], []).append(node)
                else:
                    self.after_node.setdefault(parent, []).append(node)
            if node.order in self.ends:
                around.append(node)
            loops_around[node] = around

    @deep
    def lines(self) -> list[tuple[int, Line]]:
        """The lines, each with its depth of indentation."""
        body: list[Statement] = []
        self._tree(self.first, None, None, body)
        flat = [(0, Line("goto = 0"))] if self.uses_goto else []
        _flatten(body, 0, flat)
        return flat

    # Each of these appends statements that fall through to `follow`, and returns the other targets that may be in
    # `goto` then.

    def _tree(self, node: Node, follow: Node | None, loop: _Loop | None, out: list[Statement]) -> set[Node]:
        if node.order not in self.ends:
            return self._body(node, follow, loop, out)
        rest = self.after_loop.get(node, [])
        inner = _Loop(node, rest[0] if rest else follow, set())
        body: list[Statement] = [node.opening] if node.opening else []
        pending = self._body(node, node, inner, body)
        self._arrive(node, pending, body)
        if pending:
            body.append(Line("if goto: break"))
        out.append(Compound([(node.head, body), (_ELSE, [node.ending])] if node.ending else [(node.head, body)]))
        return self._sequence(pending | inner.escapes, rest, follow, loop, out)

    def _body(self, node: Node, follow: Node | None, loop: _Loop | None, out: list[Statement]) -> set[Node]:
        rest = self.after_node.get(node, [])
        first_follow = rest[0] if rest else follow
        out += node.lines
        pending: set[Node] = set()
        if node.condition is not None:
            arms: tuple[list[Statement], list[Statement]] = [], []
            for successor, arm in zip(node.successors, arms, strict=True):
                pending |= self._jump(successor, first_follow, loop, arm)
            _branch(node.condition, *arms, out)
        elif node.successors:
            pending = self._jump(node.successors[0], first_follow, loop, out)
        return self._sequence(pending, rest, follow, loop, out)

    def _sequence(
        self, pending: set[Node], nodes: list[Node], follow: Node | None, loop: _Loop | None, out: list[Statement]
    ) -> set[Node]:
        for node, following in zip(nodes, [*nodes[1:], follow], strict=False):
            self._arrive(node, pending, out)
            body = [] if pending else out
            if pending:
                out.append(Compound([(Line("if not goto:"), body)]))
            pending |= self._tree(node, following, loop, body)
        return pending

    def _arrive(self, node: Node, pending: set[Node], out: list[Statement]) -> None:
        if node in pending:
            pending.remove(node)
            out.append(Line(f"if goto == {node.order + 1}: goto = 0" if pending else "goto = 0"))

    def _jump(self, target: Node, follow: Node | None, loop: _Loop | None, out: list[Statement]) -> set[Node]:
        if loop is not None and target is loop.start:
            if target is not follow:
                out.append(Line("continue"))
            return set()
        is_back = loop is not None and target.order < loop.start.order
        if target in self.inline and not is_back:
            return self._tree(target, follow, loop, out)
        if loop is not None and (is_back or target.order >= self.ends[loop.start.order]):
            if target is not loop.follow:
                loop.escapes.update(self._defer(target, out))
            out.append(Line("break"))
            return set()
        return set() if target is follow else self._defer(target, out)

    def _defer(self, target: Node, out: list[Statement]) -> set[Node]:
        self.uses_goto = True
        out.append(Line(f"goto = {target.order + 1}"))
        return {target}


def _join(node: Node, second: Node) -> None:
    assert node.condition is not None and second.condition is not None
    yes = second.successors[0]
    other = node.successors[node.successors[0] is second]
    holds_for_other = node.successors[0] is other
    first = node.condition.text if holds_for_other == (other is yes) else f"not ({node.condition.text})"
    text = f"({first}) {'or' if other is yes else 'and'} ({second.condition.text})"
    if other is yes:  # a long run of cases must not become a deep nest of brackets
        text = f"{first} or {second.condition.text}"
    node.condition = second.condition._replace(text=text, resume_pc=node.condition.resume_pc)
    node.is_pure, node.successors = second.is_pure, second.successors
    for successor in second.successors:
        sources = [source for source in successor.sources if source is not second and source is not node]
        successor.sources = [*sources, node] if second in successor.sources else successor.sources


def _common_dominator(sources: list[Node], dominator: dict[Node, Node]) -> Node:
    common = sources[0]
    for other in sources[1:]:
        while other is not common:
            if other.order > common.order:
                other = dominator[other]
            else:
                common = dominator[common]
    return common


def _branch(condition: Line, yes: list[Statement], no: list[Statement], out: list[Statement]) -> None:
    """Choose the flattest form of `if`."""
    text = condition.text
    if _flatness(no, yes) > _flatness(yes, no):
        text, yes, no = f"not ({text})", no, yes
    clauses = [(condition._replace(text=f"if {text}:"), yes)]
    out.append(Compound(clauses))
    if (chain := _lone_if(no)) is not None:
        (first, body), *others = chain.clauses
        clauses += (first._replace(text=f"el{first.text}"), body), *others
    elif _leaves(yes):
        out += no
    elif no:
        clauses.append((_ELSE, no))


def _flatness(first: list[Statement], second: list[Statement]) -> tuple[bool, int, bool, int]:
    chain = _lone_if(second)
    return bool(first), len(chain.clauses) if chain else 0, _leaves(first), -len(first) * _leaves(first)


def _lone_if(body: list[Statement]) -> Compound | None:
    only = body[0] if len(body) == 1 else None
    return only if isinstance(only, Compound) and only.clauses[0][0].text.startswith("if ") else None


def _leaves(body: list[Statement]) -> bool:
    last = body[-1] if body else None
    return isinstance(last, Line) and last.text.startswith(("return", "raise", "break", "continue"))


def _flatten(body: list[Statement], depth: int, out: list[tuple[int, Line]]) -> None:
    for statement in body or [Line("pass")]:
        if isinstance(statement, Line):
            out.append((depth, statement))
            continue
        for head, inner in statement.clauses:
            out.append((depth, head))
            _flatten(inner, depth + 1, out)
