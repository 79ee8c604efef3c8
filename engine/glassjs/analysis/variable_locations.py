"""Variable locations: which register or cell holds a variable, and why."""

from __future__ import annotations

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.debug_info import VariableInfo
from glassjs.bytecode.disassembler import Piece, printable
from glassjs.compiler.pipeline import Compilation
from glassjs.compiler.scopes import FunctionScope, Variable

_MOST_NAMES = 3


class VariableLocations:
    """Looks variables up in the debugInfo, so that an editor says what the debugger does."""

    def __init__(self, compilation: Compilation) -> None:
        self.compilation = compilation
        self._tables: dict[int, dict[tuple[str, str, int], VariableInfo]] = {}

    def find(self, variable: Variable, user: FunctionScope) -> VariableInfo | None:
        """A variable's register or slot in one function. A global has none, nor has a variable of unreachable code."""
        declared_at = variable.node.start if variable.node else -1
        if variable in user.captures:
            return VariableInfo(variable.name, variable.kind, True, user.captures[variable], 0, declared_at)
        if user.index not in self._tables:
            scopes = self.compilation.artifact.code(user.index).debug.scopes
            self._tables[user.index] = {
                (info.name, info.kind, info.declared_at): info for scope in scopes for info in scope.variables
            }
        return self._tables[user.index].get((variable.name, variable.kind, declared_at))


def code(text: str) -> Piece:
    """Within a sentence, words that come from the source."""
    return Piece(printable(text), "code")


def some_names(names: list[str]) -> list[Piece]:
    pieces = [piece for name in names[:_MOST_NAMES] for piece in (Piece(", "), code(name))][1:]
    if len(names) > _MOST_NAMES:
        pieces.append(Piece(f" and {len(names) - _MOST_NAMES} more"))
    elif len(names) > 1:
        pieces[-2] = Piece(" and ")
    return pieces


def why_in_a_cell(artifact: ProgramArtifact, variable: Variable) -> list[Piece]:
    owner = variable.scope.function
    if variable.kind == "import":
        return [Piece("shared with the module that exports it")]
    if variable in owner.captures:
        return [Piece("shared with the modules that import it")]
    if variable.captured_by:
        indices = sorted({function.index for function in variable.captured_by})
        return [Piece("captured by "), *some_names([_whereabouts(artifact, index) for index in indices])]
    if owner.maps_arguments and variable.kind == "parameter":
        return [Piece("aliased by "), code("arguments")]
    return [Piece("visible to a direct "), code("eval")]


def _whereabouts(artifact: ProgramArtifact, index: int) -> str:
    info = artifact.functions[index]
    if info.name or info.inferred_name:
        return info.title
    return f"<function on line {artifact.source.line_of(info.start) + 1}>"
