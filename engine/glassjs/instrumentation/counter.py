"""Instruction counting by code patching: each handler is wrapped, so a run without a counter pays nothing."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from glassjs.bytecode.artifact import FunctionCode, ProgramArtifact
from glassjs.runtime.agent import Agent, Supervisor
from glassjs.runtime.values import Value
from glassjs.vm.closures import InstructionHandler, LoadedFunction, LoadedProgram
from glassjs.vm.interpreter.handler_table import INSTRUMENTATION


class FunctionCounts:
    """Each list is indexed by pc."""

    def __init__(self, code: FunctionCode) -> None:
        self.code = code
        self.started = [0] * len(code.bytecode)
        self.jumped = [0] * len(code.bytecode)
        self.fell_through = [0] * len(code.bytecode)  # only of jumps; with a throw, a jump does neither

    @property
    def calls(self) -> int:
        """The first instruction may also be the top of a loop."""
        return self.started[0] - sum(self.jumped[each.pc] for each in self.code.instructions() if each.target == 0)

    def executed(self) -> list[tuple[int, int]]:
        """The pc and count of each instruction that ran."""
        return [(pc, count) for pc, count in enumerate(self.started) if count]


class Counter(Supervisor):
    """Create the counter before the program starts. Self-hosted built-ins are not counted."""

    def __init__(self, agent: Agent, wanted: Callable[[ProgramArtifact], bool] = lambda artifact: True) -> None:
        self.wanted = wanted
        self.programs: dict[ProgramArtifact, dict[int, FunctionCounts]] = {}  # only the functions that were called
        self.has_started = False
        agent.jit_threshold = None
        agent.supervisors.append(self)

    def program_loaded(self, program: LoadedProgram) -> None:
        self.has_started = True
        if not program.artifact.is_builtin and self.wanted(program.artifact):
            self.programs.setdefault(program.artifact, {})

    def decoded(self, loaded: LoadedFunction) -> None:
        functions = self.programs.get(loaded.artifact)
        if functions is None:
            return
        counts = functions.setdefault(loaded.info.index, FunctionCounts(loaded.code))
        for instruction in counts.code.instructions():
            pc, target = instruction.pc, instruction.target
            wrapper = partial(_counted, counts, pc) if target is None else partial(_jump, counts, pc, target)
            loaded.handler_table.patch(pc, INSTRUMENTATION, wrapper, self)


def _counted(counts: FunctionCounts, pc: int, step: InstructionHandler) -> InstructionHandler:
    started = counts.started

    def counted(registers: list[Value]) -> int:
        started[pc] += 1
        return step(registers)

    return counted


def _jump(counts: FunctionCounts, pc: int, target: int, step: InstructionHandler) -> InstructionHandler:
    started, jumped, fell_through = counts.started, counts.jumped, counts.fell_through

    def counted(registers: list[Value]) -> int:
        started[pc] += 1
        following = step(registers)
        (jumped if following == target else fell_through)[pc] += 1
        return following

    return counted
