"""The breakpoint registry: resolves the user's breakpoints to instructions, and again as scripts load."""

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
from glassjs.debug.breakpoints.patching import BreakpointPatches
from glassjs.debug.flow import jumps_to
from glassjs.debug.reports import DebuggerError, DebugListener, Document, Location
from glassjs.debug.sources.locations import Locations, NewLine
from glassjs.debug.sources.scripts import CodeLocation, Script, Scripts, canonical

_HIT_CONDITION = re.compile(r"\s*(>=|<=|===?|=|>|<|%)?\s*(\d{1,18})\s*")
_HIT_TESTS: dict[str | None, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "%": lambda hits, number: number > 0 and hits % number == 0,
}


class BreakpointSpec(NamedTuple):
    """A breakpoint as asked for. `where` is (line, column or None), a function's name, an address or a data id."""

    where: Any
    condition: str = ""
    hit_condition: str = ""
    log_message: str = ""


class Breakpoint:
    def __init__(self, number: int, reason: str, spec: BreakpointSpec) -> None:
        self.id = number
        self.reason = reason  # the DAP reason for a stop at this breakpoint
        self.spec = spec
        self.code_locations: list[CodeLocation] = []
        self.is_verified = False
        self.is_removed = False
        self.message = ""
        self.location: Location | None = None
        self.logged_until = -1  # a clock value, so that a replay logs nothing twice
        self._hits = array("q")  # the clock at each hit, so that reverse execution can undo hits
        self._hit_rule = _HIT_CONDITION.fullmatch(spec.hit_condition)
        self._error = condition_error(spec.condition) or log_message_error(spec.log_message)
        if spec.hit_condition.strip() and self._hit_rule is None:
            self._error = "A hit count is a number, alone or after one of >, >=, <, <=, == and %"

    def settle(self, is_verified: bool, message: str = "") -> None:
        self.is_verified, self.message = is_verified and not self._error, self._error or message

    def counts(self, clock: int, is_new: bool) -> bool:
        """Whether the hit condition is met.

        A reverse search (`is_new` is false) looks up recorded hits and adds none.
        """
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
    """Callers hold the workspace's lock, except to read `by_code_location`, which is replaced and never mutated."""

    def __init__(
        self, scripts: Scripts, locations: Locations, patches: BreakpointPatches, listener: DebugListener
    ) -> None:
        self._scripts = scripts
        self._locations = locations
        self._patches = patches
        self._listener = listener
        self._ids = count(1)
        self._in_sources: dict[str | int, tuple[Document, list[Breakpoint]]] = {}
        self._on_functions: list[Breakpoint] = []
        self._on_instructions: list[Breakpoint] = []
        self.on_data: list[Breakpoint] = []
        self.by_code_location: dict[CodeLocation, list[Breakpoint]] = {}
        self.loops_to_entry: frozenset[CodeLocation] = (
            frozenset()
        )  # back edges to a function's first statement, which a function breakpoint ignores

    def all(self) -> list[Breakpoint]:
        in_sources = [each for _, group in self._in_sources.values() for each in group]
        return [*in_sources, *self._on_functions, *self._on_instructions, *self.on_data]

    def set_in_source(self, document: Document, specs: list[BreakpointSpec]) -> list[Breakpoint]:
        key = document.reference or canonical(document.path or "")
        group = self._renew(self._in_sources.pop(key, (document, []))[1], "breakpoint", specs)
        if group:
            self._in_sources[key] = document, group
            self._bind_in_source(document, group)
        self._publish()
        return group

    def set_on_functions(self, specs: list[BreakpointSpec]) -> list[Breakpoint]:
        self._on_functions = self._renew(self._on_functions, "function breakpoint", specs)
        for each in self._on_functions:
            each.code_locations = []
            self._bind_function(each, self._scripts.all())
        self._publish()
        return self._on_functions

    def set_on_instructions(self, specs: list[BreakpointSpec]) -> list[Breakpoint]:
        self._on_instructions = self._renew(self._on_instructions, "instruction breakpoint", specs)
        for each in self._on_instructions:
            self._bind_instruction(each)
        self._publish()
        return self._on_instructions

    def set_on_data(self, specs: list[BreakpointSpec], known: Iterable[str]) -> list[Breakpoint]:
        group = self._renew(self.on_data, "data breakpoint", specs)
        for each in group:
            is_known = each.spec.where in known
            each.settle(is_known, "" if is_known else "This value does not exist in this run")
        self.on_data = group
        return group

    def loaded(self, script: Script) -> None:
        """Bind what has been waiting for a script, and report what that changes."""
        before = [(each, _state(each)) for each in self.all()]
        for document, group in self._in_sources.values():
            if self._locations.shows(document, script):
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
        """Unbind all breakpoints, before a new run."""
        for each in self.all():
            each.code_locations = []
            each.forget_after(-1)
        for each in self.on_data:  # what they watched is gone
            each.is_verified, each.is_removed = False, True
            self._listener.breakpoint_changed(each)
        self.on_data = []
        self._publish()

    def _renew(self, old: list[Breakpoint], reason: str, specs: list[BreakpointSpec]) -> list[Breakpoint]:
        """A client sends a whole list to change one entry. The others keep their ids and their hits."""
        kept = {each.spec: each for each in old}
        return [kept.pop(spec) if spec in kept else Breakpoint(next(self._ids), reason, spec) for spec in specs]

    def _bind_in_source(self, document: Document, group: list[Breakpoint]) -> None:
        try:
            scripts, failure = self._locations.scripts_of(document), "There is no statement on or after this line"
        except DebuggerError as refusal:
            scripts, failure = [], str(refusal)
        for each in group:
            line, column = each.spec.where
            each.code_locations, reason = [], failure
            for script in scripts:
                try:
                    source_range = self._locations.source_range(document, script, line, column, line, None)
                except NewLine as refusal:
                    reason = str(refusal)
                else:
                    each.code_locations += filter(None, [point_for(source_range, column is None)])
            self._settle(each, reason, document)
            if each.is_verified and each.location is not None and each.location.line != line:
                each.message = f"Moved to the statement on line {each.location.line}"

    def _bind_function(self, wanted: Breakpoint, scripts: list[Script]) -> None:
        name = wanted.spec.where.strip()
        for script in scripts if name else ():
            found = [first_statement(script, info.index) for info in functions_named(script.artifact, name)]
            wanted.code_locations = list(dict.fromkeys([*wanted.code_locations, *found]))
        self._settle(wanted, f"No function named {name} has been loaded yet")

    def _bind_instruction(self, wanted: Breakpoint) -> None:
        code_location = self._scripts.at(wanted.spec.where)
        is_boundary = code_location is not None and any(
            each.pc == code_location.pc for each in code_location.code.instructions()
        )
        wanted.code_locations = [code_location] if code_location and is_boundary else []
        self._settle(wanted, "No loaded instruction starts at this address")

    def _settle(self, each: Breakpoint, failure: str, document: Document | None = None) -> None:
        each.location = (
            self._locations.of_breakpoint(each.code_locations[-1], document) if each.code_locations else None
        )
        scripts = {code_location.script for code_location in each.code_locations}
        will_run = any(script.is_loaded or self._scripts.is_entry(script) for script in scripts)
        each.settle(will_run, "" if will_run else "The program has not loaded this file yet" if scripts else failure)

    def _publish(self) -> None:
        by_code_location: dict[CodeLocation, list[Breakpoint]] = {}
        for each in self.all():
            for code_location in each.code_locations if each.is_verified else ():
                by_code_location.setdefault(code_location, []).append(each)
        entries = [code_location for each in self._on_functions for code_location in each.code_locations]
        self.loops_to_entry = frozenset(
            code_location._replace(pc=pc)
            for code_location in entries
            for pc in jumps_to(code_location.code, code_location.pc)
            if pc >= code_location.pc
        )
        self.by_code_location = by_code_location
        self._patches.set(self, [*by_code_location, *self.loops_to_entry])


def _state(each: Breakpoint) -> tuple[object, ...]:
    return each.is_verified, each.message, each.location and (each.location.line, each.location.column)
