"""Watchpoints (data breakpoints).

The write barrier tells of a write that is about to happen, in either tier. That requests a safepoint, where the value
is compared with the previous one.
"""

from __future__ import annotations

from functools import partial
from typing import Any

from glassjs.debug.breakpoints.patching import BreakpointPatches
from glassjs.debug.breakpoints.registry import Breakpoint
from glassjs.debug.breakpoints.watch_targets import FrameWatchpoint, Watchpoint
from glassjs.debug.inspect.call_stack import Write, user_frames
from glassjs.debug.inspect.previews import is_value
from glassjs.debug.replay.identity import Identities, Identity
from glassjs.debug.sources.scripts import Scripts
from glassjs.runtime.agent import Agent
from glassjs.runtime.undo_log import undo_log
from glassjs.runtime.values import EMPTY, Value, same_value

_Writer = tuple[int, int]  # the depth of a frame, and a pc


class Watchpoints:
    def __init__(self, agent: Agent, scripts: Scripts, patches: BreakpointPatches, identities: Identities) -> None:
        self._agent = agent
        self._scripts = scripts
        self._patches = patches
        identities.on_found = self._found
        self.known: dict[str, Watchpoint] = {}  # by data id
        self._wanted: list[Breakpoint] = []
        self.active: dict[str, Watchpoint] = {}
        self.in_frames: list[FrameWatchpoint] = []
        self._owners: dict[int, tuple[object, list[Watchpoint]]] = {}  # by id: what the undo log watches, and for whom
        self._writer: _Writer | None = None
        self._is_signalled = self._is_stale = False
        # A built-in needs no barrier for what it has made, even between callbacks: its native depth and its caller.
        self._maker: tuple[int, _Writer | None] | None = None

    @property
    def must_poll(self) -> bool:
        return self._maker is not None

    @property
    def needs_interpreter(self) -> bool:
        return any(each.needs_interpreter for each in self.active.values())

    def _before_write(self, watchpoints: list[Watchpoint], *place: Any) -> None:
        for watchpoint in watchpoints:
            if watchpoint.may_change(*place):
                self._signal()
                watchpoint.signalled()

    def _signal(self) -> None:
        mode = self._agent.debug_mode
        assert mode is not None
        mode.stop_after_write()
        mode.deoptimise_stack()
        frames = user_frames(self._agent.frame)
        frame = next(filter(self._scripts.is_visible, frames), None) or next(user_frames(self._agent.frame), None)
        self._writer, self._is_signalled = None if frame is None else (frame.depth, frame.pc), True

    def _found(self, identity: Identity, is_newborn: bool) -> None:
        """A replay has allocated a target or a key again. A target's initial value counts as its first write."""
        if not is_newborn:
            self.invalidate()
            return
        for watchpoint in self.active.values():
            if identity in watchpoint.identities:
                self._signal()
                watchpoint.last, self._maker = EMPTY, (self._agent.native_depth, self._writer)

    def _present(self) -> dict[str, Watchpoint]:
        return {data_id: each for data_id, each in self.active.items() if each.target is not EMPTY}

    def writes(self) -> list[Write]:
        """At a safepoint: the watched values that have changed since the previous safepoint."""
        if self._is_stale or not self.active:
            return []
        agent, found = self._agent, []
        for data_id, watchpoint in self._present().items():
            pair = watchpoint.change(agent.running_frame, agent.clock)
            if pair is not None and _differ(*pair):
                writing = watchpoint.writing if isinstance(watchpoint, FrameWatchpoint) else None
                writer = (watchpoint.target.depth, writing[0]) if writing else self._writer
                found.append(Write(data_id, watchpoint.describe(*pair), *(writer or (-1, -1))))
        return found

    def prepare(self, wanted: list[Breakpoint]) -> None:
        """Arm the watchpoints, before the program resumes."""
        agent = self._agent
        if wanted is not self._wanted or self._is_stale:
            self._arm(wanted)
        elif self._is_signalled:
            self._watch_owners()
        if self._maker is not None and (agent.native_depth <= self._maker[0] or not self.active):
            self._maker = None
        self._writer, self._is_signalled = self._maker and self._maker[1], False
        for watchpoint in self.in_frames:
            watchpoint.expect(agent.running_frame, agent.clock)

    def disarm(self) -> None:
        """Until the next `prepare`."""
        active = self.active
        self.prepare([])
        self.active, self._is_stale = active, True

    def invalidate(self) -> None:
        """The debugger has changed the program's state. That change must not be reported as a write."""
        self._is_stale = True

    def branch(self) -> list[str]:
        """The recording branches. Returns the ids of the watchpoints that belong to the discarded future."""
        lost = [data_id for data_id, each in self.known.items() if each.target is EMPTY or each.key is EMPTY]
        for data_id in lost:
            del self.known[data_id]
        self.invalidate()
        return lost

    def _arm(self, wanted: list[Breakpoint]) -> None:
        self._wanted, self._is_stale = wanted, False
        self.active = {each.spec.where: self.known[each.spec.where] for each in wanted if each.spec.where in self.known}
        present = self._present().values()
        if present and self._agent.debug_mode is not None:
            self._agent.debug_mode.deoptimise_stack()  # its code may have no barriers
        self._watch_owners()
        for watchpoint in present:
            watchpoint.remember()
        self.in_frames = [each for each in present if isinstance(each, FrameWatchpoint)]
        locate = self._scripts.code_location
        self._patches.set(Watchpoints, (locate(each.target, pc) for each in self.in_frames for pc in each.trapped))

    def _watch_owners(self) -> None:
        before, self._owners = self._owners, {}
        for watchpoint in self._present().values():
            for owner in watchpoint.owners():
                self._owners.setdefault(id(owner), (owner, []))[1].append(watchpoint)
        for key in before.keys() - self._owners.keys():
            undo_log(self._agent).unwatch(before[key][0])
        for owner, watchpoints in self._owners.values():
            spans = [each.bytes() for each in watchpoints]
            hull = min(each.start for each in spans), max(each.stop for each in spans)
            undo_log(self._agent).watch(owner, partial(self._before_write, watchpoints), *hull)


def _differ(old: Value, new: Value) -> bool:
    return old is not new and not (is_value(old) and is_value(new) and same_value(old, new))
