"""The agent: one thread of JavaScript, with its stack, job queue, instruction clock and safepoints."""

from __future__ import annotations

from _thread import _local
from collections import deque
from itertools import repeat
from typing import TYPE_CHECKING, Any

from glassjs import interruption, native_stack, recursion
from glassjs.collector import thresholds
from glassjs.limits import MAX_NATIVE_DEPTH

if TYPE_CHECKING:
    from weakref import ref

    from glassjs.runtime.errors import Throw
    from glassjs.runtime.host import Host
    from glassjs.runtime.jobs import Job
    from glassjs.runtime.objects import JSObject
    from glassjs.runtime.promises import Promise
    from glassjs.runtime.realm import Realm
    from glassjs.runtime.shapes import Shape
    from glassjs.runtime.stack import CallSite
    from glassjs.runtime.undo_log import UndoLog
    from glassjs.runtime.values import Symbol, Value
    from glassjs.vm.closures import LoadedFunction, LoadedProgram
    from glassjs.vm.debug_mode import DebugMode
    from glassjs.vm.frames import Frame, StackFrame
    from glassjs.vm.jit.stack_walking import JitState

QUANTUM = 20_000  # instructions between safepoints, unless a supervisor asks for fewer
LONG_QUANTUM = 1_000_000  # the most that a supervisor may allow; only JIT code in debug mode goes so far
HOT = 120  # the tier-up threshold, in calls or iterations: by then interpreting has cost a good part of compiling
POLL_MASK = 0x3FF  # a built-in's loop polls when `not index & POLL_MASK`
_LARGE_ALLOCATION = 1 << 16
_MOST_LAYOUTS = 2000  # each is a Python class, which no memory limit counts

_FIRST_MARK = 16  # levels that fit in any C stack, and in `recursion.ROOM`
_DESCENTS_PER_CHECK = 24  # levels of a built-in's recursion that fit in `recursion.ROOM`
_FRAMES_PER_LEVEL = 16  # Python frames, at most, from one call back into JavaScript to the next
_FRAMES_PER_CALL = 8  # Python frames, at most, from one call of JIT code to the next


class Supervisor:
    """A hook, such as a limit or a debugger, that gets control at safepoints. It may raise to end the run."""

    def safepoint(self) -> int:
        """Called between instructions. Returns how many may run before the next call."""
        return LONG_QUANTUM

    def poll(self) -> None:
        """Called inside a built-in that runs long."""

    def reserve(self, size: int) -> None:
        """Called before that many bytes are allocated at once."""

    def thrown(self, throw: Throw) -> None:
        """Called once for each throw, before any frame is unwound."""

    def rejected(self, promise: Promise) -> None:
        """Called when a promise is rejected directly, and not by a throw."""

    def test_failed(self, error: Value) -> None:
        """Called when a test runner has caught an error that fails a test."""

    def program_loaded(self, program: LoadedProgram) -> None:
        """Called for each script, module or eval before any of it runs."""

    def built(self, owner: JSObject | None, key: object, value: Value) -> None:
        """Called when a property, or with no owner an intrinsic object, has been built on first touch."""

    def decoded(self, loaded: LoadedFunction) -> None:
        """Called when a function has got its `handlers`, which may be patched."""


