"""Attaching the debugger to contexts that a Python program runs on its own threads.

The host runs on as clients attach and disconnect. `replay/hosted.py` has going back.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from threading import Lock
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol, TypeVar
from weakref import WeakSet

from glassjs.debug.debugger import Debugger
from glassjs.debug.execution import Execution
from glassjs.debug.mailbox import Mailbox
from glassjs.debug.pause_reasons import PauseReason
from glassjs.debug.paused import Paused
from glassjs.debug.replay.hosted import HostedExecution
from glassjs.debug.reports import DebuggerError, DebugListener, Stop
from glassjs.host.limits.supervisor import LimitError
from glassjs.runtime.agent import LONG_QUANTUM, Supervisor, running_agent
from glassjs.runtime.errors import Throw
from glassjs.vm.closures import LoadedProgram

if TYPE_CHECKING:
    from glassjs.embedding.context import Context
    from glassjs.embedding.sandbox import Sandbox

T = TypeVar("T")


class CrossCall(Protocol):
    """The stepping state that the two debuggers exchange for one call between the languages."""

    is_stepping: bool  # a step is active, and should end in the language that is being entered
    has_paused: bool  # the program paused during the call, which ends any step over the call


class PythonDebugger(Protocol):
    """A debugger for the host's Python, so that a step can go from one language into the other."""

    def in_javascript(self) -> AbstractContextManager[CrossCall]:
        """Python calls JavaScript. The `CrossCall` says whether Python steps in, and is told how the call ended."""

    def in_python(self, steps_in: bool) -> AbstractContextManager[CrossCall]:
        """JavaScript calls Python. Afterwards the `CrossCall` says how the call ended."""


class Attachment:
    """The contexts that a client may debug, and the debugger of the attached client, if any."""

    def __init__(self, python_debugger: PythonDebugger | None = None) -> None:
        self.python_debugger = python_debugger
        self.hooks: WeakSet[ContextHook] = WeakSet()
        self.debugger: AttachedDebugger | None = None
        self.is_closed = False
        self.process = os.getpid()  # a forked child has neither the client nor the listener's threads
        self.lock = Lock()  # guards `hooks` and `debugger`

    def open(self, context: Context) -> None:
        sandbox = context._sandbox
        if isinstance(sandbox.debugger_hook, ContextHook) and not sandbox.debugger_hook.attachment.is_closed:
            raise RuntimeError("This context is open to a debugger already; close that listener first")
        self._install_hook(sandbox)

    def open_all(self) -> None:
        """Open every context that the process makes from now on."""
        from glassjs.embedding.sandbox import observers

        observers.append(self._install_hook)

    def _install_hook(self, sandbox: Sandbox) -> ContextHook:
        hook = ContextHook(self, sandbox)
        with self.lock:
            self.hooks.add(hook)
        return hook

    def all_hooks(self) -> list[ContextHook]:
        with self.lock:
            return [*self.hooks]


class AttachedDebugger(Debugger):
    """Attaches to each context on the thread that runs the context, at the next call or safepoint."""

    def __init__(self, listener: DebugListener, attachment: Attachment, resumed: Callable[[], None]) -> None:
        """`resumed` is called if the host itself ends a pause, as Ctrl+C does."""
        super().__init__(listener)
        self._attachment = attachment
        self._mailbox = self._hosted = _HostedMailbox(self, resumed)
        self.pause_asked_at: float | None = None
        self._records = True

    def join(self, skip_files: list[str], records: bool = True) -> None:
        self._records = records
        attachment = self._attachment
        with attachment.lock:
            if attachment.debugger is not None or attachment.is_closed:
                raise DebuggerError("Another debugger is attached to this program")
            self._workspace.scripts.skip(skip_files)
            attachment.debugger = self
        for hook in attachment.all_hooks():
            hook.sandbox.agent.jit_threshold = None
            for program in hook.all_programs():
                self._workspace.load(program)

    def leave(self) -> None:
        """Detach. A paused host is resumed."""
        with self._attachment.lock:
            if self._attachment.debugger is self:
                self._attachment.debugger = None
        self._hosted.close()

    def pause(self) -> None:
        """If no JavaScript is running, pause in the next call into JavaScript."""
        if not self._mailbox.is_open:
            self.pause_asked_at = monotonic()

    def attach_to(self, hook: ContextHook) -> Execution:
        workspace = self._workspace
        execution = self.execution = (
            HostedExecution(workspace, hook.sandbox, self._mailbox)
            if self._records
            else Execution(workspace, hook.sandbox.agent, self._mailbox, records=False)
        )
        workspace.patches.should_trap = _should_trap
        for program in hook.all_programs():
            workspace.load(program)
            for loaded in [*program.loaded_functions.values()]:
                if loaded.handlers:
                    workspace.patch(loaded)
        return execution


