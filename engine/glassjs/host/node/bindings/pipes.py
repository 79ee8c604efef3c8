"""Standard input, the pipes to a child, and a child's channel to its parent."""

from __future__ import annotations

import os
import socket
import sys

from glassjs.host.node.binding import Binding
from glassjs.host.node.host import running_host
from glassjs.host.node.pipes import FileEnd, PipePair, open_pipe, pipe_of
from glassjs.host.node.reactor import Reactor

api = Binding("pipes")


@api.effect("openInput", on_reactor=True)
def open_input(reactor: Reactor, handle: int, number: int) -> None:
    host = running_host()
    descriptor = host.standard_io.descriptor_to_read(host.check_descriptor(number))
    open_pipe(reactor, handle, FileEnd(descriptor, "rb", is_owned=False))


@api.effect("openChannel", on_reactor=True)
def open_channel(reactor: Reactor, handle: int, numbers: tuple[int, ...]) -> None:
    """It is given a socket's descriptor, or on Windows the handles of two pipes."""
    running_host().check_descriptor(numbers[0])
    if sys.platform == "win32":
        import msvcrt

        reading, writing = (msvcrt.open_osfhandle(number, os.O_NOINHERIT) for number in (numbers[0], numbers[-1]))
        ends = FileEnd(reading, "rb"), FileEnd(writing, "wb")
        reactor.resources[handle] = PipePair(reactor, handle, ends, is_child=True)
    else:
        end = socket.socket(fileno=numbers[0])
        end.set_inheritable(False)
        open_pipe(reactor, handle, end)


@api.effect("read", on_reactor=True)
def read(reactor: Reactor, handle: int, is_wanted: bool) -> None:
    """Ask for one chunk, or take that back."""
    if not (unread := reactor.unread.get(handle)):
        pipe_of(reactor, handle).set_reading(is_wanted)
    elif is_wanted:
        reactor.post(*unread.popleft())


@api.effect("write", on_reactor=True)
def write(reactor: Reactor, handle: int, data: bytes) -> bool:
    return pipe_of(reactor, handle).write(data)


@api.effect("shutdown", on_reactor=True)
def shutdown(reactor: Reactor, handle: int) -> None:
    pipe_of(reactor, handle).end()
