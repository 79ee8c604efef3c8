"""A function's basic blocks and the edges between them, and the same as DOT for Graphviz."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from glassjs.analysis.listing.bytecode import jump_target
from glassjs.analysis.listing.lines import Span, clip
from glassjs.bytecode.artifact import FunctionCode, FunctionInfo, ProgramArtifact
from glassjs.bytecode.disassembler import Row, disassemble, printable
from glassjs.record import record

_EDGE_STYLES = {
    "next": "",
    "jump": "",
    "taken": ' [label=" yes", color=forestgreen, fontcolor=forestgreen]',
    "not-taken": ' [label=" no", color=firebrick, fontcolor=firebrick]',
    "throw": ' [label=" throw", style=dashed, color=gray50, fontcolor=gray50]',
}


@record
class Block:
    label: str
    span: Span
    rows: list[Row]


@record
class Edge:
    source: int  # an index into the blocks
    target: int
    kind: str  # "next", "jump", "throw", or for a conditional jump "taken" and "not-taken"

    @property
    def goes_back(self) -> bool:
        return self.target <= self.source


@record
class Graph:
    function: FunctionInfo
    blocks: list[Block]  # in the order of their pcs
    edges: list[Edge]


def control_flow(artifact: ProgramArtifact, index: int) -> Graph:
    code, rows = artifact.code(index), disassemble(artifact, index)
    boundaries = {pc for handler in code.handlers for pc in (handler.start, handler.end)}
    groups = [rows[:1]]
    for previous, row in pairwise(rows):
        follows_transfer = jump_target(previous) is not None or not previous.instruction.opcode.falls_through
        if follows_transfer or row.label or row.pc in boundaries:
            groups.append([])
        groups[-1].append(row)
    numbers = {group[0].pc: number for number, group in enumerate(groups)}
    edges = [
        Edge(number, numbers[pc], kind)
        for number, group in enumerate(groups)
        for pc, kind in _successors(code, group[-1])
        if pc in numbers
    ]
    return Graph(code.info, [Block(group[0].label, _span(group), group) for group in groups], edges)


def _successors(code: FunctionCode, last: Row) -> Iterator[tuple[int, str]]:
    target, falls_through = jump_target(last), last.instruction.opcode.falls_through
    if target is not None:
        yield target, "taken" if falls_through else "jump"
    if falls_through:
        yield last.instruction.next_pc, "next" if target is None else "not-taken"
    handler = code.handler_at(last.pc)
    if handler is not None:
        yield handler.target, "throw"


def _span(rows: list[Row]) -> Span:
    """A final `jump` belongs to a closing brace, which may be far from the rest."""
    telling = rows[:-1] if len(rows) > 1 and rows[-1].instruction.opcode.name == "jump" else rows
    return min(row.position.start for row in telling), max(row.position.end for row in telling)


def as_dot(graphs: list[Graph]) -> str:
    """One graph with a cluster for each function."""
    lines = [
        "digraph {",
        "  graph [fontname=Courier, fontsize=12, labeljust=l, color=gray70]",
        "  node [shape=box, fontname=Courier, fontsize=10]",
        "  edge [fontname=Courier, fontsize=9]",
    ]
    for graph in graphs:
        index = graph.function.index
        title = _escape(f"#{index} {printable(graph.function.title)}")
        lines += f"  subgraph cluster_{index} {{", f'    label="{title}"'
        for number, block in enumerate(graph.blocks):
            lines.append(f'    f{index}b{number} [id="f{index}b{number}", label="{_block_label(block)}"]')
        for edge in graph.edges:
            lines.append(f"    f{index}b{edge.source} -> f{index}b{edge.target}{_EDGE_STYLES[edge.kind]}")
        lines.append("  }")
    return "\n".join([*lines, "}"])


def _block_label(block: Block) -> str:
    """Graphviz refuses a very long string, and joins those that have a `+` between them."""
    texts = [f"{row.pc:>4}  {clip(row.text, 72)}" for row in block.rows]
    escaped = [_escape(text) + "\\l" for text in ([f"{block.label}:"] if block.label else []) + texts]
    return '"\n      + "'.join(escaped)


def _escape(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
