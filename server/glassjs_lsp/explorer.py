"""The custom requests, for a client that draws listings and graphs itself. docs/editors.md defines them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from glassjs import analysis
from glassjs_lsp.documents import Query
from glassjs_lsp.features import function_numbered
from glassjs_lsp.positions import Positions, width
from glassjs_lsp.protocol import ExplorerParams, failure, invalid_params

_GOALS = "script", "module", "commonjs"
_OPERAND_ROLES = "register", "slot", "label", "function"


def listing(query: Query, params: ExplorerParams) -> dict[str, Any]:
    if params.stage not in analysis.STAGES:
        raise invalid_params(f"The stage must be one of {', '.join(analysis.STAGES)}")
    analysed = _analysis_for(query, params, params.optimised or params.stage in analysis.SOURCE_STAGES)
    lines = lines_of(query, analysed, params.stage)
    targets = analysis.link_targets(lines)
    functions = [_function(query.positions, info) for info in analysed.artifact.functions]
    for function in functions:
        if (function["index"], -1) in targets:
            function["line"] = targets[function["index"], -1]
    return {
        "version": query.snapshot.version,
        "goal": analysed.artifact.goal.value,
        "errors": len(analysed.compilation.diagnostics),
        "text": "\n".join(line.text for line in lines),
        "lines": [_line(query, line, targets) for line in lines],
        "functions": functions,
    }


def lines_of(query: Query, analysed: analysis.Analysis, stage: str) -> list[analysis.Line]:
    lines = []
    try:
        for line in analysed.listing(stage):
            query.check()
            lines.append(line)
    except analysis.ListingError as error:
        raise failure(str(error)) from None
    return lines


def _analysis_for(query: Query, params: ExplorerParams, optimised: bool) -> analysis.Analysis:
    if params.goal not in (None, *_GOALS):
        raise invalid_params(f"The goal must be one of {', '.join(_GOALS)}")
    return query.snapshot.variant(analysis.Goal(params.goal) if params.goal else None, optimised)


def _function(positions: Positions, info: analysis.FunctionInfo) -> dict[str, Any]:
    name = analysis.printable(info.title)
    return {"index": info.index, "name": name, "range": positions.plain_range((info.start, info.end))}


def _line(query: Query, line: analysis.Line, targets: dict[tuple[int, int], int]) -> dict[str, Any]:
    query.check()
    numbers = ("sourceLine", line.source_line), ("function", line.function), ("pc", line.pc)
    described: dict[str, Any] = {"kind": line.kind, **{name: number for name, number in numbers if number >= 0}}
    if line.span is not None:
        described["range"] = query.positions.plain_range(line.span)
    if line.meaning:
        described["meaning"] = line.meaning
    if operands := [*_operands(line, targets, query.settings.encoding)]:
        described["operands"] = operands
    return described


def _operands(line: analysis.Line, targets: dict[tuple[int, int], int], encoding: str) -> Iterator[dict[str, Any]]:
    end = 0
    for piece in line.pieces:
        start, end = end, end + width(piece.text, encoding)
        if piece.role in _OPERAND_ROLES:
            operand = {"kind": piece.role, "start": start, "end": end, "index": piece.index}
            if piece.writes:
                operand["writes"] = True
            if piece.role in ("label", "function"):
                operand["target"] = targets[
                    (line.function, piece.index) if piece.role == "label" else (piece.index, -1)
                ]
            yield operand


def control_flow(query: Query, params: ExplorerParams) -> dict[str, Any]:
    analysed, positions = _analysis_for(query, params, params.optimised), query.positions
    if params.function is not None:
        index = function_numbered(analysed, params.function).index
    elif params.position is not None:
        index = analysed.tree.function_at(positions.offset(params.position)).index
    else:
        raise invalid_params("Give a position or a function")
    graph = analysis.control_flow(analysed.artifact, index)
    return {
        "version": query.snapshot.version,
        "function": _function(positions, graph.function),
        "blocks": [*_blocks(positions, graph)],
        "edges": [{"from": e.source, "to": e.target, "kind": e.kind, "back": e.goes_back} for e in graph.edges],
        "dot": analysis.as_dot([graph]),
    }


def _blocks(positions: Positions, graph: analysis.Graph) -> Iterator[dict[str, Any]]:
    for number, block in enumerate(graph.blocks):
        rows = [
            {"pc": row.pc, "text": row.text, "range": positions.plain_range((row.position.start, row.position.end))}
            for row in block.rows
        ]
        yield {"id": number, "label": block.label, "range": positions.plain_range(block.span), "instructions": rows}
