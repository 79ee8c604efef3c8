"""The JIT's debug mode, in which both tiers keep the same exact instruction clock and can stop at any moment.

JIT code has no safepoints in this mode. It counts its instructions against a *budget*, and bails out when that is
spent, so every safepoint is in the interpreter. The budget is short of the supervisors' allowance by all that JIT
frames may have run and not yet charged, so JIT code never passes a moment at which a supervisor wants control.

The budget is handed out from a *reserve* in small parts, so that code which is slow for its count is noticed.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, Any, Final

from glassjs.limits import MAX_CALL_DEPTH
from glassjs.record import record
from glassjs.runtime.agent import LONG_QUANTUM, QUANTUM, Agent, most_native_depth
from glassjs.runtime.values import Symbol
from glassjs.vm.pass_counts import PassCounts

if TYPE_CHECKING:
    from glassjs.bytecode.debug_info import ScopeInfo

# What deoptimisation leaves in a temporary register that nothing reads any more, and that JIT code has not kept.
OPTIMISED_OUT: Final = Symbol("optimised out")

_SMALLEST_BUDGET = 500  # a smaller one would not pay for its bailout
# In instructions. JIT code that is interrupted sooner than this costs more than it saves, so the JIT then backs off.
_SHORTEST_STRETCH = 2000
_LONGEST_BACK_OFF = 200_000
_PART = 2000  # of the reserve
_SHALLOW = 8  # as a call depth


@record
class ScopePlan:
    """How one function keeps its environments up to date; see `debug/environments.py`. The keys are pcs.

    Each function here returns the call's innermost open environment, if any.
    """

    find_open: Callable[[list[Any]], object]
    arrive: Callable[[list[Any], int, int], object]
    arrivals: Mapping[int, tuple[int, Sequence[ScopeInfo]]]  # the last argument of `arrive`, and what it may close
    openers: Mapping[int, Callable[..., object]]  # for each instruction that makes a closure
    scopes: Sequence[ScopeInfo]  # those that may get an environment


class DebugMode:
    """It is in force while it is an agent's `debug_mode`."""

    def __init__(self, agent: Agent, read_time: Callable[[], float]) -> None:
        self.agent = agent
        self._read_time = read_time  # the debugger's, in seconds; it only decides when safepoints come
        self.allows_jit_code = False  # the debugger decides at each safepoint
        self.allows_nesting: Callable[[int], bool] = lambda depth: depth < most_native_depth()
        self.most_seconds = inf  # between two safepoints, roughly
        self._due_at = inf
        self.running_loops = 0  # OSR frames, which `Agent.depth` leaves out
        self.pass_counts = PassCounts()
        self._compiled = 0
        self._fuel_ends_at: int | None = None  # the clock, if only the interpreter runs
        self._pending: int | None = None  # during a safepoint, where the stack need be walked only once
        self._last_safepoint = self._back_off = 0
        self._resumes_at = 0  # the clock from which JIT code may run again
        self._span = 0  # the most instructions that one JIT frame can have pending

    def begin(self) -> None:
        """No JIT code may be running, but for calls that have been deoptimised."""
        if self.agent.jit is not None:
            self.agent.jit.invalidate()
        self.agent.debug_mode = self

    def end(self) -> None:
        self.deoptimise_stack()
        self.agent.request_safepoint()
        self.agent.debug_mode = None
        if self.agent.jit is not None:
            self.agent.jit.invalidate()

    @property
    def compiled_instructions(self) -> int:
        """About how many JIT code has run in all."""
        return self._compiled + (0 if self._fuel_ends_at is None else max(self.agent.clock - self._fuel_ends_at, 0))

    def run_safepoint(self) -> int:
        """Returns the interpreter's fuel."""
        self.agent.request_safepoint()
        self._pending = self.pending_instructions()
        try:
            allowance = self.agent.charge(0, LONG_QUANTUM)
            return self.share(allowance) if self.agent.debug_mode is self else min(allowance, QUANTUM)
        finally:
            self._pending = None

    def share(self, allowance: int) -> int:
        """Split an allowance between the tiers: set the JIT's budget, and return the interpreter's fuel."""
        agent, clock = self.agent, self.agent.clock
        self._compiled, self._fuel_ends_at = self.compiled_instructions, None
        # A safepoint that comes early has to drain the fuel that is left, so after such a one there is little.
        fuel = min(allowance, max(2 * (clock - self._last_safepoint), _SMALLEST_BUDGET), QUANTUM // 2)
        self._last_safepoint, self._due_at = clock, self._read_time() + self.most_seconds
        if not self.allows_jit_code or allowance < _SMALLEST_BUDGET or self._is_near_limit():
            return fuel
        if clock < self._resumes_at:
            return min(fuel, self._resumes_at - clock)
        if 2 * self._most_frames() * self._span > allowance:
            agent.call_mark = min(agent.call_mark, agent.depth + _SHALLOW)
        spare = allowance - self._most_frames() * self._span
        if spare >= _SMALLEST_BUDGET:
            fuel = min(fuel, spare // 4)
            self._fuel_ends_at, agent.jit_reserve = clock + fuel, spare - fuel
            self.top_up()
        return fuel

    def top_up(self, floor: int = 0) -> bool:
        """JIT code has spent its budget, or has been invalidated. Returns whether it may go on."""
        agent = self.agent
        if floor:
            return False
        if self._read_time() > self._due_at:
            agent.request_safepoint()
        part = _PART - agent.jit_budget
        if part > agent.jit_reserve:
            part = agent.jit_reserve
        agent.jit_reserve -= part
        agent.jit_budget += part
        agent.granted += part
        return agent.jit_budget > 0

    def poll(self) -> None:
        """For a built-in that takes long."""
        if self._read_time() > self._due_at:
            self.agent.request_safepoint()

    def _is_near_limit(self) -> bool:
        """Only the interpreter goes near the recursion limit, so that a replay meets the limit at the same call.

        Its fuel is too little for the other half of the way there.
        """
        agent = self.agent
        return agent.top_frame.depth + agent.deep >= MAX_CALL_DEPTH // 2 or agent.native_depth >= agent.deep

    def may_nest(self, depth: int) -> bool:
        """Whether Python may call back into JavaScript at this native depth."""
        if depth >= self.agent.deep and (self.agent.jit_budget or self.agent.jit_reserve):
            self.agent.request_safepoint()
        return self.allows_nesting(depth)

    def _most_frames(self) -> int:
        return self.agent.call_mark + self.running_loops + 2

    def has_budget(self) -> bool:
        """Whether JIT code may start now. An overdrawn budget is renewed at the next safepoint."""
        agent = self.agent
        if agent.jit_budget > 0 or (agent.jit_reserve and self.top_up()):
            return True
        if agent.jit_budget or agent.jit_reserve:
            agent.request_safepoint()
        return False

    def make_room_for(self, frames: int) -> bool:
        """Take from the budget what so many more JIT frames may have pending. Returns whether any is left."""
        self._withhold(frames * self._span)
        return self.has_budget()

    def note_span(self, span: int) -> None:
        """New JIT code may have so many instructions pending."""
        if span > self._span:
            self._withhold((span - self._span) * self._most_frames())
            self._span = span

    def _withhold(self, instructions: int) -> None:
        agent = self.agent
        if agent.jit_reserve >= instructions:
            agent.jit_reserve -= instructions
        elif agent.jit_budget > 0 or agent.jit_reserve:
            rest, agent.jit_reserve = instructions - agent.jit_reserve, 0
            agent.jit_budget -= rest
            agent.granted -= rest

    def may_descend(self) -> bool:
        """JIT code has reached the call depth for which the budget has room."""
        agent, before = self.agent, self.agent.call_mark
        if agent.depth + (0 if agent.frame is None else agent.frame.depth) >= agent.deep:
            return False
        agent.raise_call_mark()
        return self.make_room_for(agent.call_mark - before)

    def pending_instructions(self) -> int:
        """Those that the JIT frames on the stack have started, and not yet charged to the budget."""
        agent = self.agent
        if agent.jit is None or not (agent.depth or self.running_loops):
            return 0
        return agent.jit.pending_instructions() if self._pending is None else self._pending

    def can_deoptimise_stack(self) -> bool:
        """This holds wherever JavaScript may run, but not in every built-in that polls."""
        return self.agent.jit is None or self.agent.jit.can_deoptimise()

    def deoptimise_stack(self) -> None:
        """Give every running call a frame on the interpreter's stack. Their functions keep their JIT code."""
        agent = self.agent
        if agent.jit is not None and (agent.depth or self.running_loops):
            agent.jit.deoptimise_lazily()
            self.note_interruption()

    def stop_after_write(self) -> None:
        """For a callback of the write barrier: have a safepoint just after the instruction that is about to write.

        JIT code would run on past a write of its own. So it bails out, and the interpreter meets the barrier again.
        """
        if self.agent.jit is not None:
            self.agent.jit.bail_out_unless_waiting()
        self.agent.request_safepoint()

    def note_interruption(self) -> None:
        """JIT code has been left for the debugger's sake. If that keeps happening, interpret for ever longer."""
        clock = self.agent.clock
        if clock < self._resumes_at:
            return
        is_soon = clock < self._resumes_at + _SHORTEST_STRETCH
        self._back_off = min(max(2 * self._back_off, _SMALLEST_BUDGET), _LONGEST_BACK_OFF) if is_soon else 0
        self._resumes_at = clock + self._back_off
        if is_soon:
            self.agent.request_safepoint()

    def went_back(self) -> None:
        """A state without JIT frames has been restored."""
        self.running_loops = self._back_off = self._resumes_at = 0
        self._fuel_ends_at = self._pending = None
        if self.agent.jit is not None:
            self.agent.jit.forget_unwound_frames()
