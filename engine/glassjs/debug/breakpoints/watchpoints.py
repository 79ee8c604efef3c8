"""Watchpoints (data breakpoints). A write requests a safepoint, where the value is compared with the previous one."""

from __future__ import annotations

from typing import Any

from glassjs.bytecode.artifact import Instruction
from glassjs.bytecode.opcodes import Op
from glassjs.debug.breakpoints.patching import BreakpointPatches
from glassjs.debug.breakpoints.registry import Breakpoint
from glassjs.debug.breakpoints.watched_stores import WatchedStores
from glassjs.debug.flow import successors, written
from glassjs.debug.inspect.call_stack import Write, user_frames
from glassjs.debug.inspect.previews import brief, element_of, is_value, size_of
from glassjs.debug.replay.heap_paths import HeapPath, follow, path_to
from glassjs.debug.replay.history import INSIDE_BUILT_IN, WRITTEN, Checkpoint, Moment
from glassjs.debug.sources.scripts import Scripts
from glassjs.record import record
from glassjs.runtime.agent import Agent
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.objects import JSObject
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import EMPTY, Value, same_value
from glassjs.vm.arguments import MappedArguments
from glassjs.vm.environment import Cell
from glassjs.vm.frames import Frame


@record
class Anchor:
    """How a replay finds a watchpoint's target again.

    `maker` is the frame depth and the pc of the instruction that allocated the target.
    """

    moment: Moment
    path: HeapPath
    maker: tuple[int, int] | None = None


class Watchpoint:
    """A watchpoint on a cell, or on a property of an object."""

    def __init__(self, label: str, target: Any, key: Any) -> None:
        self.label = label
        self.target = target  # None while a replay has not allocated the target yet
        self.cls: type = Cell if isinstance(target, Cell) else JSObject
        self.key = key
        self.anchor: Anchor | None = None
        self.is_traced = False  # the anchor is as early as it can be
        self.last: Value = EMPTY

    def read(self) -> Value:
        target, key = self.target, self.key
        if isinstance(target, Cell):
            return target.value
        if isinstance(target, JSArray | TypedArray | MappedArguments) and type(key) is int:
            return element_of(target, key)
        return size_of(target) if key == "length" and isinstance(target, JSArray) else target.props.get(key, EMPTY)

    def remember(self) -> None:
        self.last = self.read()

    def signalled(self) -> None:
        """Called within each instruction that may write to the target, also if it leaves the value as it is."""

    def change(self, top: Frame, clock: int) -> tuple[Value, Value] | None:
        old, self.last = self.last, self.read()
        return old, self.last


class FrameWatchpoint(Watchpoint):
    """A watchpoint on a frame's register or slot.

    It traps the instructions in `pcs`, a variable's scope, that write there.
    """

    def __init__(self, label: str, frame: Frame, place: int, pcs: range, ready_pc: int, slot: int = -1) -> None:
        super().__init__(label, frame, place)
        self.cls = Frame
        self._ready_pc = ready_pc
        self._slot = slot
        self.writers = {each.pc for each in frame.loaded.code.instructions() if each.pc in pcs and self._writes(each)}
        self.writing: tuple[int, int] | None = None  # the pc of the write that is under way, and the clock before it

    def _writes(self, instruction: Instruction) -> bool:
        if self._slot < 0:
            return self.key in written(instruction)
        return instruction.opcode is Op.SET_CELL and instruction.operands[0] == self._slot

    def read(self) -> Value:
        held = self.target.registers[self.key]
        return held if self._slot < 0 else held.value

    def remember(self) -> None:
        self.writing = None

    def change(self, top: Frame, clock: int) -> tuple[Value, Value] | None:
        return (self.last, self.read()) if self.writing and top is self.target and clock > self.writing[1] else None

    def expect(self, top: Frame, clock: int) -> None:
        pc = self.target.pc
        if top is self.target or self.writing is None:
            self.writing = (pc, clock) if pc in self.writers else None
            self.last = self.read() if self.writing and pc >= self._ready_pc else EMPTY


