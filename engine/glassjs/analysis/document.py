"""The analysis of one source, which every editor query starts from."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from copy import copy

from glassjs.analysis.listing.lines import Line, link_targets
from glassjs.analysis.listing.stages import source_listing
from glassjs.analysis.tree import Tree
from glassjs.analysis.unreachable import Run, unreachable_runs
from glassjs.analysis.variable_locations import VariableLocations
from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.disassembler import Row, disassemble
from glassjs.compiler.goals import compile_file
from glassjs.compiler.incremental import Editor
from glassjs.compiler.project import DISK, options_without_project, project_options
from glassjs.compiler.scopes import FunctionScope
from glassjs.syntax.file_types import extension_of
from glassjs.syntax.goal import Goal
from glassjs.syntax.incremental import EntryPoints
from glassjs.syntax.options import SourceOptions
from glassjs.syntax.source import Source, SourceError


class Analysis:
    """Parses and resolves at once, and lowers a function when it is first asked about. Use it from one thread."""

    def __init__(self, source: Source, goal: Goal | None = None, *, on_disk: bool = True, optimised: bool = True):
        """`on_disk` says that the source's name is a path, with a package and neighbours to consult."""
        options = self._options = _options_of(source.name, on_disk)
        self._goal, self._entries = goal, EntryPoints()
        self.compilation = compile_file(source, goal, options=options, optimised=optimised, bodies=self._entries)
        self.on_disk = on_disk
        self.is_typescript = options.typescript
        self.misread = next((each for each in self.compilation.diagnostics if each.code == "module-syntax"), None)
        if self.misread and goal is None and extension_of(source.name) == ".js":  # a bundler would accept the file
            self.compilation = compile_file(source, Goal.MODULE, options=options, optimised=optimised)
        self._editor: Editor | None = None
        self._before_errors: Analysis | None = None
        self._unreachable: dict[FunctionScope, list[Run]] = {}
        self._read_compilation()

    def _read_compilation(self) -> None:
        self.source = self.compilation.source
        self.resolution = self.compilation.resolution
        self.tree = Tree(self.compilation.program, self.resolution)
        self.locations = VariableLocations(self.compilation)
        self._rows: dict[int, list[Row]] = {}

    @property
    def artifact(self) -> ProgramArtifact:
        return self.compilation.artifact

    def prepare_for_edits(self) -> Editor | None:
        """Index the tree, which the first edit otherwise has to. None if each edit needs a new analysis."""
        has_structure = self.compilation.parsed.faults is not None
        if self._editor is None and self._goal is None and self.misread is None and has_structure:
            self._editor, self._entries = Editor(self.compilation, self._entries), EntryPoints()
        return self._editor

    def edited(self, source: Source) -> Analysis:
        """The analysis of the source's next version. It may be this one or an earlier one, changed in place.

        An open brace, template or comment changes the rest of the tree. Closing it is a small edit of the one before.
        """
        for earlier in self, self._before_errors:
            if earlier is not None and earlier._update(source):
                return earlier
        fresh = Analysis(source, self._goal, on_disk=self.on_disk, optimised=self.compilation.optimised)
        if fresh.compilation.diagnostics:
            fresh._before_errors = self._before_errors or self
        return fresh

    def _update(self, source: Source) -> bool:
        editor = self.prepare_for_edits() if self._options == _options_of(source.name, self.on_disk) else None
        if editor is None or (function := editor.update(source)) is None:
            return False
        self._before_errors = None
        self._unreachable.pop(function, None)
        self._read_compilation()
        return True

    def unoptimised(self) -> Analysis:
        """The same tree and scopes with other code. It is of no use after an edit."""
        twin = copy(self)
        twin.compilation = copy(self.compilation)
        twin.compilation.optimised = False
        twin.compilation.drop_artifact()
        twin._read_compilation()
        return twin

    def unreachable(self) -> dict[FunctionScope, list[Run]]:
        """The functions that have code which can never run. Those that an edit left alone are not looked at again."""
        known = self._unreachable
        self._unreachable = {
            function: known[function] if function in known else unreachable_runs(function)
            for function in self.resolution.functions
        }
        return {function: runs for function, runs in self._unreachable.items() if runs}

    def rows(self, function: int) -> list[Row]:
        if function not in self._rows:
            self._rows[function] = disassemble(self.artifact, function)
        return self._rows[function]

    def listing(self, stage: str = "bytecode") -> Iterator[Line]:
        everything = [*range(len(self.artifact.functions))]
        return source_listing(self.compilation, stage, everything)

    def line_for(self, lines: list[Line], offset: int) -> int:
        """The listing's line for an offset: that of the tightest instruction around it, or of its function's head."""
        function = self.tree.function_at(offset)
        around = [
            (line.span[1] - line.span[0], number)
            for number, line in enumerate(lines)
            if line.function == function.index and line.pc >= 0 and line.span and line.span[0] <= offset < line.span[1]
        ]
        return min(around)[1] if around and offset > function.node.start else link_targets(lines)[function.index, -1]


def _options_of(path: str, on_disk: bool) -> SourceOptions:
    """A package.json or tsconfig.json that is being edited must not take the analysis away."""
    for with_package in (True, False) if on_disk else ():
        with suppress(SourceError, ValueError):
            return project_options(DISK, path, with_package=with_package)._replace(config_error=None)
    return options_without_project(path)
