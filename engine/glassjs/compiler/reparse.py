"""Lazy parsing: compiling one function of a preparsed source, without the code around it or the bodies inside it.

The code is the same as from the tree of the whole source. `preparse.py` has made the outlines that this needs.
"""

from __future__ import annotations

from bisect import bisect_left
from itertools import groupby

from glassjs.bytecode.artifact import FunctionCode, FunctionInfo
from glassjs.collector import loading
from glassjs.compiler.emit import emit
from glassjs.compiler.functions import lower_function
from glassjs.compiler.optimiser import optimise
from glassjs.compiler.preparse import Outline, is_skipped, outer_scope
from glassjs.compiler.registers import allocate_registers
from glassjs.compiler.resolver import finish_resolution, resolve
from glassjs.compiler.scope_builder import ScopeBuilder, visit_function
from glassjs.compiler.scopes import NEVER, FunctionScope, Resolution
from glassjs.recursion import deep
from glassjs.syntax import ast
from glassjs.syntax.goal import Goal
from glassjs.syntax.options import SourceOptions
from glassjs.syntax.parser import parse, parse_function_alone
from glassjs.syntax.source import Source
from glassjs.syntax.state import Parser


class Reparser:
    def __init__(
        self,
        source: Source,
        goal: Goal,
        options: SourceOptions,
        functions: list[FunctionInfo],
        outlines: dict[int, Outline],
    ) -> None:
        self.source = source
        self.goal = goal
        self.options = options
        self.functions = functions
        self.outlines = outlines
        self.by_body = {outline[1]: index for index, outline in outlines.items()}
        # Parsed, and not yet lowered. The set has the functions of the same tree that are not yet lowered.
        self._parsed: dict[int, tuple[Resolution, FunctionScope, set[int]]] = {}

    @loading
    @deep
    def build(self, index: int) -> FunctionCode:
        while (parsed := self._parsed.pop(index, None)) is None:  # once it is taken, no other thread has this tree
            self._parse_around(index)
        resolution, function, waiting = parsed
        ir = lower_function(resolution, function)
        optimise(ir)
        allocate_registers(ir)
        code = emit(ir, self.functions[index])
        _drop_body(function.node)
        waiting.discard(index)
        if not waiting:
            resolution.break_cycles()
        return code

    def adopt(self, resolution: Resolution, root: int) -> None:
        """Give the functions of a partial tree their indices in the whole source, and keep those that have bodies."""
        first, *others = resolution.functions
        first.index = root
        for start, functions in groupby(others, key=lambda function: function.node.start):
            index = bisect_left(self.functions, start, root + 1, key=lambda info: info.start)
            for offset, function in enumerate(functions):  # the initializers of a class all start where it does
                function.index = index + offset
        _forget_uses(resolution)
        _forget_skipped_scopes(resolution)
        kept = [function for function in resolution.functions if not is_skipped(function.node)]
        waiting = {function.index for function in kept}
        self._parsed |= {function.index: (resolution, function, waiting) for function in kept}

    def _parse_around(self, index: int) -> None:
        while index and index not in self.outlines:
            index = self.functions[index].parent
        if index:
            self.adopt(self._resolve_alone(index), index)
        else:
            program = parse(self.source, self.goal, options=self.options, bodies=_Skipper(self, 0)).program
            self.adopt(resolve(program)[0], 0)

    def _resolve_alone(self, index: int) -> Resolution:
        info = self.functions[index]
        parameters_start, body_start, name, binds_name, free, facts, _ = self.outlines[index]
        identifier = ast.Identifier(name[1], name[2], name[0]) if name else None
        traits = info.kind, info.is_async, info.is_generator, info.strict
        head = ast.Function(info.start, info.end, identifier, [], ast.Node(body_start, info.end), *traits)
        node = parse_function_alone(self.source, self.goal, head, parameters_start, _Skipper(self, index))
        sb = ScopeBuilder()
        sb.scope = outer_scope(node)
        for each, (kind, needs_check, offset) in zip(free, facts, strict=True):
            sb.scope.declare(each, kind, ast.Node(offset, offset), NEVER if needs_check else -1)
        visit_function(sb, node, is_declaration=not binds_name)
        finish_resolution(sb)
        return sb.result


def _forget_uses(resolution: Resolution) -> None:
    """Lowering asks only whether a variable has references. To list them would keep their nodes alive."""
    for scope in resolution.scopes:
        for variable in scope.variables.values():
            for node in variable.references:
                resolution.variable_of.pop(node, None)
            del variable.references[1:]
            variable.captured_by.clear()


def _forget_skipped_scopes(resolution: Resolution) -> None:
    """To make a closure of a skipped function takes only its index and its captures."""
    skipped = {function for function in resolution.functions if is_skipped(function.node)}
    resolution.scope_of = {node: each for node, each in resolution.scope_of.items() if each.function not in skipped}
    variables = resolution.variable_of.items()
    resolution.variable_of = {node: each for node, each in variables if each.scope.function not in skipped}
    for scope in resolution.scopes:
        if scope.function in skipped:
            scope.variables = {}
    resolution.scopes = [scope for scope in resolution.scopes if scope.function not in skipped]
    for function in skipped:
        function.parameters.clear()
        del function.scope, function.body_scope


def _drop_body(node: ast.Node) -> None:
    """Free a lowered function's statements, while others of its tree may wait to be lowered for ever."""
    if isinstance(node, ast.Program):
        node.body = []
    elif isinstance(node, ast.Function):
        node.body = ast.Node(node.body.start, node.body.end)


class _Skipper:
    """A `BodyPolicy` that skips every body that has an outline, but for that of the function that is wanted."""

    def __init__(self, reparser: Reparser, wanted: int) -> None:
        self.reparser = reparser
        self.wanted = wanted

    def skip(self, p: Parser) -> ast.SkippedBody | None:
        index = self.reparser.by_body.get(p.start)
        if index is None or index == self.wanted:
            return None
        *_, free, _, written = self.reparser.outlines[index]
        info = self.reparser.functions[index]
        body = ast.SkippedBody(p.start, info.end, free, written)
        p.strict, p.end = info.strict, info.end
        p.advance()
        return body

    def parsed(self, p: Parser, function: ast.Function, parameters_start: int) -> None:
        pass
