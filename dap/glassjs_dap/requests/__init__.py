"""The DAP request handlers. Each checks its arguments, makes one call to the debugger, and returns a body."""

from glassjs_dap.requests import breakpoints, code, execution_control, inspection, lifecycle, questions
from glassjs_dap.session import Handlers

HANDLERS: Handlers = {
    command: handler
    for module in (lifecycle, breakpoints, execution_control, inspection, code, questions)
    for command, handler in module.HANDLERS.items()
}
