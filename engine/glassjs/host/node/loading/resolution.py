"""Which file a specifier means, by Node's rules. `require` guesses extensions and index files; `import` does not."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress

from glassjs.compiler.project import ancestors, is_installed, project_config, read_file
from glassjs.file_urls import InvalidFileURL, path_of_url
from glassjs.host.node.files import FILE, FOLDER, Files
from glassjs.host.node.loading.builtin_modules import builtin_name
from glassjs.host.node.loading.finder import NotResolved
from glassjs.host.node.loading.packages import Package, enclosing_package, package_in
from glassjs.syntax.file_types import is_declaration_file, is_transpiled_file, is_typescript_file
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source, SourceError

_EXTENSIONS = ".js", ".json"
_TYPESCRIPT_TWINS = {".js": (".ts", ".tsx"), ".jsx": (".tsx",), ".mjs": (".mts",), ".cjs": (".cts",)}


def is_path(specifier: str) -> bool:
    return specifier.replace(os.sep, "/").split("/")[0] in (".", "..") or os.path.isabs(specifier)


def module_folders(start: str) -> list[str]:
    folders = [folder for folder in ancestors(start) if os.path.basename(folder) != "node_modules"]
    return [os.path.join(folder, "node_modules") for folder in folders]


def path_of_import(specifier: str) -> str:
    """An import names its file by a `file:` URL, or by a relative one."""
    if is_path(specifier) and not {*"%?#"} & {*specifier}:
        return specifier
    from urllib.parse import unquote

    if is_path(specifier):
        path = specifier.partition("#")[0].partition("?")[0]
        if "%2f" in path.lower() or "%5c" in path.lower():
            problem = 'must not include encoded "/" or "\\" characters'
            raise NotResolved("ERR_INVALID_MODULE_SPECIFIER", f'Invalid module "{specifier}" {problem}')
        return unquote(path, errors="surrogateescape")
    try:
        return path_of_url(specifier)
    except InvalidFileURL as error:
        raise NotResolved(error.code, f"Cannot import '{specifier}': {error}") from None


class Resolver:
    """`require` may be given its own `folders` of packages, and more `extensions` to try."""

    def __init__(
        self,
        files: Files,
        referrer: str,
        how: str,
        folders: list[str] | None = None,
        extensions: Sequence[str] = (),
        conditions: Iterable[str] = ("node",),
    ) -> None:
        self.package_folders = folders
        self.extensions = *_EXTENSIONS, *extensions
        self.files = files
        self.referrer = referrer
        self.folder = os.path.dirname(referrer) if os.path.isabs(referrer) else files.working_folder()
        self.is_import = how == "import"
        self.from_typescript = is_typescript_file(referrer)
        self.is_loose = is_transpiled_file(referrer)  # it resolves as tsc and bundlers do
        self.conditions = {*conditions, how, "module-sync", "default"}

    def resolve(self, specifier: str) -> str:
        builtin = builtin_name(specifier)
        if builtin is not None:
            return builtin
        try:
            found = self._find(specifier)
        except NotResolved as failure:
            found = self._find_as_bundler(specifier, failure)
        return found if found.startswith("node:") else self.files.real_path(found)

    def _find_as_bundler(self, specifier: str, failure: NotResolved) -> str:
        """A second try, where Node's rules would fail a project that is written for tsc or a bundler."""
        with suppress(NotResolved, SourceError):
            if self.is_loose and failure.code == "ERR_PACKAGE_PATH_NOT_EXPORTED":
                self.conditions.add("import")  # its `import` may have become `require`
                return self._find(specifier)
            if not self.is_loose and os.path.isabs(self.referrer) and not is_installed(self.referrer):
                self.is_loose = True
                found = self._find(specifier)
                if found.endswith(".jsx") or project_config(self.files, self.referrer) or self._referrer_has_jsx():
                    return found
        raise failure

    def _referrer_has_jsx(self) -> bool:
        from glassjs.syntax.parser import parse

        source = Source.decode(read_file(self.files, self.referrer), self.referrer)
        return any(diagnostic.code == "jsx" for diagnostic in parse(source, Goal.MODULE).diagnostics)

    def _find(self, specifier: str) -> str:
        if self.is_import and (specifier.startswith("file:") or is_path(specifier)):
            found = self._at(self.folder, path_of_import(specifier))
        elif is_path(specifier):
            found = self._at(self.folder, specifier)
        elif specifier.startswith("#"):
            found = self._mapped(specifier) or self._private(specifier)
        else:
            found = self._mapped(specifier) or self._in_packages(specifier, self.folder)
        if found is None:
            raise self._not_found(specifier)
        return found

    def _mapped(self, specifier: str) -> str | None:
        """By `paths` and `baseUrl`. A mapping to a declaration file is meant for the type checker."""
        config = project_config(self.files, self.referrer) if self.is_loose else None
        for path in config.mapped_paths(specifier) if config else ():
            found = self._as_file(path) or self._as_folder(path)
            if found and not is_declaration_file(found):
                return found
        return None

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
        if not self.is_import or self.is_loose:
            names_folder = relative.rpartition("/")[2] in ("", ".", "..")
            found = (None if names_folder else self._as_file(path)) or self._as_folder(path)
            return found or self._as_declarations(path)
        if self.files.kind(path) == FOLDER:
            message = f"Directory import '{path}' is not supported resolving ES modules imported from {self.referrer}"
            raise NotResolved("ERR_UNSUPPORTED_DIR_IMPORT", message)
        return self._first_file([path])

    def _first_file(self, paths: list[str]) -> str | None:
        return next((path for path in paths if self.files.kind(path) == FILE), None)

    def _as_file(self, path: str) -> str | None:
        paths = [path, *(path + extension for extension in self.extensions)]
        if not self.is_loose:
            return self._first_file(paths)
        stem, extension = os.path.splitext(path)
        twins = [stem + twin for twin in _TYPESCRIPT_TWINS.get(extension, ())] or [f"{path}.ts", f"{path}.tsx"]
        paths.insert(2, f"{stem}.jsx" if extension == ".js" else f"{path}.jsx")
        # Beside its source, JavaScript is the output of an earlier build. In a package it is what was published.
        prefers_source = self.from_typescript and not is_installed(path)
        as_named = [] if extension in _TYPESCRIPT_TWINS else [path]
        return self._first_file([*as_named, *twins, *paths] if prefers_source else [*paths, *twins])

    def _as_declarations(self, path: str) -> str | None:
        """A project's .d.ts file with no code beside it, for its types and its const enums."""
        if not self.from_typescript or is_installed(path):
            return None
        return self._first_file([f"{path.removesuffix('.js')}.d.ts", os.path.join(path, "index.d.ts")])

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
        folders = module_folders(start) if self.package_folders is None else self.package_folders
        for modules in folders if name else ():
            folder = os.path.join(modules, name)
            package = package_in(self.files, folder)
            if package is not None and package.fields.get("exports") is not None:
                return self._target(package, package.exported(subpath, self.conditions))
            is_main = self.is_import and subpath == "."
            if found := self._as_folder(folder) if is_main else self._at(modules, self._relative(specifier)):
                return found
            if self._ends_search(folder, package, subpath):
                break
        return None

    def _ends_search(self, folder: str, package: Package | None, subpath: str) -> bool:
        """Whether a package that lacks the file hides the copies further out. For `require`, a broken `main` does."""
        if self.is_import:
            return self.files.kind(folder) == FOLDER
        return subpath == "." and package is not None and bool(package.fields.get("main"))

    def _relative(self, text: str) -> str:
        return path_of_import(f"./{text}") if self.is_import else text

    def _target(self, package: Package, target: str) -> str:
        path = os.path.normpath(os.path.join(package.folder, path_of_import(target)))
        found = self._as_file(path) if self.is_loose else self._first_file([path])
        if found is None:
            raise self._not_found(path)
        return found
