"""The sandbox boundary: the one entry point from Python into a context, and the one exit into Python."""

from __future__ import annotations

import operator
import sys
from _thread import get_ident
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TextIO, TypeAlias, TypeVar, cast

from glassjs.builtins import STANDARD_LIBRARY
from glassjs.embedding.conversion import all_to_javascript, to_javascript, to_python
from glassjs.embedding.errors import JSError, error_for_python, throw_for_javascript
from glassjs.host.event_loop import RunLoop, loop_of
from glassjs.host.globals import CONSOLE, TIMERS, WEB, install
from glassjs.host.limits.interrupts import Interrupts
from glassjs.host.limits.supervisor import LimitError, Limits
from glassjs.host.loop_host import MODULE_LOADER, LoopHost, UnhandledRejection
from glassjs.interruption import uninterruptible
from glassjs.runtime.agent import Agent, outermost_deep, running_agent, this_thread
from glassjs.runtime.effects import Effect, effect
from glassjs.runtime.errors import Throw, catches_throws, range_error, stack_overflow
from glassjs.runtime.functions import forward
from glassjs.runtime.promises import Promise
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.values import EMPTY, Value
from glassjs.text import to_well_formed
from glassjs.vm.frames import TO_NATIVE, NativeFrame
from glassjs.vm.interpreter.loop import note_trace, run

if TYPE_CHECKING:
    from glassjs.embedding.memory_rollback import MemoryRollback
    from glassjs.embedding.views import JSFunction
    from glassjs.embedding.waiting import Pump
    from glassjs.host.node.files import Files
    from glassjs.host.node.loading.finder import Finder

T = TypeVar("T")
Console: TypeAlias = TextIO | Callable[[str, str], object]

_CROSSING = 4  # the levels of C stack that a call into Python and back counts for
_BUSY = "This context is running JavaScript on another thread. Give each thread a context, or guard it with a lock"

# Its arguments are a Python function and the arguments for that function, which may call back into the context.
python_call: Effect[..., Any] = effect("python.call")(operator.call)


class DebuggerHook(Protocol):
    """Hook that a debugger uses to intercept calls from Python into JavaScript and back."""

    def entering(self, action: Callable[[], T]) -> T: ...

    def calling(self, function: Callable[..., T], arguments: Sequence[Any]) -> T: ...

    def failed(self, throw: Throw) -> None:
        """Nothing in JavaScript has caught a throw, or handled a rejection."""


observers: list[Callable[[Sandbox], object]] = []  # a debugger that serves the whole process sees each new context


class SandboxHost(LoopHost):
    """The host of a context. It grants the clocks, random numbers and a console."""

    can_block = False

    # Only where a folder of modules is granted:
    files: Files
    finder: Finder

    def __init__(self, sandbox: Sandbox, console: Console | None) -> None:
        super().__init__()
        self.sandbox = sandbox
        self.console = console

    def write(self, stream: str, units: str) -> None:
        self.sandbox.ask_python(self._print, stream, to_well_formed(units))

    def _print(self, stream: str, text: str) -> None:
        console = getattr(sys, stream) if self.console is None else self.console
        if callable(console):
            console(stream, text)
        elif console is not None:
            console.write(text)

    def unhandled(self, promise: Promise) -> Outcome:
        """As in a browser, this is no failure: a later call may yet handle it."""
        self.report(UnhandledRejection(promise))
        return None

    def report(self, throw: Throw) -> None:
        from glassjs.host.report import report_uncaught

        if self.sandbox.debugger_hook is not None:
            self.sandbox.debugger_hook.failed(throw)
        self.write("stderr", report_uncaught(throw))


