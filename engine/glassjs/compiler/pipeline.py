"""The whole front end: source -> AST -> scopes, at once; then IR -> optimised IR -> bytecode, a function at a time."""

from __future__ import annotations

from itertools import takewhile

from glassjs.bytecode.artifact import FunctionCode, FunctionInfo, ProgramArtifact
from glassjs.bytecode.constants import EvalSite
from glassjs.collector import loading
from glassjs.compiler.emit import emit
from glassjs.compiler.functions import lower_function
from glassjs.compiler.ir import FunctionIR
from glassjs.compiler.module_interface import module_interface
from glassjs.compiler.optimiser import optimise
from glassjs.compiler.registers import allocate_registers
from glassjs.compiler.resolver import resolve, surroundings
from glassjs.compiler.scopes import FunctionScope
from glassjs.recursion import deep
from glassjs.syntax import ast
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.goal import Goal, Surroundings
from glassjs.syntax.options import STANDARD, SourceOptions
from glassjs.syntax.parser import parse
from glassjs.syntax.source import Source


class Compilation:
    """Every stage of one source. A source with errors has a compilation too; only `checked` refuses it."""

    @loading
    @deep
    def __init__(
        self,
        source: Source,
        goal: Goal = Goal.SCRIPT,
        *,
        site: EvalSite | None = None,
        top_level_await: bool = False,
        options: SourceOptions = STANDARD,
        optimised: bool = True,
        is_builtin: bool = False,
    ) -> None:
        around = surroundings(site) if site else Surroundings(top_level_await=top_level_await)
        parsed = parse(source, goal, around, options=options)
        self.source = source
        self.options = options
        self.program = parsed.program
        self.resolution, clashes = resolve(self.program, site)
        self.diagnostics = [*parsed.diagnostics, *clashes]
        self.optimised = optimised
        functions = self.resolution.functions
        module = module_interface(self.program, functions[0].scope) if goal is Goal.MODULE else None
        self.artifact = ProgramArtifact(source, goal, [*map(_describe, functions)], self._build, module, is_builtin)

    def checked(self) -> ProgramArtifact:
        errors = [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error"]
        if errors:
            raise CompileError(self.source, errors)
        return self.artifact

    @deep
    def ir(self, index: int, optimised: bool) -> FunctionIR:
        ir = lower_function(self.resolution, self.resolution.functions[index], self.artifact.is_builtin)
        if optimised:
            optimise(ir)
        return ir

    @loading
    @deep
    def _build(self, index: int) -> FunctionCode:
        ir = self.ir(index, self.optimised)
        allocate_registers(ir)
        return emit(ir, self.artifact.functions[index])


def _describe(function: FunctionScope) -> FunctionInfo:
    node, shown = function.node, function.owner or function.node
    required = takewhile(lambda parameter: not isinstance(parameter, ast.Default | ast.Rest), function.parameters)
    return FunctionInfo(
        function.index,
        function.parent.index if function.parent and function.index else -1,
        function.name,
        function.inferred_name,
        function.kind,
        function.is_async,
        function.is_generator,
        function.is_derived,
        function.strict,
        len([*required]),
        node.start,
        node.end,
        (shown.start, shown.end),
        tuple(variable.name for variable in function.captures),
    )
