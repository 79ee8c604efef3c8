"""The debugger, with no protocol: breakpoints, stepping, inspection and reverse execution. Start at `Debugger`."""

from glassjs.debug.breakpoints.registry import Breakpoint, BreakpointSpec
from glassjs.debug.debugger import EXCEPTION_FILTERS, Debugger
from glassjs.debug.launching import Launch
from glassjs.debug.paused import Paused
from glassjs.debug.program_io import OpenTerminal
from glassjs.debug.questions.asking import Questions
from glassjs.debug.questions.commands import Commands, is_question, summary
from glassjs.debug.questions.rows import Operand, Page, Row
from glassjs.debug.questions.subjects import Subject
from glassjs.debug.reports import (
    Cancelled,
    DebuggerError,
    DebugListener,
    Document,
    Location,
    Scope,
    StackEntry,
    Stop,
    Variable,
)
from glassjs.debug.sources.disassembly import DisassemblyRow
from glassjs.debug.stepping import INTO, OUT, OVER

__all__ = [
    "EXCEPTION_FILTERS",
    "INTO",
    "OUT",
    "OVER",
    "Breakpoint",
    "BreakpointSpec",
    "Cancelled",
    "Commands",
    "DebugListener",
    "Debugger",
    "DebuggerError",
    "DisassemblyRow",
    "Document",
    "Launch",
    "Location",
    "OpenTerminal",
    "Operand",
    "Page",
    "Paused",
    "Questions",
    "Row",
    "Scope",
    "StackEntry",
    "Stop",
    "Subject",
    "Variable",
    "is_question",
    "summary",
]
