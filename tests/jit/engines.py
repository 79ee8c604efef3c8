"""A bare engine whose tier a test chooses, and can look at."""

from glassjs.builtins import STANDARD_LIBRARY
from glassjs.compiler.pipeline import Compilation
from glassjs.runtime.agent import Agent
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.host import Host
from glassjs.runtime.jobs import DrainJobs
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import flat
from glassjs.syntax.source import Source
from glassjs.vm.interpreter.loop import run
from glassjs.vm.scripts import start_script

THRESHOLDS = 0, 3, 40


class Engine:
    def __init__(self, jit_threshold, *supervisors):
        self.agent = Agent(Host())
        self.agent.jit_threshold = jit_threshold
        self.agent.supervisors += supervisors
        with self.agent:
            self.realm = Realm(self.agent, STANDARD_LIBRARY)

    def eval(self, text):
        with self.agent:
            value = run(self.agent, start_script(self.realm, Compilation(Source(text, "test.js")).checked()))
            run(self.agent, DrainJobs(self.agent))
            return flat(value)

    def define(self, name, function):
        self.realm.global_object.set(name, NativeFunction(self.realm, lambda fn, this, *values: function(*values)))

    def jit_versions(self, name):
        """All that have been made of a function, oldest first."""
        warm = self.eval(name).loaded.warm
        entries = [] if warm is None else warm.entries.values()
        return [jit_code for entry in entries for _, jit_code in entry.versions.values()]


def same_in_both_tiers(text, result="result"):
    """Run a script, and answer with the value that `result` has after its jobs."""
    outcomes = []
    for threshold in None, *THRESHOLDS:
        engine = Engine(threshold)
        engine.eval(text)
        outcomes.append(engine.eval(result))
        assert (engine.agent.jit is None) == (threshold is None)
        assert (engine.agent.depth, engine.agent.native_depth, engine.agent.frame) == (0, 0, None)
    assert outcomes[1:] == outcomes[:1] * len(THRESHOLDS)
    return outcomes[0]
