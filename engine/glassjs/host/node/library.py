"""The loader of Node's built-in modules, which are JavaScript files in `lib/` on top of Python's `bindings/`.

A file is a CommonJS module whose `require` knows `NAME` and `internal/NAME` in `lib/`, and `binding/NAME`. Like a
self-hosted built-in it sees only the standard globals, as they were before the program ran, and the debugger steps over
it. What Node has and a file lacks is filled in by a function that throws, so that any module can be imported.
"""

from __future__ import annotations

from functools import cache, lru_cache
from importlib import import_module

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.host.errors import coded_error
from glassjs.host.node.loading.builtin_modules import is_builtin
from glassjs.host.node.unsupported import fill_in_unsupported
from glassjs.record import record
from glassjs.runtime.agent import announce_built
from glassjs.runtime.declare import Member
from glassjs.runtime.effects import Constant
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import NativeFunction, call_delegate
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.trampoline import Call, Outcome, Stoppable, Then
from glassjs.runtime.values import Value, flat
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from glassjs.text import to_units
from glassjs.vm.scripts import top_level
from glassjs.vm.self_hosting import load_builtin, read_beside

_MODULES: StateKey[dict[str, JSObject]] = StateKey("built-in modules", is_incidental=True)  # by name


def require_builtin(realm: Realm, specifier: str) -> Outcome:
    """Leads to the exports of a module that a program may ask for, such as `node:fs`."""
    if not is_builtin(specifier):
        raise coded_error("Error", "ERR_UNKNOWN_BUILTIN_MODULE", f"No such built-in module: {to_units(specifier)}")
    return require_library(realm, specifier.removeprefix("node:"))


def require_library(realm: Realm, name: str) -> Outcome:
    """Leads to the exports of any module in `lib/`, or to a binding."""
    if not all(part.isidentifier() and part[0] != "_" for part in name.split("/")):  # a recording brings its own `lib/`
        raise ValueError(f"{name!r} is not the name of a built-in module")
    if name.startswith("binding/"):
        return import_module(f"{__package__}.bindings.{name.removeprefix('binding/')}").api.of(realm)
    modules = realm.state.setdefault(_MODULES, {})
    if name in modules:
        return modules[name].get("exports")
    if is_builtin(f"node:{name}") and (stand_in := realm.agent.host.stand_in_for(realm, name)) is not None:
        modules[name] = realm.new_object({"exports": stand_in})
        return stand_in
    exports, artifact = realm.new_object(), _compile(name, realm.agent.host.constant(_TEXT, name))
    module = realm.new_object({"exports": exports})
    body = artifact and Call(top_level(realm, artifact), None, (exports, _REQUIRE.of(realm), module))
    loading = Then(body, _Loading(realm, name))
    modules[name] = module  # last, since only `_Loading` takes it back
    return loading


def loaded_exports(realm: Realm, name: str) -> Value:
    """None if nothing has asked for the module yet."""
    module = realm.state.setdefault(_MODULES, {}).get(name)
    return None if module is None else module.get("exports")


@cache
def _read(name: str) -> str | None:
    try:
        return read_beside(__name__, f"lib/{name}.js")
    except OSError:
        if not is_builtin(f"node:{name}"):
            raise
        return None


_TEXT = Constant("library", _read, is_engines_own=True)


@lru_cache(maxsize=512)
def _compile(name: str, text: str | None) -> ProgramArtifact | None:
    return None if text is None else load_builtin(Source(text, f"node:{name}"), Goal.COMMONJS)


def _make_require(realm: Realm) -> NativeFunction:
    require = NativeFunction(realm, call_delegate, "require", 1)
    require.delegate = lambda fn, this, name: require_library(fn.realm, flat(name))
    return require


_REQUIRE = Member(_make_require, WRITABLE_CONFIGURABLE)


@record
class _Loading(Stoppable):
    realm: Realm
    name: str

    catches = False

    def returned(self, value: Value) -> Outcome:
        exports = loaded_exports(self.realm, self.name)
        fill_in_unsupported(self.realm, self.name, exports)
        announce_built(None, None, exports)
        return exports

    def threw(self, throw: Throw) -> Outcome:
        self.stopped()
        raise throw

    def stopped(self) -> None:
        self.realm.state[_MODULES].pop(self.name, None)
