"""CommonJS: `require`, and the `module` object of each file."""

from __future__ import annotations

import os

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.host.errors import coded_error, invalid_value, string_argument
from glassjs.host.node.host import finding, host_of
from glassjs.host.node.loading.builtin_modules import builtin_name
from glassjs.record import record
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.declare import Constructor
from glassjs.runtime.errors import Throw, catches_throws
from glassjs.runtime.functions import NativeFunction, call_delegate
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import list_from_array_like
from glassjs.runtime.properties import ALL_ATTRIBUTES, WRITABLE_CONFIGURABLE, Deferred
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.trampoline import Call, Outcome, Then
from glassjs.runtime.values import NULL, Value
from glassjs.syntax.goal import Goal
from glassjs.text import from_units, to_units
from glassjs.vm.scripts import top_level

module_class = Constructor("Module", 0)

REGISTRY: StateKey[Registry] = StateKey("commonjs")


class Registry:
    __slots__ = ("cache", "main")

    def __init__(self) -> None:
        self.cache = JSObject(None)  # `require.cache`
        self.main: ModuleObject | None = None


def registry_of(realm: Realm) -> Registry:
    return realm.state.get(REGISTRY) or realm.state.setdefault(REGISTRY, Registry())


class ModuleObject(JSObject):
    __slots__ = ("realm", "path")

    def __init__(self, realm: Realm, path: str, parent: Value = None) -> None:
        name, folder = to_units(path), to_units(os.path.dirname(path) or ".")
        fields = {"id": name, "path": folder, "exports": realm.new_object(), "filename": name, "loaded": False}
        JSObject.__init__(self, module_class.prototype.of(realm), fields)
        self.realm = realm
        self.path = path
        self.define_deferred(_LISTS)
        self.define("parent", parent, WRITABLE_CONFIGURABLE)


def _search_paths(module: ModuleObject) -> Value:
    from glassjs.host.node.loading.resolution import module_folders

    return module.realm.new_array([to_units(folder) for folder in module_folders(os.path.dirname(module.path))])


_LISTS: dict[Value, Deferred] = {
    "children": Deferred(lambda module: module.realm.new_array([]), ALL_ATTRIBUTES),
    "paths": Deferred(_search_paths, ALL_ATTRIBUTES),
}


class _ModuleFunction(NativeFunction):
    __slots__ = ("module",)

    module: ModuleObject


def make_require(module: ModuleObject) -> JSObject:
    realm, registry = module.realm, registry_of(module.realm)
    require = _ModuleFunction(realm, call_delegate, "require", 1)
    resolve = _ModuleFunction(realm, _call_resolve, "resolve", 2)
    require.module = resolve.module = module
    require.delegate = _call_require
    require.props.update(resolve=resolve, main=registry.main, cache=registry.cache)
    return require


def _call_require(fn: _ModuleFunction, this: Value, specifier: Value = None, *_: Value) -> Outcome:
    return require_path(fn.realm, _resolve(fn.realm, specifier, fn.module.path), fn.module)


@module_class.prototype.delegating_method("require", 1)
def module_require(fn: NativeFunction, this: Value, specifier: Value = None, *_: Value) -> Outcome:
    parent = this if isinstance(this, ModuleObject) else None
    return require_path(fn.realm, _resolve(fn.realm, specifier, parent.path if parent else ""), parent)


@catches_throws
def _call_resolve(fn: _ModuleFunction, this: Value, specifier: Value = None, options: Value = None, *_: Value) -> str:
    starts = options.get("paths") if isinstance(options, JSObject) else None
    referrers = [fn.module.path]
    if starts is not None and not isinstance(starts, JSArray):
        raise invalid_value("options.paths", starts)
    if starts is not None:
        here = finding(fn.realm, host_of(fn.realm).files.working_folder)
        folders = [from_units(string_argument("paths", start)) for start in list_from_array_like(starts)]
        referrers = [os.path.join(here, folder, "") for folder in folders]
    name = string_argument("request", specifier)
    if builtin_name(name) is not None:
        return name
    failure = coded_error("Error", "MODULE_NOT_FOUND", f"Cannot find module '{name}'")
    if not referrers and os.path.isabs(name):
        referrers = [fn.module.path]
    for referrer in referrers:
        try:
            path = _resolve(fn.realm, specifier, referrer)
        except Throw as throw:
            failure = throw
        else:
            return name if path.startswith("node:") else to_units(path)
    raise failure


def _resolve(realm: Realm, specifier: Value, referrer: str) -> str:
    name = from_units(string_argument("id", specifier))
    if not name:
        raise coded_error("TypeError", "ERR_INVALID_ARG_VALUE", "The argument 'id' must be a non-empty string")
    return finding(realm, host_of(realm).finder.resolve, name, referrer, "require")


def require_path(realm: Realm, path: str, parent: ModuleObject | None) -> Outcome:
    """Leads to the exports of a resolved module."""
    if path.startswith("node:"):
        from glassjs.host.node.library import require_builtin

        return require_builtin(realm, path)
    cached = registry_of(realm).cache.get(to_units(path))
    if isinstance(cached, JSObject):
        return cached.get("exports")
    module, finder = ModuleObject(realm, path, parent), host_of(realm).finder
    if path.endswith(".json"):
        from glassjs.host.loader import parse_json

        module.props["exports"] = parse_json(realm, finding(realm, finder.source, path))
        return _loading(module, None, parent)
    if path.endswith(".node"):
        raise coded_error("Error", "ERR_DLOPEN_DISABLED", f"Cannot load the native addon {to_units(path)}")
    artifact = finding(realm, finder.artifact, path)
    if artifact.goal is Goal.MODULE:
        return host_of(realm).loader(realm).require(path)
    return _loading(module, _run_body(module, artifact), parent)


def run_main(realm: Realm, artifact: ProgramArtifact) -> Outcome:
    module = ModuleObject(realm, artifact.source.name, NULL)
    if os.path.isabs(module.path):  # code from the command line is not the main module
        registry_of(realm).main = module
        module.props["id"] = "."
    return _loading(module, _run_body(module, artifact), None)


def _run_body(module: ModuleObject, artifact: ProgramArtifact) -> Outcome:
    exports, name, folder = (module.props[key] for key in ("exports", "filename", "path"))
    return Call(top_level(module.realm, artifact), exports, (exports, make_require(module), module, name, folder))


def _loading(module: ModuleObject, body: Outcome, parent: ModuleObject | None) -> Outcome:
    registry_of(module.realm).cache.set(to_units(module.path), module)
    children = parent and parent.get("children")
    if isinstance(children, JSArray):
        children.set(children.length, module)
    return Then(body, _Loading(module))


@record
class _Loading:
    module: ModuleObject

    catches = False

    def returned(self, value: Value) -> Outcome:
        self.module.set("loaded", True)
        return self.module.get("exports")

    def threw(self, throw: Throw) -> Outcome:
        registry_of(self.module.realm).cache.delete(to_units(self.module.path))
        raise throw
