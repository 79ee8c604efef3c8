"""The breakpoints that the user has asked for, and the instructions that they are bound to."""

from __future__ import annotations

import operator
import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, NamedTuple

from glassjs.debug.breakpoints.break_locations import first_statement, functions_named, point_for
from glassjs.debug.breakpoints.condition_syntax import condition_error, log_message_error
from glassjs.debug.breakpoints.patching import Traps
from glassjs.debug.flow import jumps_to
from glassjs.debug.reports import Document, Listener, Location, Refusal
from glassjs.debug.sources.locations import Places
from glassjs.debug.sources.scripts import Script, Scripts, Spot, canonical

_HIT_CONDITION = re.compile(r"\s*(>=|<=|===?|=|>|<|%)?\s*(\d{1,18})\s*")
_HIT_TESTS: dict[str | None, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "%": lambda hits, number: number > 0 and hits % number == 0,
}


class Wish(NamedTuple):
    """A breakpoint as asked for. `where` is (line, column or None), a function's name, an address or a data id."""

    where: Any
    condition: str = ""
    hit_condition: str = ""
    log_message: str = ""


class Breakpoint:
    def __init__(self, number: int, reason: str, wish: Wish) -> None:
        self.id = number
        self.reason = reason  # of a stop at it
        self.wish = wish
        self.spots: list[Spot] = []
        self.is_verified = False
        self.message = ""
        self.location: Location | None = None
        self.logged_until = -1  # a clock value: going over the past again logs nothing twice
        self._hits = array("q")  # the clock at each, so that going back takes them back
        self._hit_rule = _HIT_CONDITION.fullmatch(wish.hit_condition)
        self._error = condition_error(wish.condition) or log_message_error(wish.log_message)
        if wish.hit_condition.strip() and self._hit_rule is None:
            self._error = "A hit count is a number, alone or after one of >, >=, <, <=, == and %"

    def settle(self, is_verified: bool, message: str = "") -> None:
        self.is_verified, self.message = is_verified and not self._error, self._error or message

    def counts(self, clock: int, is_new: bool) -> bool:
        """Whether the hit count is met. A search through the past counts nothing, and recalls instead."""
        if self._hit_rule is None:
            return True
        earlier = bisect_left(self._hits, clock)
        if is_new:
            self._hits[earlier:] = array("q", [clock])
        elif clock not in self._hits[earlier : earlier + 1]:
            return False
        return _HIT_TESTS.get(self._hit_rule[1], operator.eq)(earlier + 1, int(self._hit_rule[2]))

    def forget_after(self, clock: int) -> None:
        del self._hits[bisect_left(self._hits, clock + 1) :]
        self.logged_until = min(self.logged_until, clock)


