"""Whether a file is a module or CommonJS, by Node's rules. Hover, `dis`, `run` and the debugger all ask here."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

from glassjs.compiler.pipeline import Compilation
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source, SourceError

_BY_EXTENSION = {".mjs": Goal.MODULE, ".mts": Goal.MODULE, ".cjs": Goal.COMMONJS, ".cts": Goal.COMMONJS}
_BY_PACKAGE_TYPE = {"module": Goal.MODULE, "commonjs": Goal.COMMONJS}
TYPESCRIPT_EXTENSIONS = ".ts", ".mts", ".cts", ".tsx"


def package_type(path: str) -> str | None:
    """The `type` in the nearest package.json above a file."""
    folder = os.path.dirname(os.path.realpath(path))
    while os.path.basename(folder) != "node_modules":
        manifest = os.path.join(folder, "package.json")
        if os.path.isfile(manifest):
            return _declared_type(manifest)
        folder, name = os.path.split(folder)
        if not name:
            break
    return None


def _declared_type(manifest: str) -> str | None:
    declared = manifest_fields(Source.read(manifest)).get("type")
    return declared if isinstance(declared, str) else None


def manifest_fields(manifest: Source) -> dict[str, Any]:
    import json

    try:
        fields = json.loads(manifest.text)
    except (ValueError, RecursionError) as error:
        raise SourceError(f"{manifest.name} is not valid JSON: {error}") from None
    return fields if isinstance(fields, dict) else {}


def compile_file(
    source: Source,
    goal: Goal | None = None,
    *,
    find_package_type: Callable[[str], str | None] = package_type,
    typescript: bool = False,
    optimised: bool = True,
) -> Compilation:
    """The extension decides, then the package's `type`, then whether the file has syntax that only a module may.

    TypeScript is written with `import` even where tsc makes CommonJS of it, so there the syntax outranks `type`.
    """
    typescript = typescript or source.name.endswith(TYPESCRIPT_EXTENSIONS)
    goal = goal or _BY_EXTENSION.get(os.path.splitext(source.name)[1])
    is_open = typescript and goal is None
    goal = goal or _BY_PACKAGE_TYPE.get(find_package_type(source.name) or "")
    compilation = Compilation(source, goal or Goal.COMMONJS, typescript=typescript, optimised=optimised)
    if (goal is None or is_open) and any(diagnostic.code == "module-syntax" for diagnostic in compilation.diagnostics):
        return Compilation(source, Goal.MODULE, typescript=typescript, optimised=optimised)
    return compilation
