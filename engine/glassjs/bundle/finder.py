"""Module resolution inside a bundle, for a running program."""

from __future__ import annotations

import os

from glassjs.bundle.opened import Bundle
from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.file.contents import source_of
from glassjs.host.node.files import FILE, FOLDER, Files
from glassjs.host.node.loading.finder import Finder, NotResolved
from glassjs.runtime.effects import effect
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import MAP_MARKER, Source, SourceError, read_bytes

_read_bundle = effect("fs.read_bundle", is_query=True)(read_bytes)

_HOW_TO_COMPILE = {Goal.SCRIPT: "with --script", Goal.MODULE: "with --module", Goal.COMMONJS: "as CommonJS"}


class BundleFinder(Finder):
    """Falls back to the previous finder for modules that the bundle lacks."""

    def __init__(self, bundle: Bundle, outer: Finder) -> None:
        super().__init__(outer.files, outer.goal)
        self.bundle = bundle
        self.outer = outer
        self._inner = Finder(_StoredFiles(outer.files, bundle))

    @staticmethod
    def open(file: str | Bundle, outer: Finder) -> BundleFinder:
        """For an ordinary run. Of source maps, a file holds only those that are inside a source."""
        bundle = Bundle(outer.files.do(_read_bundle, file), file) if isinstance(file, str) else file
        for unit in bundle.units.values():
            if isinstance(unit, ProgramArtifact) and f"{MAP_MARKER}data:" in unit.source.text:
                outer.mapped(unit.source)
        return BundleFinder(bundle, outer)

    def start(self, goal: Goal | None) -> ProgramArtifact:
        """The program, which has to be of that goal if one is asked for."""
        entry = self.bundle.entry
        if goal is not None and goal is not entry.goal:
            raise SourceError(f"{os.path.basename(entry.source.name)} was not compiled {_HOW_TO_COMPILE[goal]}")
        return entry

    def stored(self, specifier: str, referrer: str, how: str) -> str | None:
        """A specifier that is put together at run time has no link, but may still lead to a module that is here."""
        if referrer not in self.bundle.units:
            return None
        try:
            path = self.bundle.links.get((referrer, how, specifier)) or self._inner.resolve(specifier, referrer, how)
        except (NotResolved, SourceError, OSError):
            return None
        return path if path in self.bundle.units else None

    def resolve(self, specifier: str, referrer: str, how: str) -> str:
        return self.stored(specifier, referrer, how) or self.outer.resolve(specifier, referrer, how)

    def source(self, path: str) -> Source:
        unit = self.bundle.units.get(path)
        return self.outer.source(path) if unit is None else source_of(unit)

    def artifact(self, path: str, goal: Goal | None = None) -> ProgramArtifact:
        unit = self.bundle.units.get(path)
        if isinstance(unit, Source):
            raise SourceError(f"{path} is JSON, not code")
        return unit or self.outer.artifact(path, goal)


class _StoredFiles(Files):
    """A file system with nothing but a bundle's modules in it."""

    __slots__ = ("bundle",)

    def __init__(self, files: Files, bundle: Bundle) -> None:
        super().__init__(files.host)
        self.bundle = bundle

    def kind(self, path: str) -> str | None:
        if path in self.bundle.units:
            return FILE
        inside = os.path.join(path, "")
        return FOLDER if any(name.startswith(inside) for name in self.bundle.units) else None

    def real_path(self, path: str) -> str:
        return path

    def read(self, path: str) -> bytes:
        if path not in self.bundle.units:
            raise FileNotFoundError(path)
        return source_of(self.bundle.units[path]).text.encode(errors="replace")
