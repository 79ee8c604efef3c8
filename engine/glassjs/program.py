"""An ordinary run of a program, as Node would do it. `glassjs run` and the debugger's `launch` share it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from glassjs.builtins import STANDARD_LIBRARY
from glassjs.bundle import is_stored_file
from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.cache.programs import load_file
from glassjs.compiler.project import options_without_project
from glassjs.host.event_loop import START_TIME, RunLoop, callback_job, clock, loop_of
from glassjs.host.globals import NODE, TIMERS, WEB, install
from glassjs.host.node.host import NodeHost, Write, host_of, write_standard
from glassjs.host.node.loading.commonjs import ModuleObject, make_require, run_main
from glassjs.host.node.process_state import ProgramExit, process_of
from glassjs.host.node.standard_io import StandardIO
from glassjs.record import record
from glassjs.runtime.agent import Agent
from glassjs.runtime.effects import effect
from glassjs.runtime.errors import Throw
from glassjs.runtime.jobs import Job
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.trampoline import Outcome, Then, Thunk
from glassjs.runtime.values import Value
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.excerpt import visible
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source, SourceError
from glassjs.text import to_units
from glassjs.vm.interpreter.loop import run
from glassjs.vm.modules.errors import compile_error
from glassjs.vm.scripts import start_script

if TYPE_CHECKING:
    from glassjs.bundle.opened import Bundle
    from glassjs.cache.store import CodeCache
    from glassjs.vm.modules.records import Module

Entry: TypeAlias = "str | Source | ProgramArtifact | Bundle"

UNSETTLED_AWAIT = 13  # Node's exit code for a top-level await that nothing will ever end

_MAIN_MODULE: StateKey[Module] = StateKey("main module")


_is_stored_file = effect("fs.is_stored_file", is_query=True)(is_stored_file)


class Program:
    """The entry is a path, or code that has none. `includes` are the paths of classic scripts to run first.

    Before it starts, one may add supervisors to `agent`, and replace `host.effect_handler` or `host.finder`.
    """

    def __init__(
        self,
        entry: Entry,
        args: Sequence[str] = (),
        *,
        goal: Goal | None = None,
        includes: Sequence[str] = (),
        test262: bool = False,
        write: Write = write_standard,
        cache: CodeCache | None = None,
        standard_io: StandardIO | None = None,
    ) -> None:
        self.entry = entry
        self.args = args
        self.goal = goal
        self.includes = includes
        self.preloads: Sequence[str] = ()  # specifiers to `require` first
        self.host = NodeHost(write, standard_io)
        self.host.cache = cache
        self.agent = Agent(self.host)
        with self.agent:
            self.realm = Realm(self.agent, STANDARD_LIBRARY)
            install(self.realm, TIMERS, WEB, NODE)
            if test262:
                self._serve_test262()

    def _serve_test262(self) -> None:
        from glassjs.host.test262 import install_test262

        install_test262(self.realm)
        self.host.finder.goal = Goal.MODULE
        self.host.ignores_rejections = True
        self.goal = self.goal or (Goal.MODULE if str(self.entry).endswith(".mjs") else Goal.SCRIPT)

    def run(self) -> int:
        """Run to the end, report any failure, and give the exit code."""
        with self.agent:
            try:
                code: int = run(self.agent, self.start())
                return code
            except (Throw, ProgramExit, SourceError) as ending:
                return self.report(ending)
            finally:
                self.host.close()

    def start(self) -> Thunk:
        """The whole run, as one request that leads to the exit code. Call it, and run that, inside `with agent`.

        Either may raise `Throw`, `ProgramExit` or `SourceError`, which `report` takes.
        """
        try:
            scripts = [self._compile(path, Goal.SCRIPT) for path in self.includes]
            main = self._compile(self.entry, self.goal)
        except CompileError as error:
            raise compile_error(self.realm, error) from None
        except OSError as error:
            raise SourceError(f"cannot find the program: {error.strerror}") from None
        realm = self.realm
        process_of(realm).argv = [*([] if main.source.name == "[eval]" else [main.source.name]), *self.args]
        realm.state[START_TIME] = clock(realm)
        for specifier in self.preloads:
            module = ModuleObject(realm, os.path.join(self.host.files.working_folder(), "[preload]"))
            loop_of(realm).ticks.append(callback_job(make_require(realm, module), None, (to_units(specifier),)))
        loop_of(realm).ticks.extend(_Start(realm, artifact) for artifact in (*scripts, main))
        return Then(RunLoop(realm), _Ending(realm))

    def report(self, ending: Throw | ProgramExit | SourceError) -> int:
        """Say on stderr why the program has ended, and give the exit code."""
        if isinstance(ending, ProgramExit):
            return ending.code
        if isinstance(ending, SourceError):
            self.host.write("stderr", to_units(f"glassjs: {visible(str(ending))}\n"))
            return 1
        from glassjs.host.report import report_uncaught

        with self.agent:
            self.host.write("stderr", report_uncaught(ending, "stderr" in self.host.coloured))
        code = process_of(self.realm).exit_code
        return 1 if code is None else code

    def _compile(self, entry: Entry, goal: Goal | None) -> ProgramArtifact:
        if isinstance(entry, Source):
            return load_file(self.host.cache, self.host.finder.mapped(entry), goal, options_without_project(entry.name))
        if isinstance(entry, ProgramArtifact):
            return entry
        if isinstance(entry, str):
            entry = self.host.finder.entry(entry)
            if not self.host.files.do(_is_stored_file, entry):
                return self.host.finder.artifact(entry, goal)
        from glassjs.bundle.finder import BundleFinder

        finder = self.host.finder = BundleFinder.open(entry, self.host.finder)
        return finder.start(goal)


@record
class _Start(Job):
    realm: Realm
    artifact: ProgramArtifact

    def run(self) -> Outcome:
        realm, artifact = self.realm, self.artifact
        if artifact.goal is Goal.COMMONJS:
            return run_main(realm, artifact)
        if artifact.goal is Goal.SCRIPT:
            return start_script(realm, artifact)
        from glassjs.host.loader import MainModule

        loader = host_of(realm).loader(realm)
        main = realm.state[_MAIN_MODULE] = loader.prepare(loader.add(artifact))
        realm.agent.jobs.append(MainModule(main))  # so that, as in Node, its microtasks run before its ticks
        return None


@record
class _Ending:
    """From the loop running dry, or an uncaught throw, through the last events of `process` to the exit code."""

    realm: Realm
    failure: Throw | None = None
    warned: bool = False  # "beforeExit" has been emitted, and its microtasks have run

    catches = True

    def returned(self, value: Value) -> Outcome:
        process = process_of(self.realm)
        if process.is_exiting:
            if self.failure is not None:
                raise self.failure
            return process.exit_code or 0
        if loop_of(self.realm).alive:
            self.warned = False
            return Then(RunLoop(self.realm), self)
        if not self.warned:
            self.warned = True
            loop_of(self.realm).ticks.append(_BeforeExit(self.realm))
            return Then(RunLoop(self.realm, None), self)
        self._note_unsettled_await()
        return Then(process.emit_exit(), self)

    def threw(self, throw: Throw) -> Outcome:
        process = process_of(self.realm)
        self.failure, process.exit_code = self.failure or throw, 1
        return self.returned(None) if process.is_exiting else Then(process.emit_exit(), self)

    def _note_unsettled_await(self) -> None:
        main, process = self.realm.state.get(_MAIN_MODULE), process_of(self.realm)
        if main is not None and main.async_order and process.exit_code is None:
            process.exit_code = UNSETTLED_AWAIT
            warning = f"Warning: {visible(main.key)} has ended with a top-level await that never settled\n"
            self.realm.agent.host.write("stderr", to_units(warning))


@record
class _BeforeExit(Job):
    realm: Realm

    def run(self) -> Outcome:
        process = process_of(self.realm)
        return process.call_hook("emit", "beforeExit", process.exit_code or 0)
