"""Driving the debugger in this process, with no protocol."""

import queue
from unittest.mock import ANY

from glassjs.debug import Debugger, Launch

TIMEOUT = 300
_UNOPENED = "[[Prototype]]", "module", "require", "exports", "this"


class Driver:
    """It is its debugger's listener."""

    def __init__(self, path, *args, **options):
        self.printed = []
        self._stops = queue.Queue()
        self.debugger = Debugger(self)
        self.debugger.launch(Launch(str(path), args, **options))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.debugger.terminate()

    def stopped(self, stop):
        self._stops.put(stop)

    def exited(self, code):
        self._stops.put(None)

    def output(self, stream, text, location=None, handle=0):
        self.printed.append(text)

    def loaded(self, document):
        pass

    breakpoint_changed = progress = loaded

    def start(self):
        """The stop; or None if the program has ended."""
        self.debugger.start()
        return self.wait()

    def wait(self):
        return self._stops.get(timeout=TIMEOUT)

    def move(self, control, *arguments):
        self.debugger.at_stop(lambda paused: getattr(paused.controls, control)(*arguments))
        return self.wait()

    def evaluate(self, text, may_change=False):
        def ask(paused):
            return paused.console.evaluate(text, paused.stack(0, 1)[0][0].id, may_change, False, True).text

        return self.debugger.at_stop(ask)

    def state(self, depth=2):
        """All that can be seen: the stack, and the scopes, registers and clock of each frame, opened that deep.

        A dead temporary register that JIT code has not kept is equal to anything.
        """
        return self.debugger.at_stop(lambda paused: _state(paused, depth))


def _state(paused, depth):
    def opened(handle, levels):
        members = [each for each in paused.tree.members(handle, None, 0, None, False) if each.name != "Return value"]
        return [
            ANY
            if each.text == "<optimised out>"
            else (each.name, each.text, levels and each.handle and not each.is_lazy and opened(each.handle, levels - 1))
            for each in members
            if each.name not in _UNOPENED
        ]

    return [
        (entry.address, [opened(scope.handle, depth) for scope in paused.scopes(entry.id) if scope.kind != "global"])
        for entry in paused.stack(0, 4)[0]
        if entry.location
    ]
