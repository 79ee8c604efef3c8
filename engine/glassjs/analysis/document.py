"""One version of one source, analysed. All questions about it start here."""

from __future__ import annotations

from collections.abc import Iterator

from glassjs.analysis.homes import Homes
from glassjs.analysis.listing.lines import Line, link_targets
from glassjs.analysis.listing.stages import source_listing
from glassjs.analysis.tree import Tree
from glassjs.bytecode.disassembler import Row, disassemble
from glassjs.compiler.goals import TYPESCRIPT_EXTENSIONS, compile_file, package_type
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source, SourceError


class Analysis:
    """Parses and resolves at once, and lowers a function when it is first asked about. Use it from one thread."""

    def __init__(self, source: Source, goal: Goal | None = None, *, on_disk: bool = True, optimised: bool = True):
        """`on_disk` says that the source's name is a path, with a package and neighbours to consult."""
        find_type = _tolerant_package_type if on_disk else lambda name: None
        self.compilation = compile_file(source, goal, find_package_type=find_type, optimised=optimised)
        self.source = source
        self.on_disk = on_disk
        self.is_typescript = source.name.endswith(TYPESCRIPT_EXTENSIONS)
        self.misread = next((each for each in self.compilation.diagnostics if each.code == "module-syntax"), None)
        if self.misread and self.is_typescript and goal is None:  # tsc would turn it into CommonJS
            self.compilation = compile_file(source, Goal.MODULE, optimised=optimised)
        self.artifact = self.compilation.artifact
        self.resolution = self.compilation.resolution
        self.tree = Tree(self.compilation.program, self.resolution)
        self.homes = Homes(self.artifact)
        self._rows: dict[int, list[Row]] = {}

    def rows(self, function: int) -> list[Row]:
        if function not in self._rows:
            self._rows[function] = disassemble(self.artifact, function)
        return self._rows[function]

    def listing(self, stage: str = "bytecode") -> Iterator[Line]:
        everything = [*range(len(self.artifact.functions))]
        return source_listing(self.compilation, stage, everything, typescript=self.is_typescript)

    def line_for(self, lines: list[Line], offset: int) -> int:
        """Where in a bytecode listing to look: at the tightest instruction around an offset, or its function's head."""
        function = self.tree.function_at(offset)
        around = [
            (line.span[1] - line.span[0], number)
            for number, line in enumerate(lines)
            if line.function == function.index and line.pc >= 0 and line.span and line.span[0] <= offset < line.span[1]
        ]
        return min(around)[1] if around and offset > function.node.start else link_targets(lines)[function.index, -1]


def _tolerant_package_type(path: str) -> str | None:
    """A package.json that is being edited must not take the analysis away."""
    try:
        return package_type(path)
    except (SourceError, ValueError):
        return None
