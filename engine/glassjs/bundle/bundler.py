"""The bundler: walks a program's module graph, and compiles every module."""

from __future__ import annotations

import os
from collections.abc import Sequence

from glassjs.bundle.specifiers import Use, uses
from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.file.contents import Contents, source_of
from glassjs.compiler.goals import compile_file
from glassjs.host.node.files import Files
from glassjs.host.node.loading.finder import Finder, NotResolved
from glassjs.runtime.host import Host
from glassjs.syntax.file_types import SOURCE_EXTENSIONS, extension_of
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source, SourceError

_EXTENSIONS = "", ".json", *SOURCE_EXTENSIONS


class Bundler:
    """Raises `SourceError` or `CompileError`. `added` are the paths of modules that no source visibly asks for."""

    def __init__(self, entry: str | Source, goal: Goal | None = None, added: Sequence[str] = ()) -> None:
        self.finder = Finder(Files(Host()))
        self.contents = Contents([], {})
        self.warnings: list[str] = []
        self.paths: list[str] = []  # of the units
        self._indices: dict[str, int] = {}
        first = entry if isinstance(entry, Source) else self.finder.source(self.finder.entry(entry))
        if first.name.endswith(".json"):
            raise SourceError(f"{first.name} is JSON, not a program")
        self._index(os.path.abspath(first.name))
        for path in added:
            self._index(self.finder.entry(path))
        for index, path in enumerate(self.paths):  # which grows meanwhile
            unit = self._unit(index, self.finder.source(path), None) if index else self._unit(0, first, goal)
            self.contents.units.append(unit)
        folder = os.path.dirname(self.paths[0])
        for unit, path in zip(self.contents.units, self.paths, strict=True):
            source_of(unit).name = os.path.relpath(path, folder).replace(os.sep, "/")

    def _index(self, path: str) -> int:
        if path not in self._indices:
            self._indices[path] = len(self.paths)
            self.paths.append(path)
        return self._indices[path]

    def _unit(self, index: int, source: Source, goal: Goal | None) -> ProgramArtifact | Source:
        if source.name.endswith(".json"):
            return source
        compilation = compile_file(source, goal)
        artifact = compilation.checked()
        for use in uses(compilation):
            self._follow(index, source, use)
        return artifact

    def _follow(self, index: int, source: Source, use: Use) -> None:
        try:
            if use.specifier is None:
                raise NotResolved("", f"this {use.how} has no fixed name; store what it may load with --add")
            path = self.finder.resolve(use.specifier, self.paths[index], use.how)
            if path.startswith("node:"):
                return
            if extension_of(path) not in _EXTENSIONS:
                raise NotResolved("", f"'{use.specifier}' is neither code nor JSON, so it cannot be stored")
            self.contents.links[index, use.how, use.specifier] = self._index(path)
        except NotResolved as error:
            line, column = source.position(use.offset)
            message = f"{source.name}:{line}:{column}: {str(error).splitlines()[0]}"
            if use.is_static:
                raise SourceError(message) from None
            if use.is_certain:
                self.warnings.append(message)
