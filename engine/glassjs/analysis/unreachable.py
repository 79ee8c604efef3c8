"""Reachability analysis on the syntax tree: finds the statements that can never run.

The optimiser finds these too, but only by lowering every function, which would treble the cost of an analysis.
"""

from __future__ import annotations

from typing import TypeAlias

from glassjs.compiler.scopes import FunctionScope
from glassjs.syntax import ast

Run: TypeAlias = tuple[ast.Node, ast.Node]  # the first and the last of some statements in a row

# The ways in which a statement can end, other than by leaving the function.
Exit: TypeAlias = tuple[str, str | None]  # a keyword and its label
_ONWARD: Exit = "next", None
_BREAK: Exit = "break", None


def unreachable_runs(function: FunctionScope) -> list[Run]:
    flow, node = _Flow(), function.node
    if isinstance(node, ast.Class) and function.kind == "static":
        for member in node.members:
            flow.sequence(member.body if isinstance(member, ast.StaticBlock) else [])
    elif isinstance(node, ast.Function):
        flow.exits(node.body)
    elif isinstance(node, ast.Program):
        flow.sequence(node.body)
    return flow.dead


class _Flow:
    def __init__(self) -> None:
        self.dead: list[Run] = []

    def sequence(self, statements: list[ast.Node]) -> set[Exit]:
        exits = {_ONWARD}
        for index, statement in enumerate(statements):
            if _ONWARD not in exits:
                self._note_dead(statements[index:])
                break
            exits.remove(_ONWARD)
            exits |= self.exits(statement)
        return exits

    def _note_dead(self, statements: list[ast.Node]) -> None:
        """Record dead statements, with one range for each consecutive run."""
        continues = False
        for statement in statements:
            if not _is_hoisted(statement):
                self.dead.append((self.dead.pop()[0] if continues else statement, statement))
            continues = not _is_hoisted(statement)

    def exits(self, node: ast.Node | None, labels: tuple[str, ...] = ()) -> set[Exit]:
        if isinstance(node, ast.ExpressionStatement | ast.VariableDeclaration):
            return {_ONWARD}
        match node:
            case ast.Return() | ast.Throw():
                return set()
            case ast.Block():
                return self.sequence(node.body)
            case ast.If():
                return self.exits(node.consequent) | self.exits(node.alternate)
            case ast.Break() | ast.Continue():
                return {("break" if isinstance(node, ast.Break) else "continue", node.label)}
            case ast.While() | ast.DoWhile() | ast.For() | ast.ForIn() | ast.ForOf():
                return self._loop(node, labels)
            case ast.Switch():
                return self._switch(node)
            case ast.Try():
                return self._try(node)
            case ast.Labeled():
                return _caught(self.exits(node.body, (*labels, node.label)), ("break", node.label))
            case ast.With():
                return self.exits(node.body)
        return {_ONWARD}

    def _loop(
        self, node: ast.While | ast.DoWhile | ast.For | ast.ForIn | ast.ForOf, labels: tuple[str, ...]
    ) -> set[Exit]:
        repeats = {_ONWARD, *(("continue", label) for label in (None, *labels))}
        exits = self.exits(node.body)
        is_endless = not isinstance(node, ast.ForIn | ast.ForOf) and _is_always_true(node.test)
        reaches_test = not isinstance(node, ast.DoWhile) or not exits.isdisjoint(repeats)
        return _caught(exits - repeats, _BREAK) | ({_ONWARD} if reaches_test and not is_endless else set())

    def _switch(self, node: ast.Switch) -> set[Exit]:
        exits: set[Exit] = set()
        for case in node.cases:
            exits.discard(_ONWARD)
            exits |= self.sequence(case.body)
        has_default = any(case.test is None for case in node.cases)
        return _caught(exits, _BREAK) | (set() if has_default else {_ONWARD})

    def _try(self, node: ast.Try) -> set[Exit]:
        exits = self.exits(node.block) | (self.exits(node.handler.body) if node.handler else set())
        final = self.exits(node.finalizer)
        return (exits if _ONWARD in final else set()) | (final - {_ONWARD})


def _caught(exits: set[Exit], jump: Exit) -> set[Exit]:
    return {_ONWARD if each == jump else each for each in exits}


def _is_always_true(test: ast.Node | None) -> bool:
    return test is None or (isinstance(test, ast.Literal) and bool(test.value))


def _is_hoisted(statement: ast.Node) -> bool:
    """Whether hoisting gives a statement its whole effect before its block starts."""
    if isinstance(statement, ast.ExportDeclaration | ast.ExportDefault):
        return _is_hoisted(ast.children(statement)[0])
    if isinstance(statement, ast.VariableDeclaration):
        return statement.kind == "var" and not any(declarator.value for declarator in statement.declarators)
    return isinstance(statement, ast.FunctionDeclaration | ast.Empty | ast.Import | ast.ExportList | ast.ExportAll)
