"""Reading a tsconfig.json or jsconfig.json, for the options that change what a program does."""

from __future__ import annotations

import os
import re
from functools import lru_cache
from typing import Any

from glassjs.compiler.project import FileAccess, ancestors, json_fields, read_file, read_manifest
from glassjs.record import record
from glassjs.syntax.options import SourceOptions
from glassjs.syntax.source import Source, SourceError

_MAX_FILES = 100  # that one configuration extends, all told
_STRING = r'("(?:[^"\\\n]++|\\.)*+"?)'
_COMMENT = re.compile(rf"{_STRING}|//[^\n\r]*+|/\*(?s:.*?)(?:\*/|\Z)")
_TRAILING_COMMA = re.compile(rf"{_STRING}|,(?=\s*+[\]}}])")

_JSX_RUNTIMES = {"react": "classic", "react-jsx": "automatic", "react-jsxdev": "automatic"}
_JSX_LEFT_TO_BUNDLER = "preserve", "react-native"
_NODE_MODULES = "node16", "node18", "node20", "nodenext"
_TARGETS_BEFORE_FIELDS = "es3", "es5", "es6", *(f"es{year}" for year in range(2015, 2022))
_KIND_NAMES = {str: "a string", bool: "true or false", dict: "an object", list: "an array"}


@record
class Config:
    path: str
    options: dict[str, Any]  # `compilerOptions`, with those that it extends
    origins: dict[str, str]  # the file that sets each of them

    def get(self, name: str, kind: type) -> Any:
        value = self.options.get(name)
        if value is not None and type(value) is not kind:
            raise SourceError(f'{self.origins[name]}: "{name}" must be {_KIND_NAMES[kind]}')
        return value

    def word(self, name: str) -> str:
        return str(self.get(name, str) or "").lower()

    def apply(self, options: SourceOptions) -> SourceOptions:
        jsx = self.word("jsx")
        if jsx and jsx not in _JSX_RUNTIMES and jsx not in _JSX_LEFT_TO_BUNDLER:
            choices = ", ".join((*_JSX_RUNTIMES, *_JSX_LEFT_TO_BUNDLER))
            raise SourceError(f'{self.origins["jsx"]}: "jsx" must be one of {choices}')
        namespace = self.get("reactNamespace", str)
        options = options._replace(
            jsx_runtime=_JSX_RUNTIMES.get(jsx),
            jsx_development=jsx == "react-jsxdev",
            jsx_factory=self.get("jsxFactory", str) or (namespace and f"{namespace}.createElement"),
            jsx_fragment=self.get("jsxFragmentFactory", str) or (namespace and f"{namespace}.Fragment"),
            jsx_import_source=self.get("jsxImportSource", str),
            legacy_decorators=bool(self.get("experimentalDecorators", bool)),
        )
        return self._apply_to_typescript(options) if options.typescript else options

    def _apply_to_typescript(self, options: SourceOptions) -> SourceOptions:
        """An option that is left out has the default that tsc 5 gives it."""
        module = self.word("module")
        target = self.word("target") or ("es2022" if module in _NODE_MODULES else "es5")
        module = module or ("commonjs" if target in ("es3", "es5") else "es6")
        is_commonjs = module in ("commonjs", "umd", *_NODE_MODULES) and options.module_format != "module"
        return options._replace(
            decorator_metadata=options.legacy_decorators and self._flag("emitDecoratorMetadata", False),
            strict_null_checks=self._flag("strictNullChecks", self._flag("strict", False)),
            assigns_fields=not self._flag("useDefineForClassFields", target not in _TARGETS_BEFORE_FIELDS),
            keeps_imports=self._flag("verbatimModuleSyntax", False),
            interop=self._flag("esModuleInterop", True if module in (*_NODE_MODULES, "preserve") else None),
            lowers_modules=is_commonjs,
        )

    def _flag(self, name: str, default: bool | None) -> Any:
        value = self.get(name, bool)
        return default if value is None else value

    def mapped_paths(self, specifier: str) -> list[str]:
        """Where `paths` and `baseUrl` say to look for a module, in order."""
        base_url, patterns = self.get("baseUrl", str), self.get("paths", dict) or {}
        base = None if base_url is None else self._place(os.path.dirname(self.origins["baseUrl"]), base_url)
        pattern, matched = _best_pattern(patterns, specifier)
        if pattern is None:
            return [] if base is None else [os.path.join(base, specifier)]
        targets = patterns[pattern]
        if type(targets) is not list or not all(type(target) is str for target in targets):
            raise SourceError(f'{self.origins["paths"]}: "{pattern}" in "paths" must be an array of strings')
        base = base or os.path.dirname(self.origins["paths"])
        return [self._place(base, target.replace("*", matched, 1)) for target in targets]

    def _place(self, folder: str, path: str) -> str:
        return os.path.normpath(os.path.join(folder, path.replace("${configDir}", os.path.dirname(self.path))))


