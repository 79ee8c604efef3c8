"""Which file a specifier means, by Node's rules. `require` guesses extensions and index files; `import` does not."""

from __future__ import annotations

import os

from glassjs.compiler.goals import TYPESCRIPT_EXTENSIONS
from glassjs.file_urls import InvalidFileURL, path_of_url
from glassjs.host.node.builtin_modules import builtin_name
from glassjs.host.node.files import FILE, FOLDER, Files
from glassjs.host.node.finder import NotResolved
from glassjs.host.node.packages import Package, ancestors, enclosing_package, package_in

_EXTENSIONS = ".js", ".json"
_TYPESCRIPT_TWINS = {".js": ".ts", ".mjs": ".mts", ".cjs": ".cts"}


def is_path(specifier: str) -> bool:
    return specifier.replace(os.sep, "/").split("/")[0] in (".", "..") or os.path.isabs(specifier)


def module_folders(start: str) -> list[str]:
    folders = [folder for folder in ancestors(start) if os.path.basename(folder) != "node_modules"]
    return [os.path.join(folder, "node_modules") for folder in folders]


def _path_of_import(specifier: str) -> str:
    """An import names its file by a `file:` URL, or by a relative one."""
    if is_path(specifier) and not {*"%?#"} & {*specifier}:
        return specifier
    from urllib.parse import unquote

    if is_path(specifier):
        return unquote(specifier.partition("#")[0].partition("?")[0], errors="surrogateescape")
    try:
        return path_of_url(specifier)
    except InvalidFileURL as error:
        raise NotResolved(error.code, f"Cannot import '{specifier}': {error}") from None


class Resolver:
    def __init__(self, files: Files, referrer: str, how: str) -> None:
        self.files = files
        self.referrer = referrer
        self.folder = os.path.dirname(referrer) if os.path.isabs(referrer) else files.working_folder()
        self.is_import = how == "import"
        self.from_typescript = referrer.endswith(TYPESCRIPT_EXTENSIONS)
        self.conditions = {"node", how, "module-sync", "default"}

    def resolve(self, specifier: str) -> str:
        builtin = builtin_name(specifier)
        if builtin is not None:
            return builtin
        if self.is_import and (specifier.startswith("file:") or is_path(specifier)):
            found = self._at(self.folder, _path_of_import(specifier))
        elif is_path(specifier):
            found = self._at(self.folder, specifier)
        elif specifier.startswith("#"):
            found = self._private(specifier)
        else:
            found = self._in_packages(specifier, self.folder)
        if found is None:
            raise self._not_found(specifier)
        return found if found.startswith("node:") else self.files.real_path(found)

    def _not_found(self, specifier: str) -> NotResolved:
        if not self.is_import:
            message = f"Cannot find module '{specifier}'\nRequire stack:\n- {self.referrer}"
            return NotResolved("MODULE_NOT_FOUND", message)
        if ":" in specifier.partition("/")[0] and not specifier.startswith("file:"):
            return NotResolved("ERR_UNSUPPORTED_ESM_URL_SCHEME", f"Cannot import '{specifier}': only files can be")
        what = f"package '{specifier}'"
        if is_path(specifier):
            what = f"module '{os.path.normpath(os.path.join(self.folder, specifier))}'"
        return NotResolved("ERR_MODULE_NOT_FOUND", f"Cannot find {what} imported from {self.referrer}")

    def _at(self, folder: str, relative: str) -> str | None:
        path = os.path.normpath(os.path.join(folder, relative))
        if not self.is_import or self.from_typescript:
            names_folder = relative.rpartition("/")[2] in ("", ".", "..")
            return (None if names_folder else self._as_file(path)) or self._as_folder(path)
        if self.files.kind(path) == FOLDER:
            message = f"Directory import '{path}' is not supported resolving ES modules imported from {self.referrer}"
            raise NotResolved("ERR_UNSUPPORTED_DIR_IMPORT", message)
        return self._first_file([path])

    def _first_file(self, paths: list[str]) -> str | None:
        return next((path for path in paths if self.files.kind(path) == FILE), None)

    def _as_file(self, path: str) -> str | None:
        paths = [path, *(path + extension for extension in _EXTENSIONS)]
        if self.from_typescript:
            stem, extension = os.path.splitext(path)
            paths.append(stem + _TYPESCRIPT_TWINS[extension] if extension in _TYPESCRIPT_TWINS else f"{path}.ts")
        return self._first_file(paths)

    def _as_folder(self, folder: str) -> str | None:
        package = package_in(self.files, folder)
        main = package and package.fields.get("main")
        guesses = [main, os.path.join(main, "index")] if isinstance(main, str) and main else []
        for guess in (*guesses, "index"):
            if found := self._as_file(os.path.normpath(os.path.join(folder, guess))):
                return found
        return None

    def _private(self, name: str) -> str | None:
        package = enclosing_package(self.files, self.folder)
        target = package and package.imported(name, self.conditions)
        if package is None or not target:
            where = f" in package {package.manifest}" if package else ""
            message = f'Package import specifier "{name}" is not defined{where} imported from {self.referrer}'
            raise NotResolved("ERR_PACKAGE_IMPORT_NOT_DEFINED", message)
        if target.startswith("./"):
            return self._target(package, target)
        return builtin_name(target) or self._in_packages(target, package.folder)

    def _in_packages(self, specifier: str, start: str) -> str | None:
        parts = specifier.split("/")
        count = 2 if specifier.startswith("@") else 1
        name, subpath = "/".join(parts[:count]), "/".join([".", *parts[count:]])
        own = enclosing_package(self.files, start)
        if own is not None and own.fields.get("name") == name and own.fields.get("exports") is not None:
            return self._target(own, own.exported(subpath, self.conditions))
        for modules in module_folders(start) if name else ():
            folder = os.path.join(modules, name)
            package = package_in(self.files, folder)
            if package is not None and package.fields.get("exports") is not None:
                return self._target(package, package.exported(subpath, self.conditions))
            is_main = self.is_import and subpath == "."
            if found := self._as_folder(folder) if is_main else self._at(modules, specifier):
                return found
        return None

    def _target(self, package: Package, target: str) -> str:
        path = os.path.normpath(os.path.join(package.folder, target))
        found = self._as_file(path) if self.from_typescript else self._first_file([path])
        if found is None:
            raise self._not_found(path)
        return found
