"""Names that TypeScript keeps in an object: imports that have become `require`, and the members of a namespace."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from glassjs.compiler.project import DISK, project_options
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value
from glassjs.syntax.goal import Goal
from glassjs.syntax.parser import parse
from glassjs.syntax.source import Source, SourceError


def is_holder(name: str) -> bool:
    """Whether a variable is one that the compiler has made for a module, an enum or a namespace."""
    return name.startswith("(")


def held_names(source: Source, holder: str, value: Value) -> dict[str, Any]:
    """The names in the source that stand for a property of a holder's value, with its key; or None for the value."""
    if holder.startswith('("'):
        return {name: key for name, (variable, key) in _imports(source).items() if variable == holder}
    keys = value.props if isinstance(value, JSObject) else ()
    return {key: key for key in keys if type(key) is str and key.replace("$", "_").isidentifier()}


@lru_cache(maxsize=16)
def _imports(source: Source) -> dict[str, tuple[str, str | None]]:
    from glassjs.syntax.to_commonjs import import_places

    try:
        options = project_options(DISK, source.name, with_package=True)
    except SourceError:  # the tsconfig.json has been broken since
        return {}
    return import_places(parse(source, Goal.MODULE, options=options._replace(lowers_modules=False)).program, options)
