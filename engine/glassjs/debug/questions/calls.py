"""The call tree, one level at a time. A call's parent is the nearest caller that the user can see.

So a callback of a built-in or of a skipped file is a child of the code that called that, and the calls that an async
function makes after an `await` are still its children.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from glassjs.bytecode.opcodes import Op
from glassjs.debug.flow import jumps_to
from glassjs.debug.inspect.call_stack import StackFrame, all_frames
from glassjs.debug.inspect.previews import brief
from glassjs.debug.questions.excursion import Past, Search
from glassjs.debug.questions.probes import Probe, Probes, started_at
from glassjs.debug.questions.rows import Page, Row, one_line, row_at_pc, shown
from glassjs.debug.questions.stores import Site
from glassjs.debug.replay.history import WRITTEN
from glassjs.debug.reports import DebuggerError
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value
from glassjs.vm.closures import LoadedFunction
from glassjs.vm.frames import Frame

_MOST_ARGUMENTS = 6
# Instructions of a child after which it pays to take the probes out: at least, for each probed function, and at most.
_LONG, _LONG_PER_FUNCTION, _LONGEST = 2000, 100, 20_000


class Calls:
    """The children of the call that starts at a time; with None, the calls that have no parent."""

    def __init__(self, past: Past, parent_time: int | None, page: Page, after: int) -> None:
        self._past = past
        self._agent = past.agent
        self._parent_time = parent_time
        self._page = page
        self._after = after
        self._parent: Frame | None = None
        self._visible: set[LoadedFunction] = set()
        self._open: dict[Frame, Row] = {}  # the children that have not returned
        self._unfinished: Row | None = None  # the last child, which is added once it ends or the next one starts
        self._is_over = False
        self._watched_from = 0
        self._long_child: Frame | None = None
        self._jumped_at = -1  # when a jump last led to the start of a function
        self._thrown_at = -1

    def find(self) -> Search[None]:
        past = self._past
        yield from past.go(past.start if self._parent_time is None else self._parent_time)
        if self._parent_time is not None:
            self._parent = self._agent.running_frame
            if self._parent.pc != 0:
                raise DebuggerError(f"No call starts at the time {self._parent_time}")
        while not self._is_over and past.now < past.end:
            self._watched_from, self._long_child = past.now.clock, None
            with Probes(self._agent, self._choose, on_throw=self._throw):
                yield from past.run_to(past.end)
            if self._long_child is not None:
                yield from self._pass_over(self._long_child)
        top = self._agent.top_frame
        if not self._is_over and past.end.phase >= WRITTEN and top.pc == 0 and top.loaded in self._visible:
            self._enter(past.now.clock)
        self._end_unwound()
        self._finish_row()

    def _pass_over(self, child: Frame) -> Search[None]:
        """Run at full speed until a call leaves the stack, or something is thrown."""
        past = self._past

        def leave() -> None:
            if self._agent.running_frame is child:
                past.stop_early()
                if Site(child).opcode.completes:
                    self._leave()

        def choose(loaded: LoadedFunction) -> Iterator[tuple[int, Probe]]:
            instructions = loaded.code.instructions() if loaded is child.loaded else ()
            return ((each.pc, leave) for each in instructions if each.opcode.completes or each.opcode.suspends)

        def throw() -> None:
            self._throw()
            past.stop_early()

        self._finish_row()
        with Probes(self._agent, choose, on_throw=throw):
            yield from past.run_to(past.end)

    def _choose(self, loaded: LoadedFunction) -> Iterator[tuple[int, Probe]]:
        if loaded.artifact.is_builtin or self._past.workspace.scripts.of(loaded.program).is_skipped:
            return
        self._visible.add(loaded)
        yield from ((each.pc, self._leave) for each in loaded.code.instructions() if each.opcode.completes)
        yield from ((pc, self._jump) for pc in jumps_to(loaded.code, 0))
        yield 0, partial(self._enter, None)

    def _jump(self) -> None:
        self._jumped_at = started_at(self._agent) + 1

    def _throw(self) -> None:
        self._end_unwound()
        self._thrown_at = started_at(self._agent)

    def _end_unwound(self) -> None:
        """A child that has left the stack with no instruction of its own was unwound by the last throw."""
        running = set(all_frames(self._agent.frame))
        for frame, row in [*self._open.items()]:
            if row.time <= self._thrown_at and frame not in running and frame.suspend_point is None:
                row.end_time, row.value = self._thrown_at, "throws"
                del self._open[frame]

    def _enter(self, time: int | None) -> None:
        frame = self._agent.running_frame
        caller = frame.caller
        while caller is not None and caller.loaded not in self._visible:
            caller = caller.caller
        if caller is self._parent:
            self._add(frame, started_at(self._agent) if time is None else time)
        elif caller in self._open:
            self._open[caller].has_children = True
        if started_at(self._agent) > self._watched_from + self._long and self._long_child is None:
            self._look_for_long_child(frame)

    @property
    def _long(self) -> int:
        return min(_LONG + _LONG_PER_FUNCTION * len(self._visible), _LONGEST)

    def _look_for_long_child(self, top: Frame) -> None:
        now = self._watched_from = started_at(self._agent)
        for frame in takewhile(lambda each: each is not self._parent, all_frames(top)):
            if (
                frame in self._open
                and self._open[frame].has_children
                and now - self._open[frame].time >= self._long // 2
            ):
                self._long_child = frame
                self._past.stop_early()

    def _add(self, frame: Frame, time: int) -> None:
        page = self._page
        if time <= self._after or time == self._jumped_at or frame in self._open:
            return
        self._finish_row()
        if len(page.rows) == page.size:
            page.has_more = True
            self._stop()
            return
        row = row_at_pc(self._past.workspace, frame, 0, Row("call", time, _call_text(frame)))
        self._open[frame] = self._unfinished = row

    def _finish_row(self) -> None:
        row, self._unfinished = self._unfinished, None
        if row is not None:
            self._page.add(row)

    def _leave(self) -> None:
        frame = self._agent.running_frame
        if frame is self._parent:
            self._stop()
        elif (row := self._open.pop(frame, None)) is not None:
            row.end_time, row.value = started_at(self._agent), _outcome(Site(frame))
            if row is self._unfinished:
                self._finish_row()

    def _stop(self) -> None:
        """A child that is suspended, or still runs, may yet make calls."""
        running = set(all_frames(self._agent.frame))
        for frame, row in self._open.items():
            row.has_children = row.has_children or frame.suspend_point is not None or frame in running
        self._is_over = True
        self._past.stop_early()


def _call_text(frame: Frame) -> str:
    name = StackFrame(frame, 0, False).name
    if frame.loaded.info.parent < 0:
        return f"{name} {frame.loaded.artifact.source.name.replace(chr(92), '/').rpartition('/')[2]}"
    arguments = [
        *map(brief, frame.arguments[1 : _MOST_ARGUMENTS + 1]),
        *["…"] * (len(frame.arguments) > _MOST_ARGUMENTS + 1),
    ]
    return one_line(f"{name}({', '.join(arguments)})")


def _outcome(site: Site) -> str:
    if "throw" in site.operands:
        return f"throws {shown(site.field('throw').value)}"
    value: Value = site.field("val")
    is_made = site.opcode is Op.RETURN and site.frame.new_target is not None and not isinstance(value, JSObject)
    return shown(site.frame.arguments[0] if is_made else value)
