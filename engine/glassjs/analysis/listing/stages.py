"""Selects the listing for a stage of the pipeline."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Final

from glassjs.analysis.listing.bytecode import bytecode_listing
from glassjs.analysis.listing.intermediate import ir_listing
from glassjs.analysis.listing.lines import Line, ListingError, place
from glassjs.analysis.listing.passes import passes_listing
from glassjs.analysis.listing.python import Run, python_listing
from glassjs.analysis.listing.raw import raw_listing
from glassjs.analysis.listing.scopes import scope_listing
from glassjs.analysis.listing.syntax import token_listing, tree_listing
from glassjs.bytecode.artifact import FunctionInfo, ProgramArtifact
from glassjs.bytecode.disassembler import printable
from glassjs.compiler.pipeline import Compilation
from glassjs.record import record
from glassjs.syntax.parser import tokenize

if TYPE_CHECKING:
    from glassjs.analysis.v8.matching import V8Program

STAGES: Final = "tokens", "ast", "scopes", "ir", "passes", "optimised-ir", "bytecode", "raw", "python", "v8"
ARTIFACT_STAGES: Final = "bytecode", "raw", "python"  # the rest need the source
OPTIMISER_STAGES: Final = "passes", *ARTIFACT_STAGES  # the rest are the same with the optimiser off


@record
class ListingOptions:
    explain: bool = False
    pass_name: str | None = None  # only this pass
    side: str | None = None  # the IR "before" or "after" that pass, in place of its diff
    run: Run | None = None  # the run whose Python to show
    v8: V8Program | None = None  # if Node has compiled the source already


_PLAIN = ListingOptions()


def source_listing(
    compilation: Compilation, stage: str, indices: list[int], options: ListingOptions = _PLAIN
) -> Iterator[Line]:
    """Any stage of some functions."""
    source, artifact = compilation.source, compilation.artifact
    outermost = _outermost(artifact, indices)
    nodes = [compilation.resolution.functions[index].node for index in outermost]
    match stage:
        case "tokens":
            tokens = tokenize(source, artifact.goal, compilation.options)
            starts = [token.start for token in tokens]
            runs = (tokens[bisect_left(starts, node.start) : bisect_left(starts, node.end)] for node in nodes)
            return token_listing(source, (token for run in runs for token in run))
        case "ast":
            return tree_listing(source, nodes)
        case "scopes":
            return scope_listing(compilation, outermost)
        case "ir" | "optimised-ir":
            return ir_listing(compilation, indices, stage != "ir", options.explain)
        case "passes":
            return passes_listing(compilation, indices, options.pass_name, options.side, options.explain)
        case "v8":
            from glassjs.analysis.listing.ignition import v8_listing

            return v8_listing(options.v8 or compile_with_v8(compilation), indices, options.explain)
    return artifact_listing(artifact, stage, indices, options)


def compile_with_v8(
    compilation: Compilation, untrusted: Sequence[str] = (), check: Callable[[], None] = lambda: None
) -> V8Program:
    """No program in an `untrusted` folder is started. `check` is called while Node works, and may raise."""
    from glassjs.analysis.v8.matching import V8Program  # the other stages do without `subprocess`
    from glassjs.analysis.v8.node import find_node

    for error in compilation.diagnostics:
        if error.severity == "error":
            where = place(compilation.source, error.start)
            raise ListingError(f"V8 compiles nothing of a file with an error, as at {where}: {error.message}")
    return V8Program(compilation, find_node(untrusted), check)


def artifact_listing(
    artifact: ProgramArtifact, stage: str, indices: list[int], options: ListingOptions = _PLAIN
) -> Iterator[Line]:
    match stage:
        case "bytecode":
            return bytecode_listing(artifact, indices, explain=options.explain)
        case "raw":
            return raw_listing(artifact, indices, explain=options.explain)
        case "python":
            return python_listing(artifact, indices, options.run)
    raise ListingError(f"there is no stage '{stage}' to show")


def _outermost(artifact: ProgramArtifact, indices: list[int]) -> list[int]:
    """Leave out the functions that lie inside another of them."""
    kept: list[FunctionInfo] = []
    for index in indices:
        if not kept or (kept[-1].index and artifact.functions[index].end > kept[-1].end):
            kept.append(artifact.functions[index])
    return [info.index for info in kept]


def find_functions(artifact: ProgramArtifact, wanted: str) -> list[int]:
    """By number (`3` or `#3`), or by name: `total` also finds `Cart.total` and `get total`."""
    found = [info.index for info in artifact.functions if wanted in _names(info)]
    if found:
        return found
    from difflib import get_close_matches

    close = get_close_matches(wanted, sorted({printable(info.title) for info in artifact.functions}))
    hint = f"; did you mean {' or '.join(close)}?" if close else ""
    raise ListingError(f"{artifact.source.name} has no function '{wanted}'{hint}")


def _names(info: FunctionInfo) -> tuple[str, ...]:
    title = printable(info.title)
    bare = title.rpartition(".")[2].removeprefix("get ").removeprefix("set ")
    return title, bare, str(info.index), f"#{info.index}"
