"""Debugging contexts that a Python program runs, on its own threads. Clients come and go; the host runs on.

Nothing is recorded, because a replay would call the host's functions a second time.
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
from glassjs.debug.pause_reasons import Halt
from glassjs.debug.paused import Paused
from glassjs.debug.reports import Listener, Refusal, Stop
from glassjs.host.limits.supervisor import LimitError
from glassjs.runtime.agent import QUANTUM, Supervisor, running_agent
from glassjs.runtime.errors import Throw
from glassjs.vm.closures import LoadedProgram

if TYPE_CHECKING:
    from glassjs.embedding.context import Context
    from glassjs.embedding.sandbox import Sandbox

T = TypeVar("T")


class Stay(Protocol):
    """Python's side of one call between the languages."""

    is_stepping: bool  # a step that began in the language that is left should end in the one that is entered
    has_paused: bool  # the user has had a stop during the call, which ends any step that passes over it


class Partner(Protocol):
    """A debugger for the host's Python, so that a step can go from one language into the other."""

    def in_javascript(self) -> AbstractContextManager[Stay]:
        """Python calls JavaScript. The stay says whether Python steps in, and is told how the call has ended."""

    def in_python(self, steps_in: bool) -> AbstractContextManager[Stay]:
        """JavaScript calls Python. Afterwards the stay says how the call has ended."""


class Attachment:
    """The contexts that are open to a client, and the debugger of the client that is there."""

    def __init__(self, partner: Partner | None = None) -> None:
        self.partner = partner
        self.seats: WeakSet[_Seat] = WeakSet()
        self.debugger: AttachedDebugger | None = None
        self.is_closed = False
        self.process = os.getpid()  # a forked one has neither the client nor our threads
        self.lock = Lock()  # over the seats and the debugger

    def open(self, context: Context) -> None:
        sandbox = context._sandbox
        if isinstance(sandbox.watcher, _Seat) and not sandbox.watcher.attachment.is_closed:
            raise RuntimeError("This context is open to a debugger already; close that listener first")
        self._seat(sandbox)

    def open_all(self) -> None:
        """Every context that the process makes from now on."""
        from glassjs.embedding.sandbox import observers

        observers.append(self._seat)

    def _seat(self, sandbox: Sandbox) -> _Seat:
        seat = _Seat(self, sandbox)
        with self.lock:
            self.seats.add(seat)
        return seat

    def all_seats(self) -> list[_Seat]:
        with self.lock:
            return [*self.seats]


class AttachedDebugger(Debugger):
    """It takes hold of each context on the thread that runs it, at the next call or safepoint."""

    def __init__(self, listener: Listener, attachment: Attachment, resumed: Callable[[], None]) -> None:
        """`resumed` is called if the host itself ends a pause, as Ctrl+C does."""
        super().__init__(listener)
        self._attachment = attachment
        self._mailbox = self._hosted = _HostedMailbox(self, resumed)
        self.pause_asked_at: float | None = None

    def join(self, skip_files: list[str]) -> None:
        attachment = self._attachment
        with attachment.lock:
            if attachment.debugger is not None or attachment.is_closed:
                raise Refusal("Another debugger is attached to this program")
            self._workspace.scripts.skip(skip_files)
            attachment.debugger = self
        for seat in attachment.all_seats():
            seat.sandbox.agent.translate_after = None
            for program in seat.all_programs():
                self._workspace.load(program)

    def leave(self) -> None:
        """The host runs on, also if it is paused."""
        with self._attachment.lock:
            if self._attachment.debugger is self:
                self._attachment.debugger = None
        self._hosted.close()

    def pause(self) -> None:
        """If no JavaScript runs, in the next that does."""
        if not self._mailbox.is_open:
            self.pause_asked_at = monotonic()

    def take_hold(self, seat: _Seat) -> Execution:
        workspace = self._workspace
        execution = self.execution = Execution(workspace, seat.sandbox.agent, self._mailbox, records=False)
        workspace.traps.springs = _springs
        for program in seat.all_programs():
            workspace.load(program)
            for loaded in [*program.loaded_functions.values()]:
                if loaded.steps:
                    workspace.patch(loaded)
        return execution


def _running_seat() -> _Seat:
    return next(each for each in running_agent().supervisors if isinstance(each, _Seat))


def _springs() -> bool:
    """One set of traps serves all contexts."""
    execution = next((each for each in running_agent().supervisors if isinstance(each, Execution)), None)
    return execution is not None and execution.springs()


class _HostedMailbox(Mailbox):
    """One thread of the host is paused at a time. Its limits rest meanwhile."""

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
            with suppress(Refusal):
                self.ask(lambda paused: paused.controls.resume())
            if self._pausing.acquire(timeout=0.01):
                self._pausing.release()

    def serve(self, paused: Paused, announce: Callable[[], None]) -> None:
        seat = _running_seat()
        with seat.resting(), self._pausing:
            with self._deciding:
                if self._is_closed or seat.attachment.process != os.getpid():
                    return
            seat.pauses += 1
            self._debugger.execution, self._debugger.pause_asked_at = paused.execution, None
            try:
                super().serve(paused, announce)
            except BaseException:
                self._resumed()
                raise

    def ask(self, request: Callable[[Paused], T]) -> T:
        return super().ask(lambda paused: _sparing_the_host(request, paused))