class Breakpoints:
    """Callers hold the debugger's lock, but for reading `by_spot`, which is replaced and never changed."""

    def __init__(self, scripts: Scripts, places: Places, traps: Traps, listener: Listener) -> None:
        self._scripts = scripts
        self._places = places
        self._traps = traps
        self._listener = listener
        self._ids = count(1)
        self._in_sources: dict[str | int, tuple[Document, list[Breakpoint]]] = {}
        self._on_functions: list[Breakpoint] = []
        self._on_instructions: list[Breakpoint] = []
        self.on_data: list[Breakpoint] = []
        self.by_spot: dict[Spot, list[Breakpoint]] = {}
        self.loops_to_entry: frozenset[Spot] = frozenset()  # arriving from one of these is no call of the function

    def all(self) -> list[Breakpoint]:
        in_sources = [each for _, group in self._in_sources.values() for each in group]
        return [*in_sources, *self._on_functions, *self._on_instructions, *self.on_data]

    def set_in_source(self, document: Document, wishes: list[Wish]) -> list[Breakpoint]:
        key = document.reference or canonical(document.path or "")
        group = self._renew(self._in_sources.pop(key, (document, []))[1], "breakpoint", wishes)
        if group:
            self._in_sources[key] = document, group
            self._bind_in_source(document, group)
        self._publish()
        return group

    def set_on_functions(self, wishes: list[Wish]) -> list[Breakpoint]:
        self._on_functions = self._renew(self._on_functions, "function breakpoint", wishes)
        for each in self._on_functions:
            each.spots = []
            self._bind_function(each, self._scripts.all())
        self._publish()
        return self._on_functions

    def set_on_instructions(self, wishes: list[Wish]) -> list[Breakpoint]:
        self._on_instructions = self._renew(self._on_instructions, "instruction breakpoint", wishes)
        for each in self._on_instructions:
            self._bind_instruction(each)
        self._publish()
        return self._on_instructions

    def set_on_data(self, wishes: list[Wish], known: Iterable[str]) -> list[Breakpoint]:
        group = self._renew(self.on_data, "data breakpoint", wishes)
        for each in group:
            is_known = each.wish.where in known
            each.settle(is_known, "" if is_known else "This value does not exist in this run")
        self.on_data = group
        return group

    def loaded(self, script: Script) -> None:
        """Bind what has been waiting for a script, and report what that changes."""
        before = [(each, _state(each)) for each in self.all()]
        for document, group in self._in_sources.values():
            if self._places.shows(document, script):
                self._bind_in_source(document, group)
        for each in self._on_functions:
            self._bind_function(each, [script])
        for each in self._on_instructions:
            self._bind_instruction(each)
        self._publish()
        for each, state in before:
            if _state(each) != state:
                self._listener.breakpoint_changed(each)

    def reset(self) -> None:
        """Before a new run."""
        for each in self.all():
            each.spots = []
            each.forget_after(-1)
        self.on_data = []
        self._publish()

    def _renew(self, old: list[Breakpoint], reason: str, wishes: list[Wish]) -> list[Breakpoint]:
        """A client sends a whole list to change one entry. The others keep their ids and their hits."""
        kept = {each.wish: each for each in old}
        return [kept.pop(wish) if wish in kept else Breakpoint(next(self._ids), reason, wish) for wish in wishes]

    def _bind_in_source(self, document: Document, group: list[Breakpoint]) -> None:
        try:
            scripts, failure = self._places.scripts_of(document), "There is no statement on or after this line"
        except Refusal as refusal:
            scripts, failure = [], str(refusal)
        for each in group:
            line, column = each.wish.where
            stretches = [self._places.stretch(document, script, line, column, line, None) for script in scripts]
            each.spots = [spot for stretch in stretches if (spot := point_for(stretch, column is None))]
            self._settle(each, failure, document)
            if each.is_verified and each.location is not None and each.location.line != line:
                each.message = f"Moved to the next statement, on line {each.location.line}"

    def _bind_function(self, wanted: Breakpoint, scripts: list[Script]) -> None:
        name = wanted.wish.where.strip()
        for script in scripts if name else ():
            found = [first_statement(script, info.index) for info in functions_named(script.artifact, name)]
            wanted.spots = list(dict.fromkeys([*wanted.spots, *found]))
        self._settle(wanted, f"No function named {name} has been loaded yet")

    def _bind_instruction(self, wanted: Breakpoint) -> None:
        spot = self._scripts.at(wanted.wish.where)
        is_boundary = spot is not None and any(each.pc == spot.pc for each in spot.code.instructions())
        wanted.spots = [spot] if spot and is_boundary else []
        self._settle(wanted, "No loaded instruction starts at this address")

    def _settle(self, each: Breakpoint, failure: str, document: Document | None = None) -> None:
        each.location = self._places.of_breakpoint(each.spots[-1], document) if each.spots else None
        each.settle(bool(each.spots), "" if each.spots else failure)

    def _publish(self) -> None:
        by_spot: dict[Spot, list[Breakpoint]] = {}
        for each in self.all():
            for spot in each.spots if each.is_verified else ():
                by_spot.setdefault(spot, []).append(each)
        entries = [spot for each in self._on_functions for spot in each.spots]
        self.loops_to_entry = frozenset(
            spot._replace(pc=pc) for spot in entries for pc in jumps_to(spot.code, spot.pc) if pc >= spot.pc
        )
        self.by_spot = by_spot
        self._traps.set(self, [*by_spot, *self.loops_to_entry])


def _state(each: Breakpoint) -> tuple[object, ...]:
    return each.is_verified, each.message, each.location and (each.location.line, each.location.column)
