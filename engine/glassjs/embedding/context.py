"""`Context`: what a Python program holds to run JavaScript."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, MutableMapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NoReturn, Self

from glassjs.bundle import is_stored_file
from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.embedding.compiling import REMEMBERED_LENGTH, compile_limited, remembered_script, source_of
from glassjs.embedding.global_scope import GlobalScope
from glassjs.embedding.host import Console
from glassjs.embedding.plain import json_copy
from glassjs.embedding.sandbox import Sandbox
from glassjs.embedding.scripts import allow_redeclaring, check_variables, find_function, start_with_variables
from glassjs.embedding.views import JSObject, JSPromise
from glassjs.host.limits.supervisor import Limits
from glassjs.recursion import in_one_chunk
from glassjs.runtime.promises import Promise
from glassjs.runtime.trampoline import Call
from glassjs.runtime.values import Value
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source, SourceError
from glassjs.text import to_units
from glassjs.vm.interpreter.loop import run
from glassjs.vm.modules.errors import compile_error
from glassjs.vm.scripts import start_script

if TYPE_CHECKING:
    from glassjs.bundle.opened import Bundle
    from glassjs.cache.store import CodeCache
    from glassjs.embedding.isolation import Isolation
    from glassjs.embedding.modules import Modules
    from glassjs.embedding.replay.files import ContextFile
    from glassjs.host.loader import ModuleLoader
    from glassjs.vm.modules.records import Module

# `in_one_chunk` costs as much as a small `eval`, so a stream of those goes without it.
_LONG_SOURCE = 2000
_FIRST_LOADS = 16


class Context:
    """One isolated realm. It has no files, network, process or environment: only what the host hands it.

    `timeout` (seconds) and `instruction_limit` hold for each call into JavaScript, and `memory_limit` (bytes) for the
    whole context; passing one raises `LimitError`. `modules` grants `import` a folder, a mapping of names to sources,
    or a function from a name to a source. `console` is a text stream, or a function of "stdout" or "stderr" and the
    text; by default output goes to `sys.stdout` and `sys.stderr`. With `translate=False` all code is interpreted.
    `conditions`, such as ["browser"], take the place of "node" in choosing among a package's exports.
    `convert` is given each Python value that has no JavaScript form, and returns one that has.
    With `cache`, compiled code is kept on disk for later processes: in that folder, or with True in the user's.
    `locale` is the language tag that Intl and the `toLocale…` methods use when they are given none.
    `record` is the path of a .gjr file, in which all that happens is saved for `glassjs replay` and the debugger.
    """

    def __init__(
        self,
        *,
        timeout: float | None = None,
        memory_limit: int | None = None,
        instruction_limit: int | None = None,
        modules: Modules | None = None,
        conditions: Iterable[str] | None = None,
        console: Console | None = None,
        convert: Callable[[Any], Any] | None = None,
        translate: bool = True,
        cache: bool | str | os.PathLike[str] | None = False,
        locale: str = "en-US",
        record: str | os.PathLike[str] | None = None,
    ) -> None:
        if console is not None and not callable(console) and not hasattr(console, "write"):
            raise TypeError(f"console must be a text stream or a function, not {type(console).__name__}")
        if conditions is not None:
            conditions = _checked_conditions(conditions, modules)
        self._sandbox = Sandbox(console, translate)
        if convert is not None and not callable(convert):
            raise TypeError(f"convert must be a function, not {type(convert).__name__}")
        self._sandbox.convert = convert
        self._loads = 0
        if locale != "en-US":
            self._sandbox.host.locale = _checked_locale(locale)
        if cache is not False and cache is not None:
            self._sandbox.host.cache = _open_cache(cache)
        if self._sandbox.host.cache is None:
            import_module("glassjs.compiler.pipeline")  # now, or it would count against the first call's timeout
        if modules is not None:
            self._sandbox.enter(self._loader, modules, conditions)
        self._set_limits(timeout, memory_limit, instruction_limit)
        self._recording = None if record is None else _start_recording(self._sandbox, record)

    def __reduce__(self) -> NoReturn:
        raise TypeError("A Context cannot be pickled or copied; make another, and run the same code in it")

    def __enter__(self) -> Self:
        self._sandbox.check_open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Drop the timers, coroutines and globals. Any later use of the context or its views is a RuntimeError."""
        self._sandbox.close()
        if self._recording is not None:
            self._recording.close()

    def isolated(self) -> Isolation:
        """For `with` or `async with`: as the block ends, all that JavaScript did in it is undone.

        Other threads and tasks wait for that. Timers and coroutines from before the block rest during it.
        """
        from glassjs.embedding.isolation import Isolation

        return Isolation(self._sandbox)

    @property
    def globals(self) -> MutableMapping[str, Any]:
        """The global variables, those declared with `let`, `const` and `class` included."""
        return GlobalScope(self._sandbox, self._sandbox.realm.global_object)

    def set_limits(
        self, *, timeout: float | None = None, memory_limit: int | None = None, instruction_limit: int | None = None
    ) -> None:
        """Replace all three limits, for example once a trusted library is loaded."""
        if self._sandbox.is_entered:
            raise RuntimeError("Limits cannot change while JavaScript runs")
        self._sandbox.enter(self._set_limits, timeout, memory_limit, instruction_limit)

    def eval(
        self,
        source: str,
        filename: str = "<eval>",
        *,
        variables: Mapping[str, Any] | None = None,
        redeclare: bool = False,
    ) -> Any:
        """Run a classic script, and give the value of its last statement.

        Only this source sees `variables`, and its `let`, `const` and `class` are then local too. With `redeclare`,
        those declarations replace earlier ones of the same names, so that a notebook's cell can run again.
        """
        if variables is None:
            return self._load(self._run_source, source_of(source, filename), Goal.SCRIPT, redeclare)
        if redeclare:
            raise ValueError("With variables, declarations are local to the call, so there is nothing to redeclare")
        check_variables(variables)
        return self._load(self._run_with_variables, source_of(source, filename), variables)

    def call(self, name: str, /, *arguments: Any) -> Any:
        """Call a global function, or one at a path such as "lib.render". It gives plain data, ready for `json.dumps`.

        A promise is waited for.
        """
        if not isinstance(name, str):
            raise TypeError(f"call() takes the name of a function, not a {type(name).__name__}")
        result = self._sandbox.enter(self._call, name, arguments)
        if type(result) is JSPromise:
            return self._sandbox.get_pump().wait(result._target, None, json_copy)
        return result

    def eval_module(self, source: str, filename: str = "<module>") -> JSObject:
        """Run an ES module to its end, top-level `await` included, and give its exports."""
        return self._exports(self._load(self._run_source, source_of(source, filename), Goal.MODULE))

    def import_module(self, specifier: str) -> JSObject:
        """The exports of one of the granted modules."""
        return self._exports(self._load(self._import, specifier))

    def run(self, artifact: ProgramArtifact | Bundle) -> Any:
        """Run what `glassjs.compile` or `glassjs.load` gives: a script as `eval` does, a module as `eval_module`."""
        if isinstance(artifact, ProgramArtifact):
            result = self._load(self._run_artifact, artifact)
        else:
            result, artifact = self._load(self._run_bundle, artifact), artifact.entry
        return self._exports(result) if artifact.goal is Goal.MODULE else result

    def run_file(self, path: str | os.PathLike[str], *, module: bool | None = None) -> Any:
        """Run a UTF-8 file: as a module if its name ends in `.mjs` or `.mts`, otherwise as a classic script.

        A .gjb file runs as what it was compiled as.
        """
        name = os.path.realpath(path)
        if is_stored_file(name):
            from glassjs.bundle.opened import load

            return self.run(load(name))
        with open(name, "rb") as file:
            data = file.read()
        try:
            text = Source.decode(data, name).text
        except SourceError as error:
            raise ValueError(str(error)) from None
        is_module = name.endswith((".mjs", ".mts")) if module is None else module
        return self.eval_module(text, name) if is_module else self.eval(text, name)

    def run_loop(self, seconds: float | None = None) -> bool:
        """Run timers and coroutines until none is left, or for that long at most. True if none is left."""
        return self._sandbox.get_pump().run(None, seconds)

    async def run_loop_async(self) -> None:
        """Run timers and coroutines until none is left, without blocking asyncio while they wait."""
        await self._sandbox.get_pump().link.until(None)

    def _load(self, action: Callable[..., Any], *arguments: object) -> Any:
        """Enter the sandbox for an action that compiles, and then save its work."""
        enter, self._loads = self._sandbox.enter, self._loads + 1
        text = arguments[0].text if type(arguments[0]) is Source else None
        may_run_long = text is None or "(" in text  # as every loop and call has
        if (text is not None and len(text) > _LONG_SOURCE) or (may_run_long and self._loads <= _FIRST_LOADS):
            result = in_one_chunk(enter, action, *arguments)
        else:
            result = enter(action, *arguments)
        if self._sandbox.host.cache is not None:
            self._sandbox.host.cache.save_grown()
        return result

    def _exports(self, started: tuple[JSObject, JSPromise | None]) -> JSObject:
        namespace, evaluation = started
        if evaluation is not None:
            evaluation.wait()
        return namespace

    # Inside the sandbox

    def _set_limits(self, timeout: float | None, memory: int | None, instructions: int | None) -> None:
        sandbox, old = self._sandbox, self._sandbox.limits
        is_limited = timeout is not None or memory is not None or instructions is not None
        sandbox.limits = Limits(sandbox.agent, timeout, memory, instructions) if is_limited else None
        if old is not None:
            sandbox.agent.supervisors.remove(old)

    def _run_source(self, source: Source, goal: Goal, redeclare: bool = False) -> Any:
        cache = self._sandbox.host.cache
        try:
            if goal is Goal.SCRIPT and cache is None and self._may_share(source):
                artifact = remembered_script(source.text, source.name)
            else:
                self._sandbox.agent.expect_loading()  # or the collector would trace the tree before the run begins
                artifact = compile_limited(source, goal, cache)
        except CompileError as failure:
            raise compile_error(self._sandbox.realm, failure) from None
        if redeclare:
            allow_redeclaring(self._sandbox.realm, artifact)
        return self._run_artifact(artifact)

    def _may_share(self, source: Source) -> bool:
        """A debugger tells scripts apart by their artifacts."""
        return len(source.text) <= REMEMBERED_LENGTH and self._sandbox.debugger_hook is None

    def _run_with_variables(self, source: Source, variables: Mapping[str, Any]) -> Any:
        sandbox = self._sandbox
        try:
            script = start_with_variables(sandbox, source, variables, self._may_share(source))
        except CompileError as failure:
            raise compile_error(sandbox.realm, failure) from None
        return sandbox.to_python(run(sandbox.agent, script))

    def _call(self, name: str, arguments: tuple[Any, ...]) -> Any:
        sandbox = self._sandbox
        function, this = find_function(sandbox, name)
        result = run(sandbox.agent, Call(function, this, sandbox.all_to_javascript(arguments)))
        return sandbox.to_python(result) if isinstance(result, Promise) else json_copy(sandbox, result)

    def _run_artifact(self, artifact: ProgramArtifact) -> Any:
        sandbox = self._sandbox
        if artifact.goal is Goal.MODULE:
            return self._start_module(self._loader().add(artifact))
        if artifact.goal is not Goal.SCRIPT:
            raise ValueError(f"{artifact.source.name} was compiled neither as a classic script nor as an ES module")
        return sandbox.to_python(run(sandbox.agent, start_script(sandbox.realm, artifact)))

    def _run_bundle(self, bundle: Bundle) -> Any:
        from glassjs.bundle.opened import Bundle
        from glassjs.embedding.bundle_loading import mount
        from glassjs.host.node.loading.require_steps import require_path

        if not isinstance(bundle, Bundle):
            raise TypeError(f"run() takes what glassjs.compile() or load() gives, not a {type(bundle).__name__}")
        sandbox = self._sandbox
        mount(sandbox.host, self._loader(), bundle)
        if bundle.entry.goal is not Goal.COMMONJS:
            return self._run_artifact(bundle.entry)
        return sandbox.to_python(run(sandbox.agent, require_path(sandbox.realm, bundle.entry.source.name, None)))

    def _import(self, specifier: str) -> tuple[Value, Value]:
        attributes = {"type": "json"} if specifier.endswith(".json") else {}
        return self._start_module(self._loader().find(to_units(specifier), "<host>", attributes))

    def _start_module(self, module: Module) -> tuple[Value, Value]:
        from glassjs.vm.modules.evaluation import Evaluate

        sandbox = self._sandbox
        evaluation = run(sandbox.agent, Evaluate(self._loader().prepare(module)))
        return sandbox.to_python(module.namespace.value), sandbox.to_python(evaluation)

    def _loader(self, modules: Modules | None = None, conditions: Sequence[str] | None = None) -> ModuleLoader:
        from glassjs.embedding.modules import grant

        return self._sandbox.host.loader(self._sandbox.realm) or grant(self._sandbox, modules, conditions)


