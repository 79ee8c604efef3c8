"""TLS on a connected socket. Each effect gives nothing, or the code and message of its failure."""

from __future__ import annotations

import ssl
from typing import Any

from glassjs.host.node.binding import Binding
from glassjs.host.node.bindings.net import connection_of
from glassjs.host.node.network.tls import Session, Settings, failure_of, new_context
from glassjs.host.node.reactor import Reactor

api = Binding("tls")


@api.effect("checkSettings")
def check_settings(settings: tuple[Any, ...]) -> tuple[str, str] | None:
    try:
        new_context(Settings(*settings))
    except (ssl.SSLError, ValueError) as error:
        return failure_of(error)
    return None


@api.effect("start", on_reactor=True)
def start(reactor: Reactor, handle: int, settings: tuple[Any, ...], server_name: str | None) -> tuple[str, str] | None:
    try:
        connection_of(reactor, handle).session = Session(Settings(*settings), server_name or None)
    except (ssl.SSLError, ValueError) as error:
        return failure_of(error)
    return None


@api.effect("feed", on_reactor=True)
def feed(reactor: Reactor, handle: int, received: bytes) -> None:
    """Goes on with the handshake. The bytes are those that were read from the socket before TLS took it over."""
    connection_of(reactor, handle).decrypt(received)
