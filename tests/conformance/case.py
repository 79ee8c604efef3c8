"""Running one file of test262, as the suite's INTERPRETING.md describes."""

import re
import time
from functools import cache
from pathlib import Path

from glassjs.builtins import STANDARD_LIBRARY
from glassjs.cache.programs import load_source
from glassjs.cache.store import open_cache
from glassjs.compiler.pipeline import Compilation
from glassjs.host.event_loop import RunLoop
from glassjs.host.loader import MainModule
from glassjs.host.node.host import NodeHost
from glassjs.host.test262 import install_test262
from glassjs.runtime.agent import QUANTUM, Agent, Supervisor
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import Throw
from glassjs.runtime.objects import JSObject, peek
from glassjs.runtime.realm import Realm
from glassjs.runtime.stack import constructor_name
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from glassjs.vm.interpreter.loop import run
from glassjs.vm.scripts import start_script

TIME_LIMIT = 60  # seconds of CPU time for one run


class TimedOut(Exception):
    pass


class Deadline(Supervisor):
    def __init__(self):
        self.end = time.process_time() + TIME_LIMIT

    def safepoint(self):
        self.poll()
        return QUANTUM

    def poll(self):
        if time.process_time() > self.end:
            raise TimedOut


class RecordingHost(NodeHost):
    def __init__(self):
        super().__init__()
        self.printed = ""
        self.finder.goal = Goal.MODULE
        self.ignores_rejections = True

    def write(self, stream, units):
        self.printed += units


class Case:
    def __init__(self, root, path, translate=False, cache_folder=None):
        self.cache = cache_folder and open_cache(cache_folder)
        self.translate = translate
        self.root = Path(root).resolve()
        self.path = self.root / "test" / path
        self.text = self.path.read_bytes().decode()
        front = self.text.partition("/*---")[2].partition("---*/")[0].replace("\r", "\n")
        self.flags = _listed(front, "flags")
        self.includes = _listed(front, "includes")
        negative = re.search(r"^\s*negative:\s*\n((?:\s+(?:phase|type):.*\n){2})", front, re.MULTILINE)
        fields = dict(re.findall(r"(\w+):\s*(\w+)", negative[1])) if negative else None
        self.expected = fields and (fields["phase"], fields["type"])

    def modes(self):
        if {"raw", "module", "noStrict"} & set(self.flags):
            return [False]
        return [True] if "onlyStrict" in self.flags else [False, True]

    def failure(self):
        """Why the file fails, or None."""
        for strict in self.modes():
            try:
                problem = self._judge(strict)
            except TimedOut:
                problem = "timed out"
            except Exception as error:
                problem = f"crashed: {error!r}"
            if problem:
                return f"{'strict: ' if strict else ''}{problem}"
        return None

    def _judge(self, strict):
        host = RecordingHost()
        host.cache = self.cache
        host.can_block = "CanBlockIsFalse" not in self.flags
        with Agent(host) as agent:
            agent.supervisors.append(Deadline())
            if self.translate:
                agent.jit_threshold = 0
            error = self._first_error(Realm(agent, STANDARD_LIBRARY), strict)
        if self.cache:
            self.cache.save()
        if error is not None:
            return None if error[:2] == self.expected else f"{error[0]}: {error[1]}: {error[2]}"
        if self.expected:
            return f"expected a {self.expected[1]} in the {self.expected[0]} phase"
        if "async" in self.flags and ("Test262:AsyncTestComplete" not in host.printed or "Failure" in host.printed):
            return host.printed.strip() or "$DONE was not called"
        return None

    def _first_error(self, realm, strict):
        """Its phase, type and message."""
        source = Source('"use strict";\n' + self.text if strict else self.text, str(self.path))
        try:
            artifact = load_source(self.cache, source, Goal.MODULE if "module" in self.flags else Goal.SCRIPT)
        except CompileError as error:
            return "parse", "SyntaxError", error.diagnostics[0].message
        install_test262(realm)
        try:
            for name in self._harness_files():
                run(realm.agent, start_script(realm, _harness(self.root, name)))
        except Throw as throw:
            return "harness", *_name_and_message(throw.value)
        return self._run_test(realm, artifact)

    def _run_test(self, realm, artifact):
        phase = "resolution"
        try:
            if artifact.goal is Goal.MODULE:
                loader = realm.agent.host.loader(realm)
                realm.agent.jobs.append(MainModule(loader.prepare(loader.add(artifact))))
            phase = "runtime"
            if artifact.goal is Goal.SCRIPT:
                run(realm.agent, start_script(realm, artifact))
            run(realm.agent, RunLoop(realm))
        except Throw as throw:
            return phase, *_name_and_message(throw.value)
        return None

    def _harness_files(self):
        if "raw" in self.flags:
            return []
        return ["assert.js", "sta.js", *(["doneprintHandle.js"] if "async" in self.flags else []), *self.includes]


def _listed(front, key):
    found = re.search(rf"^\s*{key}:\s*(\[.*?\]|(?:\n\s*- .*)+)", front, re.MULTILINE)
    return re.findall(r"\w[\w./-]*", found[1]) if found else []


@cache
def _harness(root, name):
    return Compilation(Source.read(str(root / "harness" / name))).checked()


def _name_and_message(value):
    if isinstance(value, JSObject):
        return constructor_name(value), describe(peek(value, "message"))
    return "value", describe(value)
