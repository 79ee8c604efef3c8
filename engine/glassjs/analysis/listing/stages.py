"""Selects the listing for a stage of the pipeline."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from typing import Final

from glassjs.analysis.listing.bytecode import bytecode_listing
from glassjs.analysis.listing.intermediate import ir_listing
from glassjs.analysis.listing.lines import Line, ListingError, blank, header
from glassjs.analysis.listing.raw import raw_listing
from glassjs.analysis.listing.scopes import scope_listing
from glassjs.analysis.listing.syntax import token_listing, tree_listing
from glassjs.bytecode.artifact import FunctionInfo, ProgramArtifact
from glassjs.bytecode.disassembler import Piece, printable
from glassjs.compiler.pipeline import Compilation
from glassjs.syntax.parser import tokenize

SOURCE_STAGES: Final = "tokens", "ast", "scopes", "ir", "optimised-ir"  # the rest need only the artifact
STAGES: Final = *SOURCE_STAGES, "bytecode", "raw", "python"


def source_listing(
    compilation: Compilation, stage: str, indices: list[int], *, explain: bool = False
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
            return ir_listing(compilation, indices, stage != "ir", explain)
    return artifact_listing(artifact, stage, indices, explain=explain)


def artifact_listing(
    artifact: ProgramArtifact, stage: str, indices: list[int], *, explain: bool = False
) -> Iterator[Line]:
    match stage:
        case "bytecode":
            return bytecode_listing(artifact, indices, explain=explain)
        case "raw":
            return raw_listing(artifact, indices, explain=explain)
        case "python":
            return _python_listing(artifact, indices)
    raise ListingError(f"there is no stage '{stage}' to show")


def _python_listing(artifact: ProgramArtifact, indices: list[int]) -> Iterator[Line]:
    from glassjs.builtins import STANDARD_LIBRARY  # the other stages do without the runtime
    from glassjs.vm.jit import python_source

    for number, index in enumerate(indices):
        if number:
            yield blank()
        title = header(artifact.source, artifact.functions[index])
        title.pieces.insert(0, Piece("# ", "heading"))
        yield title
        for text in python_source(artifact, index, STANDARD_LIBRARY).rstrip("\n").split("\n"):
            yield Line("entry", [Piece(printable(text))], index)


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