def _checked_conditions(conditions: Iterable[str], modules: Modules | None) -> tuple[str, ...]:
    names = () if isinstance(conditions, str) else tuple(conditions)
    if isinstance(conditions, str) or not all(isinstance(name, str) for name in names):
        raise TypeError('conditions must be a list of strings, such as ["browser"]')
    if not isinstance(modules, str | os.PathLike):
        raise ValueError("conditions choose among the files of a package, so they need a folder as modules")
    return names


def _checked_locale(locale: str) -> str:
    from glassjs.builtins.intl.negotiation import best_available
    from glassjs.builtins.intl.tags import canonical_tag

    if not isinstance(locale, str):
        raise TypeError(f"locale must be a string, not {type(locale).__name__}")
    if (tag := canonical_tag(locale)) is None or str(tag) != tag.base_name:
        raise ValueError(f"locale must be a language tag without extensions, such as 'de-AT', not {locale!r}")
    if best_available(tag) is None:
        raise ValueError(f"there is no data for the locale {locale!r}")
    return locale


def _start_recording(sandbox: Sandbox, path: str | os.PathLike[str]) -> ContextFile:
    from glassjs.embedding.replay.files import ContextFile

    return ContextFile(sandbox, path)


def _open_cache(choice: object) -> CodeCache | None:
    from glassjs.cache.store import open_cache

    if choice is not True and not isinstance(choice, str | os.PathLike):
        raise TypeError(f"cache must be True, False or the path of a folder, not {type(choice).__name__}")
    return open_cache(None if choice is True else os.fsdecode(choice))
