"""DAP message framing over a pair of byte streams. Only this module uses debugpy's implementation of the framing."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from threading import RLock
from typing import Any, BinaryIO, TypeAlias

from debugpy.common import log
from debugpy.common.messaging import JsonIOError, JsonIOStream

Json: TypeAlias = dict[str, Any]


class Malformed(Exception):
    """One message could not be read. The next may be."""


class Wire:
    """One thread reads messages. Any thread may send them."""

    def __init__(self, reader: BinaryIO, writer: BinaryIO) -> None:
        log.stderr.levels = ()  # or it prints a traceback for each malformed message
        self._stream = JsonIOStream(reader, writer, "client")
        self._encoder = json.JSONEncoder(allow_nan=False)
        self._numbers = count(1)
        self._lock = RLock()
        self._held: list[Json] | None = None

    def read(self) -> object:
        """Raises `EOFError` when the client has gone."""
        try:
            return self._stream.read_json(json.JSONDecoder())
        except JsonIOError:
            raise EOFError from None
        except (OSError, ValueError, RecursionError) as error:
            raise Malformed(str(error).rstrip(":")) from None

    def send(self, message: Json) -> None:
        with self._lock, suppress(JsonIOError):  # the reader learns by itself that the client has gone
            self._stream.write_json({"seq": next(self._numbers), **message}, self._encoder)

    def event(self, name: str, body: Json | None = None, is_urgent: bool = False) -> None:
        message: Json = {"type": "event", "event": name, **({} if body is None else {"body": body})}
        with self._lock:
            if self._held is None or is_urgent:
                self.send(message)
            else:
                self._held.append(message)

    @property
    def is_holding(self) -> bool:
        return self._held is not None

    @contextmanager
    def holding_events(self) -> Iterator[None]:
        """Buffer events, so that a response precedes the events that its request causes."""
        with self._lock:
            self._held = []
        try:
            yield
        finally:
            with self._lock:
                held, self._held = self._held or [], None
                for message in held:
                    self.send(message)
