"""A supervisor gets control inside the loops of arrays, iterators and collections."""

import pytest

from glassjs.builtins import STANDARD_LIBRARY
from glassjs.compiler.pipeline import Compilation
from glassjs.runtime.agent import Agent, Supervisor
from glassjs.runtime.host import Host
from glassjs.runtime.realm import Realm
from glassjs.syntax.source import Source
from glassjs.vm.interpreter.loop import run
from glassjs.vm.scripts import start_script

PRELUDE = """
const huge = new Proxy({ length: 2 ** 53 - 2 }, {});
const endless = Array.prototype.keys.call(huge);
const long = Array(20000).fill(1);
"""
METHODS = ["indexOf", "lastIndexOf", "includes", "join", "reverse", "shift", "unshift", "fill", "flat", "copyWithin"]


class Stopped(Exception):
    pass


class StopSoon(Supervisor):
    polls = 0

    def poll(self):
        self.polls += 1
        if self.polls == 10:
            raise Stopped


@pytest.mark.parametrize(
    "code",
    [
        *(f"Array.prototype.{name}.call(huge, 1)" for name in METHODS),
        "long.sort(Math.max)",
        "for (let i = 0; i < 20; i++) [...long]",
        "new Set(endless)",
        "Promise.all(endless)",
        "endless.drop(Infinity).next()",
        "endless.filter(Number.isNaN).next()",
        "endless.chunks(4e9).next()",
    ],
)
def test_the_loop_polls(code):
    with Agent(Host()) as agent:
        agent.supervisors.append(StopSoon())
        with pytest.raises(Stopped):
            run(agent, start_script(Realm(agent, STANDARD_LIBRARY), Compilation(Source(PRELUDE + code)).checked()))
