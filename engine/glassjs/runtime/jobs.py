"""The queue of microtasks."""

from __future__ import annotations

from collections.abc import Iterable

from glassjs.runtime.agent import Agent, poll
from glassjs.runtime.errors import Throw
from glassjs.runtime.stack import CallSite
from glassjs.runtime.trampoline import Outcome, Then, Thunk, stop
from glassjs.runtime.values import Value


class Job:
    """A microtask in `agent.jobs`. A throw out of a job is an uncaught exception."""

    __slots__ = ()

    async_context: Value = None  # a job that calls JavaScript saves the agent's async context here when it is made

    def run(self) -> Outcome:
        raise NotImplementedError

    def awaiting_sites(self) -> Iterable[CallSite]:
        """The async stack trace: the chain of async functions that await this job's result."""
        return ()


def drop_jobs(agent: Agent) -> None:
    while agent.jobs:
        stop(agent.jobs.popleft())


class DrainJobs(Thunk):
    """Run jobs until none is left."""

    __slots__ = ("agent",)

    catches = False

    def __init__(self, agent: Agent) -> None:
        self.agent = agent

    def perform(self) -> Outcome:
        agent = self.agent
        while agent.jobs:
            job = agent.job = agent.jobs.popleft()
            agent.async_context = job.async_context
            outcome = job.run()
            if isinstance(outcome, Thunk):
                return Then(outcome, self)
            if agent.supervisors:
                poll()
        agent.job = None
        return None

    def returned(self, value: Value) -> Outcome:
        return self.perform()

    def threw(self, throw: Throw) -> Outcome:
        raise throw
