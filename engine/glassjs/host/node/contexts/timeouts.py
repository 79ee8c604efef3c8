"""The `timeout` of a script. It counts instructions and not time, so a replay stops at the same place."""

from __future__ import annotations

from glassjs.host.errors import coded_error
from glassjs.runtime.agent import QUANTUM, Agent, Supervisor
from glassjs.runtime.trampoline import Outcome, perform
from glassjs.runtime.values import Value

_INSTRUCTIONS_PER_MILLISECOND = 10_000
_INSTRUCTIONS_PER_POLL = 1_000


class _TimedOut(Exception):
    """No `catch` or `finally` of the script sees it."""


class _Budget(Supervisor):
    def __init__(self, agent: Agent, instructions: int) -> None:
        self.agent = agent
        self.end = agent.clock + instructions

    def safepoint(self) -> int:
        left = self.end - self.agent.clock
        if left <= 0:
            raise _TimedOut(self)
        return min(left, QUANTUM)

    def poll(self) -> None:
        self.end -= _INSTRUCTIONS_PER_POLL
        self.safepoint()


def run_with_timeout(agent: Agent, script: Outcome, milliseconds: int) -> Value:
    budget = _Budget(agent, milliseconds * _INSTRUCTIONS_PER_MILLISECOND)
    if agent.jit is not None and not agent.supervisors:
        agent.jit.invalidate()  # code that was translated for an agent with no supervisor has no safepoints
    agent.supervisors.append(budget)
    agent.request_safepoint()
    try:
        return perform(script)
    except _TimedOut as stop:
        if stop.args[0] is not budget:
            raise
    finally:
        agent.supervisors.remove(budget)
    raise coded_error("Error", "ERR_SCRIPT_EXECUTION_TIMEOUT", f"Script execution timed out after {milliseconds}ms")
