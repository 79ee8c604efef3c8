"""The values that a client has been shown at one stop: opening them, changing them and watching them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glassjs.bytecode import opcodes
from glassjs.bytecode.opcodes import Op
from glassjs.debug.breakpoints.watchpoints import FrameWatch, Watch
from glassjs.debug.flow import readers
from glassjs.debug.inspect import actions
from glassjs.debug.inspect.call_stack import Activation
from glassjs.debug.inspect.members import Folder, Getter, Member, ObjectFolder, Part
from glassjs.debug.inspect.previews import is_value, preview, type_name
from glassjs.debug.reports import Refusal, Shown
from glassjs.runtime.errors import Throw
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY
from glassjs.vm.environment import Cell
from glassjs.vm.frames import Frame

if TYPE_CHECKING:
    from glassjs.debug.paused import Paused

_MOST_UNPAGED = 1000
_PART = 100  # elements, or parts, in each part of a longer folder


class Tree:
    def __init__(self, paused: Paused) -> None:
        self._paused = paused
        self._folders: dict[int, tuple[Folder, Activation | None]] = {}

    def handle_for(self, folder: Folder, activation: Activation | None) -> int:
        """The activation is where new values for its members are evaluated."""
        handle = next(self._paused.workspace.ids)
        self._folders[handle] = folder, activation
        return handle

    def _folder(self, handle: int) -> tuple[Folder, Activation | None]:
        if handle not in self._folders:
            raise Refusal(f"There is no value {handle} at this stop")
        return self._folders[handle]

    def show(self, member: Member, activation: Activation | None, is_hex: bool = False) -> Shown:
        value, folder = member.value, member.folder
        if folder is None and isinstance(value, JSObject):
            folder = ObjectFolder(value, member.expression)
        return Shown(
            member.name,
            preview(value, is_hex) if member.text is None else member.text,
            type_name(value) if member.text is None else "",
            self.handle_for(folder, activation) if folder else 0,
            folder.size if folder else 0,
            member.expression,
            isinstance(folder, Getter),
            member.holder is None or value is EMPTY,
        )

    def members(self, handle: int, which: str | None, start: int, count: int | None, is_hex: bool) -> list[Shown]:
        """`which` is "indexed", "named", or None for both, in that order."""
        folder, activation = self._folder(handle)
        if isinstance(folder, Getter):
            members = [self._run_getter(folder)]
        elif isinstance(folder, Part):
            members = _elements(folder.whole, folder.start, folder.stop)
        else:
            size = 0 if which == "named" else folder.size
            stop = size if count is None else min(size, start + count)
            members = _elements(folder, start, stop) if count is None else folder.elements(min(start, stop), stop)
            if which != "indexed" and (count is None or start + count > size):
                members += folder.named()[max(start - size, 0) : None if count is None else start + count - size]
        return [self.show(member, activation, is_hex) for member in members]

    def _run_getter(self, getter: Getter) -> Member:
        member = getter.member
        try:
            value = self._paused.do(actions.call_getter, getter.function, getter.receiver)
        except Throw as throw:
            return Member(member.name, text=f"<throws {preview(throw.value)}>")
        return Member(member.name, value, member.expression)

    def set_member(self, handle: int, name: str, text: str, is_hex: bool) -> Shown:
        folder, activation = self._folder(handle)
        return self.assign(folder.find(name), activation, text, is_hex)

    def assign(self, member: Member, activation: Activation | None, text: str, is_hex: bool) -> Shown:
        if member.holder is None:
            raise Refusal(f"{member.name} cannot be changed")
        if member.value is EMPTY:
            raise Refusal(f"{member.name} is not initialized yet")
        if isinstance(member.holder, Frame) and activation is not None and not _is_free(member, activation):
            raise Refusal(f"The code relies on what the engine has put in {member.name}")
        frame, pc = (activation.frame, activation.pc) if activation else (None, 0)
        value = self._paused.change(actions.assign, frame, pc, text, member.holder, member.key)
        return self.show(Member(member.name, value, member.expression, member.holder), activation, is_hex)

    def offer_watch(self, handle: int, name: str) -> tuple[str, str]:
        """A data id for `set_data_breakpoints`, and a description."""
        folder, activation = self._folder(handle)
        return self.watch(folder.find(name), activation)

    def watch(self, member: Member, activation: Activation | None) -> tuple[str, str]:
        execution = self._paused.execution
        if member.holder is None or isinstance(member.folder, Getter):
            raise Refusal(f"{member.name} is not stored anywhere, so it cannot be watched")
        label = member.name if member.expression.startswith("$r") else member.expression or member.name
        watch = _frame_watch(label, member, activation) or Watch(label, member.holder, member.key)
        if execution.history is not None:
            execution.watches.anchor(watch, execution.now)
        data_id = f"{next(self._paused.workspace.ids)}:{label}"
        execution.watches.known[data_id] = watch
        return data_id, label


def _elements(folder: Folder, start: int, stop: int) -> list[Member]:
    if stop - start <= _MOST_UNPAGED:
        return folder.elements(min(start, stop), stop)
    width = _PART
    while stop - start > width * _PART:
        width *= _PART
    bounds = [(first, min(first + width, stop)) for first in range(start, stop, width)]
    return [Member(f"[{first}..{end - 1}]", text="", folder=Part(folder, first, end)) for first, end in bounds]


def _is_free(member: Member, activation: Activation) -> bool:
    """Whether any value would do in a register."""
    code, register = activation.frame.loaded.code, member.key
    name = code.debug.register_names(activation.pc).get(register)
    if name is not None or not is_value(member.value):
        return name is not None and name[0] not in "%#" and name != "new.target"
    for reader in readers(code, activation.pc, register):
        operands = zip(reader.opcode.kinds, reader.operands, strict=True)
        if reader.opcode is not Op.MOVE and (opcodes.REGISTER, register) in operands:
            return False
    return True


def _frame_watch(label: str, member: Member, activation: Activation | None) -> FrameWatch | None:
    """For a register; and for a loop's variable, which gets a new cell in each iteration."""
    if activation is None or isinstance(member.holder, JSObject):
        return None
    frame, key = activation.frame, member.key
    code = frame.loaded.code
    everywhere = range(len(code.bytecode))
    if isinstance(member.holder, Cell):
        is_renewed = any(each.opcode is Op.RENEW_CELL and each.operands[0] == key for each in code.instructions())
        return FrameWatch(label, frame, frame.loaded.slot_position(key), everywhere, 0, key) if is_renewed else None
    for scope in () if member.expression.startswith("$r") else code.debug.scopes_at(activation.pc):
        for variable in scope.variables:
            if not variable.in_slot and variable.index == key:
                return FrameWatch(label, frame, key, range(scope.start_pc, scope.end_pc), variable.ready_pc)
    return FrameWatch(label, frame, key, everywhere, 0)
