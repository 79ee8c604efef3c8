"""Throwing: the Python exception that carries a JavaScript value, and the errors that the engine makes."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, TypeVar

from glassjs.runtime.agent import current_realm
from glassjs.runtime.barrier import mark_new, open_logs, write_barrier
from glassjs.runtime.objects import JSObject, peek
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE, Attributes, Deferred
from glassjs.runtime.shapes import shape_for
from glassjs.runtime.stack import CallSite, capture_stack, format_stack
from glassjs.runtime.values import EMPTY, Key, Value, flat, is_string

if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType

    from glassjs.runtime.realm import Realm

F = TypeVar("F", bound="Callable[..., object]")


class Throw(Exception):
    """`raise Throw(value)` is JavaScript's `throw value`. No other Python exception can be caught by a program."""

    __slots__ = ("value", "trace")

    def __init__(self, value: Value) -> None:
        self.value = value
        # where the value was thrown; set when the interpreter first sees the throw
        self.trace: tuple[CallSite, ...] | None = None


CATCHING_CODE: set[CodeType] = set()


def catches_throws(function: F) -> F:
    """Declare that a Python function has an `except Throw`, so that a debugger takes no throw below it for uncaught."""
    CATCHING_CODE.add(function.__code__)
    return function


class ErrorObject(JSObject):
    """An error. Its stack trace is captured at creation, and formatted when `stack` is read."""

    __slots__ = ("realm", "trace")

    inspected_as = "error"
    class_name = "Error"
    preset: ClassVar[Attributes] = {
        "stack": Deferred(lambda error: error.plain_stack(), WRITABLE_CONFIGURABLE, is_timeless=False)
    }

    def __init__(self, realm: Realm, proto: JSObject | None, message: str | None, below: Value = None) -> None:
        """The trace starts below the innermost call of the function `below`, if there is one."""
        if message is None:
            JSObject.__init__(self, proto)
        else:
            self.props = {"message": message}
            self.shape = shape_for(proto, "error with a message", _WITH_MESSAGE)
            if open_logs:
                mark_new(self)
        self.realm = realm
        self.trace = capture_stack(realm, below)

    @property
    def has_unread_stack(self) -> bool:
        return "stack" not in self.props and self.shape.attributes.get("stack") is self.preset["stack"]

    def plain_stack(self) -> str:
        """The text of `stack`, without running any JavaScript or changing anything."""
        return format_stack(error_header(self), self.trace)

    def get(self, key: Key, receiver: Value = EMPTY) -> Value:
        """Only a real read asks `Error.prepareStackTrace` and getters, so that `peek` never runs JavaScript."""
        if key == "stack" and self.has_unread_stack:
            stack = self.realm.library.prepare_stack(self)
            if self.shape.attributes.get("stack") is self.preset["stack"]:
                write_barrier(self)
                self.store_built(key, stack)
        return JSObject.get(self, key, receiver)


_WITH_MESSAGE: Attributes = {**ErrorObject.preset, "message": WRITABLE_CONFIGURABLE}


def error_header(error: JSObject) -> str:
    """`Name: message`, without running any JavaScript."""
    name, message = peek(error, "name"), peek(error, "message")
    parts = flat(name) if is_string(name) else "Error", flat(message) if is_string(message) else ""
    return ": ".join(part for part in parts if part)


def make_error(kind: str, message: str | None, realm: Realm | None = None) -> ErrorObject:
    realm = realm or current_realm()
    return ErrorObject(realm, realm.intrinsic(f"{kind}.prototype"), message)


def type_error(message: str) -> Throw:
    return Throw(make_error("TypeError", message))


def range_error(message: str) -> Throw:
    return Throw(make_error("RangeError", message))


def reference_error(message: str) -> Throw:
    return Throw(make_error("ReferenceError", message))


def syntax_error(message: str) -> Throw:
    return Throw(make_error("SyntaxError", message))


def stack_overflow() -> Throw:
    return range_error("Maximum call stack size exceeded")
