"""Exception translation: a JavaScript throw becomes a `JSError`, and a Python exception becomes an Error."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from glassjs.runtime.errors import ErrorObject, Throw, catches_throws
from glassjs.runtime.objects import JSObject, peek
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.stack import format_stack
from glassjs.runtime.values import Value, flat, is_string
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.excerpt import excerpt, visible_lines
from glassjs.syntax.source import Source
from glassjs.text import from_units, to_units

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox

_LONGEST_TEXT = 10_000  # of a message or a stack, when the error is printed
_DEEPEST_CAUSE = 20


class JSError(Exception):
    """JavaScript has thrown `value`. If that is no error, `name` is empty and `message` shows the value.

    `line` and `column` count from 1. They, `filename` and `excerpt` are None if no source has a part in it.
    """

    filename: str | None = None
    line: int | None = None
    column: int | None = None
    excerpt: str | None = None
    _origin: tuple[Sandbox, Throw] | None = None

    def __init__(self, name: str, message: str, stack: str = "", value: Any = None) -> None:
        super().__init__(name, message, stack)
        self.name = name
        self.message = message
        self.stack = stack
        self.value = value

    def __str__(self) -> str:
        lines = [": ".join(part for part in (self.name, self.message) if part)]
        if self.filename is not None:
            lines.append(self.filename if self.line is None else f"{self.filename}:{self.line}:{self.column}")
        if self.excerpt is not None:
            lines.append(self.excerpt)
        calls = self.stack.find("\n    at ", len(self.message) if self.message in self.stack else 0)
        if calls >= 0:
            lines.append(self.stack[calls + 1 :])
        return visible_lines("\n".join(text[:_LONGEST_TEXT] + "…" * (len(text) > _LONGEST_TEXT) for text in lines))

    def __reduce__(self) -> tuple[Any, ...]:
        """The value belongs to a context, which cannot go to another process."""
        place = {name: getattr(self, name) for name in ("filename", "line", "column", "excerpt")}
        return type(self), self.args, place


def _locate(error: JSError, source: Source, start: int, end: int) -> None:
    error.filename = source.name
    if source.text:  # it is not a stripped file
        error.line, error.column = source.position(start)
        error.excerpt = excerpt(source, start, end)


def syntax_error(failure: CompileError) -> JSError:
    first = failure.diagnostics[0]
    error = JSError("SyntaxError", first.message, f"SyntaxError: {first.message}")
    _locate(error, failure.source, first.start, first.end)
    return error


def error_for_python(sandbox: Sandbox, throw: Throw) -> JSError:
    """Convert a throw to a `JSError`. This may run getters, so the limits must still be active."""
    from glassjs.host.inspect.inspector import inspect
    from glassjs.host.report import place_of

    value = throw.value
    name, message, stack = (_text_property(value, key) for key in ("name", "message", "stack"))
    if message is None:
        name, message = None, flat(value) if is_string(value) else inspect(value, passive=True)
    if stack is None:
        trace = value.trace if isinstance(value, ErrorObject) else throw.trace  # an error's throw notes only the place
        stack = format_stack(f"{name}: {message}" if name else message, trace or ())
    error = JSError(from_units(name or ""), from_units(message), from_units(stack), sandbox.to_python(value))
    error._origin = sandbox, throw
    if sandbox.isolation is not None:
        sandbox.isolation.handed_out[id(error)] = error
    error.__cause__ = _python_cause(value)
    if (place := place_of(throw)) is not None:
        _locate(error, *place)
    return error


@catches_throws
def _text_property(value: Value, key: str) -> str | None:
    try:
        text = value.get(key) if isinstance(value, JSObject) else None
    except (Throw, RecursionError, MemoryError):
        return None
    return flat(text) if is_string(text) else None


def _python_cause(value: Value) -> BaseException | None:
    """The Python exception behind an error, also if JavaScript has wrapped it with `new Error(text, { cause })`."""
    for _ in range(_DEEPEST_CAUSE):
        if isinstance(value, HostError):
            return value.exception
        value = peek(value, "cause") if isinstance(value, JSObject) else None
    return None


class HostError(ErrorObject):
    """An Error with the name and the message of a Python exception. No program can get at its slots."""

    __slots__ = ("exception", "frame")

    def __init__(self, realm: Realm, exception: BaseException) -> None:
        name, message = type(exception).__name__, _message_of(exception)
        if isinstance(exception, JSError):
            name, message = exception.name or "Error", exception.message
        kind = name if name in ("TypeError", "RangeError", "SyntaxError", "ReferenceError") else "Error"
        super().__init__(realm, realm.intrinsic(f"{kind}.prototype"), to_units(message))
        if name != kind:
            self.define("name", to_units(name), WRITABLE_CONFIGURABLE)
        self.exception = exception
        self.frame = sys._getframe(2)  # the traceback keeps it and those below alive, so the memory limit counts them


def _message_of(exception: BaseException) -> str:
    try:
        return str(exception)
    except Exception:
        return "The message of this exception cannot be shown"


def throw_for_javascript(sandbox: Sandbox, exception: BaseException) -> Throw:
    """A `JSError` that only passes through Python is the same value again."""
    origin = exception._origin if isinstance(exception, JSError) else None
    if origin is None or origin[0] is not sandbox:
        return Throw(HostError(sandbox.realm, exception))
    throw = Throw(origin[1].value)
    throw.trace = origin[1].trace
    return throw
