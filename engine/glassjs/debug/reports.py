"""The data that the debugger reports to its client. Lines and columns count from 1, columns in UTF-16 code units."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from glassjs.record import record

if TYPE_CHECKING:
    from glassjs.debug.breakpoints.registry import Breakpoint


class DebuggerError(Exception):
    """A request cannot be met. The message tells the user why."""


class Cancelled(DebuggerError):
    def __init__(self) -> None:
        super().__init__("cancelled")


@record
class Document:
    """A text that the user can open: a file, or else something that `Debugger.text` gives for `reference`."""

    name: str
    path: str | None
    reference: int = 0
    is_skipped: bool = False


@record
class Location:
    document: Document
    line: int
    column: int
    end_line: int
    end_column: int


@record
class Stop:
    """`reason` is one of the Debug Adapter Protocol's, such as "step" or "data breakpoint"."""

    reason: str
    description: str = ""
    text: str = ""
    breakpoint_ids: tuple[int, ...] = ()


@record
class StackEntry:
    """A frame of the call stack. An entry with no location is only a label for the entries after it."""

    id: int
    name: str
    location: Location | None = None
    address: int = 0
    can_restart: bool = False


@record
class Scope:
    name: str
    kind: str  # "locals", "outer", "global", "registers" or "frame"
    handle: int


@record
class Variable:
    """A value as displayed.

    A non-zero `handle` leads to its members, of which `indexed` are elements that come in pages.
    """

    name: str
    text: str
    type: str = ""
    handle: int = 0
    indexed: int = 0
    expression: str = ""  # an expression that evaluates to this value
    is_lazy: bool = False  # a getter, which runs when its handle is opened
    is_read_only: bool = False


@record
class Failure:
    """The exception that a stop is about."""

    name: str
    message: str
    description: str
    stack: str
    is_uncaught: bool


@record
class FrameState:
    document: Document
    goal: str
    function: int
    pc: int
    registers: list[str]
    slots: list[str]


class DebugListener(Protocol):
    """Receives the debugger's events, on the program's thread and on the thread that makes requests."""

    def stopped(self, stop: Stop) -> None: ...

    def output(self, stream: str, text: str, location: Location | None = None, handle: int = 0) -> None:
        """The stream is "stdout", "stderr", or "console" for the debugger's own words.

        A handle has one member, under which are the objects that were logged.
        """

    def loaded(self, document: Document) -> None: ...

    def breakpoint_changed(self, changed: Breakpoint) -> None: ...

    def progress(self, title: str | None) -> None:
        """A slow, cancellable operation has started; with None, it has ended."""

    def exited(self, code: int) -> None: ...
