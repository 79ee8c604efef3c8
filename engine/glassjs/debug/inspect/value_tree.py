"""The variable tree of one pause: expanding values, assigning to them, and setting watchpoints on them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from glassjs.bytecode import opcodes
from glassjs.bytecode.opcodes import Op
from glassjs.debug.breakpoints.watch_targets import (
    EntryWatchpoint,
    FrameWatchpoint,
    MemberWatchpoint,
    SlotWatchpoint,
    Watchpoint,
)
from glassjs.debug.environments import Environment
from glassjs.debug.flow import readers
from glassjs.debug.inspect import actions
from glassjs.debug.inspect.call_stack import StackFrame
from glassjs.debug.inspect.evaluator import WouldWrite
from glassjs.debug.inspect.members import (
    ENTRY,
    KEY,
    PROPERTY,
    SLOT,
    Container,
    ElementRange,
    Getter,
    Member,
    ObjectContainer,
)
from glassjs.debug.inspect.previews import is_value, preview, type_name
from glassjs.debug.replay.identity import Identity
from glassjs.debug.reports import DebuggerError, Variable
from glassjs.runtime.errors import Throw
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm.environment import Cell
from glassjs.vm.frames import Frame

if TYPE_CHECKING:
    from glassjs.debug.paused import Paused

_MOST_UNPAGED = 1000
_PART = 100  # elements, or smaller ranges, in each range of a long container
_WATCHPOINTS = {PROPERTY: Watchpoint, ENTRY: EntryWatchpoint, KEY: MemberWatchpoint, SLOT: SlotWatchpoint}


class VariableTree:
    def __init__(self, paused: Paused) -> None:
        self._paused = paused
        self._containers: dict[int, tuple[Container, StackFrame | None]] = {}

    def handle_for(self, container: Container, stack_frame: StackFrame | None) -> int:
        """A DAP variables reference. New values for the container's members are evaluated in `stack_frame`.

        With no frame, the reference outlasts the stop.
        """
        if stack_frame is None:
            return self._paused.workspace.lasting.keep(container)
        handle = next(self._paused.workspace.ids)
        self._containers[handle] = container, stack_frame
        return handle

    def _container(self, handle: int) -> tuple[Container, StackFrame | None]:
        if isinstance(lasting := self._paused.workspace.lasting.by_handle.get(handle), Container):
            return lasting, None
        if handle not in self._containers:
            raise DebuggerError(f"There is no value {handle} at this stop")
        return self._containers[handle]

    def show(self, member: Member, stack_frame: StackFrame | None, is_hex: bool = False) -> Variable:
        value, container = member.value, member.container
        if container is None and isinstance(value, JSObject):
            container = ObjectContainer(value, member.expression)
        return Variable(
            member.name,
            preview(value, is_hex) if member.text is None else member.text,
            type_name(value) if member.text is None else "",
            self.handle_for(container, stack_frame) if container else 0,
            container.size if container else 0,
            member.expression,
            isinstance(container, Getter),
            member.holder is None or member.storage is SLOT or value is EMPTY,
        )

    def members(self, handle: int, which: str | None, start: int, count: int | None, is_hex: bool) -> list[Variable]:
        """`which` is "indexed", "named", or None for both, in that order."""
        container, stack_frame = self._container(handle)
        if isinstance(container, Getter):
            members = [self._run_getter(container)]
        elif isinstance(container, ElementRange):
            members = _elements(container.whole, container.start, container.stop)
        else:
            size = 0 if which == "named" else container.size
            stop = size if count is None else min(size, start + count)
            members = _elements(container, start, stop) if count is None else container.elements(min(start, stop), stop)
            if which != "indexed" and (count is None or start + count > size):
                members += container.named()[max(start - size, 0) : None if count is None else start + count - size]
        return [self.show(member, stack_frame, is_hex) for member in members]

    def _run_getter(self, getter: Getter) -> Member:
        member = getter.member
        try:
            value = self._call(getter)
        except Throw as throw:
            return Member(member.name, text=f"<throws {preview(throw.value)}>")
        return Member(member.name, value, member.expression)

    def _call(self, getter: Getter) -> Value:
        """Most getters only read, and to log a change takes a search of the heap for its operands."""
        try:
            return self._paused.run_read_only(actions.call_getter, getter.function, getter.receiver)
        except WouldWrite:
            return self._paused.change(actions.call_getter, getter.function, getter.receiver)

    def set_member(self, handle: int, name: str, text: str, is_hex: bool) -> Variable:
        container, stack_frame = self._container(handle)
        return self.assign(container.find(name), stack_frame, text, is_hex)

    def assign(self, member: Member, stack_frame: StackFrame | None, text: str, is_hex: bool) -> Variable:
        if member.holder is None or member.storage is SLOT:
            raise DebuggerError(f"{member.name} cannot be changed")
        if member.value is EMPTY:
            raise DebuggerError(f"{member.name} is not initialized yet")
        if isinstance(member.holder, Frame) and stack_frame is not None and not _accepts_any_value(member, stack_frame):
            raise DebuggerError(f"The code relies on what the engine has put in {member.name}")
        frame, pc = (stack_frame.frame, stack_frame.pc) if stack_frame else (None, 0)
        action = {ENTRY: actions.assign_entry, KEY: actions.replace_key}.get(member.storage, actions.assign)
        value = self._paused.change(action, frame, pc, text, member.holder, member.key)
        if member.storage is ENTRY and member.container is not None:
            return self.show(ObjectContainer(member.holder, "").find(member.name), stack_frame, is_hex)
        return self.show(Member(member.name, value, member.expression, member.holder), stack_frame, is_hex)

    def member(self, handle: int, name: str) -> tuple[Member, StackFrame | None]:
        container, stack_frame = self._container(handle)
        return container.find(name), stack_frame

    def offer_watchpoint(self, handle: int, name: str) -> tuple[str, str]:
        """A data id for `set_data_breakpoints`, and a description."""
        return self.watchpoint(*self.member(handle, name))

    def watchpoint(self, member: Member, stack_frame: StackFrame | None) -> tuple[str, str]:
        execution = self._paused.execution
        if member.holder is None or isinstance(member.container, Getter):
            raise DebuggerError(f"{member.name} is not stored anywhere, so it cannot be watched")
        if isinstance(member.holder, Environment):
            raise DebuggerError(f"Only the function that declares {member.name} can change it: watch it in that frame")
        label = member.name if member.expression.startswith("$r") else member.label or member.expression or member.name
        follow = partial(execution.identities.follow, now=execution.now)
        watchpoint = _frame_watchpoint(label, member, stack_frame, follow) or _WATCHPOINTS[member.storage](
            label, follow(member.holder), follow(member.key)
        )
        data_id = f"{next(self._paused.workspace.ids)}:{label}"
        execution.watchpoints.known[data_id] = watchpoint
        return data_id, label


def _elements(container: Container, start: int, stop: int) -> list[Member]:
    if stop - start <= _MOST_UNPAGED:
        return container.elements(min(start, stop), stop)
    width = _PART
    while stop - start > width * _PART:
        width *= _PART
    bounds = [(first, min(first + width, stop)) for first in range(start, stop, width)]
    return [
        Member(f"[{first}..{end - 1}]", text="", container=ElementRange(container, first, end)) for first, end in bounds
    ]


def _accepts_any_value(member: Member, stack_frame: StackFrame) -> bool:
    """Whether the bytecode tolerates any JavaScript value in a register."""
    code, register = stack_frame.frame.loaded.code, member.key
    name = code.debug.register_names(stack_frame.pc).get(register)
    if name is not None or not is_value(member.value):
        return name is not None and name[0] not in "%#" and name != "new.target"
    for reader in readers(code, stack_frame.pc, register):
        operands = zip(reader.opcode.kinds, reader.operands, strict=True)
        if reader.opcode is not Op.MOVE and (opcodes.REGISTER, register) in operands:
            return False
    return True


def _frame_watchpoint(
    label: str, member: Member, stack_frame: StackFrame | None, follow: Callable[[object], Identity]
) -> FrameWatchpoint | None:
    """A watchpoint on a register, or on a loop variable, which gets a new cell in each iteration. None for others."""
    if stack_frame is None or isinstance(member.holder, JSObject):
        return None
    frame, key = stack_frame.frame, member.key
    code = frame.loaded.code
    everywhere = range(len(code.bytecode))
    if isinstance(member.holder, Cell):
        is_renewed = any(each.opcode is Op.RENEW_CELL and each.operands[0] == key for each in code.instructions())
        return (
            FrameWatchpoint(label, follow(frame), frame.loaded.slot_position(key), everywhere, 0, key)
            if is_renewed
            else None
        )
    for scope in () if member.expression.startswith("$r") else code.debug.scopes_at(stack_frame.pc):
        for variable in scope.variables:
            if not variable.in_slot and variable.index == key:
                return FrameWatchpoint(
                    label, follow(frame), key, range(scope.start_pc, scope.end_pc), variable.ready_pc
                )
    return FrameWatchpoint(label, follow(frame), key, everywhere, 0)
