"""Recordings in the debugger: keeping a launched run so that it can be saved, and running one from a file."""

from __future__ import annotations

import os
from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING, Any

from glassjs.debug.pause_reasons import PauseReason
from glassjs.debug.reports import DebuggerError, Stop
from glassjs.program import Program
from glassjs.recording import RecordingError
from glassjs.recording.contents import Ending
from glassjs.recording.playback import Mismatch, Playback, PlaybackStopped, RecordingOver
from glassjs.recording.program_recording import record_program
from glassjs.runtime.effects import Constant, Effect, find_constant
from glassjs.runtime.host import Host

if TYPE_CHECKING:
    from glassjs.debug.execution import Execution

_IN_MEMORY = 32 << 20  # bytes; the rest goes to a temporary file that has no name
_MOST_KEPT = 1 << 30  # bytes, past which the rest of a run cannot be saved
_EXTENTS = {"saved": " so far", "changed": ", as it was before the first change,", "too large": "'s first gigabyte"}
_LARGE = 4096  # bytes of one event


def _is_large(value: object) -> bool:
    """Whether an event holds so much data that a batch of such events must not be kept in memory."""
    if type(value) is tuple:
        return any(map(_is_large, value))
    return isinstance(value, (str, bytes, bytearray)) and len(value) > _LARGE


class KeptRun:
    """A recorder of a debugged run. It lies between the replay log and the world, and so sees each effect once.

    What the debugger's own evaluations do and read passes it by.
    """

    def __init__(self, program: Program) -> None:
        self.execution: Execution | None = None
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._recorder = record_program(program, self._file)
        program.host.effect_handler, program.host.constant_handler = self._handle, self._constant

    @property
    def _is_evaluating(self) -> bool:
        return self.execution is not None and self.execution.evaluator.supervisor is not None

    def _handle(self, effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
        recorder = self._recorder
        if self._is_evaluating:
            return recorder.world(effect, arguments)
        result = recorder.handle(effect, arguments)
        if (type(result) is not float and _is_large(result)) or (arguments and _is_large(arguments)):
            recorder.flush()
            if recorder.ending is None and self._file.tell() > _MOST_KEPT:
                self.stop("too large")
        return result

    def _constant(self, constant: Constant[Any], key: str) -> Any:
        """A module that an evaluation loads stays loaded, so the program would not ask for it again."""
        is_kept = constant.is_engines_own or not self._is_evaluating
        return (self._recorder.constant if is_kept else find_constant)(constant, key)

    def stop(self, how: str, code: int = 0) -> None:
        """What comes after is no part of the recording."""
        self._recorder.stop(Ending(how, code))

    def save(self, path: str) -> str:
        """Gives a sentence for the user."""
        try:
            ending = self._recorder.save_copy(path)
        except RecordingError as error:
            raise DebuggerError(str(error)) from None
        extent = _EXTENTS.get(ending.how, "")
        return f"Saved the run{extent} to {os.path.abspath(path)}. It holds what was read, secrets included."

    def discard(self) -> None:
        self._recorder.close(Ending("saved", 0))


class RecordedRun:
    """The world of a run that comes from a file. Where the recording ends, it pauses, so that the user can go back.

    If there is no user, it never pauses, and calls `unattended` at the last event of a run that was cut short.
    """

    def __init__(self, playback: Playback, host: Host, unattended: Callable[[], None] | None) -> None:
        self.playback = playback
        self.execution: Execution | None = None
        self._unattended = unattended
        playback.on_last_event = self._at_last_event
        host.effect_handler, host.inspection_handler = self._handle, self._peek

    def _handle(self, effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
        try:
            return self.playback.handle(effect, arguments)
        except PlaybackStopped as stop:
            if self.execution is not None and self._unattended is None:
                is_mismatch = isinstance(stop, Mismatch)
                text = f"The replay has diverged from the run: {stop}" if is_mismatch else "The recording has no more"
                self.execution.workspace.listener.output("console", f"{text}. To go on from here ends the program.\n")
                self.execution.pause_inside(Stop("pause", "Paused at the end of the recording", text))
            raise

    def _peek(self, effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
        try:
            return self.playback.peek(effect, arguments)
        except Mismatch:
            raise DebuggerError(f"This needs {effect.name}, for which the recording has no answer") from None

    def _at_last_event(self) -> None:
        """The program may run on from here for ever, as in the loop in which it was interrupted."""
        execution = self.execution
        if execution is None:
            raise RecordingOver
        if self._unattended is not None:
            self._unattended()
            return
        text = f"This is the recording's last event: {self.playback.recording.ending.description}"
        execution.workspace.listener.output("console", f"{text}.\n")
        execution.pause_soon(PauseReason(Stop("pause", "Paused at the end of the recording", text)))
