"""Noticing that code is hot. Until some is, the translator is not even imported."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from glassjs.bytecode import opcodes
from glassjs.runtime.values import Value

if TYPE_CHECKING:
    from glassjs.bytecode.artifact import FunctionInfo, Instruction
    from glassjs.vm.closures import Closure, Step, Template
    from glassjs.vm.translator.entries import WarmFunction

SAMPLES: Final = 30  # runs that are recorded before a translation; the function is *warm* from the first of them on

PARKING: Final = frozenset({"create_generator", "yield", "yield_result", "await", "end_linking"})


def parks(info: FunctionInfo) -> bool:
    """Whether the function needs a frame of the interpreter, whichever tier runs it."""
    return info.is_generator or info.is_async or info.kind == "module"


def runs_translated(function: Closure, is_construct: bool) -> bool:
    """Count a call. If the answer is yes, the closure's `call` or `construct` is translated code."""
    template = function.template
    agent = template.realm.agent
    threshold = agent.threshold
    if threshold is None:
        return False
    if template.warm is None:
        template.heat += 1
        if template.heat <= threshold - SAMPLES:
            return False
    if agent.frame is not None and agent.frame.depth + agent.depth >= agent.deep:
        return False
    return _warmed(template).prepare(function, is_construct, threshold)


def _warmed(template: Template) -> WarmFunction:
    if template.warm is None:
        from glassjs.vm.decoder import decode
        from glassjs.vm.translator.entries import WarmFunction

        if template.incoming < 0:
            decode(template)
        template.warm = WarmFunction(template)
    return template.warm


def install_gates(template: Template, instructions: Sequence[Instruction]) -> None:
    """A gate is where a frame can enter translated code: the start of a loop, or where a parked frame goes on."""
    places = set()
    if template.info.is_async and not template.info.is_generator:
        places.add(0)
    for instruction in instructions:
        opcode = instruction.opcode
        if opcode.name in PARKING:
            if opcode.name != "end_linking":
                places.add(instruction.next_pc)
        elif opcode.kinds[-1:] == (opcodes.LABEL,) and instruction.operands[-1] <= instruction.pc:
            places.add(instruction.operands[-1])
    for pc in places:
        template.gated[pc] = template.steps[pc]
        template.steps[pc] = _counting(template, pc)


def _counting(template: Template, pc: int) -> Step:
    agent, step, heat = template.realm.agent, template.gated[pc], 0

    def count(r: list[Value]) -> int:
        nonlocal heat
        heat += 1
        threshold = agent.threshold
        if threshold is None or heat <= threshold - SAMPLES:
            return step(r)
        return _warmed(template).steps[pc](r)

    return count
