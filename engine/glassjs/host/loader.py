"""Loading ES modules. A subclass says what a specifier means and where sources come from; this does the rest."""

from __future__ import annotations

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.host.errors import coded_error
from glassjs.host.loop_host import MODULE_LOADER
from glassjs.record import record
from glassjs.runtime.agent import poll
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.errors import ErrorObject, Throw, catches_throws
from glassjs.runtime.jobs import Job
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import call
from glassjs.runtime.promises import Promise, Reaction
from glassjs.runtime.realm import Realm
from glassjs.runtime.stack import call_sites
from glassjs.runtime.trampoline import Outcome, Then, Thunk
from glassjs.runtime.values import Value
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.source import Source
from glassjs.text import from_units, to_units
from glassjs.vm.modules.errors import compile_error, place_error
from glassjs.vm.modules.evaluation import Evaluate, rethrow
from glassjs.vm.modules.records import UNLINKED, Module, SourceModule, link

_NO_NAME = Source("").name
_UNSUPPORTED = "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED"


class ModuleLoader:
    """A loader is program state, and installs itself in its realm.

    Keys, specifiers and referrers are plain Python text.
    """

    __slots__ = ("realm", "modules", "metas")
    value_slots = "modules", "metas"

    def __init__(self, realm: Realm) -> None:
        self.realm = realm
        self.modules: dict[tuple[str, str | None], Module] = {}  # by key and by the `type` attribute
        self.metas: dict[ProgramArtifact, JSObject] = {}
        realm.state[MODULE_LOADER] = self

    def resolve(self, specifier: str, referrer: str) -> str:
        """The key of a module. The referrer is the name of the source that asks for it."""
        raise NotImplementedError

    def fetch(self, key: str, is_json: bool) -> Module:
        """A new `SourceModule`, `json_module` or `Module`. It may raise `Throw` or `CompileError`."""
        raise NotImplementedError

    def meta_properties(self, name: str) -> dict[str, Value]:
        return {"url": to_units(name)}

    def find(self, specifier: str, referrer: str, attributes: dict[str, str], is_dynamic: bool = False) -> Module:
        for name, value in attributes.items():
            if (name, value) != ("type", "json"):
                message = f'Import attribute "{name}" with value "{value}" is not supported'
                raise coded_error("TypeError" if is_dynamic or name == "type" else "SyntaxError", _UNSUPPORTED, message)
        return self.module_at(self.resolve(from_units(specifier), referrer), attributes.get("type"))

    def module_at(self, key: str, kind: str | None = None) -> Module:
        if (key, kind) not in self.modules:
            poll()
            try:
                self.modules[key, kind] = self.fetch(key, kind == "json")
            except CompileError as error:
                raise compile_error(self.realm, error) from None
        return self.modules[key, kind]

    def add(self, artifact: ProgramArtifact) -> Module:
        """A module that is compiled already, under the name of its source."""
        key = artifact.source.name
        module = self.modules[key, None] = SourceModule(self.realm, key, artifact)
        return module

    def prepare(self, root: Module) -> Module:
        """Load a module's dependencies and link the graph, ready for `Evaluate`."""
        seen, waiting = set(), [root]
        while waiting:
            module = waiting.pop()
            if isinstance(module, SourceModule) and module.status is UNLINKED and module not in seen:
                seen.add(module)
                self._load_requested(module)
                waiting += reversed(module.requested)
        link(root)
        return root

    @catches_throws
    def _load_requested(self, module: SourceModule) -> None:
        source = module.artifact.source
        for request in module.interface.requests[len(module.requested) :]:
            try:
                found = self.find(request.specifier, source.name, dict(request.attributes))
                write_barrier(module)
                module.requested.append(found)
            except Throw as throw:
                if type(throw.value) is ErrorObject:
                    raise place_error(throw.value, source, request.offset) from None
                raise

    def import_dynamically(
        self, realm: Realm, referrer: ProgramArtifact, specifier: str, attributes: dict[str, str], promise: Promise
    ) -> None:
        names = (site.function.loaded.artifact.source.name for site in call_sites(realm.agent) if not site.is_builtin)
        name = referrer.source.name
        if name == _NO_NAME:  # code from `eval` imports for the file that runs it
            name = next((name for name in names if name != _NO_NAME), name)
        realm.agent.jobs.append(_StartImport(Import(promise), _Load(self, specifier, name, attributes)))

    def import_meta(self, realm: Realm, module: ProgramArtifact) -> JSObject:
        if module not in self.metas:
            self.metas[module] = JSObject(None, self.meta_properties(module.source.name))
        return self.metas[module]


@catches_throws
def parse_json(realm: Realm, source: Source) -> Value:
    try:
        return call(realm.builtin("JSON", "parse"), None, to_units(source.text))
    except Throw as throw:
        throw.value.set("message", f"{to_units(source.name)}: {throw.value.get('message')}")
        raise


def json_module(realm: Realm, source: Source) -> Module:
    return Module(realm, source.name, {"default": parse_json(realm, source)})


@record
class _Load(Thunk):
    loader: ModuleLoader
    specifier: str
    referrer: str
    attributes: dict[str, str]

    def perform(self) -> Outcome:
        return self.loader.prepare(self.loader.find(self.specifier, self.referrer, self.attributes, is_dynamic=True))


@record
class _StartImport(Job):
    continuation: Import
    load: _Load

    def run(self) -> Outcome:
        return Then(self.load, self.continuation)


class Import(Reaction):
    """The continuation of `import()`: evaluates a prepared module, and settles the promise with its namespace."""

    __slots__ = ("promise", "module", "evaluation")

    catches = True

    def __init__(self, promise: Promise) -> None:
        self.promise = promise
        self.module: Module | None = None
        self.evaluation: Promise | None = None

    def returned(self, value: Value) -> Outcome:
        if isinstance(value, Module):
            self.module = value
            return Then(Evaluate(value), self)
        self.evaluation = value or Promise(self.promise.realm)
        if value is None:
            self.evaluation.resolve(None)
        self.evaluation.subscribe(self)
        return None

    def threw(self, throw: Throw) -> Outcome:
        self.promise.reject_with(throw)
        return None

    def run(self) -> Outcome:
        assert self.module is not None and self.evaluation is not None
        if not self.fulfilled:
            return self.threw(rethrow(self.value, self.evaluation.trace))
        self.promise.resolve(self.module.namespace.value)
        return None


class MainModule(Reaction):
    """A job that evaluates a prepared module. Its failure, now or after an await, is an uncaught exception."""

    __slots__ = ("module", "evaluation")

    catches = False

    def __init__(self, module: Module) -> None:
        self.module = module
        self.async_context = None
        self.evaluation: Promise | None = None

    def run(self) -> Outcome:
        if self.evaluation is None:
            return Then(Evaluate(self.module), self)
        if not self.fulfilled:
            raise rethrow(self.value, self.evaluation.trace)
        return None

    def returned(self, value: Value) -> Outcome:
        if value is not None:
            self.evaluation = value
            value.subscribe(self)
        return None

    def threw(self, throw: Throw) -> Outcome:
        raise throw
