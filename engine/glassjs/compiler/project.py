"""The project around a file: finding its package.json and its tsconfig.json."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Protocol

from glassjs.syntax.file_types import is_source_file, is_typescript_file
from glassjs.syntax.options import SourceOptions, options_for_name
from glassjs.syntax.source import Source, SourceError

if TYPE_CHECKING:
    from glassjs.compiler.tsconfig import Config


class FileAccess(Protocol):
    """A running program reads through its host, so that each read is an effect in the log. A tool reads `DISK`."""

    def is_file(self, path: str) -> bool: ...

    def real_path(self, path: str) -> str: ...

    def read(self, path: str) -> bytes: ...


class _Disk:
    def is_file(self, path: str) -> bool:
        return os.path.isfile(path)

    def real_path(self, path: str) -> str:
        return os.path.realpath(path)

    def read(self, path: str) -> bytes:
        with open(path, "rb") as file:
            return file.read()


DISK: FileAccess = _Disk()


def ancestors(folder: str) -> Iterator[str]:
    """A folder and its ancestors, nearest first."""
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        yield (folder := parent)


def is_installed(path: str) -> bool:
    return "node_modules" in path.split(os.sep)


def nearest_file(files: FileAccess, start: str, *names: str) -> str | None:
    """The nearest file of a name, in a folder or above it. The search does not leave a package in node_modules."""
    for folder in ancestors(start):
        if os.path.basename(folder) == "node_modules":
            break
        for name in names:
            if files.is_file(path := os.path.join(folder, name)):
                return path
    return None


def read_file(files: FileAccess, path: str) -> bytes:
    try:
        return files.read(path)
    except OSError as error:
        raise SourceError(f"cannot read {path}: {error.strerror}") from None


def read_manifest(files: FileAccess, path: str) -> dict[str, Any]:
    """The fields of a package.json."""
    return _parse_manifest(read_file(files, path), path)


@lru_cache(64)
def _parse_manifest(data: bytes, path: str) -> dict[str, Any]:
    return json_fields(Source.decode(data, path))


def json_fields(source: Source) -> dict[str, Any]:
    import json

    try:
        fields = json.loads(source.text)
    except (ValueError, RecursionError) as error:
        raise SourceError(f"{source.name} is not valid JSON: {error}") from None
    return fields if isinstance(fields, dict) else {}


def package_type(files: FileAccess, path: str) -> str | None:
    """The `type` in the nearest package.json above a file: "module", "commonjs" or None."""
    manifest = nearest_file(files, os.path.dirname(path), "package.json")
    declared = read_manifest(files, manifest).get("type") if manifest else None
    return declared if declared in ("module", "commonjs") else None


def project_config(files: FileAccess, path: str) -> Config | None:
    """The tsconfig.json or jsconfig.json that governs a file. The JavaScript of an installed package has none."""
    if not is_source_file(path) or (is_installed(path) and not is_typescript_file(path)):
        return None
    found = nearest_file(files, os.path.dirname(path), "tsconfig.json", "jsconfig.json")
    if found is None:
        return None
    from glassjs.compiler.tsconfig import config_for

    return config_for(files, found, path)


def options_without_project(name: str) -> SourceOptions:
    """A file of JavaScript may hold JSX, whatever its extension."""
    options = options_for_name(name)
    return options if options.typescript else options._replace(jsx=True)


def project_options(files: FileAccess, path: str, *, with_package: bool = True) -> SourceOptions:
    """Raises `SourceError`. A broken tsconfig.json stops JavaScript only where that has JSX or decorators."""
    path = files.real_path(path)
    declared = package_type(files, path) if with_package or is_typescript_file(path) else None
    options = options_without_project(path)._replace(module_format=declared)
    try:
        config = project_config(files, path)
        return config.apply(options) if config else options
    except SourceError as error:
        if options.typescript:
            raise
        return options._replace(config_error=str(error))
