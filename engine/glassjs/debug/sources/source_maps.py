"""Source maps in the debugger: a script's original files, and the original names of its variables."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from glassjs.bytecode.debug_info import ScopeInfo, VariableInfo
from glassjs.record import record
from glassjs.syntax.source import Source


@record
class OriginalFile:
    """An original file.

    One that is not on disk has no path: its text is in the source map, and is served by reference.
    """

    source: Source
    path: str | None
    reference: int


def original_files(
    generated: Source, canonical: Callable[[str], str], reference: Callable[[str], int]
) -> dict[Source, OriginalFile]:
    """The original files whose text is available: an editor cannot show any other."""
    sources = [each.source for each in generated.map.originals if each.source] if generated.map else []
    return {
        source: OriginalFile(source, canonical(source.name), 0)
        if os.path.isabs(source.name) and os.path.isfile(source.name)
        else OriginalFile(source, None, reference(source.name))
        for source in sources
    }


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
