"""Statements that a minifier has merged, as in `a(), b && c()`, found again through the source map.

It adds to the debugInfo and leaves the bytecode alone. Only the debugger and coverage ask for it.
"""

from __future__ import annotations

from glassjs.bytecode.artifact import FunctionCode, ProgramArtifact
from glassjs.syntax.source import Source


def mark_merged_statements(artifact: ProgramArtifact) -> None:
    if artifact.source.map is not None:
        artifact.revise(_mark)


def _mark(source: Source, code: FunctionCode) -> None:
    """Within a statement, mark the first instruction from each further line of the original as a statement too."""
    start = end = 0
    seen: set[tuple[str, int]] = set()
    for instruction in code.instructions():
        position = code.debug.position(instruction.pc)
        if position.statement is not None:
            start, end = position.statement
            end = min(end, source.line_span(source.line_of(start))[1])
            seen = {source.place(start)[:2]}
        # a breakpoint on this line means the body
        elif start <= position.start < end and not instruction.opcode.defines_function:
            line = source.place(position.start)[:2]
            if line not in seen and source.text[position.start] != "}":
                seen.add(line)
                position.statement = position.start, position.end
