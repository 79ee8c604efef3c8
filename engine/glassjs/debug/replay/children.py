"""Child processes after the recorded future has been discarded.

What a child wrote in that future, and its end, will not happen again. A program that waits for them would wait for
ever, so the reactor delivers those events once more.
"""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Any

from glassjs.host.event_loop import loop_of
from glassjs.host.node.host import NodeHost
from glassjs.runtime.agent import Agent

if TYPE_CHECKING:
    from glassjs.host.node.reactor import Event

_READ = "pipes.read"


def redeliver_child_events(agent: Agent, discarded: list[tuple[str, Any, Any]]) -> None:
    """`discarded` has the name, the arguments and the result of each effect."""
    host = agent.host
    if not (discarded and isinstance(host, NodeHost) and host.has_reactor):
        return
    from glassjs.host.node.pipes import Pipe

    reactor = host.reactor
    handles = reactor.child_handles & loop_of(agent.realms[0]).handles.keys()
    asked: set[int] = set()  # the pipes whose next chunk the program, as it is now, has yet to ask for
    unread: dict[int, list[Event]] = {handle: [] for handle in handles}
    undelivered: tuple[str, Any, Any] = reactor.wait.name, (), tuple(reactor.take_back(handles))
    for name, arguments, result in [*discarded, undelivered]:
        if name == _READ and arguments[0] in handles:
            asked.add(arguments[0])
        events: tuple[Event, ...] = result if name == reactor.wait.name and type(result) is tuple else ()
        for event in events:
            if event[0] in asked and event[1] == "read":
                unread[event[0]].append(event)
            elif event[0] in handles:
                reactor.post(*event)
    for handle in asked:
        reactor.unread[handle] = deque([*unread[handle], *reactor.unread.get(handle, ())])
        if isinstance(pipe := reactor.resources.get(handle), Pipe):
            pipe.set_reading(False)
