"""Hover text for the code under the cursor, sized to fit an editor's popup."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import Final, TypeAlias

from glassjs.analysis.document import Analysis
from glassjs.analysis.listing.bytecode import size_facts
from glassjs.analysis.listing.interleaving import file_boundary
from glassjs.analysis.listing.lines import Span, clip, count, in_words
from glassjs.analysis.variable_locations import code, some_names, why_in_a_cell
from glassjs.bytecode.debug_info import Position
from glassjs.bytecode.disassembler import Piece, Row
from glassjs.compiler.scopes import FunctionScope, Variable
from glassjs.record import record
from glassjs.syntax import ast

Sentence: TypeAlias = list[Piece]  # of plain pieces, and ones with the role "code"

WIDTH: Final = 84
HEIGHT: Final = 8  # lines of code, which leaves room for the sentences
MARK: Final = "▶"

_LONGEST_NAME = 40
_DECLARING_KEYWORDS = "var", "let", "const", "class", "function", "using", "await using", "import"
_CONTAINERS = ast.Program | ast.Block | ast.StaticBlock
_STATEMENT_HOLDERS = _CONTAINERS | ast.Case


@record
class Hover:
    span: Span
    sentences: list[Sentence]
    code: list[str]  # the instructions; those that the span compiles to begin with MARK


def hover(analysis: Analysis, offset: int) -> Hover | None:
    text = analysis.source.text
    offset = offset if text[offset : offset + 1].strip() else offset - 1
    path = analysis.tree.path_to(offset)
    node = path[-1]
    if isinstance(node, _CONTAINERS | ast.Invalid) or not text[offset].strip():
        return None
    user = analysis.tree.scope_along(path).function
    function = _function_named_at(analysis, path)
    sentences = _about_name(analysis, path, user)
    if function is not None:
        rows = analysis.rows(function.index)
        span = node.start, node.body.start if isinstance(node, ast.Function) else node.end
        return Hover(span, [_about_function(analysis, function), *sentences], _fitted(rows, range(len(rows))))
    rows = analysis.rows(user.index)
    marked, compiled = _smallest_with_code(analysis, rows, path)
    shown = node if sentences else compiled
    if not marked and not sentences:
        sentences = [[Piece("This compiles to no instructions: it needs none, or it can never run.")]]
    return Hover((shown.start, shown.end), sentences, _fitted(rows, marked) if marked else [])


def _function_named_at(analysis: Analysis, path: list[ast.Node]) -> FunctionScope | None:
    """The function on whose keyword, name, key or arrow the cursor is."""
    parent, node = path[-2:]
    if isinstance(parent, ast.Function) and node is parent.name:
        node = parent
    elif isinstance(parent, ast.Method | ast.Property) and node is parent.key and not parent.computed:
        node = parent.function if isinstance(parent, ast.Method) else parent.value
    return analysis.resolution.function_of.get((node, ""))


def _smallest_with_code(analysis: Analysis, rows: list[Row], path: list[ast.Node]) -> tuple[list[int], ast.Node]:
    """The smallest node that has instructions. A constant or a register has none, so it widens up to the statement."""
    depth = len(path) - 1
    while not isinstance(path[depth - 1], _STATEMENT_HOLDERS | ast.Function):
        depth -= 1
    outer = path[depth]
    near = [(n, p) for n, row in enumerate(rows) if (p := row.position).start >= outer.start and p.end <= outer.end]
    if not any(isinstance(node, ast.Function) for node in path):
        begins = next((n for n, row in enumerate(rows) if row.position.statement), len(rows))
        near = [
            (n, p) for n, p in near if not file_boundary(analysis.source, p, rows[n].instruction.opcode, n >= begins)
        ]
    innermost_first = path[depth:][::-1]
    # Each node contains the one before it, so a binary search finds the first that contains an instruction.
    found = bisect_left(innermost_first, True, key=lambda node: any(_holds(node, position) for _, position in near))
    node = innermost_first[min(found, len(innermost_first) - 1)]
    return [number for number, position in near if _holds(node, position)], node


def _holds(node: ast.Node, position: Position) -> bool:
    return node.start <= position.start and position.end <= node.end


def _fitted(rows: list[Row], marked: Sequence[int]) -> list[str]:
    """As many of the marked rows as fit, and if there is room, their neighbours."""
    chosen = [*marked[:HEIGHT]]
    if len(chosen) == len(marked):
        neighbours = [number for number in (marked[0] - 1, marked[-1] + 1) if 0 <= number < len(rows)]
        lines = _layout(rows, sorted(chosen + neighbours), chosen)
        lines = lines if len(lines) <= HEIGHT else _layout(rows, chosen, chosen)
        if len(lines) <= HEIGHT:
            return lines
    while len(lines := _layout(rows, chosen, chosen)) >= HEIGHT:
        chosen.pop()
    return [*lines, f"  … and {count(len(marked) - len(chosen), 'more instruction')}"]


def _layout(rows: list[Row], shown: list[int], marked: list[int]) -> list[str]:
    """A meaning goes beside its instruction, or where that is too wide, below it."""
    label_width = max(len(rows[number].label) + 2 if rows[number].label else 0 for number in shown)
    pc_width = len(str(rows[shown[-1]].pc))
    cells = []
    for number in shown:
        row = rows[number]
        label = f"{row.label}:" if row.label else ""
        head = f"{MARK if number in marked else ' '} {label:<{label_width}}{row.pc:>{pc_width}}  {row.text}"
        cells.append((head, f"; {in_words(row.instruction.opcode, row.pieces)}"))
    column = _best_column(cells)
    lines = []
    for head, meaning in cells:
        fitting = [line for line in (f"{head:<{column}}  {meaning}", f"{head}  {meaning}") if len(line) <= WIDTH]
        below = [f"{' ' * (label_width + pc_width + 6)}{meaning}"] if head.startswith(MARK) else []
        lines += fitting[:1] or [head, *below]
    return [clip(line, WIDTH) for line in lines]


def _best_column(cells: list[tuple[str, str]]) -> int:
    """The column at which the most meanings line up."""
    columns = sorted(len(head) for head, _ in cells)
    return max(columns, key=lambda at: sum(len(head) <= at <= WIDTH - 2 - len(meaning) for head, meaning in cells))


def _about_function(analysis: Analysis, function: FunctionScope) -> Sentence:
    compiled = analysis.artifact.code(function.index)
    facts = ", ".join(size_facts(compiled, len(analysis.rows(function.index))))
    captures = some_names([clip(name, _LONGEST_NAME) for name in compiled.info.captures]) or [Piece("nothing")]
    return [_title(analysis, function), Piece(f": {facts}; captures "), *captures, Piece(".")]


def _title(analysis: Analysis, function: FunctionScope) -> Piece:
    if function.index == 0:
        return Piece("the top level")
    return code(clip(analysis.artifact.functions[function.index].title, _LONGEST_NAME))


def _about_name(analysis: Analysis, path: list[ast.Node], user: FunctionScope) -> list[Sentence]:
    parent, node = path[-2:]
    variable = analysis.resolution.variable_of.get(node)
    if variable is not None and isinstance(node, ast.Identifier | ast.PrivateName | ast.This):
        is_own_name = isinstance(parent, ast.Function) and node is parent.name
        is_outer_declaration = is_own_name or (node is variable.node and variable not in user.captures)
        return [_about_variable(analysis, variable, variable.scope.function if is_outer_declaration else user)]
    if not isinstance(node, ast.Identifier) or isinstance(parent, ast.ExportSpecifier):
        return []
    if node.name in ("undefined", "NaN", "Infinity"):
        return [[code(node.name), Piece(" is a global that cannot change, so it compiles to a constant.")]]
    return [[code(clip(node.name, _LONGEST_NAME)), Piece(" is a global: not declared here, and looked up by name.")]]


def _about_variable(analysis: Analysis, variable: Variable, user: FunctionScope) -> Sentence:
    name = clip(variable.name, _LONGEST_NAME)
    subject = [code(f"{variable.kind} {name}" if variable.kind in _DECLARING_KEYWORDS else name)]
    if variable.kind == "parameter":
        subject.insert(0, Piece("Parameter "))
    if variable.is_global:
        return [*subject, Piece(" is a global, as it is declared at the top of a classic script.")]
    location, where = analysis.locations.find(variable, user), _title(analysis, user)
    if location is None:
        return [*subject, Piece(" has no register: no instruction needs it.")]
    if not location.in_slot:
        register = [Piece(" lives in register "), code(f"r{location.index}"), Piece(" of "), where]
        return [*subject, *register, Piece(": no closure captures it.")]
    slot = [Piece(" lives in a cell, in slot "), code(f"c{location.index}"), Piece(" of "), where]
    return [*subject, *slot, Piece(": it is "), *why_in_a_cell(analysis.artifact, variable), Piece(".")]
