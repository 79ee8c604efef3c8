"""The state of the backtracking matcher, and the loop that runs it.

A compiled pattern is a graph of match nodes. A node is a function that takes the machine and returns the next node, so
the Python stack stays flat. The choice points lie on the machine's own backtrack stack.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from glassjs.regexp.captures import UNSET
from glassjs.regexp.native import NOTHING, NativeMatcher

Poll = Callable[[], object]
MatchNode = Callable[["Machine"], Any]  # returns a MatchNode, or None when the attempt is over

MAX_BACKTRACK_DEPTH = 3_000_000

_NODES_BETWEEN_POLLS = range(2_000)
_CHARACTERS_BETWEEN_POLLS = 100_000


class BacktrackLimitError(Exception):
    """The matcher has too many choices left open."""


class Machine:
    __slots__ = ("subject", "position", "registers", "trail", "stack", "saved", "poll", "scanned")

    is_program_state = False

    def __init__(self, subject: str, register_count: int, poll: Poll | None) -> None:
        self.subject = subject
        self.position = 0
        self.registers = [UNSET] * register_count  # the start and end of each group, then the loops' counters
        self.trail: list[tuple[int, int]] = []  # the undo log: each register written, with its old value
        # choice points: node, position, length of the trail, value for `saved`
        self.stack: list[tuple[MatchNode, int, int, int]] = []
        self.saved = 0
        self.poll = poll
        self.scanned = 0

    def attempt(self, node: MatchNode, position: int) -> bool:
        """Run from `position`. After a failure the registers are as they were."""
        self.position = position
        self.stack.append((finish, UNSET, 0, 0))
        while True:
            for _ in _NODES_BETWEEN_POLLS:
                node = node(self)
                if node is None:
                    return self.position != UNSET
            if len(self.stack) + len(self.trail) > MAX_BACKTRACK_DEPTH:
                raise BacktrackLimitError
            if self.poll:
                self.poll()

    def push(self, node: MatchNode, saved: int = 0) -> None:
        """Push a choice point: if what comes next fails, continue with `node` from the present state."""
        self.stack.append((node, self.position, len(self.trail), saved))

    def write(self, register: int, value: int) -> None:
        self.trail.append((register, self.registers[register]))
        self.registers[register] = value

    def may_run(self, matcher: NativeMatcher) -> bool:
        """Whether a part of the pattern may be left to `re`."""
        if self.poll is None:
            return True
        self.poll()
        return matcher.reach(len(self.subject)) != NOTHING

    def charge(self, characters: int) -> None:
        """Account for a node that scanned many characters."""
        self.scanned += characters
        if self.scanned > _CHARACTERS_BETWEEN_POLLS and self.poll:
            self.scanned = 0
            self.poll()


def backtrack(machine: Machine) -> MatchNode:
    node, machine.position, length, machine.saved = machine.stack.pop()
    trail = machine.trail
    while len(trail) > length:
        register, value = trail.pop()
        machine.registers[register] = value
    return node


def finish(machine: Machine) -> None:
    return None
