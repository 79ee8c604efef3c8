"""Source maps in the debugger: a script's original files, and the original names of its variables."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from glassjs.bytecode.debug_info import ScopeInfo, VariableInfo
from glassjs.debug.sources.edits import line_map
from glassjs.record import record
from glassjs.syntax.source import MAP_MARKER, Source
from glassjs.syntax.source_map import ReadOriginal, SourceMap, read_original
from glassjs.syntax.source_map_link import local_path

_SCHEME_AND_ROOT = re.compile(r"^[a-zA-Z][\w+.-]+://[^/]*/")
_INLINE_MAP = re.compile(rf"(?m)^//[#@] {MAP_MARKER}(data:\S+)")


@record
class OriginalFile:
    """An original file.

    One that is not on disk has no path: its text is in the source map, and is served by reference.
    """

    source: Source
    path: str | None
    reference: int
    is_ignored: bool


def original_files(
    generated: Source, folders: list[str], canonical: Callable[[str], str], reference: Callable[[str], int]
) -> dict[Source, OriginalFile]:
    """The original files whose text is available: an editor cannot show any other."""
    files = {}
    for original in generated.map.originals if generated.map else ():
        if (source := original.source) is not None:
            is_file = os.path.isabs(source.name) and os.path.isfile(source.name)
            path = source.name if is_file else project_file(source.name, source, folders)
            number = 0 if path else reference(source.name)
            files[source] = OriginalFile(source, path and canonical(path), number, original.is_ignored)
    return files


def project_file(url: str, source: Source, folders: list[str]) -> str | None:
    """The file behind a name such as `webpack://app/./src/main.js`, whose root the name does not tell.

    It is looked for from each of the folders upwards, and its text must be like the source's.
    """
    name = url.partition("?")[0]
    name = name.partition("/./")[2] or (name if name.startswith("file:") else _SCHEME_AND_ROOT.sub("", name))
    roots = dict.fromkeys(str(each) for folder in folders for each in (Path(folder), *Path(folder).parents))
    for path in filter(None, (local_path(name, root) for root in roots)):
        if os.path.isfile(path) and ((lines := line_map(source, path)) is None or lines.is_alike):
            return path
    return None


def link_inline_map(evaluated: Source, read: ReadOriginal = read_original) -> None:
    """Code for `eval` may carry its own map, as with webpack's `eval-source-map`, which also puts braces around it."""
    urls = _INLINE_MAP.findall(evaluated.text) if evaluated.map is None and MAP_MARKER in evaluated.text else ()
    if urls:
        evaluated.map = SourceMap(evaluated, None, urls[-1], lambda message: None, read)


def as_written(generated: Source, scope: ScopeInfo) -> ScopeInfo:
    """A scope with the names that its variables had before minification."""
    return scope if generated.map is None else _renamed(generated, scope)


@lru_cache(maxsize=256)
def _renamed(generated: Source, scope: ScopeInfo) -> ScopeInfo:
    """A bundle's scope joins those of many modules. Variables that would share a name there keep the one they have."""
    names = [_original_name(generated, variable) for variable in scope.variables]
    claims = Counter(names)
    while clashing := [at for at, name in enumerate(names) if claims[name] > 1 and name != scope.variables[at].name]:
        for at in clashing:
            names[at] = scope.variables[at].name
        claims = Counter(names)
    variables = [
        VariableInfo(name, each.kind, each.in_slot, each.index, each.ready_pc, each.declared_at)
        for name, each in zip(names, scope.variables, strict=True)
    ]
    return ScopeInfo(scope.kind, scope.binds_this, scope.parent, scope.start_pc, scope.end_pc, variables)


def _original_name(generated: Source, variable: VariableInfo) -> str:
    if generated.map is None or variable.declared_at < 0 or variable.kind == "hidden":
        return variable.name
    name = generated.map.original_name(variable.name, variable.declared_at, reach=0)
    return name if name.replace("$", "_").isidentifier() and name not in ("this", "arguments") else variable.name
