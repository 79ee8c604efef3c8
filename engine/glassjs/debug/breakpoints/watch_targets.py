"""What can be watched. Each kind says how to read its value, and which writes of the write barrier may change it."""

from __future__ import annotations

from typing import Any

from glassjs.builtins.collections.map import MapObject
from glassjs.builtins.collections.ordered_table import Table, token
from glassjs.builtins.collections.weak_table import WEAK_ENTRIES
from glassjs.bytecode.artifact import Instruction
from glassjs.bytecode.opcodes import Op
from glassjs.debug.flow import successors, written
from glassjs.debug.inspect.members import internal_slots
from glassjs.debug.inspect.previews import brief, element_of, size_of
from glassjs.debug.replay.identity import Identity
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.objects import JSObject
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm.arguments import MappedArguments
from glassjs.vm.environment import Cell
from glassjs.vm.frames import Frame
from glassjs.vm.modules.namespace import Namespace


class Watchpoint:
    """A watchpoint on a cell, or on a property or an element of an object."""

    needs_interpreter = False

    def __init__(self, label: str, holder: Identity, key: Identity) -> None:
        self.label = label
        self.identities = holder, key
        self.last: Value = EMPTY

    @property
    def target(self) -> Any:
        """EMPTY while a replay has not allocated it yet."""
        return self.identities[0].value

    @property
    def key(self) -> Any:
        """Likewise, if it is a symbol, a private name or an object."""
        return self.identities[1].value

    def _cell(self) -> Cell | None:
        target = self.target
        if isinstance(target, MappedArguments) and self.key in target.mapped:
            return target.mapped[self.key][0]
        if type(target) is Namespace:
            return target.bindings().get(self.key)
        return target if isinstance(target, Cell) else None

    def read(self) -> Value:
        target, key = self.target, self.key
        if (cell := self._cell()) is not None:
            return cell.value
        if isinstance(target, JSArray | TypedArray) and type(key) is int:
            return element_of(target, key)
        if key == "length" and isinstance(target, JSArray):
            return size_of(target)
        return (target.slot_values() if target.is_fast else target.props).get(key, EMPTY)

    def owners(self) -> list[object]:
        """What takes the write barrier. This is asked again after each write."""
        target = self.target
        other = target.buffer if isinstance(target, TypedArray) else self._cell()
        return [target] if other is None or other is target else [target, other]

    def bytes(self) -> range:
        """Those of a typed array's element, in its buffer."""
        target, key = self.target, self.key
        if not isinstance(target, TypedArray) or type(key) is not int:
            return range(0)
        start = target.offset + key * target.kind.size
        return range(start, start + target.kind.size)

    def may_change(self, where: Any = None, detail: Any = None) -> bool:
        """By a write at this place; see `UndoLog.watch`."""
        target, key = self.identities[0].value, self.identities[1].value
        if detail is not None:
            watched = self.bytes()
            return bool(where < watched.stop and detail > watched.start) if watched else False
        if type(where) is not int or not isinstance(target, JSArray):
            return where is None or where == key
        if type(target) is not JSArray:
            return True
        if key == "length":
            return where >= len(target.items) - 1
        return where == key or (type(key) is int and key > where >= len(target.items))

    def signalled(self) -> None:
        """Called within each instruction that may write to the place, also if it leaves the value as it is."""

    def remember(self) -> None:
        self.last = self.read()

    def change(self, top: Frame, clock: int) -> tuple[Value, Value] | None:
        old, self.last = self.last, self.read()
        return old, self.last

    def describe(self, old: Value, new: Value) -> str:
        if old is EMPTY or new is EMPTY:
            return f"{self.label} is gone" if new is EMPTY else f"{self.label} was set to {brief(new)}"
        return f"{self.label} changed from {brief(old)} to {brief(new)}"


class EntryWatchpoint(Watchpoint):
    """A watchpoint on the value that a Map or a WeakMap has for a key."""

    def read(self) -> Value:
        target, key = self.target, self.key
        if isinstance(target, Table) and not isinstance(target, MapObject):
            return key if target.contains(key) else EMPTY
        return target.lookup(key)

    def owners(self) -> list[object]:
        target, key = self.target, self.key
        if isinstance(target, Table):
            return [target]
        if not isinstance(key, JSObject):
            return [target.symbols]
        return [key, *filter(None, [key.props.get(WEAK_ENTRIES)])]

    def may_change(self, where: Any = None, detail: Any = None) -> bool:
        return where is None or (type(where) is int and bool(detail == token(self.key)))


class MemberWatchpoint(EntryWatchpoint):
    """A watchpoint on whether a collection has a key."""

    def read(self) -> Value:
        return EMPTY if super().read() is EMPTY else True

    def describe(self, old: Value, new: Value) -> str:
        return f"{self.label} changed from {brief(old is not EMPTY)} to {brief(new is not EMPTY)}"


class SlotWatchpoint(Watchpoint):
    """A watchpoint on an internal slot that the variable tree shows, such as a size or the state of a promise."""

    def read(self) -> Value:
        return dict(internal_slots(self.target))[self.key]

    def may_change(self, where: Any = None, detail: Any = None) -> bool:
        table = self.target
        return where is None or (isinstance(table, Table) and where == len(table.keys))


class FrameWatchpoint(Watchpoint):
    """A watchpoint on a frame's register or slot.

    A frame takes no barrier, so this traps the instructions in `pcs`, a variable's scope, that write there.
    """

    def __init__(self, label: str, frame: Identity, place: int, pcs: range, ready_pc: int, slot: int = -1) -> None:
        super().__init__(label, frame, Identity(place))
        self._ready_pc = ready_pc
        self._slot = slot
        code = frame.value.loaded.code
        self._writers = {each.pc for each in code.instructions() if each.pc in pcs and self._writes(each)}
        self.trapped = self._writers.union(*(successors(code, pc) for pc in self._writers))
        self.writing: tuple[int, int] | None = None  # the pc of the write that is under way, and the clock before it

    def _writes(self, instruction: Instruction) -> bool:
        if self._slot < 0:
            return self.key in written(instruction)
        return instruction.opcode is Op.SET_CELL and instruction.operands[0] == self._slot

    def read(self) -> Value:
        held = self.target.registers[self.key]
        return held if self._slot < 0 else held.value

    def owners(self) -> list[object]:
        return []

    def remember(self) -> None:
        self.writing = None

    def change(self, top: Frame, clock: int) -> tuple[Value, Value] | None:
        return (self.last, self.read()) if self.writing and top is self.target and clock > self.writing[1] else None

    def expect(self, top: Frame, clock: int) -> None:
        pc = self.target.pc
        if top is self.target or self.writing is None:
            self.writing = (pc, clock) if pc in self._writers else None
            self.last = self.read() if self.writing and pc >= self._ready_pc else EMPTY
