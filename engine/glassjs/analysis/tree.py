"""Syntax tree queries: from an offset to its nodes, its function and its scope."""

from __future__ import annotations

from bisect import bisect_right
from itertools import pairwise

from glassjs.compiler.scopes import FunctionScope, Resolution, Scope
from glassjs.syntax import ast

_MANY_CHILDREN = 16
_MOST_OVERLAPS = 4  # siblings overlap in a method, whose function spans its key, and in desugared TypeScript


class Tree:
    def __init__(self, program: ast.Program, resolution: Resolution) -> None:
        self.program = program
        self.resolution = resolution
        self._sorted: dict[ast.Node, list[ast.Node]] = {}

    def path_to(self, offset: int) -> list[ast.Node]:
        """The nodes that hold the character at an offset, from the program inwards."""
        path: list[ast.Node] = [self.program]
        while (child := self._child_at(path[-1], offset)) is not None:
            path.append(child)
        return path

    def _child_at(self, node: ast.Node, offset: int) -> ast.Node | None:
        children = self._sorted.get(node) or sorted(ast.children(node), key=_start)
        if len(children) > _MANY_CHILDREN:
            self._sorted[node] = children
        after = bisect_right(children, offset, key=_start)
        nearest = reversed(children[max(after - _MOST_OVERLAPS, 0) : after])
        return next((child for child in nearest if offset < child.end), None)

    def name_at(self, offset: int) -> ast.Identifier | ast.PrivateName | None:
        """The name that a cursor is in, or is just behind."""
        for node in self.path_to(offset)[-1], self.path_to(offset - 1)[-1]:
            if isinstance(node, ast.Identifier | ast.PrivateName):
                return node
        return None

    def scope_along(self, path: list[ast.Node]) -> Scope:
        """The innermost scope at the end of a path."""
        resolution = self.resolution
        scope = resolution.functions[0].scope
        for parent, node in pairwise(path):
            if isinstance(parent, ast.Field) and node is parent.value:
                scope = resolution.function_of[scope.node, "static" if parent.static else "fields"].scope
            if isinstance(node, ast.Function):
                scope = resolution.function_of[node, ""].body_scope
            else:
                scope = resolution.scope_of.get(node, scope)
        return scope

    def function_at(self, offset: int) -> FunctionScope:
        return self.scope_along(self.path_to(offset)).function


def _start(node: ast.Node) -> int:
    return node.start
