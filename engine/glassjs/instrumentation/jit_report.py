"""The JIT's log as a report: notes on places in the source, as text and as JSON. docs/editors.md has the format."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from glassjs.analysis.listing.lines import count
from glassjs.analysis.listing.python import fingerprint
from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.disassembler import disassemble, printable
from glassjs.instrumentation.jit_log import HotEntry, JitLog
from glassjs.instrumentation.type_feedback_in_words import Seen, types_in_words
from glassjs.syntax.excerpt import visible
from glassjs.vm.closures import LoadedFunction
from glassjs.vm.jit.listing import readable_lines
from glassjs.vm.jit.writer import CALL, CONSTRUCT, OSR, RESUME

_SUBJECTS = {CALL: "calls", CONSTRUCT: "calls with new", OSR: "the loop", RESUME: "resuming here"}


class Note(NamedTuple):
    kind: str  # "hot", "deoptimisation" or "types"
    pc: int  # -1 for the function as a whole
    message: str
    times: int = 1


class JitReport:
    """The self-hosted built-ins are left out."""

    def __init__(self, log: JitLog) -> None:
        self.log = log
        self.notes: dict[LoadedFunction, list[Note]] = {}
        for function, entries in log.hot.items():
            self.notes[function] = [_hot(*key, entry) for key, entry in entries.items()]
        for (function, pc, reason, compiled), times in log.deoptimisations().items():
            where = "" if compiled is function else f" (in the code of {compiled.info.title})"
            self.notes.setdefault(function, []).append(Note("deoptimisation", pc, printable(reason + where), times))
        self.notes = {
            function: [*notes, *_types(function)]
            for function, notes in self.notes.items()
            if not function.artifact.is_builtin
        }

    def text(self, folder: str) -> Iterator[str]:
        """The types come first, as they are long, and a terminal shows the end. Paths under the folder are relative."""
        folder = os.path.join(folder, "")
        for title, describe in ("Types seen", _types_text), ("Decisions", _decisions_text):
            lines: list[str] = []
            for function, notes in self.notes.items():
                if body := [*describe(function, notes, folder)]:
                    lines += (
                        f"  {printable(function.info.title)}  {_where(function, function.info.start, folder)}",
                        *body,
                    )
            yield from map(visible, [title, *lines, ""] if lines else ())
        every = [note for notes in self.notes.values() for note in notes]
        hot = sum(any(note.kind == "hot" for note in notes) for notes in self.notes.values())
        deoptimisations = sum(note.times for note in every if note.kind == "deoptimisation")
        yield f"JIT report: {count(hot, 'function')} with hot code, {count(deoptimisations, 'deoptimisation')}"

    def json(self) -> str:
        files: dict[ProgramArtifact, list[dict[str, Any]]] = {}
        for function, notes in self.notes.items():
            files.setdefault(function.artifact, []).append(self._function_data(function, notes))
        described = [
            {
                "path": each.source.name,
                "goal": each.goal.value,
                "sha256": fingerprint(each.source),
                "functions": functions,
            }
            for each, functions in files.items()
        ]
        return json.dumps({"version": 1, "jit": described}) + "\n"

    def _function_data(self, function: LoadedFunction, notes: list[Note]) -> dict[str, Any]:
        code = [
            {"title": f"{_SUBJECTS[mode]}, compilation {number} of {len(entry.codes)}", "lines": readable_lines(each)}
            for (mode, _), entry in self.log.hot.get(function, {}).items()
            for number, each in enumerate(entry.codes, 1)
        ]
        placed = []
        for note in notes:
            _, line, column = function.artifact.source.place(_point(function, note))
            placed.append({**note._asdict(), "line": line, "column": column})
        return {"index": function.info.index, "name": function.info.title, "notes": placed, "code": code}


def _hot(mode: str, pc: int, entry: HotEntry) -> Note:
    outcomes = [f"compiled {_times(len(entry.codes))}"] if entry.codes else []
    outcomes += [f"could not be compiled: {entry.refusal}"] if entry.refusal else []
    message = f"{_SUBJECTS[mode]} got hot: {', then '.join(outcomes)}"
    return Note("hot", -1 if mode in (CALL, CONSTRUCT) else pc, message, len(entry.codes))


def _times(number: int) -> str:
    return "once" if number == 1 else f"{number:,} times"


def _types(function: LoadedFunction) -> Iterator[Note]:
    slots = function.warm.feedback_vector.slots if function.warm else {}
    for pc in sorted(slots):
        if words := types_in_words(Seen.of(slots[pc])):
            yield Note("types", pc, words)


def _point(function: LoadedFunction, note: Note) -> int:
    return function.info.start if note.pc < 0 else function.code.debug.position(note.pc).point


def _where(function: LoadedFunction, offset: int, folder: str) -> str:
    """A stripped file has no lines."""
    source = function.artifact.source
    name, line, _ = source.place(offset)
    return name.removeprefix(folder) + (f":{line}" if source.text else "")


def _decisions_text(function: LoadedFunction, notes: list[Note], folder: str) -> Iterator[str]:
    for note in notes:
        if note.kind != "types":
            lead = f"deoptimised {_times(note.times)}: " if note.kind == "deoptimisation" else ""
            yield f"    {_where(function, _point(function, note), folder)}: {lead}{note.message}"


def _types_text(function: LoadedFunction, notes: list[Note], folder: str) -> Iterator[str]:
    source = function.artifact.source
    instructions = {row.pc: row.text for row in disassemble(function.artifact, function.info.index)}
    for note in notes:
        if note.kind == "types":
            line = source.place(_point(function, note))[1] if source.text else ""
            yield f"  {line:>6} | {note.pc:>4}  {instructions[note.pc]:<44}  ; {note.message}"
