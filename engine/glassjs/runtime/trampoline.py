"""The trampoline: how a built-in runs JavaScript without staying on Python's stack.

Instead of making a call, the built-in returns a *thunk* that describes the call, and the interpreter pushes the frames.
That keeps deep recursion through `call`, `apply` and generators off Python's stack, and lets the debugger take a
checkpoint inside them.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, TypeAlias

from glassjs.runtime.errors import Throw, catches_throws
from glassjs.runtime.values import Value

if TYPE_CHECKING:
    from glassjs.runtime.objects import JSObject

Outcome: TypeAlias = "Value | Thunk"  # a value, or a thunk that evaluates to one


class Continuation(Protocol):
    """What to do with a thunk's result. A continuation is part of the program's state, so it is a slotted object."""

    @property
    def catches(self) -> bool:
        """Whether `threw` deals with a throw, as by rejecting a promise, rather than passing it on."""

    def returned(self, value: Value) -> Outcome: ...

    def threw(self, throw: Throw) -> Outcome:
        """Handle a throw, or raise it again to pass it on."""


class Stoppable:
    """A continuation or a job that must be told when a limit or Ctrl+C ends the run, so that it will never resume."""

    __slots__ = ()

    def stopped(self) -> None:
        """Clean up. This must not run JavaScript or poll."""
        raise NotImplementedError


def stop(waiting: object) -> None:
    if isinstance(waiting, Stoppable):
        waiting.stopped()


class Thunk:
    __slots__ = ()

    def perform(self) -> Outcome:
        """Evaluate the thunk at once, on Python's stack."""
        raise NotImplementedError


class Call(Thunk):
    __slots__ = ("callee", "this", "arguments")

    def __init__(self, callee: JSObject, this: Value, arguments: Sequence[Value] = ()) -> None:
        self.callee = callee  # known to be callable
        self.this = this
        self.arguments = arguments

    def perform(self) -> Outcome:
        return self.callee.call(self.callee, self.this, *self.arguments)


class Then(Thunk):
    __slots__ = ("first", "continuation")

    def __init__(self, first: Outcome, continuation: Continuation) -> None:
        self.first = first
        self.continuation = continuation

    @catches_throws
    def perform(self) -> Outcome:
        try:
            value = perform(self.first)
        except Throw as throw:
            return self.continuation.threw(throw)
        except BaseException:
            stop(self.continuation)
            raise
        return self.continuation.returned(value)


def perform(outcome: Outcome) -> Value:
    while isinstance(outcome, Thunk):
        outcome = outcome.perform()
    return outcome