class Agent:
    __slots__ = (
        "host", "realms", "programs", "frame", "jobs", "job", "async_context", "symbols", "rejections",
        "native_depth", "fuel", "granted", "supervisors", "threshold", "jit", "layout_budget",
        "depth", "deep", "native_mark", "call_mark", "descents", "jit_fuel", "log", "debug_mode", "jit_budget",
        "jit_reserve", "bare_shapes", "_outer",
    )  # fmt: skip
    unwalked = "host", "programs", "supervisors", "jit", "jit_fuel", "log", "debug_mode", "bare_shapes", "_outer"
    undone_slots = "realms", "frame", "jobs", "job", "async_context", "symbols", "rejections"
    value_slots = ("symbols",)

    # Aliases of the slot `frame` with narrower types. Unlike a run-time check, an alias costs nothing.
    top_frame: StackFrame  # while the interpreter runs
    running_frame: Frame  # while a handler runs

    def __init__(self, host: Host) -> None:
        self.host = host
        self.realms: list[Realm] = []
        # every loaded program, also those that only Python holds, for a debugger to find
        self.programs: set[ref[LoadedProgram]] = set()
        self.frame: StackFrame | None = None  # the top of the interpreter's stack
        self.jobs: deque[Job] = deque()
        self.job: Job | None = None  # the running job
        self.async_context: Value = None  # of AsyncLocalStorage; each job runs in the context in which it was made
        self.symbols: dict[str, Symbol] = {}  # the registry of `Symbol.for`
        # Not handled yet, oldest first: where each was rejected, and the async context there.
        self.rejections: dict[Promise, tuple[tuple[CallSite, ...], Value]] = {}
        self.native_depth = 0
        self.fuel: repeat[None] = repeat(None, 0)  # the interpreter takes one item for each instruction
        self.granted = 0
        self.supervisors: list[Supervisor] = []
        self.threshold: int | None = HOT  # see `jit_threshold`
        self.jit: JitState | None = None  # None until the first function is warm
        self.layout_budget = _MOST_LAYOUTS
        self.bare_shapes: dict[object, Shape] = {}  # the shared shapes of the objects with no prototype, by kind
        self.depth = 0  # calls of JIT code in progress; the interpreter's frames hold their own depth
        # from this call depth on, calls do not switch tiers: switching uses the C stack
        self.deep = MAX_NATIVE_DEPTH // 3
        # the native depth and the call depth up to which Python's stack has room
        self.native_mark = self.call_mark = _FIRST_MARK
        self.descents = 0  # see `reserve_stack`
        # the portions of fuel given to JIT code
        self.jit_fuel: deque[tuple[repeat[None], list[None]]] = deque(maxlen=256)
        self.log: UndoLog | None = None  # see `undo_log.py`
        self.debug_mode: DebugMode | None = None
        self.jit_budget = 0  # in debug mode, the instructions that JIT code may still charge
        self.jit_reserve = 0  # those that may yet be added to that budget
        self._outer: list[Agent | None] = []

    def __enter__(self) -> Agent:
        """Become this thread's running agent. Anything that can throw or run JavaScript needs one."""
        self._outer.append(_thread.agent)
        _thread.agent = self
        return self

    def __exit__(self, *_: object) -> None:
        outer = _thread.agent = self._outer.pop()
        self.release_stack(outer is not None)

    def release_stack(self, keep_room: bool) -> None:
        """Give back the room on Python's stack that the run has claimed."""
        self.native_mark = self.call_mark = _FIRST_MARK
        if recursion.limit.raised_to:
            recursion.give_back(keep_room)
        if thresholds.claims:
            thresholds.give_back()

    def expect_loading(self) -> None:
        """Code runs for the first time, and more is likely to follow: keep the collector away until the host's turn."""
        if _thread.agent is self:
            thresholds.claim()

    def raise_native_mark(self, depth: int) -> bool:
        """Make room for a native depth that has reached its mark. False if that is too deep for this thread."""
        most = most_native_depth()
        if not (depth < most if self.debug_mode is None else self.debug_mode.may_nest(depth)):
            return False
        self.native_mark = min(2 * depth, most)
        self.make_room()
        return True

    def raise_call_mark(self) -> None:
        self.call_mark = min(2 * self.depth, self.deep)
        self.make_room()

    def make_room(self) -> None:
        """Raise the recursion limit, if need be, so that both marks can be reached from here."""
        frames = (self.native_mark - _FIRST_MARK) * _FRAMES_PER_LEVEL + recursion.ROOM
        recursion.make_room(frames + (self.call_mark - _FIRST_MARK) * _FRAMES_PER_CALL)

    def give_back_room(self) -> None:
        """Put back the recursion limit and the collector's thresholds before the host's code runs."""
        if recursion.limit.raised_to:
            self.release_stack(keep_room=True)
        if thresholds.claims:
            thresholds.give_back()

    @property
    def stack_levels(self) -> int:
        """The levels of C stack that may be in use."""
        return self.native_depth + min(self.depth, self.deep)

    @property
    def jit_threshold(self) -> int | None:
        """How many calls or iterations make code hot. With 0 the JIT compiles at once, and with None never.

        Any thread may set None, which deoptimises everything: from the next safepoint on, all code runs in the
        interpreter, with its frames on the interpreter's stack.
        """
        return self.threshold

    @jit_threshold.setter
    def jit_threshold(self, threshold: int | None) -> None:
        self.threshold = threshold
        if threshold is None and self.jit is not None:
            self.jit.invalidate()

    @property
    def clock(self) -> int:
        """How many instructions have started. Outside debug mode, JIT code adds an estimate if it is supervised."""
        charged = self.granted - self.fuel.__length_hint__()
        return (
            charged if self.debug_mode is None else charged - self.jit_budget + self.debug_mode.pending_instructions()
        )

    def set_clock(self, clock: int) -> None:
        """With a safepoint before the next instruction. No JIT frame may have instructions pending."""
        self.request_safepoint()
        self.granted, self.fuel = clock, repeat(None, 0)

    def refuel(self) -> None:
        if self.fuel.__length_hint__():
            return  # a nested run of the interpreter has been here already
        if self.jit is not None:
            self.jit.apply_invalidations()
        allowance = self.charge(0) if self.debug_mode is None else self.debug_mode.run_safepoint()
        self.granted += allowance
        self.fuel = repeat(None, allowance)

    def charge(self, instructions: int, allowance: int = QUANTUM) -> int:
        """Run a safepoint after instructions that took no fuel. Returns how many may run before the next one."""
        self.granted += instructions
        for supervisor in self.supervisors:
            allowance = min(allowance, supervisor.safepoint())
        return allowance

    def drain_jit_fuel(self) -> None:
        """Bring JIT code's next safepoint forward. Any thread may do this."""
        for portion, unused in self.jit_fuel.copy():
            unused.extend(portion)

    def request_safepoint(self) -> None:
        """Have a safepoint before the next instruction. Only the running thread may ask."""
        self.granted -= self.fuel.__length_hint__() + self.jit_budget
        self.jit_budget = self.jit_reserve = 0
        deque(self.fuel, 0)  # drain the iterator in C: the dispatch loop holds it, so it cannot be replaced


