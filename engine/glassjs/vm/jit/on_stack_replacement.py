"""On-stack replacement (OSR): moving a running interpreter frame into JIT code at a loop header.

In a warm function, an *OSR entry* wraps the handler at each loop header. Once the loop is hot, the entry calls JIT code
for that loop alone. The code loads the frame's registers, stores them back when the loop ends, and returns the pc at
which the interpreter continues.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from glassjs.runtime.values import Value
from glassjs.vm.hotness import SAMPLES
from glassjs.vm.jit.deoptimisation import JitFrame
from glassjs.vm.jit.writer import OSR

if TYPE_CHECKING:
    from glassjs.vm.closures import InstructionHandler
    from glassjs.vm.debug_mode import DebugMode
    from glassjs.vm.frames import Frame
    from glassjs.vm.jit.tiering import EntryPoint, WarmFunction


def osr_entry(warm: WarmFunction, pc: int, handler: InstructionHandler) -> InstructionHandler:
    """Wrap the handler of the loop header at `pc`."""
    agent, key = warm.loaded.realm.agent, (OSR, pc)
    table = warm.loaded.handler_table

    def enter(r: list[Value]) -> int:
        threshold, frame = agent.threshold, agent.running_frame
        if threshold is None or frame.depth + agent.depth >= agent.deep:
            return handler(r)
        debug_mode = agent.debug_mode
        if debug_mode is not None and (not debug_mode.has_budget() or table.is_stop(pc)):
            return handler(r)
        entry = warm.entries.get(key) or warm.entry(OSR, pc)
        if entry.function is None:
            if warm.is_recording and threshold and not SAMPLES <= entry.heat < entry.needed_heat(threshold) - SAMPLES:
                warm.feedback_vector.sample_loop(pc, r)
            entry.warm_up(threshold)
            if entry.function is None:
                return handler(r)
        if debug_mode is not None:
            reached = _run_counted(debug_mode, entry, frame)
            return handler(r) if reached is None else reached
        try:
            following: int = entry.function(frame.function, frame, r)
            if following != pc:
                return following
        except Exception as error:
            following = _deoptimise_loop(entry, frame, error)
        if agent.threshold is None or agent.debug_mode or (following != pc and table.is_observed(following)):
            return following
        frame.pc = following
        return warm.handler_at(following)(r)

    return enter


def _run_counted(debug_mode: DebugMode, entry: EntryPoint, frame: Frame) -> int | None:
    """Run a loop in debug mode. Returns the next pc, or None if the loop's first instruction is still to be run."""
    agent, function = entry.agent, entry.function
    if function is None or not debug_mode.make_room_for(1):
        return None
    agent.granted -= 1  # JIT code counts the instruction for which the interpreter has taken fuel
    before = agent.granted - agent.fuel.__length_hint__() - agent.jit_budget
    debug_mode.running_loops += 1
    try:
        following: int = function(frame.function, frame, frame.registers)
    except Exception as error:
        following = _deoptimise_loop(entry, frame, error)
    finally:
        debug_mode.running_loops = max(debug_mode.running_loops - 1, 0)  # lazy deoptimisation resets it
    if agent.granted - agent.fuel.__length_hint__() - agent.jit_budget > before:
        return following
    agent.granted += 1
    return None


def _deoptimise_loop(entry: EntryPoint, frame: Frame, error: Exception) -> int:
    """Store the loop's locals in its frame. A bailout returns the resume point; any other exception is raised again."""
    traceback = error.__traceback__ and error.__traceback__.tb_next
    if traceback is None:
        raise error
    jit_frame = JitFrame(traceback.tb_frame, traceback.tb_lineno)
    if not jit_frame.has_begun:
        raise error
    is_bailout = jit_frame.has_bailed_out(error, traceback)
    if entry.jit.release(jit_frame, is_bailout) is None:
        jit_frame.interpreter_frame(is_waiting=not is_bailout)
    if not is_bailout:
        raise error
    entry.note_deoptimisation(jit_frame, error)
    frame.pc = jit_frame.line.resume_pc
    if entry.warm.is_recording and frame.pc in entry.warm.feedback_vector.flow.loops:
        entry.warm.feedback_vector.sample_loop(frame.pc, frame.registers)
    return frame.pc
