"""The debugger, with no protocol: breakpoints, stepping, inspection and reverse execution. Start at `Debugger`."""

from glassjs.debug.breakpoints.binding import Breakpoint, Wish
from glassjs.debug.debugger import EXCEPTION_FILTERS, Debugger
from glassjs.debug.launching import Launch
from glassjs.debug.paused import Paused
from glassjs.debug.reports import Cancelled, Document, Listener, Location, Refusal, Scope, Shown, StackEntry, Stop
from glassjs.debug.sources.disassembly import Listed
from glassjs.debug.stepping import INTO, OUT, OVER

__all__ = [
    "EXCEPTION_FILTERS",
    "INTO",
    "OUT",
    "OVER",
    "Breakpoint",
    "Cancelled",
    "Debugger",
    "Document",
    "Launch",
    "Listed",
    "Listener",
    "Location",
    "Paused",
    "Refusal",
    "Scope",
    "Shown",
    "StackEntry",
    "Stop",
    "Wish",
]