Agent.top_frame = Agent.running_frame = vars(Agent)["frame"]


class _ThreadState(_local):
    agent: Any = None
    deep = 0  # caches `outermost_deep`


_thread = this_thread = _ThreadState()


def running_agent() -> Agent:
    agent: Agent = _thread.agent
    return agent


def most_native_depth() -> int:
    return min(native_stack.usable_bytes() // native_stack.BYTES_PER_LEVEL, MAX_NATIVE_DEPTH)


def deep_at(native_depth: int) -> int:
    """`Agent.deep` for a run that starts at this native depth."""
    return (most_native_depth() - native_depth) // 3


def outermost_deep() -> int:
    _thread.deep = deep_at(0)
    return _thread.deep


def reserve_stack() -> None:
    """A built-in that recurses as deeply as a program's data is nested calls this at each level.

    Its recursion must be plain calls, which use no C stack. Any other recursion goes through `functions.nested`.
    """
    agent = _thread.agent
    if agent is not None:
        agent.descents = (agent.descents + 1) % _DESCENTS_PER_CHECK
        if not agent.descents:
            agent.make_room()


def _stack_bytes_held() -> int:
    agent: Agent | None = _thread.agent
    return 0 if agent is None else agent.stack_levels * native_stack.BYTES_PER_LEVEL


recursion.stack_users.append(_stack_bytes_held)


def current_realm() -> Realm:
    """The realm of the running function."""
    agent: Agent = _thread.agent
    if len(agent.realms) == 1:
        return agent.realms[0]
    from glassjs.runtime.execution_contexts import running_realm

    return running_realm(agent)


def poll() -> None:
    """Let limits and the debugger interrupt a built-in. Every loop whose length the program decides calls this."""
    for supervisor in _thread.agent.supervisors:
        supervisor.poll()


interruption.pollers.append(lambda: None if _thread.agent is None else poll())


def announce_built(owner: JSObject | None, key: object, value: Value) -> None:
    if _thread.agent is not None:
        for supervisor in _thread.agent.supervisors:
            supervisor.built(owner, key, value)


def reserve(size: int) -> None:
    """Announce an allocation whose size in bytes the program decides, before making it."""
    if size >= _LARGE_ALLOCATION and _thread.agent is not None:
        thresholds.note_large(size)
        for supervisor in _thread.agent.supervisors:
            supervisor.reserve(size)
            supervisor.poll()  # filling that much memory takes as long as many instructions
