"""The custom requests, for a client that draws listings and graphs itself. docs/editors.md defines them."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any
from weakref import WeakKeyDictionary

from glassjs import analysis
from glassjs_lsp.documents import Document, Query, Snapshot
from glassjs_lsp.features import function_numbered
from glassjs_lsp.positions import Positions, width
from glassjs_lsp.protocol import ExplorerParams, failure, invalid_params

_GOALS = "script", "module", "commonjs"
_OPERAND_ROLES = "register", "slot", "label", "function"
_COMPILED_BY_V8: WeakKeyDictionary[Snapshot, dict[analysis.Goal, analysis.ListingOptions]] = WeakKeyDictionary()


async def listing(document: Document, params: ExplorerParams, untrusted: list[str]) -> dict[str, Any]:
    _check_options(params)
    if params.stage != "v8":
        return await document.ask(lambda query: _listing(query, params))
    # The next edit changes the compilation in place, while a thread may still be reading it.
    first, compilation = await document.ask(lambda query: (query, copy(_analysis_for(query, params).compilation)))
    by_goal = _COMPILED_BY_V8.setdefault(first.snapshot, {})
    if compilation.goal not in by_goal:
        try:  # outside the document's turn, so that its other requests do not wait for Node
            with _reported():
                program = await asyncio.to_thread(analysis.compile_with_v8, compilation, untrusted, first.check)
        except asyncio.CancelledError:
            first.is_cancelled = True
            raise
        except Exception:
            first.check()
            raise
        by_goal[compilation.goal] = analysis.ListingOptions(v8=program)
    first.check()
    options = by_goal[compilation.goal]
    return await document.ask(lambda query: _described(query, _analysis_for(query, params), params, options))


def _check_options(params: ExplorerParams) -> None:
    if params.stage not in analysis.STAGES:
        raise invalid_params(f"The stage must be one of {', '.join(analysis.STAGES)}")
    if params.pass_name is not None and (params.stage != "passes" or params.pass_name not in analysis.PASSES):
        raise invalid_params(f"passName is for the stage passes, and must be one of {', '.join(analysis.PASSES)}")
    if params.side is not None and (params.pass_name is None or params.side not in analysis.SIDES):
        raise invalid_params("side needs a passName, and must be before or after")
    if params.report is not None and (params.stage != "python" or params.optimised is False):
        raise invalid_params("report is for the stage python, with the optimiser on")


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except analysis.ListingError as error:
        raise failure(str(error)) from None


def _listing(query: Query, params: ExplorerParams) -> dict[str, Any]:
    analysed = _analysis_for(query, params)
    with _reported():
        run = None if params.report is None else analysis.read_run(params.report, analysed.artifact)
    return _described(query, analysed, params, analysis.ListingOptions(False, params.pass_name, params.side, run))


def _described(
    query: Query, analysed: analysis.Analysis, params: ExplorerParams, options: analysis.ListingOptions
) -> dict[str, Any]:
    chosen = _chosen_function(query, analysed, params)
    indices = [*range(len(analysed.artifact.functions))] if chosen is None else [chosen]
    with _reported():
        lines = lines_of(query, analysis.source_listing(analysed.compilation, params.stage, indices, options))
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
        "folds": [{"start": start, "end": end} for start, end in analysis.folds(lines)],
        **({} if chosen is None else {"function": chosen}),
        **({"passes": analysis.passes_of(analysed.compilation)} if params.stage == "passes" else {}),
    }


def lines_of(query: Query, listed: Iterable[analysis.Line]) -> list[analysis.Line]:
    lines = []
    for line in listed:
        query.check()
        lines.append(line)
    return lines


def _analysis_for(query: Query, params: ExplorerParams) -> analysis.Analysis:
    if params.goal not in (None, *_GOALS):
        raise invalid_params(f"The goal must be one of {', '.join(_GOALS)}")
    optimised = query.settings.enabled["optimised"] if params.optimised is None else params.optimised
    optimised |= params.stage not in analysis.OPTIMISER_STAGES or params.report is not None  # a run is optimised
    return query.snapshot.variant(analysis.Goal(params.goal) if params.goal else None, optimised)


def _chosen_function(query: Query, analysed: analysis.Analysis, params: ExplorerParams) -> int | None:
    if params.function is not None:
        return function_numbered(analysed, params.function).index
    return None if params.position is None else analysed.tree.function_at(query.positions.offset(params.position)).index


def jit_report(query: Query, params: ExplorerParams) -> dict[str, Any]:
    if params.report is None:
        raise invalid_params("Give the path of a report")
    with _reported():
        run = analysis.read_run(params.report, _analysis_for(query, params).artifact)
    notes = [
        {
            "kind": note.kind,
            "function": note.function,
            **({"pc": note.pc} if note.pc >= 0 else {}),
            "range": query.positions.plain_range(note.span),
            "message": note.message,
            "times": note.times,
        }
        for note in run.notes
    ]
    return {"version": query.snapshot.version, "notes": notes}


def _function(positions: Positions, info: analysis.FunctionInfo) -> dict[str, Any]:
    name = analysis.printable(info.title)
    return {"index": info.index, "name": name, "range": positions.plain_range((info.start, info.end))}


def _line(query: Query, line: analysis.Line, targets: dict[tuple[int, int], int]) -> dict[str, Any]:
    query.check()
    numbers = ("sourceLine", line.source_line), ("function", line.function), ("pc", line.pc)
    described: dict[str, Any] = {"kind": line.kind, **{name: number for name, number in numbers if number >= 0}}
    if line.span is not None:
        described["range"] = query.positions.plain_range(line.span)
    words = ("meaning", line.meaning), ("change", line.change), ("passName", line.pass_name)
    described.update((name, text) for name, text in words if text)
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
            key = {"label": (line.function, piece.index), "function": (piece.index, -1)}.get(piece.role)
            if key in targets:
                operand["target"] = targets[key]
            yield operand


def control_flow(query: Query, params: ExplorerParams) -> dict[str, Any]:
    analysed, positions = _analysis_for(query, params), query.positions
    index = _chosen_function(query, analysed, params)
    if index is None:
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
