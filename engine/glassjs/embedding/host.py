"""The host of a context. It grants the clocks, random numbers and a console, and what `authority.py` lists."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn, TextIO, TypeAlias, TypeVar

from glassjs.embedding.authority import (
    GRANTED_EFFECTS,
    INERT_ANSWERS,
    LONGEST_UNSTOPPABLE_SECONDS,
    PURE_MODULES,
    access_denied,
)
from glassjs.host.event_loop import EventLoop
from glassjs.host.loop_host import LoopHost, UnhandledRejection
from glassjs.runtime.effects import Constant, Effect
from glassjs.runtime.errors import Throw
from glassjs.runtime.jobs import Job
from glassjs.runtime.objects import JSObject
from glassjs.runtime.promises import Promise
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome
from glassjs.text import to_units, to_well_formed

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox
    from glassjs.host.node.files import Files
    from glassjs.host.node.loading.finder import Finder

T = TypeVar("T")
Console: TypeAlias = TextIO | Callable[[str, str], object]


class SandboxHost(LoopHost):
    can_block = False

    def __init__(self, sandbox: Sandbox, console: Console | None) -> None:
        super().__init__()
        self.sandbox = sandbox
        self.console = console

    # A granted folder, or a compiled file, replaces these two.

    @cached_property
    def files(self) -> Files:
        from glassjs.embedding.no_files import NoFiles

        return NoFiles(self)

    @cached_property
    def finder(self) -> Finder:
        from glassjs.embedding.no_files import NoFinder

        return NoFinder(self.files)

    def effect(self, effect: Effect[..., T], *arguments: Any, **_: Any) -> T:
        if effect.name in GRANTED_EFFECTS:
            result: Any = self.effect_handler(effect, arguments)
        elif (result := INERT_ANSWERS.get(effect.name)) is None:
            raise access_denied(effect.name)
        return result  # type: ignore[no-any-return]

    def constant(self, constant: Constant[T], key: str = "") -> Any:
        """Of the machine's constants, such as its environment variables, a context finds none."""
        return super().constant(constant, key) if constant.is_engines_own else None

    @property
    def reactor(self) -> NoReturn:
        raise access_denied("sockets, pipes, signals or child processes")

    def exit(self, code: int) -> NoReturn:
        raise access_denied("process.exit")

    def stand_in_for(self, realm: Realm, module: str) -> JSObject | None:
        if module in PURE_MODULES:
            return None
        from glassjs.embedding.withheld_modules import withheld_module

        return withheld_module(realm, module)

    def admit_unstoppable(self, what: str, seconds: float) -> None:
        if self.sandbox.limits is not None and seconds > LONGEST_UNSTOPPABLE_SECONDS:
            raise access_denied(f"{what} at such a cost, which its limits could not stop")

    def queue_tick(self, loop: EventLoop, job: Job) -> None:
        """A call looks only for jobs as it ends, so there must be one."""
        super().queue_tick(loop, job)
        if not loop.realm.agent.jobs:
            loop.realm.agent.jobs.append(_Nothing())

    def write(self, stream: str, units: str) -> None:
        text = to_well_formed(units)
        if self.sandbox.boundary is not None:
            self.sandbox.boundary.output(stream, text)
        self.sandbox.ask_python(self._print, stream, text)

    def write_bytes(self, stream: str, data: bytes) -> None:
        self.write(stream, to_units(data.decode(errors="replace")))

    def _print(self, stream: str, text: str) -> None:
        console = getattr(sys, stream) if self.console is None else self.console
        if callable(console):
            console(stream, text)
        elif console is not None:
            console.write(text)

    def unhandled(self, promise: Promise) -> Outcome:
        """As in a browser, this is no failure: a later call may yet handle it."""
        self.report(UnhandledRejection(promise))
        return None

    def report(self, throw: Throw) -> None:
        from glassjs.host.report import report_uncaught

        if self.sandbox.debugger_hook is not None:
            self.sandbox.debugger_hook.failed(throw)
        self.write("stderr", report_uncaught(throw))


class _Nothing(Job):
    __slots__ = ()

    def run(self) -> Outcome:
        return None
