"""Where a program's code comes from. It needs no realm, so a tool can follow imports without running anything."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from functools import partial

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.cache.programs import load_file
from glassjs.compiler.project import is_installed, project_options, read_file
from glassjs.host.node.files import FILE, Files
from glassjs.runtime.effects import Constant, effect
from glassjs.syntax.goal import Goal
from glassjs.syntax.options import SourceOptions
from glassjs.syntax.source import MAP_MARKER, Source, SourceError


@effect("fs.read_source_map", is_query=True)
def _read_map(path: str) -> bytes:
    from glassjs.syntax.source_map_link import read_regular_file

    return read_regular_file(path)


def _read_original(path: str) -> bytes | None:
    from glassjs.syntax.source_map import read_original

    return read_original(path)


ORIGINAL = Constant("original", _read_original)  # a file that a source map leads to, read when it is first shown


class NotResolved(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Finder:
    """Finds files by Node's rules. A subclass that overrides the four public methods can serve a bundle instead.

    It is no part of the program's state. It asks the host the same questions whether or not it has compiled a file
    before, and gives the same artifact for the same text, so a replay cannot tell.
    """

    def __init__(self, files: Files, goal: Goal | None = None) -> None:
        self.files = files
        self.goal = goal  # for every file, if Node's rules are not to decide
        self.conditions: Collection[str] = ("node",)  # for `exports`, besides those that say how a module is loaded
        self.warn: Callable[[str], None] = lambda message: None  # is told of a source map that cannot be used
        self.reads_originals = False  # at once, so that a recording has the program's own
        self._compiled: dict[tuple[str, str, Goal | None, SourceOptions], ProgramArtifact] = {}

    def entry(self, path: str) -> str:
        """The file that a path on the command line means: `app` may be `app.js` or `app/index.js`."""
        if self.files.kind(path) == FILE:
            return self.files.real_path(path)
        try:
            return self.resolve(os.path.join(self.files.working_folder(), path), "", "require")
        except NotResolved:
            reason = "Is a directory" if self.files.kind(path) else "No such file or directory"
            raise SourceError(f"cannot read {path}: {reason}") from None

    def resolve(self, specifier: str, referrer: str, how: str) -> str:
        """A real path, or a name such as `node:fs`. `how` is "import" or "require". Raises `NotResolved`."""
        from glassjs.host.node.loading.resolution import Resolver

        return Resolver(self.files, referrer, how, conditions=self.conditions).resolve(specifier)

    def source(self, path: str) -> Source:
        """The text of a JSON file. Raises `SourceError`."""
        return Source.decode(read_file(self.files, path), path)

    def artifact(self, path: str, goal: Goal | None = None) -> ProgramArtifact:
        """Raises `SourceError` or `CompileError`."""
        goal = goal or self.goal
        source = self.mapped(Source.decode(read_file(self.files, path), path))
        options = project_options(self.files, path, with_package=goal is None)
        key = path, source.text, goal, options
        if key not in self._compiled:
            self._compiled[key] = load_file(self.files.host.cache, source, goal, options)
        return self._compiled[key]

    def mapped(self, source: Source) -> Source:
        """Give it the source map that it names."""
        if MAP_MARKER in source.text:
            from glassjs.syntax.source_map import link_map

            host = self.files.host
            link_map(source, lambda path: host.effect(_read_map, path), self.warn, partial(host.constant, ORIGINAL))
            if self.reads_originals and source.map is not None and not is_installed(source.name):
                source.map.read_originals()
        return source
