"""Suspending a generator or an async function. Its state goes into the same `Frame` that the interpreter uses."""

from __future__ import annotations

from glassjs.vm.async_generators import AsyncGenerator
from glassjs.vm.generators import Generator
from glassjs.vm.jit.debug_code import awaits_quietly
from glassjs.vm.jit.structuring import PLANNED, Line
from glassjs.vm.jit.writer import RESUME, Writer


def suspension_lines(w: Writer) -> tuple[list[Line], list[Line]]:
    """The lines before the registers are stored, and those after."""
    instruction, info = w.instruction, w.code.info
    before, after = [], []
    result = w.read(instruction.inputs[0]).text if instruction.inputs else ""
    if w.debug is not None and instruction.name == "await":
        w.emit(f"assert {w.name(awaits_quietly, 'awaits_quietly')}({result})", PLANNED)
    if w.mode is not RESUME:
        call = f"r0, {w.arguments}" if w.debug is None else "given[0], given[1:]"
        joined, incoming = "registers = suspended.registers", f"[:{w.loaded.incoming}]"
        if w.scopes is not None:  # the call has a register file already, which open environments read
            joined = f"registers{incoming} = suspended.registers{incoming}; suspended.registers = registers"
        before.append(f"suspended = new_frame(fn, {call}); {joined}")
        before += [f"suspended.owner = r{w.promise}"] * (instruction.name == "await")
    if instruction.name == "create_generator":
        kind = w.name(AsyncGenerator, "AsyncGenerator") if info.is_async else w.name(Generator, "Generator")
        after.append(f"suspended.owner = {kind}(suspended)")
    elif instruction.name == "await":
        after.append(f"Awaiting(suspended, realm, {result})")
    if after:
        w.forget_arrays()
        result = "suspended.owner"
    after += (
        f"suspended.pc = {w.pc}; suspended.suspend_point = {w.name(w.loaded.suspend_points[w.pc], 'suspend_point')}",
        *([] if w.debug is None else [w.debug.counter.charge()]),
        f"return {result}",
    )
    return [Line(text, w.pc, w.resume_pc) for text in before], [Line(text, w.pc, w.resume_pc) for text in after]
