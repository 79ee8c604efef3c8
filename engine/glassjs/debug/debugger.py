"""The debugger's API. One thread at a time makes requests; only `cancel` may come from another thread."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic, sleep
from typing import TypeVar

from glassjs.cache.store import save_all
from glassjs.debug.breakpoints.break_locations import points_in
from glassjs.debug.breakpoints.condition_syntax import condition_error
from glassjs.debug.breakpoints.registry import Breakpoint, BreakpointSpec
from glassjs.debug.execution import Execution
from glassjs.debug.inspect.console import path_to_save
from glassjs.debug.inspect.evaluator import CHANGE_SECONDS
from glassjs.debug.launching import TERMINATED, Launch, Run
from glassjs.debug.mailbox import Mailbox
from glassjs.debug.paused import Paused
from glassjs.debug.reports import DebuggerError, DebugListener, Document, Location, Variable
from glassjs.debug.sources import disassembly
from glassjs.debug.sources.locations import NewLine
from glassjs.debug.workspace import Workspace
from glassjs.runtime.promises import PENDING

T = TypeVar("T")

EXCEPTION_FILTERS = "caught", "uncaught"
_MOST_ROWS = 100_000


class Debugger:
    """Breakpoints can be set at any time, even before a launch. A request that cannot be met raises `DebuggerError`."""

    def __init__(self, listener: DebugListener) -> None:
        self._workspace = Workspace(listener)
        self._mailbox = Mailbox()
        self._run: Run | None = None
        self.execution: Execution | None = None

    # The program

    def launch(self, launch: Launch) -> None:
        """Prepare a program, which runs at `start`. A previous run is ended, and its exit is not reported."""
        run, self._run = self._run, None
        if run is not None:
            run.is_quiet = True
            self._end(run)
            self._workspace.reset()
            self.execution = None
        self._run = Run(self._workspace, self._mailbox, launch)
        self.execution = self._run.execution

    def start(self) -> None:
        if self._run is not None and not self._run.has_started:
            self._run.start()

    def terminate(self) -> None:
        run = self._run
        if run is None:
            raise DebuggerError("No program has been launched")
        if run.has_started:
            self._end(run)
        else:
            run.abandon()
            self._run = self.execution = None
            self._workspace.listener.exited(TERMINATED)

    def save_run(self, path: str) -> str:
        """Write the run so far as a recording. Gives a sentence for the user."""
        return self._workspace.save_run(path)

    def close(self) -> None:
        """The session is over, and the process is about to end. No child of the program's is left behind."""
        if self._run is not None:
            self._run.is_quiet = True
            self._run.abandon()
            save_all()  # the adapter leaves without running `atexit`

    def _end(self, run: Run) -> None:
        run.abandon()
        while run.is_alive:
            with suppress(DebuggerError):
                self.at_stop(lambda paused: paused.controls.resume())
            run.wait(0.01)

    def pause(self) -> None:
        if self.execution is None or (self._run is not None and self._run.has_started and not self._run.is_alive):
            raise DebuggerError("No program is being debugged")
        if not self._mailbox.is_open:
            self.execution.pause_asked_at = monotonic()

    def at_stop(self, request: Callable[[Paused], T]) -> T:
        """Have the paused program's thread answer a request."""
        return self._mailbox.ask(partial(self._answer, request))

    def _answer(self, request: Callable[[Paused], T], paused: Paused) -> T:
        try:
            return request(paused)
        finally:
            self._workspace.progress.end()

    def _at_any_time(self, request: Callable[[Paused], T]) -> T:
        """As `at_stop`, but a launched program also answers while it runs."""
        run = self._run
        if run is None or self.execution is None or not run.has_started:
            return self.at_stop(request)
        return self._mailbox.ask_any_time(partial(self._answer, request), lambda: run.is_alive)

    @property
    def is_paused(self) -> bool:
        return self._mailbox.is_open

    def members(self, handle: int, which: str | None, start: int, count: int | None, is_hex: bool) -> list[Variable]:
        """See `VariableTree.members`. A value that belongs to no frame can be opened while the program runs."""
        lasting = self._workspace.lasting.by_handle.get(handle)
        if isinstance(lasting, Variable):
            return [lasting]
        ask = self.at_stop if lasting is None else self._at_any_time
        return ask(lambda paused: paused.tree.members(handle, which, start, count, is_hex))

    def enter_while_running(self, text: str, is_hex: bool) -> Variable:
        """Console input with no stop. An `await` is waited for, until the program pauses or the time is up."""
        if (path := path_to_save(text)) is not None:
            return Variable("", self.save_run(path))
        progress, deadline = self._workspace.progress, monotonic() + CHANGE_SECONDS
        progress.is_cancelled = False
        result = self._at_any_time(lambda paused: paused.console.enter_while_running(text, is_hex))
        if isinstance(result, Variable):
            return result
        while result.state is PENDING and monotonic() < deadline and not (self.is_paused or progress.is_cancelled):
            sleep(0.02)
        progress.is_cancelled = False
        return self._at_any_time(lambda paused: paused.console.outcome(result, is_hex))

    def cancel(self) -> None:
        """Cancel the evaluation or the reverse execution that is in progress."""
        self._workspace.progress.is_cancelled = True

    def forget_cancel(self) -> None:
        """Call before each request, to drop a cancellation that came too late for the previous request."""
        if self._mailbox.is_open:
            self._workspace.progress.is_cancelled = False

    # Breakpoints

    def set_breakpoints(self, document: Document, specs: list[BreakpointSpec]) -> list[Breakpoint]:
        with self._workspace.lock:
            return self._workspace.breakpoints.set_in_source(document, specs)

    def set_function_breakpoints(self, specs: list[BreakpointSpec]) -> list[Breakpoint]:
        with self._workspace.lock:
            self._know_entry()
            return self._workspace.breakpoints.set_on_functions(specs)

    def set_instruction_breakpoints(self, specs: list[BreakpointSpec]) -> list[Breakpoint]:
        with self._workspace.lock:
            self._know_entry()
            return self._workspace.breakpoints.set_on_instructions(specs)

    def set_data_breakpoints(self, specs: list[BreakpointSpec]) -> list[Breakpoint]:
        known = list(self.execution.watchpoints.known) if self.execution else []
        with self._workspace.lock:
            return self._workspace.breakpoints.set_on_data(specs, known)

    def set_exception_filters(self, conditions: dict[str, str]) -> dict[str, str]:
        """The keys are among `EXCEPTION_FILTERS`. A condition sees what is thrown as `error`.

        Answers with the filters that are refused, and why.
        """
        errors = {
            name: condition_error(text) if name in EXCEPTION_FILTERS else f"There is no exception filter {name}"
            for name, text in conditions.items()
        }
        self._workspace.exception_filters = {name: text for name, text in conditions.items() if not errors[name]}
        return {name: error for name, error in errors.items() if error}

    def breakpoint_locations(
        self, document: Document, line: int, column: int | None, end_line: int, end_column: int | None
    ) -> list[Location]:
        locations = self._workspace.locations
        try:
            with self._workspace.lock:
                script = locations.scripts_of(document)[-1]
                source_range = locations.source_range(document, script, line, column, end_line, end_column)
        except NewLine:
            return []
        return [locations.of_breakpoint(code_location, document) for code_location in points_in(source_range)]

    # Code

    def documents(self) -> list[Document]:
        scripts = self._workspace.scripts.all()
        loaded = [
            each for script in scripts if script.is_loaded for each in self._workspace.locations.documents(script)
        ]
        return list({each.path or each.reference: each for each in loaded}.values())

    def text(self, document: Document) -> str:
        with self._workspace.lock:
            return self._workspace.locations.text(document)

    def disassemble(self, address: int, offset: int, count: int) -> list[disassembly.DisassemblyRow | None]:
        """See `disassembly.window`."""
        if max(count, abs(offset)) > _MOST_ROWS:
            raise DebuggerError(f"At most {_MOST_ROWS} instructions can be listed or skipped at once")
        with self._workspace.lock:
            self._know_entry()
            origin = self._workspace.scripts.at(address)
        return (
            [None] * count if origin is None else disassembly.window(self._workspace.locations, origin, offset, count)
        )

    def _know_entry(self) -> None:
        """An editor asks about the addresses of its last run before this one has loaded anything."""
        if self._run is not None and not self._run.has_started and not self._workspace.scripts.are_recorded:
            with suppress(DebuggerError):
                self._workspace.locations.preview(self._run.entry)
