"""ES modules as Node loads them: from files, and both ways across the border to CommonJS."""

from __future__ import annotations

import os
import re
from copy import copy

from glassjs.file_urls import file_url
from glassjs.host.errors import coded_error, string_argument
from glassjs.host.loader import ModuleLoader, json_module
from glassjs.host.node.host import finding, host_of
from glassjs.host.node.loading.builtin_modules import builtin_name
from glassjs.host.node.loading.commonjs import exposes_loader
from glassjs.host.node.loading.finder import NotResolved
from glassjs.host.node.loading.require_steps import require_path
from glassjs.host.node.loading.resolution import is_path, path_of_import
from glassjs.host.node.unsupported import PROBED, Unsupported
from glassjs.record import record
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.errors import Throw, catches_throws
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import enumerable_keys
from glassjs.runtime.properties import ALL_ATTRIBUTES
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome, Then, Thunk, perform
from glassjs.runtime.values import EMPTY, Key, Value
from glassjs.syntax.file_types import SOURCE_EXTENSIONS, extension_of, is_transpiled_file
from glassjs.syntax.goal import Goal
from glassjs.text import from_units, to_units
from glassjs.vm.environment import Cell
from glassjs.vm.modules.evaluation import Evaluate
from glassjs.vm.modules.namespace import Namespace
from glassjs.vm.modules.records import (
    EVALUATED,
    EVALUATING,
    EVALUATING_ASYNC,
    LINKED,
    Module,
    Search,
    SourceModule,
    reachable,
)

_CODE_EXTENSIONS = "", *SOURCE_EXTENSIONS


class NodeLoader(ModuleLoader):
    """`./a.js?again` is another instance of `./a.js`: its key has the query after a null character."""

    __slots__ = ()

    def resolve(self, specifier: str, referrer: str) -> str:
        if specifier.startswith("data:") and exposes_loader(self.realm):
            return specifier
        if referrer.startswith("data:") and builtin_name(specifier) is None and not specifier.startswith("file:"):
            message = f'Failed to resolve module specifier "{specifier}" from "{referrer}"'
            raise coded_error("TypeError", "ERR_UNSUPPORTED_RESOLVE_REQUEST", to_units(message))
        path = finding(self.realm, host_of(self.realm).finder.resolve, specifier, referrer, "import")
        query = _query_of(specifier)
        return f"{path}\0{query}" if query else path

    def find(self, specifier: str, referrer: str, attributes: dict[str, str], is_dynamic: bool = False) -> Module:
        """TypeScript and JSX may import JSON with no attribute, and then its keys by name too."""
        if attributes or not is_transpiled_file(referrer):
            return super().find(specifier, referrer, attributes, is_dynamic)
        key = self.resolve(from_units(specifier), referrer)
        if not key.endswith(".json"):
            return self.module_at(key)
        return self.modules.setdefault((key, "plain json"), _CommonJS(self.realm, key))

    def fetch(self, key: str, is_json: bool) -> Module:
        realm, finder, path = self.realm, host_of(self.realm).finder, key.partition("\0")[0]
        if key.startswith("node:") and not is_json:
            return BuiltinModule(realm, key, perform(require_path(realm, key)))
        if key.startswith("data:"):
            from glassjs.host.node.loading.data_urls import data_module

            return data_module(realm, key, is_json)
        _check_extension(path, is_json)
        if is_json:
            return json_module(realm, finding(realm, finder.source, path))
        artifact = finding(realm, finder.artifact, path)
        if artifact.goal is not Goal.MODULE:
            return _CommonJS(realm, path)
        if key != path:  # `import.meta` goes by the artifact, so this instance needs its own
            artifact = copy(artifact)
            meta, url = self.meta_properties(path), file_url(path) + to_units(key.partition("\0")[2])
            self.metas[artifact] = JSObject(None, {**meta, "url": url})
        return SourceModule(realm, key, artifact)

    def meta_properties(self, name: str) -> dict[str, Value]:
        resolve = _MetaResolve(self.realm, _call_meta_resolve, "resolve", 1)
        resolve.referrer = name
        if name.startswith("data:"):
            return {"resolve": resolve, "url": to_units(name)}
        path = os.path.join(finding(self.realm, host_of(self.realm).files.working_folder), name)
        folder = os.path.dirname(path)
        return {"dirname": to_units(folder), "filename": to_units(path), "resolve": resolve, "url": file_url(path)}

    def require(self, path: str) -> Outcome:
        """`require` of an ES module, which must be able to run to its end at once."""
        root = self.prepare(self.module_at(path))
        for module in reachable(root, LINKED, EVALUATING, EVALUATING_ASYNC, EVALUATED):
            if module.has_await:
                message = f"Cannot require() {path}, because {module.key} has a top-level await. Use import() instead"
                raise coded_error("Error", "ERR_REQUIRE_ASYNC_MODULE", to_units(message))
            if module.status is EVALUATING:
                message = f"Cannot require() the ES module {path} in a cycle"
                raise coded_error("Error", "ERR_REQUIRE_CYCLE_MODULE", to_units(message))
        return Then(Evaluate(root), _Required(self, root))


def _query_of(specifier: str) -> str:
    """With the fragment. A `#` at the start is that of a package's `imports`."""
    found = re.search("(?s)[?#].+", specifier[1:])
    return found[0] if found else ""


