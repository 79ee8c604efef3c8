"""The disassembly view: a window of a script's instructions around an address."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice, repeat

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.disassembler import Row, disassemble, printable
from glassjs.debug.reports import Location
from glassjs.debug.sources.locations import Locations
from glassjs.debug.sources.scripts import CodeLocation
from glassjs.record import record


@record
class DisassemblyRow:
    address: int
    text: str  # after the label, or the name of a function that starts here: VS Code shows nothing else
    label: str
    function: str
    location: Location


@lru_cache(maxsize=16)
def rows_of(artifact: ProgramArtifact, function: int) -> list[Row]:
    return disassemble(artifact, function)


def row_at(code_location: CodeLocation) -> Row:
    return next(
        row for row in rows_of(code_location.script.artifact, code_location.function) if row.pc == code_location.pc
    )


def window(locations: Locations, origin: CodeLocation, offset: int, count: int) -> list[DisassemblyRow | None]:
    """Exactly `count` rows, from `offset` instructions after the origin. None stands for one outside the script."""
    before = list(islice(_walk(origin, -1), max(-offset, 0)))
    missing = min(max(-offset - len(before), 0), count)
    ahead = islice(_walk(origin, 1), max(offset, 0), max(offset + count, 0))
    found = (_describe(locations, *pair) for pair in chain(reversed(before), ahead))
    return list(islice(chain(repeat(None, missing), found, repeat(None)), count))


def _walk(origin: CodeLocation, direction: int) -> Iterator[tuple[CodeLocation, Row]]:
    """Forward from the origin, or backward from the instruction before it."""
    artifact = origin.script.artifact
    for function in range(origin.function, len(artifact.functions) if direction > 0 else -1, direction):
        for row in rows_of(artifact, function)[::direction]:
            if function != origin.function or (row.pc >= origin.pc) == (direction > 0):
                yield CodeLocation(origin.script, function, row.pc), row


def _describe(locations: Locations, code_location: CodeLocation, row: Row) -> DisassemblyRow:
    start = row.position.start
    names = "" if row.pc else printable(code_location.code.info.title), row.label
    return DisassemblyRow(
        code_location.address,
        "".join(f"{name}: " for name in names if name) + row.text,
        row.label,
        code_location.code.info.title,
        locations.locate(code_location.script, start, start),
    )


def around(locations: Locations, code_location: CodeLocation, reach: int) -> str:
    """The code near an instruction as text, between its lines of source."""
    artifact = code_location.script.artifact
    rows = rows_of(artifact, code_location.function)
    here = rows.index(row_at(code_location))
    lines, last = [f"function #{code_location.function} {printable(code_location.code.info.title)}"], 0
    for row in rows[max(here - reach, 0) : here + reach + 1]:
        source, start, _ = artifact.source.original(row.position.start, row.position.start)
        line = source.line_of(start) + 1
        if line != last:
            lines.append(f"{line:>4} | {printable(source.line_text(line - 1).strip()[:100])}")
        last = line
        lines.append(
            f"{'=>' if row.pc == code_location.pc else '':<3}{row.label and row.label + ':':>5}{row.pc:>5}  {row.text}"
        )
    return "\n".join(lines)
