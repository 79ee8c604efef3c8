"""The host of an ordinary run: it has output and files, and tells `process` of uncaught errors."""

from __future__ import annotations

import errno
import os
import sys
from _thread import allocate_lock
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NoReturn, TypeAlias, TypeVar, cast

from glassjs.host.errors import coded_error
from glassjs.host.event_loop import EventLoop, callback_job, loop_of
from glassjs.host.loop_host import MODULE_LOADER, LoopHost, UnhandledRejection
from glassjs.host.node.files import Files
from glassjs.host.node.loading.finder import Finder, NotResolved
from glassjs.host.node.process_state import HOOKS, ProcessState, ProgramExit, process_of
from glassjs.host.node.standard_io import RedirectedIO, StandardIO
from glassjs.record import record
from glassjs.runtime.agent import running_agent
from glassjs.runtime.effects import effect
from glassjs.runtime.errors import Throw, make_error
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome, Then
from glassjs.runtime.values import Value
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

_IDLE_MILLISECONDS = 10


def write_standard(stream: str, text: str) -> None:
    """As Node does: at once, in UTF-8, and with line breaks as they are."""
    write_standard_bytes(stream, text.encode())


def write_standard_bytes(stream: str, data: bytes) -> None:
    target = getattr(sys, stream)
    target.flush()
    target.buffer.write(data)
    target.buffer.flush()


class NodeHost(LoopHost):
    def __init__(self, write: Write = write_standard, standard_io: StandardIO | None = None) -> None:
        super().__init__()
        self.output = write
        self.owns_process = write is write_standard  # or else it is a guest, as of the debugger
        self.standard_io = standard_io or (StandardIO() if self.owns_process else RedirectedIO())
        self.child_killers: list[Callable[[], None]] = []
        self.on_child_output: Callable[[str, bytes], None] | None = None  # a recorder's; any thread may call it
        self.forwarded: dict[int, int] = {}  # the open pipes with children's output, and our descriptor for each
        self._ending_children = allocate_lock()
        self.files = Files(self)
        self.finder = Finder(self.files)
        self.finder.warn = self._warn
        self.ignores_rejections = False

    def default_locale(self) -> str:
        from glassjs.host.node.environment import system_locale

        return self.effect(system_locale)

    @effect("output.text")
    def write_text(self, stream: str, text: str) -> None:
        self.output(stream, text)

    def write(self, stream: str, units: str) -> None:
        self.effect(self.write_text, stream, to_well_formed(units))

    def write_bytes(self, stream: str, data: bytes) -> None:
        self.effect(self.write_data, stream, data)

    @effect("output.bytes")
    def write_data(self, stream: str, data: bytes) -> None:
        """Only the real streams can take what is not text."""
        if self.output is write_standard:
            write_standard_bytes(stream, data)
        else:
            self.output(stream, data.decode(errors="replace"))

    def _warn(self, message: str) -> None:
        """No effect: it is said once in a process, whether the program or the debugger brings it up."""
        self.output("stderr", f"glassjs: {visible(message)}\n")

    @cached_property
    def reactor(self) -> Reactor:
        from glassjs.host.node.reactor import Reactor

        return Reactor()

    @property
    def has_reactor(self) -> bool:
        return "reactor" in vars(self)

    def wait_for_io(self, loop: EventLoop, milliseconds: float) -> list[Job]:
        from glassjs.host.node.bindings.loop import IOEvent

        if self.cache is not None and milliseconds >= _IDLE_MILLISECONDS:
            self.cache.save_grown()  # a server may never end but by a signal
        return [IOEvent(loop, event) for event in self.effect(self.reactor.wait, milliseconds / 1000)]

    def loader(self, realm: Realm) -> NodeLoader:
        from glassjs.host.node.loading.es_modules import NodeLoader

        return cast("NodeLoader | None", realm.state.get(MODULE_LOADER)) or NodeLoader(realm)

    def uncaught(self, throw: Throw) -> Outcome:
        origin = "unhandledRejection" if isinstance(throw, UnhandledRejection) else "uncaughtException"
        return Then(_main_process().call_hook("uncaught", throw.value, origin), _UnlessHeard(throw))

    def unhandled(self, promise: Promise) -> Outcome:
        if self.ignores_rejections:
            return None
        emission = _main_process().call_hook("unhandled", promise.value, promise)
        return Then(emission, _UnlessHeard(UnhandledRejection(promise)))

    def rejection_handled(self, promise: Promise) -> None:
        realm = running_agent().realms[0]
        if (hooks := realm.state.get(HOOKS)) is not None:
            loop_of(realm).ticks.append(callback_job(hooks.get("handledLate"), None, (promise,)))

    def exit(self, code: int) -> NoReturn:
        raise ProgramExit(code)

    def check_descriptor(self, number: int) -> int:
        """A guest reaches only what it has opened. Among the others is the debug adapter's protocol stream."""
        if number > 2 and not self.owns_process and number not in self.files.descriptors:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        return number

    def end_children(self) -> None:
        """Those of a guest, which are not to outlive it. Any thread may call this."""
        with self._ending_children:
            while self.child_killers:
                self.child_killers.pop()()

    def close(self) -> None:
        """The program has ended: give back what it still holds of the world."""
        if self.has_reactor:
            while self.reactor.resources:
                self.reactor.resources.popitem()[1].close()
        if self.forwarded and self.owns_process:
            from glassjs.host.node.children import hand_over_forwarding

            hand_over_forwarding(self)
        self.end_children()
        self.files.close_descriptors()
        self.standard_io.close()
        if self.cache is not None:
            self.cache.save()


@record
class _UnlessHeard:
    """Throws if the event has had no listener."""

    throw: Throw

    catches = False

    def returned(self, was_heard: Value) -> Outcome:
        if not was_heard:
            raise self.throw
        return None

    def threw(self, throw: Throw) -> Outcome:
        raise throw


def _main_process() -> ProcessState:
    return process_of(running_agent().realms[0])


def running_host() -> NodeHost:
    """For an effect, which is given no realm."""
    return cast("NodeHost", running_agent().host)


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
