"""Break locations: the statement starts and the calls, at which a breakpoint can be set."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from glassjs.bytecode.artifact import FunctionCode, FunctionInfo, ProgramArtifact
from glassjs.debug.sources.locations import SourceRange, position_at
from glassjs.debug.sources.scripts import CodeLocation, Script
from glassjs.syntax.source import Source


def statement_pcs(code: FunctionCode) -> list[int]:
    return [pc for pc, position in code.debug.positions.items() if position.statement is not None]


def starts_statement(code: FunctionCode, pc: int) -> bool:
    return code.debug.position(pc).statement is not None


def first_statement(script: Script, function: int) -> CodeLocation:
    """A function's first statement, skipping any that a transpiler has put before the user's."""
    code, source = script.artifact.code(function), script.artifact.source
    pcs = statement_pcs(code)
    written = (pc for pc in sorted(pcs) if source.map and source.map.origin(code.debug.position(pc).start))
    return CodeLocation(script, function, next(written, min(pcs, default=0)))


def _points(script: Script, function: int) -> Iterator[tuple[int, CodeLocation]]:
    code = script.artifact.code(function)
    for instruction in code.instructions():
        position = code.debug.position(instruction.pc)
        if position.statement is not None:
            yield position.statement[0], CodeLocation(script, function, instruction.pc)
        elif instruction.opcode.calls:
            yield position.point, CodeLocation(script, function, instruction.pc)


def points_in(source_range: SourceRange) -> list[CodeLocation]:
    """The break locations in source order, one for each offset. Only functions that overlap the range are lowered."""
    if source_range.original is not None:
        points = _points_from(source_range.script, source_range.original)
        return [code_location for offset, code_location in points if source_range.start <= offset <= source_range.end]
    found: dict[int, CodeLocation] = {}
    for info in source_range.script.artifact.functions:
        if info.start <= source_range.end and source_range.start <= info.end:
            for offset, code_location in _points(source_range.script, info.index):
                if source_range.start <= offset <= source_range.end:
                    found.setdefault(offset, code_location)
    return [found[offset] for offset in sorted(found)]


@lru_cache(maxsize=8)
def _points_from(script: Script, original: Source) -> list[tuple[int, CodeLocation]]:
    """The points that a source map puts in one original, by their offsets there. A statement outranks a call."""
    source_map = script.artifact.source.map
    assert source_map is not None
    first, last = source_map.extent(original)
    functions = [info.index for info in script.artifact.functions if info.start <= last and first <= info.end]
    points = [point for function in functions for point in _points(script, function)]
    found: dict[int, CodeLocation] = {}
    for offset, code_location in sorted(points, key=lambda point: position_at(point[1]).statement is None):
        span = source_map.span(offset, offset)
        if span is not None and span[0] is original:
            found.setdefault(span[1], code_location)
    return sorted(found.items())


def point_for(source_range: SourceRange, is_whole_line: bool) -> CodeLocation | None:
    """The first break location in the range; or else the statement that the range is part of, or the next one."""
    points = points_in(source_range)
    statements = [code_location for code_location in points if position_at(code_location).statement is not None]
    if is_whole_line and statements:  # in `for (const x of xs)`, what runs first is not what is written first
        return min(
            (code_location for code_location in statements if code_location.function == statements[0].function),
            key=lambda code_location: code_location.pc,
        )
    if not points and (enclosing := _enclosing_statement(source_range)) is not None:
        return enclosing
    if source_range.original is not None and not points:
        rest = points_in(
            SourceRange(source_range.script, source_range.end, len(source_range.original.text), source_range.original)
        )
        return next((code_location for code_location in rest if position_at(code_location).statement is not None), None)
    return points[0] if points else _next_statement(source_range.script, source_range.end)


def _enclosing_statement(source_range: SourceRange) -> CodeLocation | None:
    """The statement of several lines that the range continues; or a function's last, if none follows in it."""
    script, original = source_range.script, source_range.original
    source = script.artifact.source
    offset: int | None = source_range.start
    if original is not None and source.map is not None:
        offset = source.map.generated_offset(original, original.line_of(source_range.start) + 1)
    if offset is None:
        return None
    around = [info for info in script.artifact.functions[1:] if info.start < offset < info.end]
    function = max(around, key=lambda info: info.start).index if around else 0
    positions = script.artifact.code(function).debug.positions
    spans = sorted((position.statement, pc) for pc, position in positions.items() if position.statement is not None)
    before = [each for each in spans if each[0][0] <= offset]
    if not before:
        return None
    (_, end), pc = before[-1]
    following = spans[len(before) :]
    is_inside = offset < end and not (following and following[0][0][0] < end)
    has_inner = any(offset <= info.start and info.parent == function for info in script.artifact.functions)
    return CodeLocation(script, function, pc) if is_inside or (function and not following and not has_inner) else None


def _next_statement(script: Script, offset: int) -> CodeLocation | None:
    nearest, found = len(script.artifact.source.text) + 1, None
    for info in script.artifact.functions:
        if info.start < nearest and offset <= info.end:
            for start, code_location in _points(script, info.index):
                if offset <= start < nearest and position_at(code_location).statement is not None:
                    nearest, found = start, code_location
    return found


def functions_named(artifact: ProgramArtifact, name: str) -> list[FunctionInfo]:
    """The functions that a name such as `total`, `Cart.total` or `Cart.prototype.total` refers to."""
    owner, _, last = name.replace(".prototype.", ".").rpartition(".")
    source_map = artifact.source.map

    def names(info: FunctionInfo) -> tuple[str, str]:
        return info.name, source_map.original_name(info.name, info.text[0]) if source_map else info.name

    named = [info for info in artifact.functions[1:] if last in (*names(info), info.inferred_name.rpartition(".")[2])]
    if not owner:
        return named
    classes = [info for info in artifact.functions if info.kind == "constructor" and owner in names(info)]
    return [
        info
        for info in named
        if info.inferred_name.replace(".prototype.", ".") == f"{owner}.{last}"
        or any(each.parent == info.parent and each.text[0] <= info.start < each.text[1] for each in classes)
    ]