def _running_hook() -> ContextHook:
    return next(each for each in running_agent().supervisors if isinstance(each, ContextHook))


def _should_trap() -> bool:
    """All contexts share the breakpoint patches, so ask the execution of the running agent."""
    execution = next((each for each in running_agent().supervisors if isinstance(each, Execution)), None)
    return execution is not None and execution.should_trap()


class _HostedMailbox(Mailbox):
    """Pauses one thread of the host at a time, and suspends the limits of that thread's context meanwhile."""

    def __init__(self, debugger: AttachedDebugger, resumed: Callable[[], None]) -> None:
        super().__init__()
        self._debugger = debugger
        self._resumed = resumed
        self._pausing = Lock()
        self._deciding = Lock()  # so that no pause starts unseen as the client leaves
        self._is_closed = False

    def close(self) -> None:
        with self._deciding:
            self._is_closed = True
        while self._pausing.locked():
            with suppress(DebuggerError):
                self.ask(lambda paused: paused.controls.resume())
            if self._pausing.acquire(timeout=0.01):
                self._pausing.release()

    def serve(self, paused: Paused, announce: Callable[[], None]) -> None:
        hook = _running_hook()
        with hook.resting(), self._pausing:
            with self._deciding:
                if self._is_closed or hook.attachment.process != os.getpid():
                    return
            hook.pauses += 1
            self._debugger.execution, self._debugger.pause_asked_at = paused.execution, None
            try:
                super().serve(paused, announce)
            except BaseException:
                self._resumed()
                raise

    def ask(self, request: Callable[[Paused], T]) -> T:
        return super().ask(lambda paused: _without_ending_host(request, paused))


def _without_ending_host(request: Callable[[Paused], T], paused: Paused) -> T:
    try:
        return request(paused)
    except LimitError as error:
        if (limits := _running_hook().sandbox.limits) is not None:
            limits.forgive()
        raise DebuggerError(error.message) from None
    except SystemExit:
        raise DebuggerError("An evaluation cannot end the host") from None


