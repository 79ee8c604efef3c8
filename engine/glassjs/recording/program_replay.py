"""Setting up the replay of an ordinary run."""

from __future__ import annotations

import sys
from typing import Any

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.host.node.host import Write, write_standard
from glassjs.host.node.reactor import Reactor
from glassjs.host.node.standard_io import StandardIO
from glassjs.program import Entry, Program
from glassjs.recording import RecordingError
from glassjs.recording.contents import Recording
from glassjs.recording.playback import Mismatch, Playback, PlaybackStopped
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source

_GOALS: dict[str | None, Goal | None] = {None: None, **{goal.value: goal for goal in Goal}}
_DIFFERENCES = {
    "output": "the output above is the run's; the replay's own differs, as it may in another release",
    "data": "the replay has sent other data to a file, a socket or Python than the run, as it may in another release",
    "stopped": "a limit or Ctrl+C has stopped a call at a point that is not recorded, so later values may differ",
}


class _AbsentReactor(Reactor):
    """Effects are bound to a reactor even in a replay, which performs none. This one opens no socket."""

    def __init__(self) -> None:
        self.resources = {}


def replay_of(
    recording: Recording, write: Write = write_standard, standard_io: StandardIO | None = None
) -> tuple[Program, Playback]:
    """A program that repeats the recorded one. Raises `RecordingError`."""
    check_platform(recording)
    match recording.start:
        case {
            "kind": "program",
            "entry": entry,
            "arguments": [*arguments],
            "includes": [*includes],
            "coloured": [*coloured],
            "goal": str() | None as goal,
        } if goal in _GOALS and all(isinstance(each, str) for each in (*arguments, *includes, *coloured)):
            entry = _read_entry(recording, entry)
        case _:
            raise recording.damaged("it does not say which program was run")
    program = Program(entry, arguments, goal=_GOALS[goal], includes=includes, write=write, standard_io=standard_io)
    host = program.host
    host.coloured, host.reactor = tuple(coloured), _AbsentReactor()

    def output(stream: str, data: str | bytes) -> None:
        host.write_data.perform(stream, data if isinstance(data, bytes) else data.encode(errors="replace"))

    return program, Playback(recording, host, output)


def check_platform(recording: Recording) -> None:
    """For a recording that has paths."""
    if (recording.start.get("platform") == "win32") != (sys.platform == "win32"):
        where = "another system than Windows" if sys.platform == "win32" else "Windows"
        raise RecordingError(f"{recording.path} was recorded on {where}, whose paths differ; replay it there")


def _read_entry(recording: Recording, entry: Any) -> Entry:
    match entry:
        case {"path": str(path), "bundle": bytes(data)}:
            from glassjs.bundle.opened import Bundle

            return Bundle(data, path)
        case {"path": str(path)}:
            return path
        case {"name": str(name), "text": str(text)}:
            return Source(text, name)
    raise recording.damaged("it does not say which program was run")


def recorded_entry(program: Program, playback: Playback) -> str:
    """The name of the main source, before the program has started."""
    entry, host = program.entry, program.host
    if isinstance(entry, Source):
        return entry.name
    if not isinstance(entry, str):
        return (entry if isinstance(entry, ProgramArtifact) else entry.entry).source.name
    usual, host.effect_handler = host.effect_handler, playback.peek
    try:
        return str(host.finder.entry(entry))
    except (Mismatch, Exception):  # the replay itself will say what is wrong
        return entry
    finally:
        host.effect_handler = usual


def misfit(error: Exception) -> Mismatch:
    """A file with valid checksums can still hold answers that no world gives, on which the engine fails."""
    return Mismatch(f"the recording has data that does not fit ({type(error).__name__}: {str(error)[:200]})")


def conclude(playback: Playback, outcome: int | PlaybackStopped, write: Write) -> tuple[int, list[str]]:
    """After a replay that has ended with an exit code or was stopped: the exit code to give, and notes for the user."""
    path, ending = playback.recording.path, playback.recording.ending
    try:
        if isinstance(outcome, Mismatch):
            raise outcome
        if isinstance(outcome, int):
            playback.finish()
            if not ending.is_cut_short and outcome != ending.code:
                raise Mismatch(f"it has ended with exit code {outcome}, where the run had {ending.code}")
    except Mismatch as mismatch:
        return 1, [f"the replay of {path} has diverged from the run: {mismatch}"]
    if ending.report:
        write("stderr", ending.report.encode(errors="replace").decode())
    notes = [_DIFFERENCES[kind] for kind in sorted(playback.differences)]
    if ending.is_cut_short and not ending.report:
        notes.append(f"the recording ends here: {ending.description}")
    return ending.code, notes