def _check_extension(path: str, is_json: bool) -> None:
    extension, name = extension_of(path), to_units(path)
    if is_json and extension != ".json":
        raise coded_error(
            "TypeError", "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE", f'Module "{name}" is not of type "json"'
        )
    if extension == ".json" and not is_json:
        message = f'Module "{name}" needs an import attribute of "type: json"'
        raise coded_error("TypeError", "ERR_IMPORT_ATTRIBUTE_MISSING", message)
    if extension not in _CODE_EXTENSIONS and not is_json:
        message = f'Unknown file extension "{to_units(extension)}" for {name}'
        raise coded_error("TypeError", "ERR_UNKNOWN_FILE_EXTENSION", message)


@catches_throws
def _read_export(exports: JSObject, key: Key) -> Value:
    try:
        return exports.get(key)
    except Throw:
        return None


def _named_exports(exports: Value) -> dict[str, Value]:
    if not isinstance(exports, JSObject):
        return {"default": exports}
    keys = [*enumerable_keys(exports), *(["__esModule"] if exports.has_own("__esModule") else [])]
    return {**{str(key): _read_export(exports, key) for key in keys}, "default": exports}


class BuiltinModule(Module):
    """An export that would have to be loaded gets its cell only when something imports it."""

    __slots__ = ("members", "names")

    def __init__(self, realm: Realm, key: str, members: JSObject) -> None:
        super().__init__(realm, key, {"default": members})
        self.members = members
        self._namespace = Cell(_BuiltinNamespace(self))
        module = key.removeprefix("node:")
        self.exports |= {name: Cell(Unsupported(realm, module, name)) for name in PROBED.get(module, ())}
        self.names = (*dict.fromkeys([*map(str, enumerable_keys(members)), *self.exports]),)
        for name in self.names:
            if name not in self.exports and members.shape.attributes.get(name, ALL_ATTRIBUTES) == ALL_ATTRIBUTES:
                self.find_export(name, Search(set(), []))

    def find_export(self, name: str, search: Search) -> Cell | None:
        if name not in self.exports and name in self.names:
            write_barrier(self)
            self.exports[name] = Cell(_read_export(self.members, name))
        return self.exports.get(name)

    def export_names(self, seen: set[Module]) -> list[str]:
        return [*self.names]

    def refresh(self) -> None:
        for name, cell in self.exports.items():
            if name != "default" and not (isinstance(cell.value, Unsupported) and not self.members.has(name)):
                write_barrier(cell)
                cell.value = _read_export(self.members, name)


class _BuiltinNamespace(Namespace):
    """Reading one export loads no other."""

    __slots__ = ()

    module: BuiltinModule

    def has(self, key: Key) -> bool:
        return key in self.module.names or JSObject.has_own(self, key)

    def get(self, key: Key, receiver: Value = EMPTY) -> Value:
        module = self.module
        if key in module.exports:
            return module.exports[key].value
        return _read_export(module.members, key) if key in module.names else self.props.get(key)


class _CommonJS(Module):
    """A CommonJS file that is imported. Its named exports are the properties that it has once it has run."""

    __slots__ = ()

    catches = False

    def __init__(self, realm: Realm, path: str) -> None:
        super().__init__(realm, path, {"default": EMPTY})
        self.is_open = True

    def execute(self) -> Outcome:
        return Then(_Require(self.realm, self.key), self)

    def returned(self, value: Value) -> Outcome:
        exports = _named_exports(value)
        if is_transpiled_file(self.key) and exports.get("__esModule") is True:  # it was written as an ES module
            exports["default"] = value.get("default")
        self.close(exports)
        return None

    def threw(self, throw: Throw) -> Outcome:
        raise throw


@record
class _Require(Thunk):
    realm: Realm
    path: str

    def perform(self) -> Outcome:
        return require_path(self.realm, self.path, None)


@record
class _Required:
    loader: NodeLoader
    module: Module

    catches = False

    def returned(self, value: Value) -> Outcome:
        """Code that was transpiled to CommonJS looks for `__esModule` before it trusts `default`."""
        module, cells = self.module, self.module.bindings()[0]
        if "module.exports" in cells:
            return cells["module.exports"].value
        if "default" in cells and "__esModule" not in cells:
            module = self.loader.modules.setdefault((module.key, "required"), Module(module.realm, module.key, {}))
            write_barrier(module)
            module.exports = {**cells, "__esModule": Cell(True)}
        return module.namespace.value

    def threw(self, throw: Throw) -> Outcome:
        raise throw


class _MetaResolve(NativeFunction):
    __slots__ = ("referrer",)

    referrer: str


def _call_meta_resolve(fn: _MetaResolve, this: Value, specifier: Value = None, *_: Value) -> str:
    name = from_units(string_argument("specifier", specifier))
    if re.match("(?!file:)[a-z][a-z0-9+.-]+:", name):
        return to_units(name)
    path = finding(fn.realm, _resolve_leniently, fn, name)
    return file_url(path) + "/" * (name.endswith("/") and path != os.sep) + to_units(_query_of(name))


def _resolve_leniently(function: _MetaResolve, specifier: str) -> str:
    """A path need not lead to a file."""
    host = host_of(function.realm)
    try:
        return host.finder.resolve(specifier, function.referrer, "import")
    except NotResolved:
        if not is_path(specifier):
            raise
        folder = os.path.join(host.files.working_folder(), os.path.dirname(function.referrer))
        return os.path.normpath(os.path.join(folder, path_of_import(specifier)))