class Watchpoints:
    def __init__(self, agent: Agent, scripts: Scripts, patches: BreakpointPatches) -> None:
        self._agent = agent
        self._scripts = scripts
        self._patches = patches
        self._keys: set[object] = set()
        self._stores = WatchedStores(self._signal, self._keys)
        self.known: dict[str, Watchpoint] = {}  # by data id
        self._wanted: list[Breakpoint] = []
        self.active: dict[str, Watchpoint] = {}
        self._writer: tuple[int, int] | None = None
        self._is_stale = False
        self.must_poll = False  # some target has no write barrier, so it is checked after every instruction

    def _signal(self) -> None:
        self._agent.request_safepoint()
        self._writer = self._where(self._agent.frame)
        for watchpoint in self.active.values():
            watchpoint.signalled()

    def _next_writer(self) -> tuple[int, int] | None:
        """A `return` writes nothing, but the built-in that it returns to may."""
        top = self._agent.top_frame
        is_leaving = top.loaded is not None and top.loaded.code.instruction_at(top.pc).opcode is Op.RETURN
        return self._where(top.caller if is_leaving else top)

    def _where(self, top: Any) -> tuple[int, int] | None:
        frame = next(user_frames(top), None)
        return None if frame is None else (frame.depth, frame.pc)

    def writes(self) -> list[Write]:
        """At a safepoint: the watched values that have changed since the previous safepoint."""
        agent, found = self._agent, []
        for data_id, watchpoint in self.active.items():
            pair = (
                None
                if watchpoint.target is None or self._is_stale
                else watchpoint.change(agent.running_frame, agent.clock)
            )
            if pair is not None and _differ(*pair):
                writing = watchpoint.writing if isinstance(watchpoint, FrameWatchpoint) else None
                writer = (watchpoint.target.depth, writing[0]) if writing else self._writer
                found.append(_write(data_id, watchpoint, *pair, writer))
        return found

    def reach(self, moment: Moment) -> list[Write]:
        """Find the targets that a replay has just reallocated. A target's initial value counts as its first write."""
        found = []
        for data_id, watchpoint in self.known.items():
            anchor = watchpoint.anchor
            if watchpoint.target is None and anchor is not None and anchor.moment == moment:
                target = follow(self._agent, anchor.path)
                watchpoint.target = target if isinstance(target, watchpoint.cls) else None
                self._is_stale = True
                if (
                    watchpoint.target
                    and anchor.maker
                    and watchpoint.cls is not Frame
                    and watchpoint.read() is not EMPTY
                ):
                    found.append(_write(data_id, watchpoint, EMPTY, watchpoint.read(), anchor.maker))
        return found

    def prepare(self, wanted: list[Breakpoint]) -> None:
        """Arm the watchpoints, before the program resumes."""
        if wanted is not self._wanted or self._is_stale or self.must_poll:
            self._arm(wanted)
        self._writer = self._next_writer() if self.must_poll else None
        for watchpoint in self.active.values():
            if isinstance(watchpoint, FrameWatchpoint) and watchpoint.target is not None:
                watchpoint.expect(self._agent.running_frame, self._agent.clock)

    def invalidate(self) -> None:
        """The debugger has changed the program's state. That change must not be reported as a write."""
        self._is_stale = True

    def went_back_to(self, checkpoint: Checkpoint) -> None:
        for watchpoint in self.known.values():
            if is_lost_at(watchpoint, checkpoint):
                watchpoint.target = None
        self.invalidate()

    def next_anchor(self, clock: int) -> int | None:
        anchors = (watchpoint.anchor for watchpoint in self.known.values() if watchpoint.target is None)
        return min((anchor.moment.clock for anchor in anchors if anchor and anchor.moment.clock > clock), default=None)

    def anchor(self, watchpoint: Watchpoint, now: Moment) -> None:
        path = path_to(self._agent, watchpoint.target)
        moment = now._replace(phase=WRITTEN) if now.phase == INSIDE_BUILT_IN else now
        watchpoint.anchor, watchpoint.is_traced = None if path is None else Anchor(moment, path), False

    def branch(self, now: Moment) -> list[str]:
        """The recording branches.

        Returns the ids of the watchpoints whose targets exist only in the discarded future.
        """
        lost = [data_id for data_id, watchpoint in self.known.items() if watchpoint.target is None]
        for data_id in lost:
            del self.known[data_id]
        for watchpoint in self.known.values():
            if watchpoint.anchor is not None and watchpoint.anchor.moment > now:
                self.anchor(watchpoint, now)
        self.invalidate()
        return lost

    def _arm(self, wanted: list[Breakpoint]) -> None:
        is_same = wanted is self._wanted and not self._is_stale
        self._wanted, self._is_stale = wanted, False
        active = {each.spec.where: self.known[each.spec.where] for each in wanted if each.spec.where in self.known}
        for data_id in self.active.keys() - active.keys():
            self._release(self.active[data_id].target)
        self.active = active
        present = [watchpoint for watchpoint in active.values() if watchpoint.target is not None]
        self.must_poll = not all(tuple(map(self._install, present)))
        if is_same:
            return
        for watchpoint in present:
            watchpoint.remember()
        frames = [watchpoint for watchpoint in present if isinstance(watchpoint, FrameWatchpoint)]
        self._patches.set(
            Watchpoints,
            (
                self._scripts.code_location(watchpoint.target, pc)
                for watchpoint in frames
                for pc in _trapped(watchpoint)
            ),
        )

    def _install(self, watchpoint: Watchpoint) -> bool:
        """Install a write barrier; false if writes would go unnoticed.

        An object's store cannot be replaced while a built-in is running, since the built-in may hold the old store.
        """
        target, stores = watchpoint.target, self._stores
        if isinstance(target, Cell):
            target.__class__ = stores.cell
        if not isinstance(target, JSObject):
            return True
        self._keys.add(watchpoint.key)
        if type(target.props) is not stores.props and self._agent.native_depth <= 1:
            target.props = stores.props(target.props)
            if isinstance(target, JSArray):
                target.items = stores.items(target.items)
        return type(target.props) is stores.props and not isinstance(target, TypedArray | MappedArguments)

    def _release(self, target: Any) -> None:
        if isinstance(target, Cell):
            object.__setattr__(target, "__class__", Cell)
        elif isinstance(target, JSObject) and self._agent.native_depth <= 1:
            target.props = dict(target.props)
            if isinstance(target, JSArray):
                target.items = list(target.items)


def is_lost_at(watchpoint: Watchpoint, checkpoint: Checkpoint) -> bool:
    """Whether a replay from a checkpoint reallocates the watchpoint's target."""
    if watchpoint.anchor is None or watchpoint.anchor.moment < checkpoint.moment:
        return False
    return watchpoint.target is None or not checkpoint.epoch.holds(watchpoint.target)


def _trapped(watchpoint: FrameWatchpoint) -> set[int]:
    code = watchpoint.target.loaded.code
    return watchpoint.writers.union(*(successors(code, pc) for pc in watchpoint.writers))


def _differ(old: Value, new: Value) -> bool:
    return old is not new and not (is_value(old) and is_value(new) and same_value(old, new))


def _write(data_id: str, watchpoint: Watchpoint, old: Value, new: Value, writer: tuple[int, int] | None) -> Write:
    if old is EMPTY or new is EMPTY:
        text = f"{watchpoint.label} is gone" if new is EMPTY else f"{watchpoint.label} was set to {brief(new)}"
    else:
        text = f"{watchpoint.label} changed from {brief(old)} to {brief(new)}"
    return Write(data_id, text, *(writer or (-1, -1)))
