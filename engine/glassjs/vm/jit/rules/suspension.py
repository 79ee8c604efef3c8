"""Suspending a generator or an async function. Its state goes into the same `Frame` that the interpreter uses."""

from __future__ import annotations

from glassjs.vm.async_generators import AsyncGenerator
from glassjs.vm.generators import Generator
from glassjs.vm.jit.structuring import Line
from glassjs.vm.jit.writer import RESUME, Writer


def suspension_lines(w: Writer) -> tuple[list[Line], list[Line]]:
    """The lines before the registers are stored, and those after."""
    instruction, info = w.instruction, w.code.info
    before, after = [], []
    if w.mode is not RESUME:
        before.append(f"suspended = new_frame(fn, r0, {w.arguments}); registers = suspended.registers")
        before += [f"suspended.owner = r{w.promise}"] * (instruction.name == "await")
    result = w.read(instruction.inputs[0]).text if instruction.inputs else ""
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
        f"return {result}",
    )
    return [Line(text, w.pc, w.resume_pc) for text in before], [Line(text, w.pc, w.resume_pc) for text in after]
