"""A context's recording in a file: `Context(record=PATH)`, and its replay."""

from __future__ import annotations

import os
import warnings
from typing import TYPE_CHECKING, Any
from weakref import finalize

from glassjs.embedding.modules import grant_as_recorded, recorded_grant
from glassjs.embedding.replay.boundary_recorder import BoundaryRecorder
from glassjs.embedding.replay.driver import CallStopped, Driver
from glassjs.embedding.replay.protocol import DONE, IS_STOPPED, NEXT, STOPPED
from glassjs.embedding.sandbox import Sandbox
from glassjs.host.node.host import Write, write_standard
from glassjs.host.node.standard_io import StandardIO
from glassjs.program import Program
from glassjs.recording import RecordingError
from glassjs.recording.contents import Ending, Recording
from glassjs.recording.frames import create_file
from glassjs.recording.playback import Output, Playback
from glassjs.recording.program_replay import check_platform, replay_of
from glassjs.recording.recorder import Recorder
from glassjs.runtime.effects import Effect
from glassjs.runtime.errors import Throw
from glassjs.runtime.trampoline import Thunk
from glassjs.vm.interpreter.loop import run

if TYPE_CHECKING:
    from glassjs.host.node.process_state import ProgramExit
    from glassjs.syntax.source import SourceError


class ContextFile:
    """Records a context that has run nothing yet. The file is closed with the context, or else when that is garbage."""

    def __init__(self, sandbox: Sandbox, path: str | os.PathLike[str]) -> None:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"record must be the path of a file, not {type(path).__name__}")
        self._path, host, world = os.fsdecode(path), sandbox.host, sandbox.host.effect_handler
        try:
            file = create_file(self._path)
        except RecordingError as error:
            raise (error.__context__ if isinstance(error.__context__, OSError) else ValueError(str(error))) from None
        start: dict[str, Any] = {"kind": "context", "locale": host.locale, "modules": recorded_grant(sandbox)}
        start["conditions"] = [*host.finder.conditions]
        self._recorder = Recorder(host, file, start)
        self._process = os.getpid()
        self._has_warned = False
        BoundaryRecorder(sandbox, world, self.give_up).on_python_turn = self._flush
        self.close = finalize(sandbox, self._close)

    def _flush(self) -> None:
        """A forked child shares the file with its parent, and leaves it alone."""
        if os.getpid() != self._process:
            self._recorder.abandon()
        self._recorder.flush()
        if self._recorder.failure is not None:
            self._warn(self._recorder.failure)

    def give_up(self, reason: str) -> None:
        self._recorder.stop(Ending("unrecordable", 1))
        self._warn(f"it cannot hold {reason}")

    def _warn(self, reason: str) -> None:
        """The context goes on: to fail would be worse than to go unrecorded."""
        if not self._has_warned:
            self._has_warned = True
            warnings.warn(f"The recording {self._path} ends early: {reason}", RuntimeWarning, stacklevel=2)

    def _close(self) -> None:
        if os.getpid() == self._process:
            self._recorder.handle(Effect(NEXT.name, lambda *_: ["end"], False), ())
            self._recorder.close(Ending("exit", 0))
            self._flush()


class _ContextPlayback(Playback):
    """It knows in advance which operations were stopped, and ends each where the run has nothing more of it."""

    def mark_stopped_operations(self) -> None:
        started: list[list[Any]] = []
        for event in self._events:
            if event.name == NEXT.name and isinstance(event.result, list) and event.result[:1] == ["operation"]:
                started.append(event.result)
            elif event.name == STOPPED.name and started:
                started.pop()[0] = "stopped operation"
            elif event.name == DONE.name and started:
                started.pop()

    def handle(self, effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
        events, position = self._events, self.position
        is_stopped = position < len(events) and events[position].name == STOPPED.name
        if effect.name == IS_STOPPED.name:
            return is_stopped
        if is_stopped and effect.name != STOPPED.name:
            raise CallStopped
        if is_stopped:
            self.differences.add("stopped")
        return super().handle(effect, arguments)


def open_replay(
    recording: Recording, write: Write = write_standard, standard_io: StandardIO | None = None
) -> tuple[Program | ContextReplay, Playback]:
    """What repeats a recording of either kind. Raises `RecordingError`."""
    if recording.start.get("kind") != "context":
        return replay_of(recording, write, standard_io)

    def output(stream: str, data: str | bytes) -> None:
        write(stream, (data if isinstance(data, bytes) else data.encode(errors="replace")).decode(errors="replace"))

    replay = ContextReplay(recording, output)
    return replay, replay.playback


class ContextReplay:
    """A recorded context, with the interface of a `Program`."""

    def __init__(self, recording: Recording, output: Output) -> None:
        locale = recording.start.get("locale")
        if not (isinstance(locale, str) and locale.replace("-", "").isalnum()):
            raise recording.damaged("it does not say how the context was made")
        sandbox = Sandbox(None, translate=True)
        self.agent, self.host = sandbox.agent, sandbox.host
        self.host.locale = locale
        self.playback = _ContextPlayback(recording, self.host, output)
        self.playback.mark_stopped_operations()
        self._driver = sandbox.boundary = Driver(sandbox)
        self._modules, self._conditions = recording.start.get("modules"), recording.start.get("conditions")
        if isinstance(self._modules, str):
            check_platform(recording)

    def start(self) -> Thunk:
        grant_as_recorded(self._driver.sandbox, self._modules, self._conditions)
        return self._driver.start()

    def run(self) -> int:
        with self.agent:
            code: int = run(self.agent, self.start())
            return code

    def report(self, ending: Throw | ProgramExit | SourceError) -> int:
        """Every throw goes to an operation's continuation, unless the recording is nonsense."""
        raise ValueError("a throw has left the replay")
