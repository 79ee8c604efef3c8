"""A function's control-flow graph for display: basic blocks and edges, as data and as DOT for Graphviz."""

from __future__ import annotations

from glassjs.analysis.listing.lines import Span, clip
from glassjs.bytecode.artifact import FunctionInfo, ProgramArtifact
from glassjs.bytecode.control_flow import JUMP, NEXT, NOT_TAKEN, TAKEN, THROW, basic_blocks, edges
from glassjs.bytecode.disassembler import Row, disassemble, printable
from glassjs.bytecode.opcodes import Op
from glassjs.record import record

_EDGE_STYLES = {
    NEXT: "",
    JUMP: "",
    TAKEN: ' [label=" yes", color=forestgreen, fontcolor=forestgreen]',
    NOT_TAKEN: ' [label=" no", color=firebrick, fontcolor=firebrick]',
    THROW: ' [label=" throw", style=dashed, color=gray50, fontcolor=gray50]',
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
    by_pc = {row.pc: row for row in rows}
    blocks = basic_blocks(code, [row.instruction for row in rows])
    groups = [[by_pc[instruction.pc] for instruction in block] for block in blocks]
    numbers = {block[0].pc: number for number, block in enumerate(blocks)}
    found = [
        Edge(number, numbers[pc], kind)
        for number, block in enumerate(blocks)
        for pc, kind in edges(code, block[-1])
        if pc in numbers
    ]
    return Graph(code.info, [Block(group[0].label, _span(group), group) for group in groups], found)


def _span(rows: list[Row]) -> Span:
    """A block's source span. A final `jump` is left out: its closing brace may be far from the rest."""
    telling = rows[:-1] if len(rows) > 1 and rows[-1].instruction.opcode is Op.JUMP else rows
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
