"""Stack walking over JIT frames, which are on Python's stack: for stack traces and for lazy deoptimisation."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from types import FrameType, TracebackType
from typing import TYPE_CHECKING
from weakref import ref

from glassjs.runtime.agent import Agent
from glassjs.runtime.realm import Realm
from glassjs.runtime.stack import CallSite, interpreted_sites
from glassjs.runtime.values import Value
from glassjs.vm.frames import TO_NATIVE, Frame, NativeFrame, StackFrame
from glassjs.vm.interpreter.loop import run_frames
from glassjs.vm.jit.deoptimisation import FILENAME, JitFrame
from glassjs.vm.jit.structuring import CALLING
from glassjs.vm.jit.writer import OSR

if TYPE_CHECKING:
    from glassjs.vm.jit.observer import JitObserver
    from glassjs.vm.jit.tiering import WarmFunction


class JitState:
    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.observer: JitObserver | None = None
        self.lacks_safepoints = False
        self.needs_lazy_deoptimisation = False  # JIT frames may have been on the stack at the last invalidation
        self._functions: set[ref[WarmFunction]] = set()
        self._deoptimised: dict[FrameType, tuple[Frame, dict[str, Value]]] = {}

    def add(self, function: WarmFunction) -> None:
        self._functions.add(ref(function, self._functions.discard))

    def installed(self) -> None:
        self.lacks_safepoints |= not self.agent.supervisors
        if self.agent.threshold is None:  # another thread has just turned the JIT off
            self.invalidate()

    def invalidate(self) -> None:
        """Invalidate all JIT code: none starts after this, and running code bails out at its next safepoint."""
        self.lacks_safepoints, self.needs_lazy_deoptimisation = False, True
        for reference in list(self._functions):
            if (function := reference()) is not None:
                function.invalidate()
        self.agent.drain_jit_fuel()

    def apply_invalidations(self) -> None:
        """Invalidate code that lacks needed safepoints, and deoptimise waiting calls. Called between instructions."""
        if self.lacks_safepoints and self.agent.supervisors:
            self.invalidate()
        if self.needs_lazy_deoptimisation and self.agent.threshold is None:
            self.needs_lazy_deoptimisation = False
            self._deoptimise_lazily()

    def _walk(self) -> Iterator[JitFrame | NativeFrame]:
        """Innermost first: each JIT frame, and the base of each run of the interpreter."""
        python_frame: FrameType | None = sys._getframe(1)
        while python_frame is not None:
            code = python_frame.f_code
            if code is _RUN_FRAMES:
                variables = python_frame.f_locals
                if variables["agent"] is self.agent:
                    yield variables["base"]
                    if variables["base"].caller is None and not self.agent.depth:
                        return
            elif code.co_filename == FILENAME and python_frame not in self._deoptimised:
                jit_frame = JitFrame(python_frame, python_frame.f_lineno)
                if jit_frame.entry.agent is self.agent and jit_frame.has_begun:
                    yield jit_frame
            python_frame = python_frame.f_back

    def realm_of(self, python_frame: FrameType) -> Realm | None:
        """The realm of a JIT frame that has no frame on the interpreter's stack. None for any other Python frame."""
        if python_frame.f_code.co_filename != FILENAME or python_frame in self._deoptimised:
            return None
        jit_frame = JitFrame(python_frame, python_frame.f_lineno)
        realm: Realm = jit_frame.entry.loaded.realm
        return realm if jit_frame.has_begun and jit_frame.jit_code.mode is not OSR else None

    def call_sites(self) -> Iterator[CallSite]:
        frame = self.agent.frame
        for found in self._walk():
            if isinstance(found, NativeFrame):
                yield from interpreted_sites(frame, found.caller)
                frame = found.caller
            else:
                yield found.call_site()
                frame = frame.caller if frame is not None and found.jit_code.mode is OSR else frame
        yield from interpreted_sites(frame)

    def unwound_sites(self, traceback: TracebackType | None) -> Iterator[CallSite]:
        """The call sites of the JIT frames that an exception has unwound, innermost first."""
        passed = []
        while traceback is not None:
            if traceback.tb_frame.f_code.co_filename == FILENAME:
                passed.append(traceback)
            traceback = traceback.tb_next
        for each in reversed(passed):
            jit_frame = JitFrame(each.tb_frame, each.tb_lineno)
            if jit_frame.has_begun and jit_frame.jit_code.mode is not OSR:
                yield jit_frame.call_site()

    def _deoptimise_lazily(self) -> None:
        """Lazy deoptimisation: give each JIT frame that waits for a callee a frame on the interpreter's stack.

        When the callee returns, the JIT code bails out, and the interpreter continues in that frame.
        """
        above: StackFrame | None = None
        for found in self._walk():
            if isinstance(found, NativeFrame):
                above = found
            elif above is not None and found.line.role is CALLING:
                frame = found.interpreter_frame()
                frame.pc = found.line.pc
                if found.jit_code.mode is not OSR:
                    frame.caller, frame.link = NativeFrame(above.caller, None, TO_NATIVE), TO_NATIVE
                    above.caller, above = frame, frame.caller
                self._deoptimised[found.python_frame] = frame, dict(found.python_frame.f_locals)
        _count_depths(self.agent.frame)

    def release(self, jit_frame: JitFrame) -> Frame | None:
        """The frame that lazy deoptimisation made for a JIT frame, if any, updated with the locals changed since."""
        if jit_frame.python_frame not in self._deoptimised:
            return None
        frame, before = self._deoptimised.pop(jit_frame.python_frame)
        now = jit_frame.python_frame.f_locals
        jit_frame.store(frame, {name: now[name] for name in now if before.get(name, self) is not now[name]})
        return frame


_RUN_FRAMES = run_frames.__code__


def _count_depths(top: StackFrame | None) -> None:
    frames = []
    while top is not None:
        frames.append(top)
        top = top.caller
    depth = 0
    for frame in reversed(frames):
        depth = frame.depth = depth + (frame.loaded is not None)
