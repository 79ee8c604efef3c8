"""On-stack replacement (OSR): moving a running interpreter frame into JIT code at a loop header.

In a warm function, an *OSR entry* wraps the handler at each loop header. Once the loop is hot, the entry calls JIT code
for that loop alone. The code loads the frame's registers, stores them back when the loop ends, and returns the pc at
which the interpreter continues.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from glassjs.runtime.values import Value
from glassjs.vm.hotness import SAMPLES
from glassjs.vm.jit.deoptimisation import JitFrame, is_bailout
from glassjs.vm.jit.writer import OSR

if TYPE_CHECKING:
    from glassjs.vm.closures import InstructionHandler
    from glassjs.vm.frames import Frame
    from glassjs.vm.jit.tiering import EntryPoint, WarmFunction


def osr_entry(warm: WarmFunction, pc: int, handler: InstructionHandler) -> InstructionHandler:
    """Wrap the handler of the loop header at `pc`."""
    agent, vector, key = warm.loaded.realm.agent, warm.feedback_vector, (OSR, pc)
    table = warm.loaded.handler_table

    def enter(r: list[Value]) -> int:
        threshold, frame = agent.threshold, agent.running_frame
        if threshold is None or frame.depth + agent.depth >= agent.deep:
            return handler(r)
        entry = warm.entries.get(key) or warm.entry(OSR, pc)
        if entry.function is None:
            if threshold and not SAMPLES <= entry.heat < entry.needed_heat(threshold) - SAMPLES:
                vector.sample_loop(pc, r)
            entry.warm_up(threshold)
            if entry.function is None:
                return handler(r)
        try:
            following: int = entry.function(frame.function, frame, r)
            if following != pc:
                return following
        except Exception as error:
            following = _deoptimise_loop(entry, frame, error)
            if following in vector.flow.loops:
                vector.sample_loop(following, r)
        if agent.threshold is None or (following != pc and table.is_observed(following)):
            return following
        return vector.recorders[following](r)

    return enter


def _deoptimise_loop(entry: EntryPoint, frame: Frame, error: Exception) -> int:
    """Store the loop's locals in its frame. A bailout returns the resume point; any other exception is raised again."""
    traceback = error.__traceback__ and error.__traceback__.tb_next
    if traceback is None:
        raise error
    jit_frame = JitFrame(traceback.tb_frame, traceback.tb_lineno)
    if not jit_frame.has_begun:
        raise error
    if entry.jit.release(jit_frame) is None:
        jit_frame.interpreter_frame()
    if not is_bailout(error, traceback):
        frame.pc = jit_frame.line.pc
        raise error
    entry.note_deoptimisation(jit_frame)
    frame.pc = jit_frame.line.resume_pc
    return frame.pc
