"""Standard output and error, and what can be asked of a terminal."""

from __future__ import annotations

import os

from glassjs.host.node.binding import Binding, to_plain
from glassjs.host.node.host import host_of, running_host
from glassjs.host.web.console import STANDARD_STREAMS, StandardStream
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value, flat, is_string

api = Binding("terminal")

_NAMES = {1: "stdout", 2: "stderr"}


@api.method("writeStandard", 2)
def write_standard(fn: NativeFunction, this: Value, number: int, data: Value) -> None:
    if is_string(data):
        host_of(fn.realm).write(_NAMES[number], flat(data))
    else:
        host_of(fn.realm).write_bytes(_NAMES[number], to_plain(data))


@api.method("showToConsole", 3)
def show_to_console(fn: NativeFunction, this: Value, number: int, stream: JSObject, originals: JSObject) -> None:
    """From now on, the console watches whether the program has tampered with the stream."""
    standard = StandardStream(stream, originals.get("write"), originals.get("_write"))
    fn.realm.state[STANDARD_STREAMS[_NAMES[number]]] = standard


@api.effect("write")
def write(number: int, data: bytes) -> None:
    running_host().check_descriptor(number)
    while data:
        data = data[os.write(number, data) :]


@api.effect("isTerminal", is_harmless=True)
def is_terminal(number: int) -> bool:
    return running_host().standard_io.is_terminal(number)


@api.effect("getWindowSize", is_harmless=True)
def size(number: int) -> tuple[int, int]:
    return running_host().standard_io.size(number)


@api.effect("setRawMode")
def set_raw_mode(number: int, is_raw: bool) -> None:
    running_host().standard_io.set_raw_mode(number, is_raw)
