"""The sandbox boundary: the one entry point from Python into a context, and the one exit into Python."""

from __future__ import annotations

import operator
from _thread import get_ident
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from glassjs.builtins import STANDARD_LIBRARY
from glassjs.clocks import monotonic
from glassjs.embedding.conversion import all_to_javascript, to_javascript, to_python
from glassjs.embedding.errors import JSError, error_for_python, throw_for_javascript
from glassjs.embedding.host import Console, SandboxHost
from glassjs.embedding.turns import Turns
from glassjs.embedding.views import call_function
from glassjs.host.event_loop import RunLoop, loop_of
from glassjs.host.globals import CONTEXT, install
from glassjs.host.limits.interrupts import Interrupts
from glassjs.host.limits.supervisor import LimitError, Limits
from glassjs.host.loop_host import MODULE_LOADER
from glassjs.interruption import call_interruptibly, uninterruptible
from glassjs.runtime.agent import Agent, running_agent, this_thread
from glassjs.runtime.effects import Effect, effect
from glassjs.runtime.errors import Throw, catches_throws, range_error, stack_overflow
from glassjs.runtime.promises import Promise
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value
from glassjs.vm.frames import TO_NATIVE, NativeFrame
from glassjs.vm.interpreter.loop import run

if TYPE_CHECKING:
    from glassjs.embedding.copying import Copier
    from glassjs.embedding.isolation import Isolation
    from glassjs.embedding.memory_rollback import MemoryRollback
    from glassjs.embedding.waiting import Pump
    from glassjs.runtime.inline_caches import CacheSweeper

T = TypeVar("T")


_CROSSING = 4  # the levels of C stack that a call into Python and back counts for

# Its arguments are a Python function and the arguments for that function, which may call back into the context.
python_call: Effect[..., Any] = effect("python.call")(operator.call)


class DebuggerHook(Protocol):
    """Hook that a debugger uses to intercept calls from Python into JavaScript and back."""

    def entering(self, action: Callable[[], T]) -> T: ...

    def calling(self, function: Callable[..., T], arguments: Sequence[Any]) -> T: ...

    def failed(self, throw: Throw) -> None:
        """Nothing in JavaScript has caught a throw, or handled a rejection."""


class BoundaryHook(Protocol):
    """Hears of everything that crosses the boundary, to record it; or, in a replay, answers in Python's place."""

    def enter(self, action: Callable[..., Any], arguments: Sequence[Any]) -> Any: ...

    def convert(self, copier: Copier, value: Any, convert: Callable[[], Value]) -> Value: ...

    def call_python(self, call: Callable[[], Value], name: str, arguments: Sequence[Value]) -> Value: ...

    def answer(self, call: Callable[[], Value]) -> Value: ...

    def ask_python(self, ask: Callable[[], Any]) -> Any: ...

    def output(self, stream: str, text: str) -> None: ...


observers: list[Callable[[Sandbox], object]] = []  # a debugger that serves the whole process sees each new context


