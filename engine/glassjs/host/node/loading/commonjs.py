"""CommonJS: the `module` object and the `require` function of each file. `require_steps.py` does the loading."""

from __future__ import annotations

import os
from importlib import import_module

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.host.node.host import NodeHost
from glassjs.record import record
from glassjs.runtime.declare import Constructor, Members
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import NativeFunction, call_delegate
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import ALL_ATTRIBUTES, WRITABLE_CONFIGURABLE, Deferred
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.trampoline import Call, Outcome, Then
from glassjs.runtime.values import NULL, Value
from glassjs.text import to_units
from glassjs.vm.scripts import top_level

module_class = Constructor("Module", 0)

REGISTRY: StateKey[Registry] = StateKey("commonjs")


class Registry:
    __slots__ = ("cache", "main", "global_folders")

    def __init__(self) -> None:
        self.cache = JSObject(None)  # `require.cache`
        self.main: ModuleObject | None = None
        self.global_folders: tuple[str, ...] | None = None  # from NODE_PATH, once that has been read


def registry_of(realm: Realm) -> Registry:
    return realm.state.get(REGISTRY) or realm.state.setdefault(REGISTRY, Registry())


def exposes_loader(realm: Realm) -> bool:
    """Only a Node program can call or replace the steps of `require`. They would let a sandbox name any file."""
    return isinstance(realm.agent.host, NodeHost)


def _expose(holder: Members, module: str, table: str, names: str, flags: int = ALL_ATTRIBUTES) -> None:
    """Members that another module of this package declares, which is imported when one of them is touched."""

    def declare(name: str) -> None:
        def make(realm: Realm) -> Value:
            members = getattr(import_module(f"{__package__}.{module}"), table).members
            return members[name].of(realm) if exposes_loader(realm) else None

        holder.lazy(name, make, flags, is_timeless=False)

    for name in names.split():
        declare(name)


_expose(module_class, "require_steps", "statics", "_cache _extensions _load _resolveFilename")
_expose(module_class, "require_steps", "statics", "wrap wrapper", WRITABLE_CONFIGURABLE)
_expose(module_class.prototype, "require_steps", "methods", "load _compile")
_expose(
    module_class,
    "module_api",
    "api",
    """_pathCache _findPath _initPaths _nodeModulePaths _resolveLookupPaths globalPaths builtinModules createRequire
    findSourceMap isBuiltin syncBuiltinESMExports Module""",
)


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


@module_class.construct
def _construct(fn: NativeFunction, new_target: JSObject, name: Value = None, parent: Value = None, *_: Value) -> Value:
    from glassjs.host.node.loading.module_api import new_module

    return new_module(fn.realm, new_target, name, parent)


def _search_paths(module: ModuleObject) -> Value:
    from glassjs.host.node.loading.resolution import module_folders

    return module.realm.new_array([to_units(folder) for folder in module_folders(os.path.dirname(module.path))])


_LISTS: dict[Value, Deferred] = {
    "children": Deferred(lambda module: module.realm.new_array([]), ALL_ATTRIBUTES),
    "paths": Deferred(_search_paths, ALL_ATTRIBUTES, is_timeless=False),
}


class ModuleFunction(NativeFunction):
    __slots__ = ("module",)

    module: JSObject


def bound_to(module: JSObject, realm: Realm, name: str, length: int, delegate: object) -> ModuleFunction:
    function = ModuleFunction(realm, call_delegate, name, length)
    function.module, function.delegate = module, delegate
    return function


def _make_resolve(require: ModuleFunction) -> Value:
    from glassjs.host.node.loading.module_api import make_resolve

    return make_resolve(require.realm, require.module)


_REQUIRE_MEMBERS: dict[Value, Deferred] = {
    "resolve": Deferred(_make_resolve, ALL_ATTRIBUTES),
    "extensions": Deferred(lambda require: require.realm.builtin("Module", "_extensions"), ALL_ATTRIBUTES),
}


def make_require(realm: Realm, module: JSObject) -> JSObject:
    require, registry = bound_to(module, realm, "require", 1, _call_require), registry_of(realm)
    require.props.update(main=registry.main, cache=registry.cache)
    require.define_deferred(_REQUIRE_MEMBERS)
    return require


def _call_require(fn: ModuleFunction, this: Value, specifier: Value = None, *_: Value) -> Outcome:
    from glassjs.host.node.loading.require_steps import call_member

    return call_member(fn.module, "require", specifier)


@module_class.prototype.delegating_method("require", 1)
def module_require(fn: NativeFunction, this: Value, specifier: Value = None, *_: Value) -> Outcome:
    from glassjs.host.node.loading.require_steps import require

    return require(fn.realm, specifier, this)


def run_main(realm: Realm, artifact: ProgramArtifact) -> Outcome:
    module = ModuleObject(realm, artifact.source.name, NULL)
    if os.path.isabs(module.path):  # code from the command line is not the main module
        registry_of(realm).main = module
        module.props["id"] = "."
    registry_of(realm).cache.set(to_units(module.path), module)
    body = run_body(realm, module, top_level(realm, artifact), module.path)
    return Then(body, Loading(module, registry_of(realm).cache, to_units(module.path)))


def run_body(realm: Realm, module: JSObject, body: JSObject, path: str) -> Outcome:
    exports, folder = module.get("exports"), to_units(os.path.dirname(path) or ".")
    return Call(body, exports, (exports, make_require(realm, module), module, to_units(path), folder))


@record
class Loading:
    """Leads to the exports of a module that is in the cache, and takes it out again if it fails."""

    module: JSObject
    cache: JSObject
    key: str

    catches = False

    def returned(self, value: Value) -> Outcome:
        self.module.set("loaded", True)
        return self.module.get("exports")

    def threw(self, throw: Throw) -> Outcome:
        self.cache.delete(self.key)
        raise throw
