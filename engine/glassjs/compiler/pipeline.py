"""The whole front end: source -> AST -> scopes, at once; then IR -> optimised IR -> bytecode, a function at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glassjs.bytecode.artifact import FunctionCode, ModuleInterface, ProgramArtifact
from glassjs.bytecode.constants import EvalSite
from glassjs.collector import loading
from glassjs.compiler.emit import emit
from glassjs.compiler.function_table import describe_function
from glassjs.compiler.functions import lower_function
from glassjs.compiler.ir import FunctionIR
from glassjs.compiler.module_interface import module_interface
from glassjs.compiler.optimiser import optimise
from glassjs.compiler.registers import allocate_registers
from glassjs.compiler.resolver import resolve, surroundings
from glassjs.recursion import deep
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.file_types import is_transpiled_file
from glassjs.syntax.goal import Goal, Surroundings
from glassjs.syntax.options import STANDARD, SourceOptions
from glassjs.syntax.parser import ParseResult, parse
from glassjs.syntax.source import Source

if TYPE_CHECKING:
    from glassjs.compiler.preparse import Outline
    from glassjs.syntax.state import BodyPolicy


class Compilation:
    """Every stage of one source. A source with errors has a compilation too; only `checked` refuses it.

    With `preparse` the tree may lack the bodies of functions, so only the artifact and the diagnostics are of use.
    """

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
        preparse: bool = False,
        bodies: BodyPolicy | None = None,
    ) -> None:
        self.source = source
        self.goal = goal
        self.is_builtin = is_builtin
        self.options = options
        self.optimised = optimised
        self.outlines: dict[int, Outline] = {}
        is_plain = optimised and not (site or top_level_await or is_builtin)
        if preparse and is_plain and not is_transpiled_file(source.name) and self._preparse(goal):
            return
        around = surroundings(site) if site else Surroundings(top_level_await=top_level_await)
        self._analyse(parse(source, goal, around, options=options, bodies=bodies), site)
        self._artifact: ProgramArtifact | None = self._describe()

    def _analyse(self, parsed: ParseResult, site: EvalSite | None) -> None:
        self.parsed, self.program = parsed, parsed.program
        self.resolution, clashes = resolve(self.program, site)
        self.diagnostics = [*parsed.diagnostics, *clashes]

    @property
    def artifact(self) -> ProgramArtifact:
        self._artifact = self._artifact or deep(self._describe)()
        return self._artifact

    def _describe(self) -> ProgramArtifact:
        """The artifact of the tree and the scopes as they are now, with no function lowered yet."""
        functions = [*map(describe_function, self.resolution.functions)]
        return ProgramArtifact(self.source, self.goal, functions, self._build, self._interface(), self.is_builtin)

    def drop_artifact(self) -> None:
        """After an edit or a change of options. Diagnostics need none, so the next is made when it is asked for."""
        self._artifact = None

    def _interface(self) -> ModuleInterface | None:
        is_module = self.program.goal is Goal.MODULE
        return module_interface(self.program, self.resolution.functions[0].scope) if is_module else None

    def _preparse(self, goal: Goal) -> bool:
        """False if the source needs its whole tree."""
        from glassjs.compiler.preparse import CannotSkip, Preparser
        from glassjs.compiler.reparse import Reparser

        preparser = Preparser()
        try:
            self._analyse(parse(self.source, goal, options=self.options, bodies=preparser), None)
            functions, self.outlines = preparser.function_table(self.resolution)
        except CannotSkip:
            return False
        reparser = Reparser(self.source, goal, self.options, functions, self.outlines)
        module = self._interface()
        reparser.adopt(self.resolution, 0)
        self._artifact = ProgramArtifact(self.source, goal, functions, reparser.build, module)
        return True

    def checked(self) -> ProgramArtifact:
        errors = [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error"]
        if errors:
            raise CompileError(self.source, errors)
        return self.artifact

    @deep
    def ir(self, index: int, optimised: bool) -> FunctionIR:
        ir = lower_function(self.resolution, self.resolution.functions[index], self.is_builtin)
        if optimised:
            optimise(ir)
        return ir

    @loading
    @deep
    def _build(self, index: int) -> FunctionCode:
        ir = self.ir(index, self.optimised)
        allocate_registers(ir)
        return emit(ir, self.artifact.functions[index])
