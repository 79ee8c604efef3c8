"""What JIT code does in debug mode besides counting: it keeps the call's arguments, and its environments.

It also leaves to the interpreter each instruction that has a *stop*, which is a breakpoint or other instrumentation.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from glassjs.bytecode.debug_info import ScopeInfo
from glassjs.bytecode.opcodes import Op
from glassjs.runtime.objects import JSObject
from glassjs.runtime.promises import Promise
from glassjs.runtime.values import Value
from glassjs.vm.closures import LoadedFunction
from glassjs.vm.debug_mode import OPTIMISED_OUT
from glassjs.vm.jit.counting import InstructionCounter
from glassjs.vm.jit.flow import members
from glassjs.vm.jit.namespace import Namespace
from glassjs.vm.jit.type_feedback import FeedbackVector

if TYPE_CHECKING:
    from glassjs.vm.jit.writer import Writer


class DebugInfo:
    """What the debugger needs to know of one piece of JIT code. It is filled in as the code is written."""

    def __init__(self, loaded: LoadedFunction, start: int, names: Namespace) -> None:
        debug_mode = loaded.realm.agent.debug_mode
        assert debug_mode is not None
        self.loaded = loaded
        self.counter = InstructionCounter(start, debug_mode.pass_counts, names)
        self.counted: list[Mapping[int, int]] = []  # set once the code is written
        self.stops = loaded.handler_table.stops()
        self.compiled: set[int] = set()  # pcs
        self.inlined: set[LoadedFunction] = set()
        self.written = 0  # the registers that the compiled instructions write

    def packed(self) -> tuple[Any, ...]:
        """All but `inlined`, as plain data. The code must have no stops, and count no passes."""
        return self.counter.offsets, self.counter.span, self.compiled, self.written

    @staticmethod
    def unpacked(loaded: LoadedFunction, names: Namespace, packed: tuple[Any, ...]) -> DebugInfo:
        debug = DebugInfo(loaded, 0, names)
        debug.counter.offsets, debug.counter.span, debug.compiled, debug.written = packed
        debug.stops = frozenset()
        return debug

    def counted_now(self) -> list[Mapping[int, int]]:
        return [each.handler_table.counted for each in (self.loaded, *self.inlined) if each.handler_table.counted]

    def is_version_of(self, other: DebugInfo) -> bool:
        return self.stops == other.stops and self.counted == other.counted

    def is_current(self) -> bool:
        """Whether the code stops, and counts passes, just where that is wanted now."""
        if self.counted != self.counted_now():
            return False
        changed = self.stops ^ self.loaded.handler_table.stops()
        return changed.isdisjoint(self.compiled) and not any(each.handler_table.stops() for each in self.inlined)


class ScopeTracker:
    """Writes what the patches of `debug/environments.py` do in the interpreter.

    The local `registers` is the call's register file, and `environment` its innermost open environment. Variables are
    stored in the register file only when an environment may be closed, and when the call ends.
    """

    def __init__(self, w: Writer, call: str) -> None:
        """`call` is the text of the call's arguments and its new target."""
        assert w.loaded.handler_table.scope_plan is not None
        self.w = w
        self.plan = w.loaded.handler_table.scope_plan
        self.call = call
        self.stored = 0  # the registers whose locals must have a value

    def find_open(self) -> str:
        return f"environment = {self.w.name(self.plan.find_open, 'find_open')}(registers)"

    def arrive(self, pc: int) -> None:
        if pc in self.plan.arrivals:
            ended, closing = self.plan.arrivals[pc]
            arrival = f"environment = {self.w.name(self.plan.arrive, 'arrive')}(registers, {pc}, {ended})"
            self.w.emit(f"if environment: {'; '.join([*self._stores(closing), arrival])}")

    def open(self) -> str | None:
        """The environment for a closure that the current instruction makes."""
        opener = self.plan.openers.get(self.w.pc)
        if opener is None:
            return None
        self.w.emit(f"environment = {self.w.name(opener, 'open_scopes')}(registers, fn, {self.call})")
        return "environment"

    def leave(self) -> None:
        if stores := self._stores(each for each in self.plan.scopes if each.start_pc <= self.w.pc < each.end_pc):
            self.w.emit(f"if environment: {'; '.join(stores)}")

    def _stores(self, scopes: Iterable[ScopeInfo]) -> list[str]:
        stores = []
        for variable in (each for scope in scopes for each in scope.variables):
            if not variable.in_slot:
                self.stored |= 1 << variable.index
                stores.append(f"registers[{variable.index}] = r{variable.index}")
            elif variable.index >= len(self.w.code.info.captures):
                stores.append(
                    f"registers[{self.w.loaded.slot_position(variable.index)}] = {self.w.cell(variable.index)}"
                )
        return stores


def tracks_scopes(vector: FeedbackVector, may_have_begun: bool, omits_cold_code: bool) -> bool:
    """Whether the call can have an open environment while it is in JIT code."""
    plan = vector.loaded.handler_table.scope_plan
    return plan is not None and (
        may_have_begun or not omits_cold_code or not vector.slots.keys().isdisjoint(plan.openers)
    )


def argument_lines(w: Writer) -> list[str]:
    """A missing argument comes as EMPTY. The local `given` gets `this` and the arguments, if the others cannot tell."""
    count, flow = w.code.parameter_count, w.flow
    incoming = [f"r{index}" for index in range(count + 1)]
    writers = (each for each in flow.instructions.values() if each.opcode is not Op.COERCE_THIS)
    is_needed = w.scopes is not None or flow.suspends or any(each.writes & (2 << count) - 1 for each in writers)
    if flow.reads_arguments:
        return ["given = (r0,) + arguments"] * is_needed
    whole = f"given = ({', '.join(incoming)},) + rest"
    if not count:
        return [whole] * is_needed
    filled = f"{', '.join(incoming[1:])}, = (given + {(None,) * count})[1:{count + 1}]"
    some = f"given = without_missing({', '.join(incoming)}); {filled}"
    last = f"given = {', '.join(incoming[:-1])},; r{count} = None"
    lines = [f"if r{count} is EMPTY:", f"    if r{count - 1} is EMPTY: {some}", f"    else: {last}"]
    return (lines if count > 1 else [f"if r1 is EMPTY: {last}"]) + [f"else: {whole}"] * is_needed


def forgetting_lines(w: Writer, registers: int) -> list[str]:
    """Mark the registers of a frame whose values JIT code has not kept."""
    places = [f"registers[{register}]" for register in members(registers)]
    return [f"{' = '.join(places)} = {w.name(OPTIMISED_OUT, 'OPTIMISED_OUT')}"] if places else []


def awaits_quietly(value: Value) -> bool:
    """Whether `await` is sure to run no JavaScript before it suspends."""
    if type(value) is Promise:
        return "constructor" in value.shape.inherited and not value.shape.attributes
    return not isinstance(value, JSObject) or ("then" in value.shape.inherited and "then" not in value.shape.attributes)
