"""The tree of scopes, with each variable and where it lives."""

from __future__ import annotations

from collections.abc import Iterator

from glassjs.analysis.listing.lines import Line, commented, count, extent, header, indentation
from glassjs.analysis.variable_locations import VariableLocations, why_in_a_cell
from glassjs.bytecode.disassembler import Piece, named_piece, printable
from glassjs.compiler.pipeline import Compilation
from glassjs.compiler.scopes import Scope, Variable


def scope_listing(compilation: Compilation, outermost: list[int]) -> Iterator[Line]:
    """The scopes of some functions, and of those inside them. Scopes with nothing to show are left out."""
    locations, source = VariableLocations(compilation), compilation.source
    inner: dict[Scope | None, list[Scope]] = {}
    entries: dict[int, Scope] = {}
    for scope in compilation.resolution.scopes:
        inner.setdefault(scope.parent, []).append(scope)
        entries.setdefault(scope.function.index, scope)
    pending = [(0, entries[index]) for index in reversed(outermost)]
    while pending:
        depth, scope = pending.pop()
        index, span = scope.function.index, (scope.node.start, scope.node.end)
        variables = [variable for variable in scope.variables.values() if variable.scope is scope]
        if entries[index] is scope:
            line = header(source, compilation.artifact.functions[index], ["strict"] if scope.strict else [])
            line.pieces.insert(0, indentation(depth))
            line.depth = depth
            yield line
            depth += 1
        elif variables and scope is not scope.function.scope:
            title = [indentation(depth), Piece(f"{scope.kind} scope", "heading")]
            yield Line("section", commented(title, extent(source, span), 0), index, span, depth=depth)
            depth += 1
        yield from (_variable(locations, variable, depth) for variable in variables)
        children = sorted(inner.get(scope, ()), key=lambda child: child.node.start)
        pending += [(depth, child) for child in reversed(children)]


def _variable(locations: VariableLocations, variable: Variable, depth: int) -> Line:
    location = locations.find(variable, variable.scope.function)
    if location is None:
        where = Piece("global" if variable.is_global else "nowhere")
    else:
        where = named_piece("slot" if location.in_slot else "register", location.index, "")
    declaration = f"{variable.kind} {printable(variable.name)}"
    pieces = [indentation(depth), Piece(f"{declaration:<{max(36 - 2 * depth, 0)}}  "), where]
    facts = [count(len(variable.references), "use")]
    if variable.checked:
        facts.append("checked for its dead zone")
    if variable.captured:
        facts.append("".join(piece.text for piece in why_in_a_cell(locations.compilation.artifact, variable)))
    span = (variable.node.start, variable.node.end) if variable.node else None
    return Line("entry", commented(pieces, "; ".join(facts), 46), variable.scope.function.index, span, depth=depth)
