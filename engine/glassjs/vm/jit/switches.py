"""Switch lowering. The bytecode tests one case after another; a run of cases that end alike becomes one set lookup."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.bytecode.opcodes import Op
from glassjs.vm.jit.flow import FlowInstruction
from glassjs.vm.jit.type_inference import BOOL, Expr
from glassjs.vm.jit.writer import Writer

_SHORTEST_RUN = 3


def run_of_cases(w: Writer, is_cold: Callable[[int], bool]) -> list[FlowInstruction]:
    """The cases, from the current instruction on, that have one target or only cold ones. Empty if they are few."""
    first, cases = w.instruction, []
    case: FlowInstruction | None = first
    while case is not None and _is_case(w, case, first.inputs[0] if first.inputs else -1):
        if case.target != first.target and not (is_cold(first.target) and is_cold(case.target)):
            break
        cases.append(case)
        case = w.flow.instructions.get(case.next_pc)
    if w.debug is not None and (not is_cold(first.target) or any(each.pc in w.debug.stops for each in cases)):
        return []  # the lookup would not tell how many tests the interpreter makes
    return cases if len(cases) >= _SHORTEST_RUN else []


def _is_case(w: Writer, instruction: FlowInstruction, register: int) -> bool:
    if instruction.opcode is not Op.JUMP_IF_STRICT_EQ or instruction.next_pc in w.flow.loops:
        return False
    subject, label = instruction.inputs
    return subject == register >= 0 > label and type(w.constants[~label]) in (int, str)


def matches_any(w: Writer, cases: list[FlowInstruction]) -> Expr:
    """A Python set finds a value as `===` does, except that True equals 1."""
    subject = w.variable(w.read(cases[0].inputs[0]))
    labels = [w.read(case.inputs[1]) for case in cases]
    may_confuse = subject.kinds & BOOL and any(label.value in (0, 1) for label in labels)
    found = f"{subject} in {{{', '.join(map(str, labels))}}}"
    return Expr(f"({found} and type({subject}) is not bool)" if may_confuse else f"({found})")
