"""The steps of `require`, each a property that a program may replace, as mocking tools and transpilers do.

`module.require` calls `Module._load`, which calls `Module._resolveFilename`, looks in `Module._cache`, and calls
`module.load`. That calls a function in `Module._extensions`, and the one for `.js` calls `module._compile`.
"""

from __future__ import annotations

import os

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.cache.programs import load_file
from glassjs.compiler.project import options_without_project
from glassjs.host.errors import coded_error, function_argument, invalid_argument, invalid_value, string_argument
from glassjs.host.node.host import finding, host_of
from glassjs.host.node.loading.builtin_modules import builtin_name
from glassjs.host.node.loading.commonjs import (
    Loading,
    ModuleObject,
    exposes_loader,
    module_class,
    registry_of,
    run_body,
)
from glassjs.host.node.loading.require_search import resolve_request
from glassjs.record import record
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_key, to_string
from glassjs.runtime.declare import Intrinsic, Member, Members
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import call, enumerable_keys, list_from_array_like
from glassjs.runtime.properties import ALL_ATTRIBUTES
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Call, Outcome, Then, perform
from glassjs.runtime.values import Value, flat
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from glassjs.text import from_units, to_units
from glassjs.vm.scripts import start_script, top_level

_WRAPPER = ["(function (exports, require, module, __filename, __dirname) { ", "\n});"]

statics, methods = Members(), Members()  # of `Module`, and of its prototype
_extensions = Intrinsic("Module._extensions", None)

statics.lazy("_cache", lambda realm: registry_of(realm).cache, is_timeless=False)
statics.lazy("_extensions", _extensions.of)
statics.lazy("wrapper", lambda realm: realm.new_array([*_WRAPPER]))


def _original(realm: Realm, table: Members, name: str) -> Value:
    member = table.members[name]
    assert isinstance(member, Member)
    return member.of(realm)


def _static(realm: Realm, name: str) -> Value:
    return module_class.of(realm).get(name) if exposes_loader(realm) else _original(realm, statics, name)


def _table(realm: Realm, name: str) -> JSObject:
    return object_argument(f"Module.{name}", _static(realm, name))


def _call_static(realm: Realm, name: str, *arguments: Value) -> Call:
    return Call(function_argument(f"Module.{name}", _static(realm, name)), module_class.of(realm), arguments)


def call_member(holder: JSObject, name: str, *arguments: Value) -> Call:
    return Call(function_argument(name, holder.get(name)), holder, arguments)


def object_argument(name: str, value: Value) -> JSObject:
    if not isinstance(value, JSObject):
        raise invalid_argument(name, "of type object", value)
    return value


def require(realm: Realm, specifier: Value, parent: Value) -> Outcome:
    if not string_argument("id", specifier):
        raise invalid_value("id", specifier, "must be a non-empty string")
    return _call_static(realm, "_load", specifier, parent, False)


def resolve(realm: Realm, request: Value, parent: Value, options: Value = None) -> Outcome:
    return _call_static(realm, "_resolveFilename", request, parent, False, options)


@statics.method("_resolveFilename", 4)
def _resolve_filename(
    fn: NativeFunction,
    this: Value,
    request: Value = None,
    parent: Value = None,
    is_main: Value = None,
    options: Value = None,
    *_: Value,
) -> str:
    added = [str(key) for key in enumerable_keys(_table(fn.realm, "_extensions")) if key not in _extensions.members]
    return resolve_request(fn.realm, string_argument("request", request), parent, options, added)


@statics.delegating_method("_load", 3)
def _load(fn: NativeFunction, this: Value, request: Value = None, parent: Value = None, *_: Value) -> Outcome:
    name = string_argument("request", request)
    return Then(name if name.startswith("node:") else resolve(fn.realm, name, parent), _Resolved(fn.realm, parent))


@record
class _Resolved:
    realm: Realm
    parent: Value

    catches = False

    def returned(self, value: Value) -> Outcome:
        return require_path(self.realm, from_units(string_argument("filename", value)), self.parent)

    def threw(self, throw: Throw) -> Outcome:
        raise throw


def require_path(realm: Realm, path: str, parent: Value = None) -> Outcome:
    """Leads to the exports of a resolved module. An entry in the cache can stand in for `fs`, but not for `node:fs`."""
    cache, name = _table(realm, "_cache"), to_units(path)
    cached = None if path.startswith("node:") else cache.get(to_key(name))
    if isinstance(cached, JSObject):
        return cached.get("exports")
    if builtin_name(path) is not None:
        from glassjs.host.node.library import require_builtin

        return require_builtin(realm, finding(realm, host_of(realm).finder.resolve, path, "", "require"))
    module = ModuleObject(realm, path, parent)
    cache.set(to_key(name), module)
    adopt(parent, module)
    load = module.get("load") if exposes_loader(realm) else _original(realm, methods, "load")
    return Then(Call(function_argument("load", load), module, (name,)), Loading(module, cache, name))


def adopt(parent: Value, module: JSObject) -> None:
    children = parent.get("children") if isinstance(parent, JSObject) else None
    if isinstance(children, JSArray):
        children.set(children.length, module)


