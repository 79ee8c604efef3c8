"""Recording an ordinary run."""

from __future__ import annotations

from typing import IO, Any

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.program import Entry, Program
from glassjs.recording.recorder import Recorder
from glassjs.syntax.source import Source


def record_program(program: Program, file: IO[bytes]) -> Recorder:
    """Call it when the program is set up, and has not started."""
    start = {
        "kind": "program",
        "entry": _describe(program.entry),
        "arguments": list(program.args),
        "includes": list(program.includes),
        "coloured": program.host.coloured,
        "goal": program.goal and program.goal.value,
    }
    recorder = Recorder(program.host, file, start)
    program.host.on_child_output = recorder.note_child_output
    program.host.finder.reads_originals = True
    return recorder


def _describe(entry: Entry) -> dict[str, Any]:
    assert not isinstance(entry, ProgramArtifact)
    if isinstance(entry, str):
        return {"path": entry}
    if isinstance(entry, Source):
        return {"name": entry.name, "text": entry.text}
    return {"path": entry.path, "bundle": entry.data}
