"""Stack walking over JIT frames, which are on Python's stack: for stack traces and for lazy deoptimisation."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from types import FrameType, TracebackType
from typing import TYPE_CHECKING, NamedTuple
from weakref import ref

from glassjs.runtime.agent import Agent
from glassjs.runtime.realm import Realm
from glassjs.runtime.stack import CallSite, interpreted_sites
from glassjs.runtime.values import Value
from glassjs.vm.frames import TO_NATIVE, Frame, NativeFrame, StackFrame, interpreted_arguments
from glassjs.vm.interpreter.loop import run_frames
from glassjs.vm.jit.deoptimisation import FILENAME, JitFrame
from glassjs.vm.jit.runtime_helpers import Interruption
from glassjs.vm.jit.structuring import CALLING
from glassjs.vm.jit.writer import OSR

if TYPE_CHECKING:
    from glassjs.vm.closures import Closure
    from glassjs.vm.jit.observer import JitObserver
    from glassjs.vm.jit.tiering import WarmFunction


class JitState:
    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.observer: JitObserver | None = None
        self.lacks_safepoints = False
        self.has_cached_code = False
        self.needs_lazy_deoptimisation = False  # JIT frames may have been on the stack at the last invalidation
        self._functions: set[ref[WarmFunction]] = set()
        self._deoptimised: dict[FrameType, _Deoptimised] = {}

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
            self.deoptimise_lazily()

    def _walk(self, is_whole: bool = True) -> Iterator[JitFrame | NativeFrame]:
        """Innermost first: each JIT frame, and the base of each run of the interpreter.

        Unless `is_whole`, it ends at the first call that has been deoptimised: all below that have been too.
        """
        python_frame: FrameType | None = sys._getframe(1)
        unseen = self.agent.depth  # calls; Python may have made one directly, below the outermost run
        while python_frame is not None:
            code = python_frame.f_code
            if code is _RUN_FRAMES:
                variables = python_frame.f_locals
                if variables["agent"] is self.agent:
                    yield variables["base"]
                    if variables["base"].caller is None and unseen <= 0:
                        return
            elif python_frame in self._deoptimised:
                if not is_whole:
                    return
            elif code.co_filename == FILENAME:
                jit_frame = JitFrame(python_frame, python_frame.f_lineno)
                if jit_frame.entry.agent is self.agent and jit_frame.has_begun:
                    unseen -= jit_frame.jit_code.mode is not OSR and "depth" in code.co_varnames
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

    def arguments_of(self, function: Closure) -> Sequence[Value] | None:
        """Those of the function's innermost call, in either tier."""
        frame = self.agent.frame
        for found in self._walk():
            if isinstance(found, NativeFrame):
                if (arguments := interpreted_arguments(frame, function, found.caller)) is not None:
                    return arguments
                frame = found.caller
            elif found.jit_code.mode is not OSR and found.call_site().function is function:
                return found.arguments()
        return interpreted_arguments(frame, function)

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

    def pending_instructions(self) -> int:
        return sum([each.pending_instructions(True) for each in self._walk(is_whole=False) if type(each) is JitFrame])

    def can_deoptimise(self) -> bool:
        """Whether the innermost JIT frame, like all the others, is at a line that may run JavaScript."""
        innermost = next((each for each in self._walk(is_whole=False) if type(each) is JitFrame), None)
        return innermost is None or innermost.line.role is CALLING

    def bail_out_unless_waiting(self) -> None:
        """Leave the JIT code that has called the running helper, unless it will check its budget after this line."""
        innermost = next(self._walk(is_whole=False), None)
        if type(innermost) is JitFrame and innermost.line.role is not CALLING:
            raise Interruption

    def deoptimise_lazily(self) -> None:
        """Lazy deoptimisation: give each JIT frame that waits for a callee a frame on the interpreter's stack.

        When the callee returns, the JIT code bails out, and the interpreter continues in that frame.
        """
        agent = self.agent
        above: StackFrame | None = None
        for found in [*self._walk(is_whole=False)]:
            if isinstance(found, NativeFrame):
                above = found
            elif found.line.role is CALLING:
                frame, pending = found.interpreter_frame(is_waiting=True), found.pending_instructions(True)
                if found.jit_code.mode is not OSR:
                    above = self._insert(frame, above)
                agent.granted += pending
                self._count_passes(path := found.path_under_way(), 1)
                variables = dict(found.python_frame.f_locals)
                self._deoptimised[found.python_frame] = _Deoptimised(frame, variables, pending, path)
                found.entry.abandon(found.python_frame.f_globals)
        agent.make_room()
        agent.depth = 0
        if agent.debug_mode is not None:
            agent.debug_mode.running_loops = 0
        _count_depths(agent.frame)

    def _count_passes(self, path: tuple[int, ...], times: int) -> None:
        if path and self.agent.debug_mode is not None:
            self.agent.debug_mode.pass_counts.paths[path] += times

    def _insert(self, frame: Frame, above: StackFrame | None) -> NativeFrame:
        """Put a frame, with a base of its own, below another or on top of the stack. Returns the base."""
        base = frame.caller = NativeFrame(self.agent.frame if above is None else above.caller, None, TO_NATIVE)
        frame.link = TO_NATIVE
        if above is None:
            self.agent.frame = frame
        else:
            above.caller = frame
        return base

    def deoptimised_frame(self, python_frame: FrameType) -> Frame | None:
        """The frame that stands for a JIT frame whose callee has not returned yet."""
        return self._deoptimised[python_frame].frame if python_frame in self._deoptimised else None

    def release(self, jit_frame: JitFrame, is_bailout: bool) -> Frame | None:
        """A JIT frame has ended. Returns the frame that lazy deoptimisation made for it, if any, brought up to date."""
        self.agent.jit_budget -= jit_frame.pending_instructions(is_waiting=not is_bailout)
        self._count_passes(() if is_bailout else jit_frame.path_under_way(), 1)
        if jit_frame.python_frame not in self._deoptimised:
            return None
        frame, before, counted, path = self._deoptimised.pop(jit_frame.python_frame)
        self.agent.jit_budget += counted
        self._count_passes(path, -1)
        now = jit_frame.python_frame.f_locals
        if jit_frame.jit_code.debug is None:
            jit_frame.store(frame, {name: now[name] for name in now if before.get(name, self) is not now[name]})
        elif is_bailout:
            jit_frame.store_result(frame, frame.pc)
        return frame

    def forget_unwound_frames(self) -> None:
        """The debugger has left JIT frames by an exception that they do not see."""
        running = set(python_frames())
        self._deoptimised = {key: each for key, each in self._deoptimised.items() if key in running}


class _Deoptimised(NamedTuple):
    frame: Frame
    variables: dict[str, Value]  # the locals at that time
    counted: int  # the pending instructions, which were added to the clock
    path: tuple[int, ...]  # the passes among them, which were counted


_RUN_FRAMES = run_frames.__code__


def python_frames() -> Iterator[FrameType]:
    python_frame: FrameType | None = sys._getframe(1)
    while python_frame is not None:
        yield python_frame
        python_frame = python_frame.f_back


def _count_depths(top: StackFrame | None) -> None:
    frames = []
    while top is not None:
        frames.append(top)
        top = top.caller
    depth = 0
    for frame in reversed(frames):
        depth = frame.depth = depth + (frame.loaded is not None)
