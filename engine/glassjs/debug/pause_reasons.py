"""The reason for a pause, with the data that the pause displays."""

from __future__ import annotations

from glassjs.debug.inspect.call_stack import Write
from glassjs.debug.reports import Failure, Stop
from glassjs.record import record
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm.frames import Frame


@record
class PauseReason:
    stop: Stop
    returned: Value = EMPTY  # the result of the call that a step has just left
    write: Write | None = None
    failure: Failure | None = None
    thrown: Value = EMPTY
    saved: list[Frame] | None = None  # a stack that has been unwound since
    needs_statement: bool = False  # if pending: wait for the start of a statement