class Sandbox:
    def __init__(self, console: Console | None, translate: bool) -> None:
        self.host = SandboxHost(self, console)
        self.agent = Agent(self.host)
        if not translate:
            self.agent.jit_threshold = None
        with self.agent:
            self.realm = Realm(self.agent, STANDARD_LIBRARY)
            install(self.realm, CONSOLE, TIMERS, WEB)
        self.limits: Limits | None = None
        self.interrupts = Interrupts(self.agent)
        self.debugger_hook: DebuggerHook | None = None
        self.functions: Any = None  # the JavaScript function for each Python one, held weakly
        self.pump: Pump | None = None
        self.is_closed = False
        self._memory_rollback: MemoryRollback | None = None
        self._base = NativeFrame(None, None, TO_NATIVE)  # the bottom of the stack, in `call`
        self._owner: dict[None, int] = {}  # the thread that is inside; a dict, because `setdefault` is atomic
        for observe in observers:
            observe(self)

    to_python = to_python
    to_javascript = to_javascript
    all_to_javascript = all_to_javascript

    @property
    def is_entered(self) -> bool:
        return self._owner.get(None) == get_ident()

    def check_open(self) -> None:
        if self.is_closed:
            raise RuntimeError("This context is closed")

    def close(self) -> None:
        if self.is_entered:
            raise RuntimeError("A context cannot be closed while its JavaScript runs")
        if not self.is_closed:
            self.enter(self._close)

    def _close(self) -> None:
        self.is_closed = True
        self._abandon(RuntimeError("This context is closed"))
        self.realm.global_object.props.clear()
        self.realm.lexicals.clear()

    @uninterruptible
    def enter(self, action: Callable[..., T], *arguments: Any) -> T:
        """Run an action on the program's state under the limits, and then run the pending jobs.

        The handler of a signal other than Ctrl+C can raise at any call, so the state is put back by plain assignments.
        """
        agent, owner, thread = self.agent, self._owner, get_ident()
        if owner.get(None) == thread:
            return self.interrupts.deferring(lambda: self._reenter(action, arguments))
        handlers = self.interrupts.defer()
        try:
            if owner.setdefault(None, thread) != thread:
                raise RuntimeError(_BUSY)
            self.check_open()
            agent.frame, agent.depth, agent.native_depth = None, 0, _depth_on_entry(agent)
            if self.debugger_hook is None:
                return self._run_limited(action, arguments)
            return self.debugger_hook.entering(lambda: self._run_limited(action, arguments))
        except LimitError as error:
            raise error.with_traceback(None) from None  # the engine's frames would keep the program's garbage alive
        finally:
            if None in owner and owner[None] == thread:
                agent.frame = None
                del owner[None]
                if self.pump is not None:
                    self.pump.wake()
            if handlers is not None:
                self.interrupts.restore(handlers)

    @uninterruptible
    def call(self, function: JSFunction, arguments: tuple[Any, ...]) -> Any:
        """The fast path of `enter`, for the outermost call of a function with no limits and no debugger.

        The function is called as JIT code would call it. A throw, or jobs left pending, go on to the general path.
        """
        agent, owner, thread = self.agent, self._owner, get_ident()
        if owner or agent.supervisors or self.debugger_hook or this_thread.agent or self.is_closed:
            return self.enter(function._js_call, EMPTY, arguments)
        handlers = self.interrupts.defer()
        try:
            if owner.setdefault(None, thread) != thread:
                raise RuntimeError(_BUSY)
            agent.frame, agent.job = self._base, None
            agent.depth = agent.native_depth = 0
            agent.deep = this_thread.deep or outermost_deep()
            try:
                this_thread.agent = agent
                callee = function._target
                result = forward(callee.call, callee, function._this, all_to_javascript(self, arguments))
                if type(result) is not int:
                    result = to_python(self, result)
                if not (agent.jobs or agent.rejections):
                    return result
                finish: Callable[[Any], Any] = _identity
            except BaseException as error:
                if isinstance(error, Throw) and error.trace is None:
                    note_trace(agent, error, error.__traceback__)
                finish, result = _raise, error
            finally:
                this_thread.agent = None
                agent.release_stack(False)
            agent.frame, agent.depth, agent.native_depth = None, 0, 0
            return self._run_limited(finish, (result,))
        finally:
            if None in owner and owner[None] == thread:
                agent.frame = None
                del owner[None]
                if self.pump is not None:
                    self.pump.wake()
            if handlers is not None:
                self.interrupts.restore(handlers)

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
                self._guarded(run, (agent, RunLoop(self.realm, None)))
            return result
        except JSError:
            self._guarded(self._run_remaining_jobs, ())
            raise

    @catches_throws
    def _run_remaining_jobs(self) -> None:
        while self.agent.jobs or self.agent.rejections:
            try:
                run(self.agent, RunLoop(self.realm, None))
            except Throw as throw:
                self.host.report(throw)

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
            return action(*arguments)
        except Throw as thrown:
            throw = thrown
        except RecursionError:
            throw = stack_overflow()
        except MemoryError:
            throw = range_error("Out of memory")
        if self.debugger_hook is not None and self.agent.frame is None:
            self.debugger_hook.failed(throw)
        error = error_for_python(self, throw.with_traceback(None))
        raise error from error.__cause__

    def _abandon(self, reason: BaseException) -> None:
        """Drop all pending jobs, timers and coroutines, which might otherwise continue the work that was stopped."""
        loop_of(self.realm).clear()
        if MODULE_LOADER in self.realm.state:
            from glassjs.embedding.modules import forget_unfinished

            forget_unfinished(self.realm)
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
            result = to_javascript(self, self.host.effect_handler(python_call, call))  # `Host.effect`, inlined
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
        """The engine calls a function of the host's, such as its console."""
        self.agent.give_back_room()
        try:
            return cast("T", self.host.effect(python_call, function, *arguments))
        except LimitError:
            raise
        except Exception as exception:
            raise self._throw(exception) from None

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


def _depth_on_entry(agent: Agent) -> int:
    """Contexts that call one another share one C stack."""
    outer: Agent | None = running_agent()
    if outer is None:
        return 0
    return (outer.native_depth if outer is agent else outer.stack_levels) + _CROSSING
