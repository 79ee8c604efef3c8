"""Sockets and name lookup. An effect that can fail gives the failure's code as a string, for `lib/` to word."""

from __future__ import annotations

import ipaddress
import socket
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from glassjs.host.node.binding import Binding
from glassjs.host.node.network.sockets import Connection, Endpoint, Listener, describe
from glassjs.host.node.reactor import Reactor
from glassjs.host.node.system_errors import CodedOSError, code_of

api = Binding("net")
api.fact("ADDRCONFIG", lambda: int(socket.AI_ADDRCONFIG))
api.fact("ALL", lambda: int(socket.AI_ALL))
api.fact("V4MAPPED", lambda: int(socket.AI_V4MAPPED))

_FAMILIES = {0: socket.AF_UNSPEC, 4: socket.AF_INET, 6: socket.AF_INET6}


def _socket_effect(name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def declare(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def attempt(*arguments: Any) -> Any:
            try:
                return function(*arguments)
            except OSError as error:
                return code_of(error) if error.errno or isinstance(error, CodedOSError) else "EINVAL"

        return api.effect(name, on_reactor=True)(attempt)

    return declare


def connection_of(reactor: Reactor, handle: int) -> Connection:
    if not isinstance(connection := reactor.resources.get(handle), Connection):
        raise CodedOSError("EBADF")
    return connection


@api.function("ipVersion")
def ip_version(text: str) -> int:
    """0 for what is no IP address."""
    try:
        return ipaddress.ip_address(text).version
    except ValueError:
        return 0


@api.function("ipNumber")
def ip_number(text: str) -> str:
    """One spelling for each address."""
    return ipaddress.ip_address(text).packed.hex()


@_socket_effect("listen")
def listen(reactor: Reactor, handle: int, endpoint: Endpoint, backlog: int, is_ipv6_only: bool) -> dict[str, Any]:
    listener = reactor.resources[handle] = Listener(reactor, handle, endpoint, backlog, is_ipv6_only)
    return describe(listener.socket.family, listener.socket.getsockname())


@_socket_effect("accept")
def accept(reactor: Reactor, server: int, handle: int) -> dict[str, Any]:
    """Gives the peer's address."""
    opened, address = cast("Listener", reactor.resources[server]).socket.accept()
    reactor.resources[handle] = Connection(reactor, handle, opened)
    return describe(opened.family, address)


@_socket_effect("connect")
def connect(reactor: Reactor, handle: int, endpoint: Endpoint, local: tuple[str, int] | None) -> None:
    reactor.resources[handle] = Connection.connect(reactor, handle, endpoint, local)


@_socket_effect("localAddress")
def local_address(reactor: Reactor, handle: int) -> dict[str, Any]:
    opened = connection_of(reactor, handle).socket
    return describe(opened.family, opened.getsockname())


@_socket_effect("setReading")
def set_reading(reactor: Reactor, handle: int, is_reading: bool) -> None:
    connection_of(reactor, handle).set_reading(is_reading)


@_socket_effect("write")
def write(reactor: Reactor, handle: int, data: bytes) -> bool:
    return connection_of(reactor, handle).write(data)


@_socket_effect("shutDown")
def shut_down(reactor: Reactor, handle: int) -> None:
    connection_of(reactor, handle).shut_down()


@_socket_effect("resetOnClose")
def reset_on_close(reactor: Reactor, handle: int) -> None:
    connection_of(reactor, handle).reset_on_close()


@_socket_effect("setNoDelay")
def set_no_delay(reactor: Reactor, handle: int, is_on: bool) -> None:
    connection_of(reactor, handle).socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, is_on)


@_socket_effect("setKeepAlive")
def set_keep_alive(reactor: Reactor, handle: int, is_on: bool, seconds: int) -> None:
    opened = connection_of(reactor, handle).socket
    opened.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, is_on)
    if is_on and seconds > 0:
        if sys.platform == "darwin":
            opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPALIVE, seconds)
        else:
            opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, seconds)


@api.effect("lookUp", on_reactor=True)
def look_up(reactor: Reactor, handle: int, name: str, family: int, hints: int) -> None:
    """Posts "found" with a code, or with the addresses."""
    reactor.run_in_thread(handle, "found", lambda: _addresses_of(name, family, hints))


def _addresses_of(name: str, family: int, hints: int) -> list[dict[str, Any]]:
    try:
        found = socket.getaddrinfo(name, None, _FAMILIES[family], socket.SOCK_STREAM, flags=hints)
    except socket.gaierror as error:
        raise CodedOSError("EAI_AGAIN" if error.errno == socket.EAI_AGAIN else "ENOTFOUND") from None
    except ValueError:  # IDNA cannot encode the name
        raise CodedOSError("ENOTFOUND") from None
    pairs = dict.fromkeys((address[0], 6 if kind == socket.AF_INET6 else 4) for kind, *_, address in found)
    return [{"address": address, "family": version} for address, version in pairs]
