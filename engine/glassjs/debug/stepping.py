"""Stepping in, over and out.

A step single-steps wherever it may end, and runs the calls that it steps over at full speed, up to a temporary
breakpoint.
"""

from __future__ import annotations

from typing import Any, Final

from glassjs.bytecode.opcodes import Op, Opcode
from glassjs.debug.breakpoints.break_locations import starts_statement
from glassjs.debug.breakpoints.exceptions import catching_frame, has_catch
from glassjs.debug.breakpoints.patching import BreakpointPatches
from glassjs.debug.flow import successors
from glassjs.debug.inspect.call_stack import async_callers, is_on_stack, user_frames
from glassjs.debug.sources.scripts import Scripts
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm.constants import constant_value
from glassjs.vm.frames import Frame

INTO: Final = "into"
OVER: Final = "over"
OUT: Final = "out"


class Stepper:
    """One step in progress. `target` is the pc of the call to step into, or -1 for any call."""

    def __init__(
        self, scripts: Scripts, patches: BreakpointPatches, top: Any, way: str, by_instruction: bool, target: int
    ) -> None:
        self._scripts = scripts
        self._patches = patches
        self._way = way
        self._by_instruction = by_instruction
        self._target = target
        frames = list(user_frames(top))
        is_smallest = way == INTO and by_instruction and target < 0
        # None: the step may end in any frame.
        self._frame: Frame | None = frames[0] if frames and not is_smallest else None
        self._callers = [each for each in (*frames[1:], *async_callers(top)) if scripts.is_visible(each)]
        self._is_back = False  # the frame is a caller of the one in which the step began
        self._is_unwinding = False
        self.runs_freely = False  # until one of the step's temporary breakpoints
        self.returned: Value = EMPTY

    def end(self) -> None:
        self._patches.set(Stepper)

    def thrown(self, top: Any) -> None:
        """A throw that unwinds the stepping frame would miss its temporary breakpoints, so single-step meanwhile."""
        catcher = catching_frame(top)
        if self._frame is not None and not (catcher and catcher.depth >= self._frame.depth and has_catch(catcher)):
            self._is_unwinding = is_on_stack(self._frame, top)

    def is_over(self, top: Frame) -> bool:
        """Whether the step ends before the next instruction. If not, prepare for that instruction."""
        frame = self._frame
        if frame is not None and top is not frame and not is_on_stack(frame, top) and not self._waits_for(frame):
            self._leave(top)
        is_over = self._may_end_in(top)
        if not is_over:
            self.prepare(top)
        elif top is not self._frame and top not in self._callers:
            self.returned = EMPTY  # a built-in has consumed the result, and made another call
        return is_over

    def _waits_for(self, frame: Frame) -> bool:
        pause = frame.suspend_point
        if pause is None or pause.opcode.prologue:
            return False
        if pause.opcode is Op.AWAIT:
            return self._way != OUT or self._is_back or not self._has_running_caller()
        return self._way == OVER

    def _has_running_caller(self) -> bool:
        return bool(self._callers) and self._callers[0].suspend_point is None

    def _leave(self, top: Frame) -> None:
        """Go on to the nearest caller that is left. Only a step out passes over further callbacks of a built-in."""
        self._callers = [each for each in self._callers if is_on_stack(each, top) or each.suspend_point]
        is_waited_for = bool(self._callers) and (self._way == OUT or not self._has_running_caller())
        self._frame = self._callers.pop(0) if is_waited_for else None
        self._is_back, self._is_unwinding = True, False

    def _may_end_in(self, top: Frame) -> bool:
        frame = self._frame
        if not self._scripts.is_visible(top):
            return False
        is_stop_point = self._by_instruction or starts_statement(top.loaded.code, top.pc)
        if top is frame and not self._is_back:
            return is_stop_point and self._way != OUT
        if top is frame or (frame is None and top in self._callers):
            return is_stop_point or not _is_at_handler(top)
        return is_stop_point and self._looks_inside(top)

    def enters(self, top: Frame) -> bool:
        """Whether the step would end inside a function that this frame calls now."""
        return self._way == INTO and top is not None and self._looks_inside(top)

    def _looks_inside(self, top: Frame) -> bool:
        frame = self._frame
        if frame is None:
            return True
        return self._way == INTO and not self._is_back and self._target in (-1, frame.pc) and is_on_stack(frame, top)

    def prepare(self, top: Frame) -> None:
        frame, pcs = self._frame, None
        if frame is not None and top is frame:
            pcs = self._prepare_in(frame)
        elif frame is not None and not self._is_unwinding and not self._looks_inside(top):
            pcs = successors(frame.loaded.code, frame.pc)
        self.runs_freely = pcs is not None
        if frame is not None and pcs is not None:
            self._patches.set(Stepper, (self._scripts.code_location(frame, pc) for pc in pcs))

    def _prepare_in(self, frame: Frame) -> list[int] | None:
        code = frame.loaded.code
        instruction = code.instruction_at(frame.pc)
        if instruction.opcode is Op.RETURN:
            self.returned = _result(frame, instruction.operands[0])
        if self._way != OUT or self._is_back or self._is_unwinding or _leaves_frame(instruction.opcode):
            return None
        return [each.pc for each in code.instructions() if _leaves_frame(each.opcode)]


def _leaves_frame(opcode: Opcode) -> bool:
    return opcode.suspends or opcode is Op.RETURN


def _is_at_handler(frame: Frame) -> bool:
    """Whether a throw has brought the frame here, and no statement of the handler has begun."""
    code = frame.loaded.code
    targets = [handler.target for handler in code.handlers if handler.target <= frame.pc]
    passed = range(max(targets), frame.pc) if targets else ()
    return bool(targets) and not any(pc in code.debug.positions and starts_statement(code, pc) for pc in passed)


def _result(frame: Frame, operand: int) -> Value:
    value = frame.registers[operand] if operand >= 0 else constant_value(frame.loaded.code.constants[~operand])
    return frame.arguments[0] if frame.new_target is not None and not isinstance(value, JSObject) else value
