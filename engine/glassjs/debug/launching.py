"""Launching a program under the debugger, on a thread of its own."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from threading import Thread
from typing import Any, cast

from glassjs.bundle import is_stored_file
from glassjs.bundle.opened import Bundle
from glassjs.cache.store import open_cache
from glassjs.debug.execution import Execution, Rewind, Terminated
from glassjs.debug.mailbox import Mailbox
from glassjs.debug.pause_reasons import PauseReason
from glassjs.debug.program_io import OpenTerminal, ProgramIO
from glassjs.debug.replay.recorded_runs import KeptRun, RecordedRun
from glassjs.debug.reports import DebuggerError, Stop
from glassjs.debug.sources.scripts import canonical
from glassjs.debug.workspace import Workspace
from glassjs.embedding.replay.files import ContextReplay, open_replay
from glassjs.host.node.host import NodeHost
from glassjs.host.node.process_state import ProgramExit
from glassjs.program import Program
from glassjs.record import record
from glassjs.recording import is_recording
from glassjs.recording.contents import Recording
from glassjs.recording.playback import PlaybackStopped, RecordingOver
from glassjs.recording.program_replay import conclude, misfit, recorded_entry
from glassjs.recursion import in_one_chunk
from glassjs.runtime.agent import QUANTUM, Supervisor
from glassjs.runtime.effects import Effect, perform
from glassjs.runtime.errors import Throw
from glassjs.runtime.trampoline import Outcome
from glassjs.syntax.excerpt import visible
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import SourceError, read_bytes
from glassjs.vm.frames import NativeFrame
from glassjs.vm.interpreter.loop import ALREADY_STARTED, enter, run_frames

TERMINATED = 143  # the exit code of a program that the user has ended, as after SIGTERM
_INTERNAL_ERROR = 70


@record
class Launch:
    """Paths are relative to `cwd`. In `env`, None removes a variable."""

    program: str
    args: Sequence[str] = ()
    cwd: str | None = None
    env: dict[str, str | None] | None = None
    stop_on_entry: bool = False
    no_debug: bool = False
    skip_files: Sequence[str] = ()
    includes: Sequence[str] = ()
    goal: str | None = None  # "module" or "script"
    record: bool = True
    stdin: str | None = None  # the path of a file
    open_terminal: OpenTerminal | None = None
    # For a recording that runs with no user; see `RecordedRun`.
    unattended: Callable[[], None] | None = None
    stop_on_exit: bool = False
    run_to_end: bool = False  # as `stop_on_exit`, and breakpoints on the way there are only noted in the journal
    save_to: str | None = None  # where the run is written as a recording, once it has ended
    local_sources: Sequence[str] = ()  # files to show in place of a recording's sources of the same name and text


class _Terminator(Supervisor):
    """Supervises a `noDebug` run, only so that the run can be terminated."""

    is_ending = False

    def safepoint(self) -> int:
        self.poll()
        return QUANTUM

    def poll(self) -> None:
        if self.is_ending:
            raise Terminated


class Run:
    """The process is taken to be the debugger's own: a launch changes its working folder and its environment."""

    def __init__(self, workspace: Workspace, mailbox: Mailbox, launch: Launch) -> None:
        _enter_environment(launch)
        self._listener = workspace.listener
        self._io = io = ProgramIO(workspace)
        self._is_ending = False
        self._stops_on_exit = launch.stop_on_exit or launch.run_to_end
        self._save_to = launch.save_to and os.path.abspath(launch.save_to)
        self._program: Program | ContextReplay
        self._recorded: RecordedRun | None = None
        self._kept: KeptRun | None = None
        if is_recording(launch.program):
            self._open_recording(workspace, launch)
        else:
            self._open_program(workspace, launch)
        program = self._program
        self._terminator = _Terminator()
        self.execution = None if launch.no_debug else Execution(workspace, program.agent, mailbox, launch.record)
        if self.execution is None:
            program.agent.supervisors.append(self._terminator)
        else:
            self.execution.refuses_changes = "a recorded run cannot be changed" if self._recorded else None
            self.execution.passes_breakpoints = launch.run_to_end
            io.link_output_of(program.agent)
            io.journal = self.execution.journal
            program.host.task_origin = self.execution.scheduling_frames
            self.execution.hits.entry_path = workspace.scripts.entry if launch.stop_on_entry else None
            if launch.stop_on_entry and isinstance(program, ContextReplay):
                self.execution.pending = PauseReason(Stop("entry"), needs_statement=True)
        if (world := self._recorded or self._kept) is not None:
            world.execution = self.execution
        self._thread = Thread(target=in_one_chunk, args=[self._run], name="program", daemon=True)
        self.is_quiet = False  # its end is not reported, because another run follows

    def _open_program(self, workspace: Workspace, launch: Launch) -> None:
        if launch.local_sources:
            raise DebuggerError('"localSources" can be used only with a recording')
        if launch.save_to and not launch.record:
            raise DebuggerError('"saveRecording" needs "record" to be on')
        goal, io = Goal(launch.goal) if launch.goal else None, self._io
        self._program = program = Program(
            launch.program,
            launch.args,
            goal=goal,
            includes=launch.includes,
            write=io.write,
            standard_io=io,
            cache=open_cache(),
        )
        workspace.scripts.are_recorded = False
        self.entry = _find_entry(program, workspace, launch, goal)
        io.open(launch.stdin, launch.open_terminal, self._on_signal)
        if io.is_terminal(1) and not os.environ.get("NO_COLOR"):
            program.host.coloured = "stdout", "stderr"
        program.host.effect_handler = self._perform
        if launch.save_to or (launch.record and not launch.no_debug):
            self._kept = workspace.kept_run = KeptRun(program)

    def _open_recording(self, workspace: Workspace, launch: Launch) -> None:
        given = {
            "args": launch.args,
            "env": launch.env,
            "includes": launch.includes,
            "goal": launch.goal,
            "stdin": launch.stdin,
            "saveRecording": launch.save_to,
        }
        if (name := next((name for name, value in given.items() if value), None)) is not None:
            raise DebuggerError(f'"{name}" cannot be used with a recording, which runs as it was recorded')
        try:
            self._program, playback = open_replay(Recording.read(launch.program), self._io.write, self._io)
        except SourceError as error:
            raise DebuggerError(str(error)) from None
        self.entry = recorded_entry(self._program, playback) if isinstance(self._program, Program) else ""
        self._recorded = RecordedRun(playback, self._program.host, launch.unattended)
        with workspace.lock:
            workspace.locations.use_recording()
            for path in launch.local_sources:
                workspace.locations.remember(path)
            workspace.scripts.entry = None if launch.no_debug else self.entry
            workspace.scripts.skip(list(launch.skip_files))
            workspace.locations.goals = {}
        if launch.open_terminal is not None:
            self._io.open(None, launch.open_terminal, self._on_signal)

    @property
    def has_started(self) -> bool:
        return self._thread.ident is not None

    @property
    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        self._thread.start()

    def ask_to_end(self) -> None:
        self._is_ending = (self.execution or self._terminator).is_ending = True
        if self._io.terminal is not None:
            self._io.terminal.end_input()  # the program may be waiting in a synchronous read

    def _perform(self, effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
        """To end the program, its input is cut off and its children are killed. It must not act on seeing that."""
        result = perform(effect, arguments)
        if self._is_ending and not effect.is_harmless:
            raise Terminated
        return result

    def abandon(self) -> None:
        """Ask it to end, and end its children, without waiting for its thread."""
        self.ask_to_end()
        if not self.has_started:
            self._close()
        elif isinstance(self._program.host, NodeHost):
            self._program.host.end_children()

    def _close(self) -> None:
        (self._program.host if isinstance(self._program.host, NodeHost) else self._io).close()

    def _on_signal(self, name: str) -> None:
        """From the terminal. Ctrl+C ends a program that does not listen for it."""
        from glassjs.host.node.signals import NUMBERS, deliver

        host = self._program.host
        can_hear = self._recorded is None and isinstance(host, NodeHost) and host.has_reactor
        is_heard = can_hear and name in NUMBERS and deliver(cast("NodeHost", host).reactor, NUMBERS[name])
        if name == "SIGINT" and not is_heard:
            self.ask_to_end()

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _run(self) -> None:
        how = "exit"
        try:
            code = self._conclude(self._run_and_report())
        except Terminated:
            how, code = "signal", TERMINATED
            if self._recorded is not None and self._recorded.playback.is_over:
                code = self._conclude(RecordingOver())
        except PlaybackStopped as stop:
            code = self._conclude(stop)
        except Exception as error:
            how, code = "failure", self._fail(error)
        if self._kept is not None:
            self._kept.stop(how, code)
        self._close()
        if not self.is_quiet:
            self._save()
            self._listener.exited(code)

    def _save(self) -> None:
        if self._kept is not None and self._save_to:
            try:
                self._kept.save(self._save_to)
            except DebuggerError as error:
                self._listener.output("console", f"The run has not been saved: {error}\n")

    def _run_and_report(self) -> int:
        program = self._program
        with program.agent:
            try:
                return self._drive(program.start(), enter(program.agent))
            except (Throw, ProgramExit, SourceError) as ending:
                self._is_ending = False  # it has ended by itself, and the report is an effect
                if self._recorded is not None:
                    self._recorded.execution = None  # nothing is left to pause in
                return program.report(ending)

    def _conclude(self, outcome: int | PlaybackStopped) -> int:
        if self._recorded is None:
            assert isinstance(outcome, int)
            return outcome
        code, notes = conclude(self._recorded.playback, outcome, self._io.write)
        for note in notes:
            self._listener.output("stderr", f"glassjs: {visible(note)}\n")
        return code

    def _fail(self, error: Exception) -> int:
        if self._recorded is not None:
            return self._conclude(misfit(error))
        self._listener.output("stderr", f"glassjs: internal error: {type(error).__name__}: {error}\n")
        return _INTERNAL_ERROR

    def _drive(self, outcome: Outcome, base: NativeFrame) -> int:
        while True:
            try:
                return self._run_to_end(outcome, base)
            except Rewind as rewind:
                checkpoint = rewind.checkpoint
            assert self.execution is not None
            self.execution.go_back(checkpoint)
            outcome = ALREADY_STARTED

    def _run_to_end(self, outcome: Outcome, base: NativeFrame) -> int:
        try:
            code: int = run_frames(self._program.agent, base, outcome)
        except (Throw, ProgramExit) as ending:
            if self.execution is not None and isinstance(ending, Throw):
                self.execution.failed(ending)
            self._stop_on_exit()
            raise
        self._stop_on_exit()
        return code

    def _stop_on_exit(self) -> None:
        if self.execution is not None and self._stops_on_exit:
            self.execution.pause_inside(Stop("pause", "Paused at the end of the run"))


def _find_entry(program: Program, workspace: Workspace, launch: Launch, goal: Goal | None) -> str:
    finder, locations = program.host.finder, workspace.locations
    try:
        entry, *includes = (finder.entry(path) for path in (launch.program, *launch.includes))
        if is_stored_file(entry):
            bundle = program.entry = Bundle(read_bytes(entry), entry)
            entry = bundle.entry.source.name
    except (SourceError, OSError) as error:
        raise DebuggerError(str(error)) from None
    with workspace.lock:
        workspace.scripts.entry = None if launch.no_debug else canonical(entry)
        workspace.scripts.skip(list(launch.skip_files))
        locations.goals = {canonical(path): Goal.SCRIPT for path in includes}
        locations.goals |= {canonical(entry): goal} if goal else {}
        if os.path.isfile(launch.program):
            locations.remember(launch.program)
    return entry


def _enter_environment(launch: Launch) -> None:
    try:
        if launch.cwd:
            os.chdir(launch.cwd)
        for name, value in (launch.env or {}).items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
    except OSError as error:
        raise DebuggerError(f"Cannot use the working folder {launch.cwd}: {error.strerror}") from None
    except ValueError as error:
        raise DebuggerError(f"Cannot use the working folder or the environment: {error}") from None
