"""Jump to Cursor and Restart Frame: moving a paused frame's pc to another statement, or back to its start."""

from __future__ import annotations

from typing import Any

from glassjs.bytecode.artifact import CATCH, FunctionCode
from glassjs.bytecode.debug_info import ScopeInfo
from glassjs.debug.breakpoints.break_locations import statement_pcs
from glassjs.debug.environments import arrive
from glassjs.debug.flow import handlers_at, readers
from glassjs.debug.inspect.call_stack import all_frames
from glassjs.debug.replay.python_stack import is_mere_call
from glassjs.debug.reports import DebuggerError
from glassjs.record import record
from glassjs.runtime.agent import Agent
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.errors import Throw
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm.closures import new_this
from glassjs.vm.frames import Frame, NativeFrame, new_registers


def check_jump(frame: Frame, target: int) -> None:
    """Refuse a jump unless the handlers, scopes and registers that the target relies on are set up."""
    code, pc = frame.loaded.code, frame.pc
    if pc < min(statement_pcs(code)):
        raise DebuggerError("Cannot jump before the function has reached its first statement")
    ours, theirs = ({each.target: each.kind for each in handlers_at(code, at)} for at in (pc, target))
    if theirs.keys() - ours.keys():
        raise DebuggerError("Cannot jump into a try block or a for-of loop: its handler would not be set up")
    if any(kind != CATCH for handler, kind in ours.items() if handler not in theirs):
        raise DebuggerError(
            "Cannot jump out of a for-of loop or a block with finally or using: its clean-up would not run"
        )
    for scope in code.debug.scopes_at(target):
        if scope.variables and not (scope.start_pc <= pc < scope.end_pc and _has_cells(frame, scope)):
            raise DebuggerError("Cannot jump into a block that has variables of its own: its scope does not exist yet")
    named = code.debug.register_names(target)
    for register in range(code.register_count):
        if register not in named and _relied_on(code, target, register) - _relied_on(code, pc, register):
            raise DebuggerError(
                "Cannot jump into a loop or a finally block: the state that it keeps would not be set up"
            )


def _has_cells(frame: Frame, scope: ScopeInfo) -> bool:
    positions = (frame.loaded.slot_position(each.index) for each in scope.variables if each.in_slot)
    return all(frame.registers[position] is not None for position in positions)


def _relied_on(code: FunctionCode, pc: int, register: int) -> set[int]:
    # What an epilogue reads is either set on the way there or harmless.
    return {each.pc for each in readers(code, pc, register) if not each.opcode.epilogue}


def jump(agent: Agent, frame: Frame, target: int, is_throwing: bool) -> None:
    """A variable whose declaration is jumped over becomes undefined."""
    debug, registers = frame.loaded.code.debug, frame.registers
    offset = (debug.position(target).statement or (0, 0))[0]
    for variable in (each for scope in debug.scopes_at(target) for each in scope.variables):
        if variable.in_slot:
            cell = registers[frame.loaded.slot_position(variable.index)]
            if cell.value is EMPTY and 0 <= variable.declared_at < offset and variable.kind != "import":
                write_barrier(cell)
                cell.value = None
        elif frame.pc < variable.ready_pc <= target:
            registers[variable.index] = None
    arrive(registers, target)
    _resume_at(agent, frame, target, is_throwing)


def can_restart(top: Any, frame: Frame) -> bool:
    """A top level runs once, and a generator or a promise would wait for ever for a frame that is dropped."""
    info = frame.loaded.info
    return info.parent >= 0 and not info.is_async and not info.is_generator and can_drop_above(top, frame)


def can_drop_above(top: Any, frame: Frame) -> bool:
    for each in all_frames(top):
        if each is frame:
            return True
        if not is_mere_call(each) if each.loaded is None else each.owner is not None:
            break
    return False


def restart(agent: Agent, frame: Frame, is_throwing: bool) -> None:
    arrive(frame.registers, 0, ended=0)
    if frame.new_target is not None:
        frame.arguments = (new_this(frame.function, frame.new_target), *frame.arguments[1:])
    frame.registers[:] = new_registers(frame.function, frame.arguments)
    _resume_at(agent, frame, 0, is_throwing)


def _resume_at(agent: Agent, frame: Frame, pc: int, is_throwing: bool) -> None:
    frame.pc = pc
    agent.frame = NativeFrame(frame, _DiscardThrow(frame.registers[0]), (0, pc)) if is_throwing else frame


def drops_throw(top: Any) -> bool:
    return top.loaded is None and type(top.continuation) is _DiscardThrow


@record
class _DiscardThrow:
    """A continuation that discards the current throw, and returns the frame's own register 0 to that register."""

    kept: Value

    catches = True

    def returned(self, value: Value) -> Value:
        return self.kept

    def threw(self, throw: Throw) -> Value:
        return self.kept