class Sandbox:
    def __init__(self, console: Console | None, translate: bool) -> None:
        self.host = SandboxHost(self, console)
        self.agent = Agent(self.host)
        if not translate:
            self.agent.jit_threshold = None
        with self.agent:
            self.realm = Realm(self.agent, STANDARD_LIBRARY)
            install(self.realm, CONTEXT)
        self.limits: Limits | None = None
        self.interrupts = Interrupts(self.agent)
        self.debugger_hook: DebuggerHook | None = None
        self.boundary: BoundaryHook | None = None
        self.functions: Any = None  # the JavaScript function for each Python one, held weakly
        self.pump: Pump | None = None
        self.convert: Callable[[Any], Any] | None = None  # the host's, for values that have no JavaScript form
        self.isolation: Isolation | None = None  # the innermost block, whose thread keeps the lock between its calls
        self._is_between_calls = False  # of such a block
        self.cache_sweeper: CacheSweeper | None = None  # inline caches outlast a block
        self.is_closed = False
        self._memory_rollback: MemoryRollback | None = None
        self.base_frame = NativeFrame(None, None, TO_NATIVE)  # the bottom of the stack, in `call_function`
        self.turns = Turns()
        for observe in observers:
            observe(self)

    to_python = to_python
    to_javascript = to_javascript
    all_to_javascript = all_to_javascript

    @property
    def is_entered(self) -> bool:
        return self.turns.holds(get_ident()) and not self._is_between_calls

    def check_open(self) -> None:
        if self.is_closed:
            raise RuntimeError("This context is closed")

    def close(self) -> None:
        is_nested = self.is_entered
        try:
            self.enter(self._close, is_nested)
        except RuntimeError:
            if not self.is_closed:
                raise

    def _close(self, is_nested: bool) -> None:
        if is_nested or self.turns.lenders:
            raise RuntimeError("A context cannot be closed while its JavaScript runs")
        if self.isolation is not None:
            raise RuntimeError("A context cannot be closed inside an isolated() block")
        self.is_closed = True
        self._abandon(RuntimeError("This context is closed"))
        self.agent.realms.clear()
        self.realm = Realm(self.agent, STANDARD_LIBRARY)  # the old one is garbage, but for what views still hold

    def enter(self, action: Callable[..., T], *arguments: Any) -> T:
        result: T = self.cross(action, arguments)
        return result

    @uninterruptible
    def cross(self, action: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        """Wait for this thread's turn, run an action on the program's state under the limits, and then run the jobs.

        The handler of a signal other than Ctrl+C can raise at any call, so the state is put back by plain assignments.
        """
        agent, turns, thread = self.agent, self.turns, get_ident()
        owner, handlers = turns.owner, None
        if (owner or turns.is_lent) and turns.holds(thread):
            if owner[None] == thread or not _wait_for_turn(turns):
                return self._run_nested(action, arguments)
            try:
                return self._run_borrowed(action, arguments)
            finally:
                turns.give_back()
        try:
            if owner.setdefault(None, thread) != thread and _wait_for_turn(turns):
                return self._run_borrowed(action, arguments)
            handlers = self.interrupts.defer()
            agent.frame = None
            agent.depth = agent.native_depth = 0
            if (
                agent.supervisors
                or this_thread.agent is not None
                or self.debugger_hook
                or self.is_closed
                or self.boundary
            ):
                return self._run_supervised(action, arguments)
            try:  # the fast path, for an action that neither throws nor leaves jobs
                this_thread.agent = agent
                if action is call_function:  # spelt out, since `*arguments` takes as long as a short function
                    result = call_function(arguments[0], arguments[1], arguments[2])
                else:
                    result = action(*arguments)
                if not (agent.jobs or agent.rejections):
                    return result
                action, arguments = _identity, (result,)
            except BaseException as error:
                action, arguments = _raise, (error,)
            finally:
                this_thread.agent = None
                agent.release_stack(False)
            agent.frame, agent.depth, agent.native_depth = None, 0, 0
            return self._run_limited(action, arguments)
        except LimitError as error:
            raise error.with_traceback(None) from None  # the engine's frames would keep the program's garbage alive
        finally:
            try:
                if handlers is not None:
                    self.interrupts.restore(handlers)
            finally:
                if None in owner and owner[None] == thread:
                    if turns.lenders:
                        turns.give_back()
                    elif self.isolation is not None:
                        agent.frame, self._is_between_calls = None, True
                    else:
                        agent.frame = None
                        del owner[None]
                        if turns.waiters:
                            turns.hand_over()
                        if self.pump is not None:
                            self.pump.wake()

    def _run_supervised(self, action: Callable[..., T], arguments: Sequence[Any]) -> T:
        self.check_open()
        if this_thread.agent is not None:
            self.agent.native_depth = _depth_on_entry(self.agent)
        if self.debugger_hook is None:
            return self._run_limited(action, arguments)
        return self.debugger_hook.entering(partial(self._run_limited, action, arguments))

    def _run_nested(self, action: Callable[..., T], arguments: Sequence[Any]) -> T:
        run_action = self._run_in_block if self._is_between_calls else self._reenter
        return self.interrupts.deferring(partial(run_action, action, arguments))

    def _run_in_block(self, action: Callable[..., T], arguments: Sequence[Any]) -> T:
        """An outermost call, with limits and jobs of its own, for which the lock is already held."""
        agent = self.agent
        if self.isolation is not None and self.isolation.excludes_caller():
            raise RuntimeError("Another task is in an isolated() block; wait for it with `async with ctx.isolated()`")
        try:
            self._is_between_calls = False
            agent.frame, agent.depth, agent.native_depth = None, 0, 0
            return self._run_supervised(action, arguments)
        except LimitError as error:
            raise error.with_traceback(None) from None
        finally:
            agent.frame, self._is_between_calls = None, True
            if self.pump is not None:
                self.pump.wake()

    @uninterruptible
    def between_calls(self, action: Callable[[], None]) -> None:
        """Begin or end a block, which no limit may stop. The lock goes to the next thread once no block needs it."""
        turns = self.turns
        turns.take_back()
        handlers = self.interrupts.defer()
        try:
            with self.agent:
                action()
        finally:
            if self.isolation is None:
                self._is_between_calls = False
                del turns.owner[None]
                turns.hand_over()
            if self.pump is not None:
                self.pump.wake()
            self.interrupts.restore(handlers)

    def _run_borrowed(self, action: Callable[..., T], arguments: Sequence[Any]) -> T:
        """Run nested in the callback of a thread that waits for this one, but with a timeout of its own."""
        with nullcontext() if self.limits is None else self.limits.lent():
            return self._run_nested(action, arguments)

    def let_others_in(self) -> None:
        """Between two turns of the event loop, give each waiting thread its turn."""
        turns, agent = self.turns, self.agent
        if not turns.waiters or turns.lenders or self._memory_rollback is not None or self.isolation is not None:
            return
        native_depth, outer_agents = agent.native_depth, agent._outer
        with nullcontext() if self.limits is None else self.limits.set_aside():
            try:
                agent._outer = []
                del turns.owner[None]
                turns.hand_over()
                _wait_off_the_clock(turns.take_back, [each for each in outer_agents if each is not None])
            finally:
                turns.take_back()
                agent.native_depth, agent._outer = native_depth, outer_agents
        self.check_open()

    def _run_limited(self, action: Callable[..., T], arguments: Sequence[Any]) -> T:
        limits = self.limits
        try:
            if limits is not None:
                limits.start()
            with self.agent:
                if limits is None or limits.gauge is None or limits.gauge.ceiling is None:
                    self._memory_rollback = None
                    result = self._run_with_jobs(action, arguments)
                else:
                    from glassjs.embedding.memory_rollback import MemoryRollback

                    if self._memory_rollback is None or self._memory_rollback.limits is not limits:
                        self._memory_rollback = MemoryRollback(self, limits, limits.gauge)
                    result = self._memory_rollback.run(self._run_with_jobs, action, arguments)
            if limits is not None and limits.breach is not None:
                limits.check()
            if limits is not None and limits.gauge is not None and limits is self.limits:
                limits.check_memory()  # a short call of translated code has no safepoint
            return result
        except BaseException as ending:
            if isinstance(ending, LimitError) or not isinstance(ending, Exception):
                self._abandon(ending)
            if limits is not None and limits.gauge is not None and limits.gauge.needs_recovery:
                from glassjs.embedding.memory_rollback import charge_views

                charge_views(limits.gauge, action, arguments)
            raise
        finally:
            if limits is not None:
                limits.stop()

    def _run_with_jobs(self, action: Callable[..., T], arguments: Sequence[Any]) -> T:
        """The first throw is raised to the caller. Later ones are printed on the console."""
        agent = self.agent
        try:
            result = self._guarded(action, arguments)
            if agent.jobs or agent.rejections:
                self._guarded(self.run_jobs, ())
            return result
        except JSError:
            self._guarded(self._run_remaining_jobs, ())
            raise

    @catches_throws
    def _run_remaining_jobs(self) -> None:
        while self.agent.jobs or self.agent.rejections:
            try:
                self.operate(self.run_jobs)
            except Throw as throw:
                self.operate(self.report, throw)

    # Steps of a call from Python, each of which is recorded as an operation

    def operate(self, action: Callable[..., T], *arguments: Any) -> T:
        result: T = action(*arguments) if self.boundary is None else self.boundary.enter(action, arguments)
        return result

    def run_jobs(self) -> None:
        run(self.agent, RunLoop(self.realm, None))

    def report(self, throw: Throw) -> None:
        self.host.report(throw)

    def describe_throw(self, throw: Throw) -> JSError:
        return error_for_python(self, throw.with_traceback(None))

    def drop_work(self) -> None:
        loop_of(self.realm).clear()
        if MODULE_LOADER in self.realm.state:
            from glassjs.embedding.modules import forget_unfinished

            forget_unfinished(self.realm)

    @catches_throws
    def settle(self, promise: Promise, outcome: Callable[[], Value]) -> None:
        """Python's awaitable has finished. `outcome` gives its value, or throws."""
        try:
            value = outcome() if self.boundary is None else self.boundary.answer(outcome)
        except Throw as throw:
            promise.reject_with(throw)
        else:
            promise.resolve(value)

    def _reenter(self, action: Callable[..., T], arguments: Sequence[Any]) -> T:
        agent = self.agent
        frame, depth, native_depth = agent.frame, agent.depth, agent.native_depth
        try:
            agent.native_depth = _depth_on_entry(agent)
            with agent:
                if self.limits is not None:
                    self.limits.check()
                if self.debugger_hook is None:
                    return self._guarded(action, arguments)
                return self.debugger_hook.entering(lambda: self._guarded(action, arguments))
        finally:
            agent.frame, agent.depth, agent.native_depth = frame, depth, native_depth

    @catches_throws
    def _guarded(self, action: Callable[..., T], arguments: Sequence[Any]) -> T:
        try:
            agent = self.agent
            if agent.native_depth >= agent.native_mark and not agent.raise_native_mark(agent.native_depth):
                raise stack_overflow()
            return action(*arguments) if self.boundary is None else self.operate(action, *arguments)
        except Throw as thrown:
            throw = thrown
        except RecursionError:
            throw = stack_overflow()
        except MemoryError:
            throw = range_error("Out of memory")
        if self.debugger_hook is not None and self.agent.frame is None:
            self.debugger_hook.failed(throw)
        error = self.operate(self.describe_throw, throw)
        raise error from error.__cause__

    def _abandon(self, reason: BaseException) -> None:
        """Drop all pending jobs, timers and coroutines, which might otherwise continue the work that was stopped."""
        self.operate(self.drop_work)
        if self.pump is not None:
            self.pump.abandon(reason)

    @catches_throws
    def call_python(self, function: Callable[..., Any], arguments: Sequence[Value]) -> Value:
        """JavaScript calls a function of the host's."""
        converted = arguments
        for argument in arguments:
            if type(argument) is not int:
                converted = self._all_to_python(arguments)
                break
        if self.interrupts.pending is not None:
            self.interrupts.poll()  # the function may take long
        self.agent.give_back_room()
        try:
            hook = self.debugger_hook
            call = (function, *converted) if hook is None else (hook.calling, function, converted)
            result = to_javascript(self, self._cross_to_python(call))
        except (LimitError, Throw):
            raise
        except Exception as exception:
            raise self._throw(exception) from None
        if self.limits is not None:
            self.limits.poll()  # the host may have taken long, or have swallowed a LimitError
        return result

    def _all_to_python(self, values: Sequence[Value]) -> list[Any]:
        return [to_python(self, value) for value in values]

    def ask_python(self, function: Callable[..., T], *arguments: Any) -> T:
        """The engine calls a function of the host's, such as its console. It gives plain data."""
        if self.boundary is None:
            return self._ask_python(function, *arguments)
        return cast("T", self.boundary.ask_python(partial(self._ask_python, function, *arguments)))

    def _ask_python(self, function: Callable[..., T], *arguments: Any) -> T:
        self.agent.give_back_room()
        try:
            return cast("T", self._cross_to_python((function, *arguments)))
        except LimitError:
            raise
        except Exception as exception:
            raise self._throw(exception) from None

    def run_host_code(self, function: Callable[..., T], *arguments: Any) -> T:
        """Marshalling calls a function of the host's. That is a part of one crossing, and no crossing of its own."""
        self.agent.give_back_room()
        try:
            return call_interruptibly(function, *arguments)
        finally:
            if self.turns.is_lent:
                self.turns.take_back()

    def _cross_to_python(self, call: tuple[Any, ...]) -> Any:
        """The one exit into Python: `call` is a function of the host's and its arguments."""
        try:
            return self.host.effect_handler(python_call, call)  # `Host.effect`, inlined
        finally:
            if self.turns.is_lent:
                self.turns.take_back()

    def _throw(self, exception: Exception) -> Throw:
        if self.limits is not None:
            self.limits.check()
        return stack_overflow() if type(exception) is RecursionError else throw_for_javascript(self, exception)

    def get_pump(self) -> Pump:
        if self.pump is None:
            from glassjs.embedding.waiting import Pump

            self.pump = Pump(self)
        return self.pump


def _identity(result: Any) -> Any:
    return result


def _raise(error: Any) -> Any:
    raise error


def _wait_for_turn(turns: Turns) -> bool:
    return _wait_off_the_clock(turns.wait, [] if this_thread.agent is None else [this_thread.agent])


def _wait_off_the_clock(wait: Callable[[], T], below: list[Agent]) -> T:
    """A wait for a turn does not count against the calls of other contexts that lie below on this thread's stack."""
    started = monotonic()
    for agent in below:  # which grows meanwhile
        below += {outer for outer in agent._outer.copy() if outer is not None and outer not in below}
    sandboxes = [agent.host.sandbox for agent in below if isinstance(agent.host, SandboxHost)]
    try:
        return wait()
    finally:
        for sandbox in sandboxes:
            if sandbox.limits is not None:
                sandbox.limits.deadline += monotonic() - started


def _depth_on_entry(agent: Agent) -> int:
    """Contexts that call one another share one C stack."""
    outer: Agent | None = running_agent()
    if outer is None:
        return 0
    return (outer.native_depth if outer is agent else outer.stack_levels) + _CROSSING
