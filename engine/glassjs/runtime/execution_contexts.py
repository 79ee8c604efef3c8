"""The specification's stack of execution contexts, rebuilt on demand, so that no call pays for keeping it.

Only an agent with several realms needs the stack. Python's stack gives the order, and three declarations say which
realm a Python frame is in: a built-in's slots hold its code, the JIT recognises its own frames, and the interpreter's
loop is marked `@interprets`.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import TYPE_CHECKING, Any, TypeVar

from glassjs.runtime.agent import Agent, running_agent
from glassjs.runtime.functions import NativeFunction

if TYPE_CHECKING:
    from glassjs.runtime.realm import Realm

F = TypeVar("F", bound=Callable[..., Any])

_interpreter_loops: set[CodeType] = set()


def interprets(loop: F) -> F:
    """Declare that a call of this function runs the agent's frames, down to the next one with no continuation."""
    _interpreter_loops.add(loop.__code__)
    return loop


def running_realm(agent: Agent, skip: int = 0) -> Realm:
    """The realm of the running function; with `skip`, of a function that far below it."""
    if len(agent.realms) > 1:
        for index, realm in enumerate(_realms(agent)):
            if index == skip:
                return realm
    return agent.realms[0]


def callers_realm() -> Realm:
    return running_realm(running_agent(), 1)


def _realms(agent: Agent) -> Iterator[Realm]:
    """Innermost first."""
    frame = agent.frame
    python_frame: FrameType | None = sys._getframe()
    while python_frame is not None:
        if python_frame.f_code in _interpreter_loops:
            base = python_frame.f_locals["base"]
            while frame is not None:
                top, frame = frame, frame.caller
                if top.loaded is not None:
                    yield top.loaded.realm
                elif top is base or top.continuation is None:
                    break
        elif (realm := _realm_of(agent, python_frame)) is not None and realm.agent is agent:
            yield realm
        python_frame = python_frame.f_back


def _realm_of(agent: Agent, python_frame: FrameType) -> Realm | None:
    if (builtin := builtin_running_in(python_frame)) is not None:
        return builtin.realm
    return None if agent.jit is None else agent.jit.realm_of(python_frame)


def builtin_running_in(python_frame: FrameType) -> NativeFunction | None:
    """By the calling convention, a built-in's code has the function object as its first argument."""
    code = python_frame.f_code
    first = python_frame.f_locals.get(code.co_varnames[0]) if code.co_argcount else None
    if not isinstance(first, NativeFunction):
        return None
    # a slot is unset while the function is being made
    behaviours = (getattr(first, slot, None) for slot in ("call", "construct", "delegate"))
    return first if any(getattr(each, "__code__", None) is code for each in behaviours) else None
