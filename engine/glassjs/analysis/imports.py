"""Warnings for importing a name that a local module does not export. Modules are read, never run."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from urllib.parse import unquote

from glassjs.analysis.document import Analysis
from glassjs.compiler.goals import compile_file
from glassjs.compiler.project import DISK, project_options
from glassjs.record import record
from glassjs.syntax import ast
from glassjs.syntax.diagnostic import Diagnostic
from glassjs.syntax.options import SourceOptions
from glassjs.syntax.source import Source, SourceError
from glassjs.text import from_units

_LARGEST_MODULE = 2_000_000  # bytes; reading a larger one would hold up the diagnostics of its importer


@record
class _Exports:
    names: frozenset[str]
    stars: list[ast.ModuleSpecifier]


class Neighbours:
    """The modules around a file. `unsaved` gives the text of a path that is open in an editor, or None."""

    def __init__(self, unsaved: Callable[[str], str | None] = lambda path: None) -> None:
        self.unsaved = unsaved
        self.consulted: set[str] = set()  # real paths: a change to one of them may change the warnings
        self._exports: dict[str, _Exports | None] = {}

    def exported_names(self, importer: str, specifier: ast.ModuleSpecifier) -> set[str] | None:
        """A module's export names. None if unknown: for a package, CommonJS, TypeScript, a missing or broken file."""
        names: set[str] = set()
        seen: set[str] = set()
        pending = [_locate(importer, specifier)]
        while pending:
            path = pending.pop()
            if path in seen:
                continue
            if path is None or (exports := self._exports_of(path)) is None:
                return None
            names |= exports.names - {"default"} if seen else exports.names
            seen.add(path)
            pending += [_locate(path, star) for star in exports.stars]
        return names

    def _exports_of(self, path: str) -> _Exports | None:
        if path not in self._exports:
            self.consulted.add(path)
            try:
                text = self._read(path)
                self._exports[path] = None if text is None else _parse_exports(path, text, project_options(DISK, path))
            except (SourceError, OSError):
                self._exports[path] = None
        return self._exports[path]

    def _read(self, path: str) -> str | None:
        text = self.unsaved(path)
        if text is None and os.path.isfile(path) and os.path.getsize(path) <= _LARGEST_MODULE:
            return Source.read(path).text
        return text


def _locate(importer: str, specifier: ast.ModuleSpecifier) -> str | None:
    relative = unquote(from_units(specifier.value))
    is_local = relative.startswith(("./", "../")) and relative.endswith((".js", ".mjs")) and relative.isprintable()
    if not is_local or specifier.attributes:
        return None
    return os.path.realpath(os.path.join(os.path.dirname(os.path.realpath(importer)), relative))


@lru_cache(maxsize=128)
def _parse_exports(path: str, text: str, options: SourceOptions) -> _Exports | None:
    compilation = compile_file(Source(text, path), options=options)
    module = compilation.artifact.module
    if module is None or compilation.diagnostics:
        return None
    stars = [node.source for node in compilation.program.body if isinstance(node, ast.ExportAll) and not node.exported]
    return _Exports(frozenset((*module.local_exports, *module.indirect_exports)), stars)


def missing_exports(analysis: Analysis, neighbours: Neighbours) -> Iterator[Diagnostic]:
    if not analysis.on_disk or analysis.is_typescript:  # TypeScript may import types, and means "a.ts" by "a.js"
        return
    for node in analysis.compilation.program.body:
        if isinstance(node, (ast.Import, ast.ExportList)) and node.source is not None and (wanted := _wanted(node)):
            exported = neighbours.exported_names(analysis.source.name, node.source)
            if exported is not None:
                yield from (_missing(at, name, node.source, exported) for at, name in wanted if name not in exported)


def _wanted(node: ast.Import | ast.ExportList) -> list[tuple[ast.Node, str]]:
    if isinstance(node, ast.Import):
        return [(each, each.imported) for each in node.specifiers if each.imported is not None]
    return [(each, each.local.name) for each in node.specifiers]


def _missing(at: ast.Node, name: str, module: ast.ModuleSpecifier, exported: set[str]) -> Diagnostic:
    what = "has no default export" if name == "default" else f"does not export '{name}'"
    advice = "".join(f"; did you mean '{close}'?" for close in get_close_matches(name, sorted(exported), 1))
    return Diagnostic(at.start, at.end, "missing-export", from_units(f"'{module.value}' {what}{advice}"), (), "warning")
