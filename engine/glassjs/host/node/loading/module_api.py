"""The members of `node:module` that are no step of `require`, and `require.resolve`."""

from __future__ import annotations

import os
from contextlib import suppress

from glassjs.file_urls import InvalidFileURL, path_of_url
from glassjs.host.errors import invalid_value, string_argument
from glassjs.host.node.host import finding, host_of
from glassjs.host.node.loading import builtin_modules, require_search, require_steps
from glassjs.host.node.loading.commonjs import (
    ModuleFunction,
    ModuleObject,
    bound_to,
    exposes_loader,
    make_require,
    module_class,
)
from glassjs.host.node.loading.finder import NotResolved
from glassjs.host.node.loading.resolution import Resolver, module_folders
from glassjs.runtime.access import get_value
from glassjs.runtime.conversions import to_object, to_string
from glassjs.runtime.declare import Members
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.properties import CONFIGURABLE, ENUMERABLE, WRITABLE_CONFIGURABLE, Accessor, Descriptor
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.values import NULL, Value, flat, is_nullish, is_string
from glassjs.text import from_units, to_units

api = Members()
api.lazy("Module", module_class.of)
api.lazy("builtinModules", lambda realm: realm.new_array([*builtin_modules.NAMES]))
api.lazy("_pathCache", lambda realm: JSObject(None))  # tools clear it; no result is remembered here
api.method("findSourceMap", 1)(lambda *_: None)  # as in Node without --enable-source-maps


def _path_list(realm: Realm, paths: list[str]) -> Value:
    return realm.new_array([*map(to_units, paths)])


def new_module(realm: Realm, new_target: JSObject, name: Value, parent: Value) -> JSObject:
    identifier = "" if name is None else string_argument("id", name)
    fields = {"id": identifier, "path": os.path.dirname(identifier) or ".", "exports": realm.new_object()}
    module = JSObject(
        prototype_from_constructor(new_target, "Module.prototype"),
        {**fields, "filename": NULL, "loaded": False, "children": realm.new_array([])},
    )
    module.define("parent", parent, WRITABLE_CONFIGURABLE)
    require_steps.adopt(parent, module)
    return module


def make_resolve(realm: Realm, module: JSObject) -> JSObject:
    resolve = bound_to(module, realm, "resolve", 2, _call_resolve)
    if exposes_loader(realm):
        resolve.define("paths", bound_to(module, realm, "paths", 1, _call_paths))
    return resolve


def _call_resolve(fn: ModuleFunction, this: Value, request: Value = None, options: Value = None, *_: Value) -> Outcome:
    return require_steps.resolve(fn.realm, string_argument("request", request), fn.module, options)


def _call_paths(fn: ModuleFunction, this: Value, request: Value = None, *_: Value) -> Value:
    return lookup_paths(fn, None, request, fn.module)


@api.method("_resolveLookupPaths", 2)
def lookup_paths(fn: NativeFunction, this: Value, request: Value = None, parent: Value = None, *_: Value) -> Value:
    name = from_units(string_argument("request", request))
    if builtin_modules.is_builtin(name):
        return NULL
    return _path_list(fn.realm, require_search.lookup_folders(fn.realm, name, parent))


@api.method("_nodeModulePaths", 1)
def node_module_paths(fn: NativeFunction, this: Value, folder: Value = None, *_: Value) -> Value:
    start = require_search.absolute(fn.realm, from_units(string_argument("from", folder)))
    return _path_list(fn.realm, module_folders(start))


@api.method("_findPath", 3)
def find_path(fn: NativeFunction, this: Value, request: Value = None, paths: Value = None, *_: Value) -> Value:
    name, files = from_units(string_argument("request", request)), host_of(fn.realm).files

    def find(folder: str) -> str | None:
        with suppress(NotResolved):
            return Resolver(files, os.path.join(folder, ""), "require", [folder]).resolve(name)
        return None

    folders = [] if is_nullish(paths) else require_search.folders_in(fn.realm, paths)
    found = (finding(fn.realm, find, folder) for folder in ([name] if os.path.isabs(name) else folders))
    return next((to_units(path) for path in found if path), False)


def _get_global_paths(fn: NativeFunction, *_: Value) -> Value:
    return _path_list(fn.realm, [*require_search.global_folders(fn.realm)])


def _set_global_paths(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> None:
    """As with Node's plain property, this has no effect on loading. jest assigns it to a subclass."""
    to_object(this).define_own("globalPaths", Descriptor(value, writable=True, enumerable=True, configurable=True))


def _global_paths_accessor(realm: Realm) -> Accessor:
    getter, setter = NativeFunction(realm, _get_global_paths, ""), NativeFunction(realm, _set_global_paths, "", 1)
    return Accessor(getter, setter, ENUMERABLE | CONFIGURABLE)


api.lazy("globalPaths", _global_paths_accessor)


@api.method("_initPaths", 0)
def init_paths(fn: NativeFunction, this: Value, *_: Value) -> None:
    node_path = get_value(get_value(fn.realm.global_object.get("process"), "env"), "NODE_PATH")
    require_search.set_global_folders(fn.realm, "" if node_path is None else from_units(to_string(node_path)))


@api.method("createRequire", 1)
def create_require(fn: NativeFunction, this: Value, filename: Value = None, *_: Value) -> Value:
    text = filename.get("href") if isinstance(filename, JSObject) else filename
    path = from_units(flat(text)) if is_string(text) else ""
    with suppress(InvalidFileURL):
        path = path_of_url(path)
    if not os.path.isabs(path):
        raise invalid_value("filename", filename, "must be a file URL object, file URL string, or absolute path string")
    return make_require(fn.realm, ModuleObject(fn.realm, path))


@api.method("isBuiltin", 1)
def is_builtin(fn: NativeFunction, this: Value, name: Value = None, *_: Value) -> bool:
    return is_string(name) and builtin_modules.is_builtin(flat(name))


@api.method("syncBuiltinESMExports", 0)
def sync_builtin_exports(fn: NativeFunction, this: Value, *_: Value) -> None:
    from glassjs.host.node.loading.es_modules import BuiltinModule

    for module in [*host_of(fn.realm).loader(fn.realm).modules.values()]:
        if isinstance(module, BuiltinModule):
            module.refresh()