def _sparing_the_host(request: Callable[[Paused], T], paused: Paused) -> T:
    try:
        return request(paused)
    except LimitError as error:
        if (limits := _running_seat().sandbox.limits) is not None:
            limits.forgive()
        raise Refusal(error.message) from None
    except SystemExit:
        raise Refusal("An evaluation cannot end the host") from None


class _Seat(Supervisor):
    """A debugger's place in one context. As a supervisor it gives translated code the safepoints to be caught at."""

    def __init__(self, attachment: Attachment, sandbox: Sandbox) -> None:
        self.attachment = attachment
        self.sandbox = sandbox
        self.pauses = 0
        self._debugger: AttachedDebugger | None = None
        self._execution: Execution | None = None
        self._is_interpreting = False  # since the last safepoint, so that all calls have frames
        earlier = sandbox.watcher
        self._translate_after: int | None = (
            earlier._translate_after if isinstance(earlier, _Seat) else sandbox.agent.translate_after
        )
        self._earlier = earlier if isinstance(earlier, _Seat) else None  # closed, but perhaps not gone yet
        sandbox.agent.supervisors.append(self)
        sandbox.watcher = self

    def all_programs(self) -> list[LoadedProgram]:
        """Any thread may ask: the set is copied in one step."""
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
            self._debugger, self._execution = wanted, None if wanted is None else wanted.take_hold(self)
        if wanted is None and self.sandbox.agent.translate_after is None:
            self.sandbox.agent.translate_after = self._translate_after
        if self.sandbox.limits is not None:
            self.sandbox.limits.keeps_clock_exact = wanted is not None

    # As a supervisor

    def safepoint(self) -> int:
        if self._execution is not None and self._execution.evaluator.guest is not None:
            return QUANTUM
        if (wanted := self._wanted()) is not self._debugger:
            if wanted is not None and not self._is_interpreting:
                self.sandbox.agent.translate_after, self._is_interpreting = None, True
                return 1
            self._is_interpreting = False
            self._follow_client()
        self.poll()
        return QUANTUM

    def poll(self) -> None:
        debugger, execution = self._debugger, self._execution
        if debugger and execution and debugger.pause_asked_at is not None and execution.pause_asked_at is None:
            execution.pause_asked_at = monotonic()

    # In the doors of the sandbox

    def entering(self, action: Callable[[], T]) -> T:
        agent = self.sandbox.agent
        if agent.frame is None and not (self._execution and self._execution.evaluator.guest):
            self._arrive()
        execution, partner = self._execution, self.attachment.partner
        if execution is None or execution.evaluator.guest is not None:
            return action()
        agent.request_safepoint()
        with nullcontext() if partner is None else self._leaving_python(partner, execution):
            return action()

    def _arrive(self) -> None:
        if self._earlier is not None:
            self._earlier._arrive()
            self._earlier = None
        self._follow_client()
        if self.attachment.is_closed and self._execution is None:
            self.sandbox.agent.supervisors.remove(self)
            if self.sandbox.watcher is self:
                self.sandbox.watcher = None

    @contextmanager
    def _leaving_python(self, partner: Partner, execution: Execution) -> Iterator[None]:
        pauses = self.pauses
        with partner.in_javascript() as stay:
            if stay.is_stepping:
                execution.pending = Halt(Stop("step"), needs_statement=True)
            try:
                yield
            finally:
                stay.has_paused = self.pauses != pauses
                stay.is_stepping = stay.has_paused and (execution.step is not None or execution.pending is not None)
                execution.pending = None
                if stay.has_paused:
                    _end_step(execution)

    def calling(self, function: Callable[..., T], arguments: Sequence[Any]) -> T:
        execution, partner = self._execution, self.attachment.partner
        if execution is not None:
            execution.evaluator.before_host_call()
        if execution is None or partner is None or execution.evaluator.guest is not None:
            return function(*arguments)
        step, stay = execution.step, None
        try:
            with (
                self.resting(),
                partner.in_python(step is not None and step.enters(execution.agent.running_frame)) as stay,
            ):
                return function(*arguments)
        finally:
            if stay is not None and stay.has_paused:
                self.pauses += 1
                _end_step(execution)
                execution.pending = Halt(Stop("step")) if stay.is_stepping else None
                execution.agent.request_safepoint()

    def failed(self, throw: Throw) -> None:
        if self._execution is not None and self._execution.evaluator.guest is None:
            self._execution.failed(throw)


def _end_step(execution: Execution) -> None:
    if execution.step is not None:
        execution.step.end()
        execution.step = None
