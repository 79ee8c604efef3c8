"""Standard input, the pipes to a child, and a child's channel to its parent."""

from __future__ import annotations

import socket
from typing import cast

from glassjs.host.node.binding import Binding
from glassjs.host.node.host import running_host
from glassjs.host.node.pipes import FileEnd, Pipe, open_pipe
from glassjs.host.node.reactor import Reactor

api = Binding("pipes")


def _pipe(reactor: Reactor, handle: int) -> Pipe:
    return cast("Pipe", reactor.resources[handle])


@api.effect("openInput", on_reactor=True)
def open_input(reactor: Reactor, handle: int, number: int) -> None:
    open_pipe(reactor, handle, FileEnd(running_host().standard_io.descriptor(number), "rb", is_owned=False))


@api.effect("openChannel", on_reactor=True)
def open_channel(reactor: Reactor, handle: int, descriptor: int) -> None:
    end = socket.socket(fileno=descriptor)
    end.set_inheritable(False)
    open_pipe(reactor, handle, end)


@api.effect("read", on_reactor=True)
def read(reactor: Reactor, handle: int, is_wanted: bool) -> None:
    """Ask for one chunk, or take that back."""
    _pipe(reactor, handle).set_reading(is_wanted)


@api.effect("write", on_reactor=True)
def write(reactor: Reactor, handle: int, data: bytes) -> bool:
    return _pipe(reactor, handle).write(data)


@api.effect("shutdown", on_reactor=True)
def shutdown(reactor: Reactor, handle: int) -> None:
    _pipe(reactor, handle).end()