@methods.delegating_method("load", 1)
def _load_file(fn: NativeFunction, this: Value, filename: Value = None, *_: Value) -> Outcome:
    """The longest extension that has a handler decides, as `.test.js` before `.js`."""
    module, name = object_argument("this", this), string_argument("filename", filename)
    if flat(module.get("filename")) != name:
        module.set("filename", name)
        module.set("paths", perform(_call_static(fn.realm, "_nodeModulePaths", os.path.dirname(name))))
    handlers, parts = _table(fn.realm, "_extensions"), os.path.basename(name)[1:].split(".")
    endings = ("." + ".".join(parts[start:]) for start in range(1, len(parts)))
    extension = next((ending for ending in endings if handlers.get(ending) is not None), ".js")
    return Then(call_member(handlers, extension, module, name), _Assign(module, "loaded", True))


@record
class _Assign:
    target: JSObject
    key: str
    value: Value = None  # by default, the result

    catches = False

    def returned(self, value: Value) -> Outcome:
        self.target.set(self.key, self.value or value)
        return None

    def threw(self, throw: Throw) -> Outcome:
        raise throw


def _load_code(fn: NativeFunction, this: Value, module: Value = None, filename: Value = None, *_: Value) -> Outcome:
    """Unless the program wants to see the text, the finder compiles it: it may have done so already."""
    realm, finder = fn.realm, host_of(fn.realm).finder
    target, path = object_argument("module", module), from_units(string_argument("filename", filename))
    if exposes_loader(realm) and (
        target.get("_compile") is not _original(realm, methods, "_compile") or _rewraps(realm)
    ):
        return call_member(target, "_compile", to_units(finding(realm, finder.source, path).text), filename)
    artifact = finding(realm, finder.artifact, path)
    return _run(realm, target, artifact, path)


def _load_json(fn: NativeFunction, this: Value, module: Value = None, filename: Value = None, *_: Value) -> None:
    from glassjs.host.loader import parse_json

    source = finding(fn.realm, host_of(fn.realm).finder.source, from_units(string_argument("filename", filename)))
    object_argument("module", module).set("exports", parse_json(fn.realm, source))


def _load_addon(fn: NativeFunction, this: Value, module: Value = None, filename: Value = None, *_: Value) -> None:
    raise coded_error("Error", "ERR_DLOPEN_DISABLED", f"Cannot load the native addon {to_string(filename)}")


_extensions.delegating_method(".js", 2)(_load_code)
_extensions.members[".js"].flags = ALL_ATTRIBUTES
_extensions.method(".json", 2, ALL_ATTRIBUTES)(_load_json)
_extensions.method(".node", 2, ALL_ATTRIBUTES)(_load_addon)


@statics.method("wrap", 1)
def _wrap(fn: NativeFunction, this: Value, text: Value = None, *_: Value) -> str:
    wrapper = _table(fn.realm, "wrapper")
    return to_string(wrapper.get(0)) + to_string(text) + to_string(wrapper.get(1))


def _rewraps(realm: Realm) -> bool:
    has_own_wrap = _static(realm, "wrap") is not _original(realm, statics, "wrap")
    return has_own_wrap or [*map(flat, list_from_array_like(_table(realm, "wrapper")))] != _WRAPPER


@methods.delegating_method("_compile", 2)
def _compile(fn: NativeFunction, this: Value, content: Value = None, filename: Value = None, *_: Value) -> Outcome:
    realm, module, text = fn.realm, object_argument("this", this), string_argument("content", content)
    path = "" if filename is None else from_units(string_argument("filename", filename))
    if not _rewraps(realm):
        return _run(realm, module, finding(realm, _compile_text, realm, text, path, Goal.COMMONJS), path)
    wrapped = call(_call_static(realm, "wrap").callee, None, f"//{text[2:]}" if text.startswith("#!") else text)
    body = perform(start_script(realm, finding(realm, _compile_text, realm, to_string(wrapped), path, Goal.SCRIPT)))
    return run_body(realm, module, function_argument("wrapped module", body), path)


def _compile_text(realm: Realm, text: str, path: str, goal: Goal) -> ProgramArtifact:
    source, options = host_of(realm).finder.mapped(Source(from_units(text), path)), options_without_project(path)
    cache = realm.agent.host.cache
    try:
        return load_file(cache, source, goal, options)
    except CompileError:
        if goal is not Goal.COMMONJS:
            raise
    return load_file(cache, source, None, options)  # it may be an ES module


def _run(realm: Realm, module: JSObject, artifact: ProgramArtifact, path: str) -> Outcome:
    if artifact.goal is not Goal.MODULE:
        return run_body(realm, module, top_level(realm, artifact), path)
    _table(realm, "_cache").delete(to_units(path))  # the other loader has its own cache, and its own rule for cycles
    loader = host_of(realm).loader(realm)
    if (path, None) not in loader.modules:
        loader.add(artifact)
    return Then(loader.require(path), _Assign(module, "exports"))
