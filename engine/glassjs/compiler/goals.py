"""Goal detection: whether a file is a module or CommonJS, by Node's rules, for hover, `dis`, `run` and the debugger."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from glassjs.compiler.pipeline import Compilation
from glassjs.compiler.project import DISK, project_options
from glassjs.syntax.file_types import extension_of, is_declaration_file, is_transpiled_file
from glassjs.syntax.goal import Goal
from glassjs.syntax.options import SourceOptions
from glassjs.syntax.source import Source

if TYPE_CHECKING:
    from glassjs.syntax.state import BodyPolicy

_BY_EXTENSION = {".mjs": Goal.MODULE, ".mts": Goal.MODULE, ".cjs": Goal.COMMONJS, ".cts": Goal.COMMONJS}


def compile_file(
    source: Source,
    goal: Goal | None = None,
    *,
    options: SourceOptions | None = None,
    optimised: bool = True,
    preparse: bool = False,
    bodies: BodyPolicy | None = None,
) -> Compilation:
    """The extension decides, then the package's `type`, then whether the file has syntax that only a module may.

    Without `options`, those of the file's project are read from the disk.
    """
    options = options or project_options(DISK, source.name, with_package=goal is None)
    goal = goal or _BY_EXTENSION.get(extension_of(source.name))
    goal = goal or (Goal.MODULE if is_declaration_file(source.name) else None)
    compile_source = partial(Compilation, source, optimised=optimised, bodies=bodies)
    if is_transpiled_file(source.name) and goal is not Goal.SCRIPT:
        return _compile_transpiled(compile_source, goal, options)
    goal = goal or (Goal(options.module_format) if options.module_format else None)
    compilation = compile_source(goal or Goal.COMMONJS, options=options, preparse=preparse)
    if goal is None and _has_module_syntax(compilation):
        return compile_source(Goal.MODULE, options=options, preparse=preparse)
    return compilation


def _compile_transpiled(
    compile_source: Callable[..., Compilation], goal: Goal | None, options: SourceOptions
) -> Compilation:
    """TypeScript and JSX are written with `import` even where they become CommonJS, so the syntax outranks `type`."""

    def compile_as(goal: Goal, lowers_modules: bool = False) -> Compilation:
        return compile_source(goal, options=options._replace(lowers_modules=lowers_modules))

    if goal is Goal.MODULE or (goal is None and options.module_format == "module"):
        return compile_as(Goal.MODULE)
    plain = compile_as(Goal.COMMONJS)
    if not _has_module_syntax(plain):
        return plain
    module = None if goal or options.lowers_modules else compile_as(Goal.MODULE)
    if module is not None and not _needs_commonjs(module):
        return module
    lowered = compile_as(Goal.COMMONJS, lowers_modules=True)
    return (module or compile_as(Goal.MODULE)) if goal is None and _has_module_syntax(lowered) else lowered


def _has_module_syntax(compilation: Compilation) -> bool:
    return any(diagnostic.code == "module-syntax" for diagnostic in compilation.diagnostics)


def _needs_commonjs(module: Compilation) -> bool:
    from glassjs.syntax.to_commonjs import uses_commonjs_variables

    return uses_commonjs_variables(module.source, module.program)
