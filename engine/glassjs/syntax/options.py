"""The options that change what a source compiles to. Most of them come from a tsconfig.json."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from glassjs.syntax.file_types import extension_of, is_transpiled_file, is_typescript_file


class SourceOptions(NamedTuple):
    """The defaults are those of standard JavaScript."""

    typescript: bool = False
    jsx: bool = False
    jsx_runtime: str | None = None  # "classic" or "automatic"; with None, the file's own imports decide
    jsx_development: bool = False
    jsx_factory: str | None = None
    jsx_fragment: str | None = None
    jsx_import_source: str | None = None
    legacy_decorators: bool = False  # `experimentalDecorators`
    decorator_metadata: bool = False  # `emitDecoratorMetadata`
    strict_null_checks: bool = False  # it changes that metadata
    assigns_fields: bool = False  # the opposite of `useDefineForClassFields`
    keeps_imports: bool = False  # `verbatimModuleSyntax`
    module_format: str | None = None  # "module" or "commonjs", if the project has said which
    interop: bool | None = True  # `esModuleInterop`; None where a tsconfig.json leaves it out
    lowers_modules: bool = False  # `import` and `export` are turned into CommonJS
    config_error: str | None = None  # why the options for JSX and decorators are unknown


STANDARD = SourceOptions()


@lru_cache(64)
def options_for_name(name: str) -> SourceOptions:
    """What the name of a source tells, with no project around it."""
    has_jsx = is_transpiled_file(name) and extension_of(name).endswith("x")
    return SourceOptions(typescript=is_typescript_file(name), jsx=has_jsx)
