"""Starting children, and waiting for them."""

from __future__ import annotations

import errno
import os
from typing import Any, cast

from glassjs.host.node.awaited_child import AwaitedChild
from glassjs.host.node.binding import Binding
from glassjs.host.node.children import Child
from glassjs.host.node.host import running_host
from glassjs.host.node.pipes import PipePair, open_pipe, pipe_of
from glassjs.host.node.reactor import Reactor

api = Binding("child_process")

_WAIT_SECONDS = 0.05  # in one effect, so that limits and the debugger get control


def _start(reactor: Reactor, options: dict[str, Any]) -> Child:
    """In `stdio`, `[handle]` stands for a pipe to another child."""
    for kind in options["stdio"]:
        if isinstance(kind, int):
            running_host().check_descriptor(kind)
    stdio = [_lend(reactor, *kind) if isinstance(kind, tuple) else kind for kind in options["stdio"]]
    try:
        return Child(running_host(), options, stdio)
    except ValueError:  # such as a variable with "=" in its name
        raise OSError(errno.EINVAL, "") from None


def _lend(reactor: Reactor, handle: int) -> int:
    descriptor = pipe_of(reactor, handle).fileno()
    if os.name == "posix":
        os.set_blocking(descriptor, True)  # as programs expect of their standard streams
    return descriptor


@api.effect("spawn", on_reactor=True)
def spawn(reactor: Reactor, handle: int, options: dict[str, Any], pipe_handles: tuple[int | None, ...]) -> int:
    """Gives the pid. The handle's one event is ("exit", None, (code, signal))."""
    child = reactor.resources[handle] = _start(reactor, options)
    for index, end in child.ends.items():
        open_pipe(reactor, cast("int", pipe_handles[index]), end)
    if child.channel is not None:
        channel = cast("int", pipe_handles[options["stdio"].index("ipc")])
        reactor.resources[channel] = PipePair(reactor, channel, child.channel, is_child=False)
    reactor.child_handles.update((handle, *filter(None, pipe_handles)))
    reactor.run_in_thread(handle, "exit", child.wait)
    return child.pid


@api.effect("kill", on_reactor=True)
def kill(reactor: Reactor, handle: int, number: int) -> bool:
    child = reactor.resources.get(handle)
    return isinstance(child, Child) and child.kill(number)


@api.effect("spawnSync", on_reactor=True)
def spawn_sync(reactor: Reactor, handle: int, options: dict[str, Any]) -> int:
    child = _start(reactor, options)
    reactor.resources[handle] = AwaitedChild(child, options)
    return child.pid


@api.effect("result", on_reactor=True)
def result(reactor: Reactor, handle: int) -> dict[str, Any] | None:
    if not isinstance(child := reactor.resources.get(handle), AwaitedChild):
        raise OSError(errno.ECHILD, "")
    return child.result(_WAIT_SECONDS)
