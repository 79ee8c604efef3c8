"""Where in a script a breakpoint can be: at the start of a statement, or at a call."""

from __future__ import annotations

from collections.abc import Iterator

from glassjs.bytecode.artifact import FunctionCode, FunctionInfo, ProgramArtifact
from glassjs.debug.places import Stretch, position_at
from glassjs.debug.scripts import Script, Spot

CALLS = frozenset(("call", "call_method", "call_spread", "call_eval", "new", "construct", "construct_spread"))


def statement_pcs(code: FunctionCode) -> list[int]:
    return [pc for pc, position in code.debug.positions.items() if position.statement is not None]


def starts_statement(code: FunctionCode, pc: int) -> bool:
    return code.debug.position(pc).statement is not None


def first_statement(script: Script, function: int) -> Spot:
    return Spot(script, function, min(statement_pcs(script.artifact.code(function)), default=0))


def _points(script: Script, function: int) -> Iterator[tuple[int, Spot]]:
    code = script.artifact.code(function)
    for instruction in code.instructions():
        position = code.debug.position(instruction.pc)
        if position.statement is not None:
            yield position.statement[0], Spot(script, function, instruction.pc)
        elif instruction.opcode.name in CALLS:
            yield position.point, Spot(script, function, instruction.pc)


def points_in(stretch: Stretch) -> list[Spot]:
    """In the order of the source, one for each offset. Only functions that overlap the stretch are lowered."""
    found: dict[int, Spot] = {}
    for info in stretch.script.artifact.functions:
        if info.start <= stretch.end and stretch.start <= info.end:
            for offset, spot in _points(stretch.script, info.index):
                if stretch.start <= offset <= stretch.end:
                    found.setdefault(offset, spot)
    return [found[offset] for offset in sorted(found)]


def point_for(stretch: Stretch, is_whole_line: bool) -> Spot | None:
    """The first in the stretch, or else the next statement after it."""
    points = points_in(stretch)
    statements = [spot for spot in points if position_at(spot).statement is not None]
    if is_whole_line and statements:  # in `for (const x of xs)`, what runs first is not what is written first
        return min((spot for spot in statements if spot.function == statements[0].function), key=lambda spot: spot.pc)
    return points[0] if points else _next_statement(stretch.script, stretch.end)


def _next_statement(script: Script, offset: int) -> Spot | None:
    nearest, found = len(script.artifact.source.text) + 1, None
    for info in script.artifact.functions:
        if info.start < nearest and offset <= info.end:
            for start, spot in _points(script, info.index):
                if offset <= start < nearest and position_at(spot).statement is not None:
                    nearest, found = start, spot
    return found


def functions_named(artifact: ProgramArtifact, name: str) -> list[FunctionInfo]:
    """By `total`, or by `Cart.total` or `Cart.prototype.total`."""
    owner, _, last = name.replace(".prototype.", ".").rpartition(".")
    named = [info for info in artifact.functions[1:] if last in (info.name, info.inferred_name.rpartition(".")[2])]
    if not owner:
        return named
    classes = [info for info in artifact.functions if info.kind == "constructor" and info.name == owner]
    return [
        info
        for info in named
        if info.inferred_name.replace(".prototype.", ".") == f"{owner}.{last}"
        or any(each.parent == info.parent and each.text[0] <= info.start < each.text[1] for each in classes)
    ]
