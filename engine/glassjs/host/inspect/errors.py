"""How `inspect` shows an error: its stack, then its own properties and its cause."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from glassjs.host.inspect.layout import Outline
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_string
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import ErrorObject, error_header
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Key, Value, is_nullish

if TYPE_CHECKING:
    from glassjs.host.inspect.inspector import Inspector
    from glassjs.host.inspect.outlines import Label

_FRAME = "\n    at"
_SHORTEST_SHARED_RUN = 4


def error_outline(inspector: Inspector, error: JSObject, label: Label, keys: list[Key]) -> Outline:
    stack = _stack(inspector, error)
    if not inspector.options.show_hidden:
        repeated = [key for key in ("name", "message", "stack") if _text(inspector, error, key) in stack]
        keys = [key for key in keys if key not in repeated]
    if "cause" not in keys and error.has_own("cause"):
        keys.append("cause")
    if "errors" not in keys and isinstance(inspector.read(error, "errors"), JSArray):
        keys.append("errors")

    name = inspector.read(error, "name")
    stack = _with_class_name(stack, "Error" if is_nullish(name) else _text(inspector, error, "name"), label)
    message = _text(inspector, error, "message")
    frames_start = stack.find(_FRAME, stack.find(message) + len(message) if stack.find(message) > 0 else 0)
    if frames_start < 0:
        stack = f"[{stack}]"
    else:
        frames = stack[frames_start + 1 :].split("\n")
        stack = "\n".join([stack[:frames_start], *_without_shared(inspector, frames, inspector.read(error, "cause"))])
    return Outline(keys, base=stack.replace("\n", "\n" + " " * inspector.indentation))


def _text(inspector: Inspector, error: JSObject, key: str) -> str:
    value = inspector.read(error, key)
    return describe(value) if type(value) is not str else to_string(value)


def _stack(inspector: Inspector, error: JSObject) -> str:
    stack = inspector.read(error, "stack")
    if type(stack) is str and stack:
        return stack
    if inspector.options.passive:
        return error_header(error)
    from glassjs.builtins.error.constructor import name_and_message

    return to_string(name_and_message(error))


def _with_class_name(stack: str, name: str, label: Label) -> str:
    """A subclass that sets no `name` still shows its own: `NotFoundError: …`, or `Problem [Error]: …`."""
    if label.constructor is None:
        found = re.match(r"[A-Z][\w ()\[\]-]+(?=:|\n {4}at)|[\w-]*Error$", stack)
        name = found[0] if found else ""
    elif not (name.endswith("Error") and stack.startswith(name) and stack[len(name) :][:1] in ("", ":", "\n")):
        return stack
    title = label.prefix(name or "Error").rstrip()
    return (title if name in title else f"{title} [{name}]") + stack[len(name) :]


def _without_shared(inspector: Inspector, frames: list[str], cause: Value) -> list[str]:
    """Shorten the first long run of frames that the cause's stack has too."""
    stack = _stack(inspector, cause) if isinstance(cause, ErrorObject) else ""
    others = stack[stack.index(_FRAME) + 1 :].split("\n") if _FRAME in stack else []
    for start, frame in enumerate(frames):
        following = zip(frames[start:], others[others.index(frame) :] if frame in others else [], strict=False)
        run = [*(own == other for own, other in following), False].index(False)
        if run >= _SHORTEST_SHARED_RUN:
            note = inspector.options.paint(f"    ... {run - 2} lines matching cause stack trace ...", "undefined")
            return [*frames[: start + 1], note, *frames[start + run - 1 :]]
    return frames
