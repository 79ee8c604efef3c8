"""package.json: finding it, and following its `exports` and `imports` maps."""

from __future__ import annotations

import os
from typing import Any

from glassjs.compiler.project import nearest_file, read_manifest
from glassjs.host.node.files import Files
from glassjs.host.node.loading.finder import NotResolved
from glassjs.record import record

_BLOCKED = ""  # what a `null` in a map leads to


@record
class Package:
    folder: str
    fields: dict[str, Any]

    @property
    def manifest(self) -> str:
        return os.path.join(self.folder, "package.json")

    def exported(self, subpath: str, conditions: set[str]) -> str:
        """The target, such as `./lib/index.js`, of a subpath such as `.` or `./feature`."""
        exports = self.fields["exports"]
        dotted = {key.startswith(".") for key in exports} if isinstance(exports, dict) else {False}
        if len(dotted) > 1:
            problem = "\"exports\" cannot contain some keys starting with '.' and some not"
            raise NotResolved("ERR_INVALID_PACKAGE_CONFIG", f"Invalid package config {self.manifest}: {problem}")
        target = self._look_up(exports if True in dotted else {".": exports}, subpath, conditions)
        if target:
            return target
        missing = 'No "exports" main defined'
        missing = missing if subpath == "." else f"Package subpath '{subpath}' is not defined by \"exports\""
        raise NotResolved("ERR_PACKAGE_PATH_NOT_EXPORTED", f"{missing} in {self.manifest}")

    def imported(self, name: str, conditions: set[str]) -> str | None:
        """The target of a `#name`: a relative path, or another package."""
        imports = self.fields.get("imports")
        return self._look_up(imports, name, conditions) if isinstance(imports, dict) else None

    def _look_up(self, entries: dict[str, Any], name: str, conditions: set[str]) -> str | None:
        if name in entries and "*" not in name:
            return self._choose(entries[name], name, conditions)
        patterns = [key.partition("*") for key in entries if key.count("*") == 1]
        for before, _, after in sorted(patterns, key=lambda parts: (-len(parts[0]), -len(parts[2]))):
            if name.startswith(before) and name.endswith(after) and len(name) > len(before) + len(after):
                matched = name[len(before) : len(name) - len(after)]
                if _leaves_package(matched):
                    problem = f"it is not a valid match for a pattern in {self.manifest}"
                    raise NotResolved("ERR_INVALID_MODULE_SPECIFIER", f'Invalid module "{name}": {problem}')
                target = self._choose(entries[f"{before}*{after}"], name, conditions)
                return target and target.replace("*", matched)
        return None

    def _choose(self, target: Any, name: str, conditions: set[str]) -> str | None:
        """None if no condition applies."""
        if isinstance(target, dict):
            for condition, inner in target.items():
                if condition in conditions and (chosen := self._choose(inner, name, conditions)) is not None:
                    return chosen
            return None
        if isinstance(target, list):
            return self._first_valid(target, name, conditions)
        if target is None:
            return _BLOCKED
        if isinstance(target, str):
            is_package = name.startswith("#") and target[:1] not in "./"
            if is_package or (target.startswith("./") and not _leaves_package(target[2:])):
                return target
        raise NotResolved("ERR_INVALID_PACKAGE_TARGET", f"Invalid target {target!r} for '{name}' in {self.manifest}")

    def _first_valid(self, targets: list[Any], name: str, conditions: set[str]) -> str | None:
        chosen: str | None = _BLOCKED
        for index, target in enumerate(targets, 1):
            try:
                if chosen := self._choose(target, name, conditions):
                    break
            except NotResolved:
                if index == len(targets):
                    raise
        return chosen


def _leaves_package(path: str) -> bool:
    if "%" in path:
        from urllib.parse import unquote

        path = unquote(path)
    return not {".", "..", "node_modules"}.isdisjoint(path.lower().replace("\\", "/").split("/"))


def package_in(files: Files, folder: str) -> Package | None:
    manifest = os.path.join(folder, "package.json")
    return Package(folder, read_manifest(files, manifest)) if files.is_file(manifest) else None


def enclosing_package(files: Files, start: str) -> Package | None:
    manifest = nearest_file(files, start, "package.json")
    return Package(os.path.dirname(manifest), read_manifest(files, manifest)) if manifest else None
