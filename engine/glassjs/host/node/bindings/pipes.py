"""Standard input, the pipes to a child, and a child's channel to its parent."""

from __future__ import annotations

import socket

from glassjs.host.node.binding import Binding
from glassjs.host.node.host import running_host
from glassjs.host.node.pipes import FileEnd, open_pipe, pipe_of
from glassjs.host.node.reactor import Reactor

api = Binding("pipes")


@api.effect("openInput", on_reactor=True)
def open_input(reactor: Reactor, handle: int, number: int) -> None:
    host = running_host()
    descriptor = host.standard_io.descriptor_to_read(host.check_descriptor(number))
    open_pipe(reactor, handle, FileEnd(descriptor, "rb", is_owned=False))


@api.effect("openChannel", on_reactor=True)
def open_channel(reactor: Reactor, handle: int, descriptor: int) -> None:
    end = socket.socket(fileno=running_host().check_descriptor(descriptor))
    end.set_inheritable(False)
    open_pipe(reactor, handle, end)


@api.effect("read", on_reactor=True)
def read(reactor: Reactor, handle: int, is_wanted: bool) -> None:
    """Ask for one chunk, or take that back."""
    pipe_of(reactor, handle).set_reading(is_wanted)


@api.effect("write", on_reactor=True)
def write(reactor: Reactor, handle: int, data: bytes) -> bool:
    return pipe_of(reactor, handle).write(data)


@api.effect("shutdown", on_reactor=True)
def shutdown(reactor: Reactor, handle: int) -> None:
    pipe_of(reactor, handle).end()
