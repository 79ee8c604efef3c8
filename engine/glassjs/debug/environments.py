"""Environment chains: while a program is debugged, each closure notes the scopes that it was made in.

A closure captures only the variables that it uses; the others stay in the registers of the call that made it. So an
`Environment` is *open* while its scope runs, and reads that call's register file. When the scope is left, and its
registers may be reused, the environment is *closed*: it takes a copy of the values.

The bytecode is unchanged. A closure has its innermost environment as one more item after its cells. A call copies the
cells to the end of the register file, so the last item there is the frame's innermost environment.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any
from weakref import WeakSet

from glassjs.bytecode.artifact import FunctionCode, Instruction
from glassjs.bytecode.control_flow import edges
from glassjs.bytecode.debug_info import ScopeInfo, VariableInfo
from glassjs.bytecode.opcodes import Op
from glassjs.debug.flow import written
from glassjs.runtime.agent import Agent
from glassjs.runtime.values import Value
from glassjs.vm.closures import Closure, InstructionHandler, LoadedFunction, LoadedProgram
from glassjs.vm.debug_mode import ScopePlan
from glassjs.vm.interpreter.handler_table import SCOPES, Wrapper

_new = object.__new__
_REENTERED_KINDS = "block", "switch", "catch", "with", "class", "object"  # the scopes that a loop can enter again


class _Layout:
    """What all runs of one scope share."""

    __slots__ = ("tracker", "scope", "start_pc", "end_pc", "index", "positions")

    is_program_state = False

    def __init__(self, tracker: EnvironmentTracker, loaded: LoadedFunction, index: int) -> None:
        self.tracker = tracker
        self.scope = loaded.code.debug.scopes[index]
        self.start_pc, self.end_pc = self.scope.start_pc, self.scope.end_pc
        self.index = index  # an inner scope has a higher one
        self.positions = [position_of(loaded, variable) for variable in self.scope.variables]


def position_of(loaded: LoadedFunction, variable: VariableInfo) -> int:
    """In the register file."""
    return loaded.slot_position(variable.index) if variable.in_slot else variable.index


class Environment:
    """One run of one scope. It does not hold the frame, which would keep all its callers alive."""

    __slots__ = ("layout", "parent", "function", "arguments", "new_target", "values", "reached", "left_at")

    layout: _Layout
    parent: Environment | None
    function: Closure
    arguments: Sequence[Value]
    new_target: Value
    values: Any  # by position in the register file; a dict once it is closed
    reached: int  # the variables that are ready by this pc have left their dead zone
    left_at: int  # the pc at which it was closed, or -1

    def is_ready(self, variable: VariableInfo) -> bool:
        """Whether a variable in a register has been initialized, perhaps by the scope's last instruction."""
        if self.reached >= variable.ready_pc or self.left_at != variable.ready_pc:
            return self.reached >= variable.ready_pc
        last = self.function.loaded.code.instruction_at(self.reached)
        return last.next_pc == variable.ready_pc and variable.index in written(last)

    def close(self, pc: int) -> None:
        self.left_at = pc
        registers, self.values = self.values, {}
        for position in self.layout.positions:
            self.values[position] = registers[position]


def environments_of(function: Closure) -> Iterator[Environment]:
    """Innermost first. There are none for a closure that was made before the debugger attached."""
    environment = _innermost(function.cells)
    while environment is not None:
        yield environment
        environment = environment.parent


def _innermost(items: Sequence[Any]) -> Environment | None:
    last = items[-1] if items else None
    return last if type(last) is Environment and last.layout.tracker.is_active else None


def arrive(registers: list[Value], pc: int, ended: int = -1) -> Environment | None:
    """Close a frame's environments that do not cover `pc`, and those from the scope with the index `ended` inwards.

    Returns the innermost that stays open.
    """
    environment, innermost = registers[-1], None
    while type(environment) is Environment and environment.values is registers:
        layout = environment.layout
        if layout.start_pc <= pc < layout.end_pc and not 0 <= ended <= layout.index:
            innermost = innermost or environment
            if pc > environment.reached:
                environment.reached = pc
        else:
            environment.close(pc)
            registers[-1] = environment.parent
        environment = environment.parent
    return innermost


def find_open(registers: list[Value]) -> Environment | None:
    last = registers[-1]
    return last if type(last) is Environment and last.values is registers else None