class ContextHook(Supervisor):
    """The debugger's hook in one context. It is a supervisor too, so that JIT code has safepoints to attach at."""

    def __init__(self, attachment: Attachment, sandbox: Sandbox) -> None:
        self.attachment = attachment
        self.sandbox = sandbox
        self.pauses = 0
        self._debugger: AttachedDebugger | None = None
        self._execution: Execution | None = None
        self._is_interpreting = False  # since the last safepoint, so that all calls have frames
        earlier = sandbox.debugger_hook
        self._jit_threshold: int | None = (
            earlier._jit_threshold if isinstance(earlier, ContextHook) else sandbox.agent.jit_threshold
        )
        self._earlier = earlier if isinstance(earlier, ContextHook) else None  # closed, but perhaps not gone yet
        sandbox.agent.supervisors.append(self)
        sandbox.debugger_hook = self

    def all_programs(self) -> list[LoadedProgram]:
        """Safe on any thread: the set of programs is copied atomically."""
        return [program for reference in [*self.sandbox.agent.programs] if (program := reference()) is not None]

    def resting(self) -> AbstractContextManager[None]:
        limits = self.sandbox.limits
        return nullcontext() if limits is None else limits.resting()

    def _wanted(self) -> AttachedDebugger | None:
        attachment = self.attachment
        return attachment.debugger if attachment.debugger and attachment.process == os.getpid() else None

    def _follow_client(self) -> None:
        wanted = self._wanted()
        if wanted is not self._debugger:
            if self._execution is not None:
                self._execution.detach()
            self._debugger, self._execution = wanted, None if wanted is None else wanted.attach_to(self)
        if self.sandbox.agent.jit_threshold is None:
            self.sandbox.agent.jit_threshold = self._jit_threshold
        if self.sandbox.limits is not None:
            self.sandbox.limits.keeps_clock_exact = wanted is not None

    # As a supervisor

    def safepoint(self) -> int:
        if self._execution is not None and self._execution.evaluator.supervisor is not None:
            return LONG_QUANTUM
        is_in_past = isinstance(self._execution, HostedExecution) and self._execution.is_in_past
        if not is_in_past and (wanted := self._wanted()) is not self._debugger:
            if wanted is not None and not self._is_interpreting:
                self.sandbox.agent.jit_threshold, self._is_interpreting = None, True
                return 1
            self._is_interpreting = False
            self._follow_client()
        self.poll()
        return LONG_QUANTUM

    def poll(self) -> None:
        debugger, execution = self._debugger, self._execution
        if debugger and execution and debugger.pause_asked_at is not None and execution.pause_asked_at is None:
            execution.pause_asked_at = monotonic()

    # As the sandbox's `DebuggerHook`

    def entering(self, action: Callable[[], T]) -> T:
        agent = self.sandbox.agent
        if agent.frame is None and not (self._execution and self._execution.evaluator.supervisor):
            self._on_outermost_call()
        execution, python_debugger = self._execution, self.attachment.python_debugger
        if execution is None or execution.evaluator.supervisor is not None:
            return action()
        agent.request_safepoint()
        with nullcontext() if python_debugger is None else self._leaving_python(python_debugger, execution):
            return _recorded(action, execution) if isinstance(execution, HostedExecution) else action()

    def _on_outermost_call(self) -> None:
        if self._earlier is not None:
            self._earlier._on_outermost_call()
            self._earlier = None
        self._follow_client()
        if self.attachment.is_closed and self._execution is None:
            self.sandbox.agent.supervisors.remove(self)
            if self.sandbox.debugger_hook is self:
                self.sandbox.debugger_hook = None

    @contextmanager
    def _leaving_python(self, python_debugger: PythonDebugger, execution: Execution) -> Iterator[None]:
        pauses = self.pauses
        with python_debugger.in_javascript() as call:
            if call.is_stepping:
                execution.pending = PauseReason(Stop("step"), needs_statement=True)
            try:
                yield
            finally:
                call.has_paused = self.pauses != pauses
                call.is_stepping = call.has_paused and (execution.step is not None or execution.pending is not None)
                execution.pending = None
                if call.has_paused:
                    _end_step(execution)

    def calling(self, function: Callable[..., T], arguments: Sequence[Any]) -> T:
        execution, python_debugger = self._execution, self.attachment.python_debugger
        if execution is None or python_debugger is None or execution.evaluator.supervisor is not None:
            return function(*arguments)
        step, call = execution.step, None
        if step is not None:
            execution.debug_mode.deoptimise_stack()
        try:
            with (
                self.resting(),
                python_debugger.in_python(step is not None and step.enters(execution.agent.running_frame)) as call,
            ):
                return function(*arguments)
        finally:
            if call is not None and call.has_paused:
                self.pauses += 1
                _end_step(execution)
                execution.pending = PauseReason(Stop("step")) if call.is_stepping else None
                execution.agent.request_safepoint()

    def failed(self, throw: Throw) -> None:
        if self._execution is not None and self._execution.evaluator.supervisor is None:
            self._execution.failed(throw)


def _recorded(action: Callable[[], T], execution: HostedExecution) -> T:
    execution.before_call()
    try:
        return action()
    except BaseException as error:
        if isinstance(error, LimitError) or not isinstance(error, Exception):
            execution.call_stopped()
        raise


def _end_step(execution: Execution) -> None:
    if execution.step is not None:
        execution.step.end()
        execution.step = None
