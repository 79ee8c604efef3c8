"""An agent's translated code as a whole, and its calls in progress, which are on Python's stack."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from types import FrameType
from typing import TYPE_CHECKING, Any
from weakref import ref

from glassjs.runtime.agent import Agent
from glassjs.runtime.stack import CallSite, interpreted_sites
from glassjs.runtime.values import Value
from glassjs.vm.frames import TO_NATIVE, Frame, NativeFrame
from glassjs.vm.interpreter import run_frames
from glassjs.vm.translator import exits
from glassjs.vm.translator.structure import CALL, START, Line

if TYPE_CHECKING:
    from glassjs.vm.translator.entries import WarmFunction


class Translations:
    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.has_unmetered_code = False
        self.has_strays = False  # calls that were in progress when translation was turned off
        self._functions: set[ref[WarmFunction]] = set()
        self._adopted: dict[FrameType, tuple[Frame, dict[str, Value]]] = {}

    def add(self, function: WarmFunction) -> None:
        self._functions.add(ref(function, self._functions.discard))

    def installed(self) -> None:
        self.has_unmetered_code |= not self.agent.supervisors
        if self.agent.threshold is None:  # another thread has just turned translation off
            self.discard()

    def discard(self) -> None:
        """No translated code starts after this, and what is running leaves at its next safepoint."""
        self.has_unmetered_code, self.has_strays = False, True
        for reference in list(self._functions):
            if (function := reference()) is not None:
                function.discard()

    def review(self) -> None:
        """Catch up with changes of supervisors. The interpreter calls this, between instructions."""
        if self.has_unmetered_code and self.agent.supervisors:
            self.discard()
        if self.has_strays and self.agent.threshold is None:
            self.has_strays = False
            self._adopt()

    def _python_frames(self) -> Iterator[tuple[FrameType, Line | None]]:
        """Innermost first: each translated call with its line, and each run of the interpreter."""
        python_frame: FrameType | None = sys._getframe(1)
        while python_frame is not None:
            if python_frame.f_code is run_frames.__code__:
                if python_frame.f_locals["agent"] is self.agent:
                    yield python_frame, None
            elif (entry := exits.entry_of(python_frame)) is not None and entry.agent is self.agent:
                line = exits.translation_of(python_frame).lines[python_frame.f_lineno - 1][1]
                if line.pc >= 0 and line.role is not START and python_frame not in self._adopted:
                    yield python_frame, line
            python_frame = python_frame.f_back

    def call_sites(self) -> Iterator[CallSite]:
        frame = self.agent.frame
        for python_frame, line in self._python_frames():
            if line is not None:
                yield exits.call_site(python_frame, line)
                if frame is not None and frame is python_frame.f_locals.get("frame"):
                    frame = frame.caller
                continue
            last = python_frame.f_locals["base"].caller
            yield from interpreted_sites(frame, last)
            frame = last
        yield from interpreted_sites(frame)

    def held_values(self) -> list[Value]:
        """What the locals of translated calls refer to."""
        frames = [python_frame for python_frame, line in self._python_frames() if line is not None]
        return [value for python_frame in frames for value in python_frame.f_locals.values()]

    def _adopt(self) -> None:
        """Give each translated call that is waiting for another its frame on the interpreter's stack.

        It finds that frame when the other call has ended, and the interpreter takes over from there.
        """
        above: Any = None
        for python_frame, line in self._python_frames():
            variables = dict(python_frame.f_locals)
            if line is None:
                above = variables["base"]
            elif above is not None and line.role is CALL:
                frame = variables.get("frame")
                if frame is None:
                    frame = exits.frame_from(python_frame, line)
                    frame.caller = NativeFrame(above.caller, None, TO_NATIVE)
                    above.caller, above = frame, frame.caller
                else:
                    exits.store_locals(frame, variables)
                frame.pc = line.pc
                self._adopted[python_frame] = frame, variables
        _count_depths(self.agent.frame)

    def release(self, python_frame: FrameType) -> Frame | None:
        """The frame that a call was given, if any, with what the call has changed since."""
        if python_frame not in self._adopted:
            return None
        frame, before = self._adopted.pop(python_frame)
        now = python_frame.f_locals
        exits.store_locals(
            frame, {name: now[name] for name in now if name not in before or now[name] is not before[name]}
        )
        return frame


def _count_depths(top: Any) -> None:
    frames = []
    while top is not None:
        frames.append(top)
        top = top.caller
    depth = 0
    for frame in reversed(frames):
        depth = frame.depth = depth + (frame.template is not None)
