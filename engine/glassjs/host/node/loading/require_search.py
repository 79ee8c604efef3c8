"""Where `require` looks: first where the finder does, then by what the program or NODE_PATH has added."""

from __future__ import annotations

import os
from collections.abc import Sequence

from glassjs.host.errors import coded_error, invalid_value, string_argument
from glassjs.host.node.host import finding, host_of
from glassjs.host.node.loading.builtin_modules import builtin_name
from glassjs.host.node.loading.commonjs import ModuleObject, exposes_loader, registry_of
from glassjs.host.node.loading.finder import NotResolved
from glassjs.host.node.loading.resolution import Resolver, is_path, module_folders
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.effects import effect
from glassjs.runtime.objects import JSObject, peek
from glassjs.runtime.operations import list_from_array_like
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value, flat, is_string
from glassjs.text import from_units, to_units

_NOT_FOUND = "MODULE_NOT_FOUND"


@effect("process.node_path", is_harmless=True)
def _node_path() -> str:
    return os.environ.get("NODE_PATH", "")


def set_global_folders(realm: Realm, node_path: str) -> tuple[str, ...]:
    folders = tuple(absolute(realm, folder) for folder in node_path.split(os.pathsep) if folder)
    registry_of(realm).global_folders = folders
    return folders


def global_folders(realm: Realm) -> tuple[str, ...]:
    known = registry_of(realm).global_folders
    return set_global_folders(realm, realm.agent.host.effect(_node_path)) if known is None else known


def absolute(realm: Realm, path: str) -> str:
    here = "" if os.path.isabs(path) else finding(realm, host_of(realm).files.working_folder)
    return os.path.normpath(os.path.join(here, path))


def folders_in(realm: Realm, paths: Value) -> list[str]:
    return [absolute(realm, from_units(string_argument("paths", path))) for path in list_from_array_like(paths)]


def _file_of(parent: Value) -> str:
    """Any object can be a parent. Empty if it has no file."""
    name = parent.get("filename") if isinstance(parent, JSObject) else None
    return from_units(flat(name)) if is_string(name) else ""


def chosen_folders(realm: Realm, parent: Value) -> list[str] | None:
    """Its `paths`, if the program has set or changed them."""
    if not isinstance(parent, JSObject) or (isinstance(parent, ModuleObject) and "paths" not in parent.props):
        return None
    paths, usual = parent.get("paths"), module_folders(os.path.dirname(_file_of(parent)))
    if not isinstance(paths, JSArray) or [*map(flat, list_from_array_like(paths))] == [*map(to_units, usual)]:
        return None
    return folders_in(realm, paths)


def package_folders(realm: Realm, referrer: str) -> list[str]:
    return module_folders(os.path.dirname(referrer) if os.path.isabs(referrer) else absolute(realm, ""))


def lookup_folders(realm: Realm, request: str, parent: Value) -> list[str]:
    if is_path(request) and not os.path.isabs(request):
        return [os.path.dirname(_file_of(parent)) or "."]
    chosen = chosen_folders(realm, parent)
    return [*(package_folders(realm, _file_of(parent)) if chosen is None else chosen), *global_folders(realm)]


def resolve_request(realm: Realm, request: str, parent: Value, options: Value, extensions: Sequence[str]) -> str:
    """A real path, or the request itself if it names a built-in module. `extensions` are those that were added."""
    name, starts = from_units(request), options.get("paths") if isinstance(options, JSObject) else None
    if starts is not None and not isinstance(starts, JSArray):
        raise invalid_value("options.paths", starts)
    if builtin_name(name) is not None:
        return request
    if starts is None or os.path.isabs(name):
        chosen = chosen_folders(realm, parent) if exposes_loader(realm) and not is_path(name) else None
        places = [(_file_of(parent), chosen)]
    else:
        places = [(os.path.join(folder, ""), None) for folder in folders_in(realm, starts)]
    for referrer, folders in places:
        if found := finding(realm, _search, realm, name, referrer, folders, extensions):
            return to_units(found)
    stack = _require_stack(parent)
    message = f"Cannot find module '{request}'" + "\nRequire stack:" * bool(stack) + "".join(f"\n- {n}" for n in stack)
    failure = coded_error("Error", _NOT_FOUND, message)
    failure.value.define("requireStack", realm.new_array([*stack]))
    raise failure


def _search(realm: Realm, name: str, referrer: str, folders: list[str] | None, extensions: Sequence[str]) -> str | None:
    host = host_of(realm)
    try:
        if folders is None:
            return host.finder.resolve(name, referrer, "require")
    except NotResolved as failure:
        if failure.code != _NOT_FOUND or not exposes_loader(realm):
            raise
    if folders is None and not extensions and not global_folders(realm):
        return None
    searched = [*(package_folders(realm, referrer) if folders is None else folders), *global_folders(realm)]
    try:
        return Resolver(host.files, referrer, "require", searched, extensions).resolve(name)
    except NotResolved as failure:
        if failure.code != _NOT_FOUND:
            raise
    return None


def _require_stack(module: Value) -> list[str]:
    names: dict[JSObject, str] = {}
    while isinstance(module, JSObject) and module not in names:
        names[module], module = to_units(_file_of(module)), peek(module, "parent")
    return [name for name in names.values() if name]
