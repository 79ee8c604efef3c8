"""A supervisor can stop the methods of RegExp and String, and hears of large strings before they are built."""

import pytest

from glassjs.builtins import STANDARD_LIBRARY
from glassjs.compiler.pipeline import Compilation
from glassjs.runtime.agent import Agent, Supervisor
from glassjs.runtime.host import Host
from glassjs.runtime.realm import Realm
from glassjs.syntax.source import Source
from glassjs.vm.interpreter.loop import run
from glassjs.vm.scripts import start_script


class StoppedError(Exception):
    pass


class Impatient(Supervisor):
    polls = 0

    def poll(self):
        self.polls += 1
        if self.polls > 50:
            raise StoppedError


class Frugal(Supervisor):
    def reserve(self, size):
        if size > 5_000_000:
            raise StoppedError


def run_under(supervisor, code):
    with Agent(Host()) as agent:
        agent.supervisors.append(supervisor)
        run(agent, start_script(Realm(agent, STANDARD_LIBRARY), Compilation(Source(code)).checked()))


@pytest.mark.parametrize(
    "code",
    [
        "/(a+)+b/.test('a'.repeat(60))",
        "('ab' + 'a'.repeat(60)).replace(/(a+)+b/g, '')",
        "('ab' + 'a'.repeat(60)).split(/(a+)+b/)",
        "('ab' + 'a'.repeat(60)).match(/(a+)+b/g)",
        "'a'.repeat(1e6).replaceAll('a', '$&')",
        "String.raw({ raw: { length: 2 ** 50 } })",
        "'é'.repeat(1e6).localeCompare('a')",
    ],
)
def test_long_work_polls(code):
    with pytest.raises(StoppedError):
        run_under(Impatient(), code)


@pytest.mark.parametrize(
    "code",
    [
        "'a'.repeat(1e8)",
        "'a'.padEnd(1e8)",
        "'a'.repeat(1e6).split('')",
        "'a'.repeat(1e6).match(/a/g)",
        "'a'.repeat(1e4).replace(/a/g, '$`')",
        "'a'.repeat(1e4).replace(/a/g, 'b'.repeat(1e4))",
        "'a'.repeat(1e4).replace(/.*/, '$&'.repeat(1e4))",
    ],
)
def test_large_results_are_announced(code):
    with pytest.raises(StoppedError):
        run_under(Frugal(), code)
