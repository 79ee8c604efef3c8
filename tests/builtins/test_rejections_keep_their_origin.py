"""A rejection that is passed on still knows where it was thrown."""

import pytest

from glassjs.builtins import STANDARD_LIBRARY
from glassjs.compiler.pipeline import Compilation
from glassjs.runtime.agent import Agent
from glassjs.runtime.host import Host
from glassjs.runtime.jobs import DrainJobs
from glassjs.runtime.realm import Realm
from glassjs.syntax.source import Source
from glassjs.vm.interpreter.loop import run
from glassjs.vm.scripts import start_script


@pytest.mark.parametrize(
    "chain",
    [
        "failed.then().then(() => {})",
        "failed.finally(() => {})",
        "Promise.all([1, failed])",
        "Promise.resolve().then(() => failed)",
    ],
)
def test_the_last_promise_has_the_trace(chain):
    source = Source(f"const failed = new Promise(function origin() {{ throw 1; }}); {chain}")
    with Agent(Host()) as agent:
        last = run(agent, start_script(Realm(agent, STANDARD_LIBRARY), Compilation(source).checked()))
        run(agent, DrainJobs(agent))
        assert list(agent.rejections) == [last]
        assert last.trace[0].label == "origin"
