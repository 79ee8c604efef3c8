"""The JIT's Python, linked to the source line by line: as it would be for plain types, or as it was in a run."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from typing import Any

from glassjs.analysis.listing.lines import Line, ListingError, Span, blank, dim, header
from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.disassembler import Piece, printable
from glassjs.record import record
from glassjs.syntax.source import Source

PythonLines = list[tuple[str, int]]  # each with the pc of the instruction that it does, or -1


@record
class RunNote:
    kind: str
    function: int
    pc: int
    span: Span
    message: str
    times: int


@record
class Run:
    """What a report of `glassjs run --jit-json` says about one file."""

    notes: list[RunNote]
    code: dict[int, PythonLines]  # by function


def fingerprint(source: Source) -> str:
    from hashlib import sha256

    return sha256(source.text.removeprefix("\ufeff").encode("utf-8", "surrogatepass")).hexdigest()


def read_run(path: str, artifact: ProgramArtifact) -> Run:
    """A file that the report does not mention had no hot code."""
    if not os.path.isfile(path):
        raise ListingError(f"cannot read {path}: there is no such file")
    run, wanted, name = Run([], {}), (fingerprint(artifact.source), artifact.goal.value), artifact.source.name
    try:
        with open(path, "rb") as file:
            files = json.load(file)["jit"]
        same = [each for each in files if (each["sha256"], each["goal"]) == wanted]
        named = [each for each in files if os.path.realpath(each["path"]) == os.path.realpath(name)]
        if named and not same:
            raise ListingError(f"{name} has changed since the run that {path} reports")
        for entry in ([each for each in same if each in named] or same)[:1]:
            for function in entry["functions"]:
                _add_function(run, artifact, function)
    except OSError as error:
        raise ListingError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ListingError(f"{path} is not a report that this glassjs wrote with --jit-json") from None
    return run


def _add_function(run: Run, artifact: ProgramArtifact, data: dict[str, Any]) -> None:
    info = artifact.functions[data["index"]]
    code = artifact.code(info.index)
    spans = {each.pc: ((at := code.debug.position(each.pc)).start, at.end) for each in code.instructions()}
    spans[-1] = info.start, info.start
    for note in data["notes"]:
        kind, message = str(note["kind"]), printable(str(note["message"]))
        run.notes.append(RunNote(kind, info.index, note["pc"], spans[note["pc"]], message, int(note["times"])))
    for version in data["code"]:
        lines = run.code.setdefault(info.index, [])
        lines.append((f"# For {version['title']}", -1))
        lines += [(str(text), pc if pc in spans else -1) for text, pc in version["lines"]]


def python_listing(artifact: ProgramArtifact, indices: Iterable[int], run: Run | None) -> Iterator[Line]:
    for number, index in enumerate(indices):
        if number:
            yield blank()
        title = header(artifact.source, artifact.functions[index])
        title.pieces.insert(0, Piece("# ", "heading"))
        yield title
        uncompiled = [("# The JIT did not compile this function in that run.", -1)]
        for text, pc in _assumed(artifact, index) if run is None else run.code.get(index, uncompiled):
            piece = dim(printable(text)) if text.startswith("#") else Piece(printable(text))
            line = Line("entry", [piece], index, pc=pc)
            if pc >= 0 and artifact.source.text:
                position = artifact.code(index).debug.position(pc)
                line.span, line.source_line = (position.start, position.end), artifact.source.line_of(position.point)
            yield line


def _assumed(artifact: ProgramArtifact, index: int) -> PythonLines:
    from glassjs.builtins import STANDARD_LIBRARY  # the other stages do without the runtime
    from glassjs.vm.jit.listing import listing

    return listing(artifact, index, STANDARD_LIBRARY)
