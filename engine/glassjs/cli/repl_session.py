"""The REPL's realm: evaluating inputs in it, its event loop, and stopping it with Ctrl+C."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from typing import Any

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.cache.store import open_cache
from glassjs.cli.repl_input import compile_input
from glassjs.cli.repl_names import value_of
from glassjs.cli.terminal import coloured_streams
from glassjs.embedding.modules import forget_unfinished
from glassjs.host.event_loop import START_TIME, RunLoop, clock, loop_of
from glassjs.host.inspect.inspector import inspect
from glassjs.host.limits.interrupts import Interrupts
from glassjs.host.node.loading.commonjs import ModuleObject, make_require
from glassjs.host.node.process_state import process_of
from glassjs.program import Program
from glassjs.runtime.agent import QUANTUM, Supervisor, poll
from glassjs.runtime.errors import ErrorObject, Throw
from glassjs.runtime.jobs import drop_jobs
from glassjs.runtime.objects import JSObject, peek
from glassjs.runtime.promises import PENDING, REJECTED, Promise
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE, Descriptor
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.values import EMPTY, Value
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.excerpt import excerpt, visible
from glassjs.syntax.source import Source
from glassjs.text import to_units
from glassjs.vm.closures import Closure
from glassjs.vm.interpreter.loop import run
from glassjs.vm.scripts import declared_names, forget_lexicals, start_script

_LONGEST_SLEEP = 0.02  # seconds
_OWN_FRAME = re.compile(r"\n    at \[repl \d+\]:\d+:\d+(?= \{\n|\Z)")  # the last one, which is the input itself


class Interruption(Supervisor):
    """While a line editor has the keyboard, Ctrl+C is a key and no signal."""

    def __init__(self) -> None:
        self.is_typed: Callable[[], bool] = bool

    def safepoint(self) -> int:
        self.poll()
        return QUANTUM

    def poll(self) -> None:
        if self.is_typed():
            raise KeyboardInterrupt


class Session:
    def __init__(self, shows_bytecode: bool) -> None:
        self.shows_bytecode = shows_bytecode
        program = Program(Source("", "[repl]"), cache=open_cache())
        self.realm, self.agent, self.host = program.realm, program.agent, program.host
        self.host.coloured = coloured_streams()
        self.interrupts = Interrupts(self.agent)
        self.interruption = Interruption()
        self.agent.supervisors.append(self.interruption)
        self.inputs = 0
        self.last: Value = None
        self.abandoned: set[str] = set()  # names whose `let`, `const` or `class` failed
        with self.agent:
            self.realm.state[START_TIME] = clock(self.realm)
            module = ModuleObject(self.realm, "[repl]")
            for name, value in ("module", module), ("require", make_require(self.realm, module)), ("_", None):
                self.realm.global_object.define(name, value, WRITABLE_CONFIGURABLE)

    def say(self, text: str, stream: str = "stdout") -> None:
        self.host.write(stream, to_units(f"{text}\n"))

    def evaluate(self, code: str) -> None:
        if code.strip() and (artifact := self._compile(code)):
            if self.shows_bytecode:
                self._list(artifact, 0)
            self._attempt(lambda: self._show(self._run(artifact)))
            while not self._attempt(lambda: run(self.agent, RunLoop(self.realm, None))):
                pass

    def disassemble(self, code: str) -> None:
        with self.agent:
            value = value_of(self.realm, code.strip())
        if isinstance(value, Closure) and not value.loaded.artifact.is_builtin:
            self._list(value.loaded.artifact, value.loaded.info.index)
        elif isinstance(value, JSObject) and value.call is not None:
            self.say(f"{code.strip()} is a built-in or bound function, which has no bytecode to show.", "stderr")
        elif artifact := self._compile(code):
            self._list(artifact, 0)

    def idle_seconds(self) -> float | None:
        """Until a timer is due; None if there is none."""
        idle = loop_of(self.realm).idle_time()
        return None if idle is None else idle / 1000

    def run_due_timers(self) -> None:
        self._attempt(lambda: run(self.agent, RunLoop(self.realm, 0)))

    def finish_timers(self) -> None:
        """Run the event loop as at the end of a program. Ctrl+C stops the loop."""
        while self.idle_seconds() is not None:
            self._reporting(lambda: run(self.agent, RunLoop(self.realm)))

    def close(self) -> int:
        process = process_of(self.realm)
        self._attempt(lambda: run(self.agent, process.emit_exit()))
        self.host.close()
        return process.exit_code or 0

    def _compile(self, code: str) -> ProgramArtifact | None:
        self.inputs += 1
        try:
            return compile_input(code, f"[repl {self.inputs}]").checked()
        except CompileError as error:
            first = error.diagnostics[0]
            is_import = first.code == "module-syntax" and code.startswith("import", first.start)
            message = 'The REPL is not a module; write `const name = await import("…")`' if is_import else first.message
            self.say(f"{excerpt(error.source, first.start, first.end)}\nSyntaxError: {visible(message)}", "stderr")
            return None

    def _run(self, artifact: ProgramArtifact) -> Value:
        realm = self.realm
        self._forget(self.abandoned.intersection(declared_names(artifact)))
        try:
            value = run(self.agent, start_script(realm, artifact))
            return self._awaited(value) if artifact.functions[0].is_async else value
        finally:
            for name, cell in realm.lexicals.items():
                if cell.value is EMPTY:  # or it would stay in its dead zone for ever
                    cell.value = None
                    realm.constants.discard(name)
                    self.abandoned.add(name)

    def _forget(self, names: set[str]) -> None:
        self.abandoned -= names
        forget_lexicals(self.realm, names)

    def _awaited(self, promise: Promise) -> Value:
        promise.handled = True
        self.agent.rejections.pop(promise, None)
        duration: float | None = None  # the first turn has only microtasks
        while promise.state is PENDING:
            idle = self.idle_seconds()
            if idle is None:
                self.say("Nothing is left to run that could end this await.", "stderr")
                return EMPTY
            time.sleep(min(idle, _LONGEST_SLEEP))
            poll()
            self._turn(RunLoop(self.realm, duration))
            duration = 0
        if promise.state is REJECTED:
            raise Throw(promise.value)
        return promise.value

    def _turn(self, turn: Outcome) -> None:
        self._reporting(lambda: run(self.agent, turn))

    def _show(self, value: Value) -> None:
        if value is EMPTY:
            return
        holder = self.realm.global_object
        if peek(holder, "_") is self.last and isinstance(holder.find_own("_"), int):  # or it is the user's own now
            self.last = value
            holder.define_own("_", Descriptor(value))
        self.host.write("stdout", inspect(value, colors="stdout" in self.host.coloured, show_proxy=True) + "\n")

    def _list(self, artifact: ProgramArtifact, index: int) -> None:
        """The function, and those inside it."""
        from glassjs.analysis.listing.bytecode import bytecode_listing
        from glassjs.cli.dis import coloured

        indices = {index}
        for info in artifact.functions:
            indices.update([info.index] if info.parent in indices else [])
        for line in bytecode_listing(artifact, sorted(indices)):
            self.say(coloured(line) if "stdout" in self.host.coloured else line.text)

    def _attempt(self, action: Callable[[], Any]) -> bool:
        """Run JavaScript so that Ctrl+C stops it. Answers whether it got to its end."""
        try:
            return self.interrupts.deferring(lambda: self._reporting(action))
        except KeyboardInterrupt:
            loop = loop_of(self.realm)
            loop.running = None  # an interval that had to be stopped does not start again
            loop.ticks.clear()
            drop_jobs(self.agent)
            forget_unfinished(self.realm)
            self.say("Interrupted.", "stderr")
            return False

    def _reporting(self, action: Callable[[], Any]) -> bool:
        with self.agent:
            try:
                action()
                return True
            except Throw as throw:
                self.host.write("stderr", f"Uncaught {_describe(throw.value, 'stderr' in self.host.coloured)}\n")
                return False


def _describe(thrown: Value, colors: bool) -> str:
    try:
        text = inspect(thrown, colors=colors)
    except Throw:
        text = inspect(thrown, colors=colors, passive=True)
    return _OWN_FRAME.sub("", text) if isinstance(thrown, ErrorObject) else text
