"""The queue of microtasks."""

from __future__ import annotations

from glassjs.runtime.agent import Agent, poll
from glassjs.runtime.errors import Throw
from glassjs.runtime.requests import Outcome, Request, Then
from glassjs.runtime.values import Value


class Job:
    """Something in `agent.jobs`. A throw that leaves it is an uncaught exception."""

    __slots__ = ()

    def run(self) -> Outcome:
        raise NotImplementedError


class DrainJobs(Request):
    """Run jobs until none is left."""

    __slots__ = ("agent",)

    def __init__(self, agent: Agent) -> None:
        self.agent = agent

    def perform(self) -> Outcome:
        jobs = self.agent.jobs
        while jobs:
            outcome = jobs.popleft().run()
            if isinstance(outcome, Request):
                return Then(outcome, self)
            if self.agent.supervisors:
                poll()
        return None

    def returned(self, value: Value) -> Outcome:
        return self.perform()

    def threw(self, throw: Throw) -> Outcome:
        raise throw