class EnvironmentTracker:
    """Patches the functions that make closures. No other function is slowed."""

    def __init__(self) -> None:
        self.is_active = True
        self._patched: WeakSet[LoadedProgram] = WeakSet()

    def patch(self, loaded: LoadedFunction) -> None:
        code = loaded.code
        instructions = list(code.instructions()) if Op.MAKE_CLOSURE.number in code.bytecode else []
        makers = {each.pc: each.operands[0] for each in instructions if each.opcode is Op.MAKE_CLOSURE}
        if not makers:
            return
        self._patched.add(loaded.program)
        arrivals = _arrivals(loaded, instructions, list(makers))
        layouts = [_Layout(self, loaded, index) for index in range(len(code.debug.scopes))]
        around = {pc: [each for each in layouts if each.scope.start_pc <= pc < each.scope.end_pc] for pc in makers}
        openers = {pc: _opener(found, pc) for pc, found in around.items() if found}
        for pc in openers.keys() | arrivals.keys():
            noting = _noting(loaded.realm.agent, openers[pc], makers[pc]) if pc in openers else None
            wrapper = _arriving(pc, arrivals[pc][0], noting) if pc in arrivals else noting
            assert wrapper is not None
            loaded.handler_table.patch(pc, SCOPES, wrapper, self)
        scopes = [each.scope for each in layouts if any(each in found for found in around.values())]
        loaded.handler_table.scope_plan = ScopePlan(find_open, arrive, arrivals, openers, scopes)

    def end(self) -> None:
        """Nothing closes environments from now on, so none can be trusted any more."""
        self.is_active = False
        for loaded in [each for program in self._patched for each in [*program.loaded_functions.values()]]:
            for pc in loaded.handler_table.patched(SCOPES) if loaded.handlers else ():
                loaded.handler_table.unpatch(pc, SCOPES, self)
                loaded.handler_table.scope_plan = None


def _noting(agent: Agent, open_scopes: Callable[..., Environment], out: int) -> Wrapper:
    def wrap(step: InstructionHandler) -> InstructionHandler:
        def handler(r: list[Value]) -> int:
            frame = agent.running_frame
            environment = open_scopes(r, frame.function, frame.arguments, frame.new_target)
            following = step(r)
            r[out].cells = (*r[out].cells, environment)
            return following

        return handler

    return wrap


def _opener(layouts: Sequence[_Layout], pc: int) -> Callable[..., Environment]:
    """For the instruction at `pc`: give each of these scopes an environment, unless it has one."""

    def open_scopes(registers: list[Value], function: Closure, arguments: Sequence[Value], new_target: Value) -> Any:
        environment, last = registers[-1], -1
        if type(environment) is not Environment:
            registers.append(environment := None)
        elif not environment.layout.tracker.is_active:
            environment = None
        elif environment.values is registers:
            last = environment.layout.index
        for layout in layouts:
            if layout.index > last:
                parent, environment = environment, _new(Environment)
                environment.layout, environment.parent, environment.values = layout, parent, registers
                environment.function, environment.arguments, environment.new_target = function, arguments, new_target
                environment.reached, environment.left_at = pc, -1
        registers[-1] = environment
        return environment

    return open_scopes


def _arriving(pc: int, ended: int, inner: Wrapper | None) -> Wrapper:
    def wrap(step: InstructionHandler) -> InstructionHandler:
        step = step if inner is None else inner(step)

        def handler(r: list[Value]) -> int:
            arrive(r, pc, ended)
            return step(r)

        return handler

    return wrap


def _arrivals(
    loaded: LoadedFunction, instructions: list[Instruction], makers: list[int]
) -> dict[int, tuple[int, list[ScopeInfo]]]:
    """The pcs at which an environment may change.

    Each has the outermost scope that starts afresh there, or -1, and the scopes that may end there.
    """
    code = loaded.code
    arrivals: dict[int, int] = {}
    ending: defaultdict[int, list[ScopeInfo]] = defaultdict(list)
    for index, scope in reversed([*enumerate(code.debug.scopes)]):
        first = next((pc for pc in makers if scope.start_pc <= pc < scope.end_pc), None)
        if first is None:
            continue
        inside = [each for each in instructions if scope.start_pc <= each.pc < scope.end_pc]
        exits = {pc for each in inside for pc, _ in edges(code, each) if not scope.start_pc <= pc < scope.end_pc}
        ready = {min(each.ready_pc, inside[-1].pc) for each in scope.variables if first < each.ready_pc}
        arrivals = dict.fromkeys(exits | ready, -1) | arrivals
        if scope.kind in _REENTERED_KINDS:
            renewal = _next_iteration(loaded.artifact.source.text, code, scope, inside)
            arrivals |= dict.fromkeys((scope.start_pc, *renewal), index)
            exits |= {scope.start_pc, *renewal}
        for pc in exits:
            ending[pc].append(scope)
    return {pc: (ended, ending[pc]) for pc, ended in arrivals.items()}


def _next_iteration(text: str, code: FunctionCode, scope: ScopeInfo, inside: list[Instruction]) -> list[int]:
    """Where the variables of `for (let …; …; …)` become new bindings: at the update, or else at the test."""
    tops = [each.target for each in inside if each.target is not None and scope.start_pc <= each.target <= each.pc]
    if not tops or not any(each.kind == "let" for each in scope.variables):
        return []
    starts = [(each.pc, span[0]) for each in inside if (span := code.debug.position(each.pc).statement)]
    if not starts or not text[max(starts[0][1] - 100, 0) : starts[0][1]].rstrip().endswith("("):
        return []
    body = [pair for pair in starts if pair[0] > min(tops)]
    return [body[-1][0] if body and body[-1][1] < body[0][1] else min(tops)]