def _best_pattern(patterns: dict[str, Any], specifier: str) -> tuple[str | None, str]:
    """An exact key, or else the pattern with the longest prefix, and what its `*` stands for."""
    if specifier in patterns:
        return specifier, ""
    for pattern in sorted(patterns, key=lambda pattern: -pattern.find("*")):
        before, star, after = pattern.partition("*")
        if star and specifier.startswith(before) and specifier[len(before) :].endswith(after):
            return pattern, specifier[len(before) : len(specifier) - len(after)]
    return None, ""


def config_for(files: FileAccess, path: str, source_path: str) -> Config:
    """A tsconfig.json that has no files of its own hands each file to the project in `references` that includes it."""
    fields = _read(files, path)
    if fields.get("files") == [] and not fields.get("include"):
        referenced = (each for each in _references(files, path, fields) if _includes(files, each, source_path))
        path = next(referenced, path)
    config = Config(path, {}, {})
    _merge(files, config, (path,), [])
    return config


def _references(files: FileAccess, path: str, fields: dict[str, Any]) -> list[str]:
    entries = fields.get("references")
    found = []
    for entry in entries if type(entries) is list else ():
        if type(entry) is dict and type(entry.get("path")) is str:
            target = os.path.normpath(os.path.join(os.path.dirname(path), entry["path"]))
            found.append(target if target.endswith(".json") else os.path.join(target, "tsconfig.json"))
    return [each for each in found if files.is_file(each)]


def _includes(files: FileAccess, path: str, source_path: str) -> bool:
    """Only the part of a pattern before its first wildcard counts."""
    fields = _read(files, path)
    lists = [fields[name] for name in ("include", "files") if type(fields.get(name)) is list]
    patterns = [str(pattern) for each in lists for pattern in each] if lists else ["."]
    roots = {os.path.normpath(os.path.join(os.path.dirname(path), each.partition("*")[0])) for each in patterns}
    return not roots.isdisjoint(ancestors(source_path))


def _merge(files: FileAccess, config: Config, chain: tuple[str, ...], visited: list[str]) -> None:
    """Add the options of the last file of an `extends` chain, after those of the files that it extends."""
    path = chain[-1]
    visited.append(path)
    if path in chain[:-1] or len(visited) > _MAX_FILES:
        raise SourceError(f'{path}: "extends" leads in a circle, or through more than {_MAX_FILES} files')
    fields = _read(files, path)
    bases, options = fields.get("extends") or [], fields.get("compilerOptions") or {}
    for base in bases if type(bases) is list else [bases]:
        found = _find_base(files, base, os.path.dirname(path)) if type(base) is str else None
        if found is None:
            raise SourceError(f"{path}: cannot find {base!r}, which it extends")
        _merge(files, config, (*chain, files.real_path(found)), visited)
    if type(options) is not dict:
        raise SourceError(f'{path}: "compilerOptions" must be an object')
    config.options.update(options)
    config.origins.update(dict.fromkeys(options, path))


def _find_base(files: FileAccess, name: str, folder: str) -> str | None:
    if name.startswith(("./", "../", ".\\", "..\\")) or os.path.isabs(name):
        places = [os.path.join(folder, name)]
    else:
        places = [_in_package(files, os.path.join(each, "node_modules"), name) for each in ancestors(folder)]
    guesses = (guess for place in places for guess in (place, f"{place}.json", os.path.join(place, "tsconfig.json")))
    return next((guess for guess in map(os.path.normpath, guesses) if files.is_file(guess)), None)


def _in_package(files: FileAccess, modules: str, name: str) -> str:
    """A package may name its configurations in `exports`, or its only one in `tsconfig`."""
    parts, count = name.split("/"), 2 if name.startswith("@") else 1
    folder, subpath = os.path.join(modules, *parts[:count]), "/".join([".", *parts[count:]])
    manifest = os.path.join(folder, "package.json")
    fields = read_manifest(files, manifest) if files.is_file(manifest) else {}
    exports = fields.get("exports")
    target = exports.get(subpath) if type(exports) is dict else exports if subpath == "." else None
    if subpath == "." and "tsconfig" in fields:
        target = fields["tsconfig"]
    return os.path.join(folder, target if type(target) is str and target.endswith(".json") else subpath)


def _read(files: FileAccess, path: str) -> dict[str, Any]:
    return _parse(read_file(files, path), path)


@lru_cache(64)
def _parse(data: bytes, path: str) -> dict[str, Any]:
    """Comments and trailing commas become spaces, so that an error is still reported at its line and column."""
    text = _TRAILING_COMMA.sub(_blank, _COMMENT.sub(_blank, Source.decode(data, path).text))
    return json_fields(Source(text, path)) if text.strip() else {}


def _blank(match: re.Match[str]) -> str:
    return match[1] or re.sub(r"[^\n]", " ", match[0])
