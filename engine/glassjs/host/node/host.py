"""The host of an ordinary run: it has output and files, and tells `process` of uncaught errors."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias, TypeVar, cast

from glassjs.host.errors import coded_error
from glassjs.host.event_loop import EventLoop, Raise
from glassjs.host.loop_host import MODULE_LOADER, LoopHost, UnhandledRejection
from glassjs.host.node.files import Files
from glassjs.host.node.loading.finder import Finder, NotResolved
from glassjs.host.node.process_state import process_of
from glassjs.runtime.agent import running_agent
from glassjs.runtime.effects import effect
from glassjs.runtime.errors import Throw, make_error
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.excerpt import visible
from glassjs.syntax.source import SourceError
from glassjs.text import to_units, to_well_formed
from glassjs.vm.modules.errors import compile_error

if TYPE_CHECKING:
    from glassjs.host.node.loading.es_modules import NodeLoader
    from glassjs.host.node.reactor import Reactor
    from glassjs.runtime.jobs import Job
    from glassjs.runtime.promises import Promise

T = TypeVar("T")
Write: TypeAlias = Callable[[str, str], None]  # is given "stdout" or "stderr", and well-formed Python text


def write_standard(stream: str, text: str) -> None:
    """As Node does: at once, in UTF-8, and with line breaks as they are."""
    _write_bytes(stream, text.encode())


def _write_bytes(stream: str, data: bytes) -> None:
    target = getattr(sys, stream)
    target.flush()
    target.buffer.write(data)
    target.buffer.flush()


_write_raw = effect("output.bytes")(_write_bytes)


class NodeHost(LoopHost):
    def __init__(self, write: Write = write_standard) -> None:
        super().__init__()
        self.output = write
        self.files = Files(self)
        self.finder = Finder(self.files)
        self.finder.warn = self._warn
        self.ignores_rejections = False

    @effect("output.text")
    def write_text(self, stream: str, text: str) -> None:
        self.output(stream, text)

    def write(self, stream: str, units: str) -> None:
        self.effect(self.write_text, stream, to_well_formed(units))

    def write_bytes(self, stream: str, data: bytes) -> None:
        """Only the real streams can take what is not text."""
        if self.output is write_standard:
            self.effect(_write_raw, stream, data)
        else:
            self.effect(self.write_text, stream, data.decode(errors="replace"))

    def _warn(self, message: str) -> None:
        """No effect: it is said once in a process, whether the program or the debugger brings it up."""
        self.output("stderr", f"glassjs: {visible(message)}\n")

    @cached_property
    def reactor(self) -> Reactor:
        from glassjs.host.node.reactor import Reactor

        return Reactor()

    def wait_for_io(self, loop: EventLoop, milliseconds: float) -> list[Job]:
        from glassjs.host.node.bindings.loop import IOEvent

        return [IOEvent(loop, event) for event in self.effect(self.reactor.wait, milliseconds / 1000)]

    def loader(self, realm: Realm) -> NodeLoader:
        from glassjs.host.node.loading.es_modules import NodeLoader

        return cast("NodeLoader | None", realm.state.get(MODULE_LOADER)) or NodeLoader(realm)

    def uncaught(self, throw: Throw) -> Outcome:
        process = process_of(running_agent().realms[0])
        if not process.listeners.get("uncaughtException"):
            raise throw
        origin = "unhandledRejection" if isinstance(throw, UnhandledRejection) else "uncaughtException"
        return process.emit("uncaughtException", throw.value, origin)

    def unhandled(self, promise: Promise) -> Outcome:
        process = process_of(running_agent().realms[0])
        if self.ignores_rejections or process.listeners.get("unhandledRejection"):
            return process.emit("unhandledRejection", promise.value, promise)
        return Raise(UnhandledRejection(promise))


def host_of(realm: Realm) -> NodeHost:
    return cast("NodeHost", realm.agent.host)


def finding(realm: Realm, action: Callable[..., T], *arguments: object) -> T:
    """Call a method of the finder for a running program, whose error any failure becomes."""
    try:
        return action(*arguments)
    except NotResolved as error:
        raise coded_error("Error", error.code, to_units(str(error))) from None
    except (SourceError, OSError) as error:
        raise Throw(make_error("Error", to_units(str(error)))) from None
    except CompileError as error:
        raise compile_error(realm, error) from None
