"""Stack traces, in V8's format."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from glassjs.record import record
from glassjs.runtime.agent import reserve
from glassjs.runtime.objects import JSObject, peek
from glassjs.runtime.values import Value, flat, is_number, is_string
from glassjs.text import to_units

if TYPE_CHECKING:
    from glassjs.runtime.agent import Agent
    from glassjs.runtime.realm import Realm
    from glassjs.vm.closures import Closure, LoadedFunction
    from glassjs.vm.frames import StackFrame

DEFAULT_TRACE_LIMIT = 10


@record
class CallSite:
    function: Closure
    pc: int
    this: Value
    is_construct: bool
    is_async: bool = False  # it is suspended at an `await`

    is_undone = False

    @property
    def loaded(self) -> LoadedFunction:
        return self.function.loaded

    @property
    def is_builtin(self) -> bool:
        """Some of the standard library is written in JavaScript; users see it as native code."""
        return self.function.loaded.artifact.is_builtin

    @property
    def is_native(self) -> bool:
        """It has no place to show. Node's modules do have one, such as `node:events:12:5`."""
        return self.is_builtin and not self.function.loaded.artifact.source.name.startswith("node:")

    @property
    def offset(self) -> int:
        return self.function.loaded.code.debug.position(self.pc).point

    @property
    def location(self) -> str:
        """The position of the call, in the original file if there is a source map."""
        source = self.function.loaded.artifact.source
        if not source.text:  # a stripped file
            return to_units(source.name)
        name, line, column = source.stack_place(self.offset)
        return "<anonymous>" if self.is_native else f"{to_units(name)}:{line}:{column}"

    @property
    def name(self) -> str:
        return _written_name(self.function) or self.function.loaded.info.inferred_name

    @property
    def label(self) -> str:
        """Such as `new Cart`, `Cart.total` or `main`; empty for top-level code and anonymous functions."""
        info, name = self.function.loaded.info, self.name
        if self.is_construct:
            return f"new {name or '<anonymous>'}"
        if info.kind == "eval":
            return "eval"
        is_method = isinstance(self.this, JSObject) and self.this is not self.function.realm.global_object
        if not is_method or info.kind in ("get", "set") or "." in name:
            return name
        is_class = self.this.class_name == "Function" and self.this.construct is not None and info.kind == "method"
        owner = (_written_name(self.this) if is_class else "") or _written_name(peek(self.this, "constructor"))
        return f"{owner or self.this.class_name}.{name or '<anonymous>'}"

    def __str__(self) -> str:
        return self.text_with(self.location)

    def text_with(self, location: str) -> str:
        label = self.label
        return "async " * self.is_async + (f"{label} ({location})" if label else location)


def call_sites(agent: Agent) -> Iterator[CallSite]:
    """The running JavaScript functions, innermost first."""
    return interpreted_sites(agent.frame) if agent.jit is None else agent.jit.call_sites()


def interpreted_sites(frame: StackFrame | None, last: StackFrame | None = None) -> Iterator[CallSite]:
    """The call sites of the interpreter's frames, from one frame down to, but not including, another."""
    while frame is not None and frame is not last:
        if frame.loaded is not None:
            yield CallSite(frame.function, frame.pc, frame.arguments[0], frame.new_target is not None)
        frame = frame.caller


def capture_stack(realm: Realm, below: Value = None) -> tuple[CallSite, ...]:
    error = realm.intrinsics.get("Error")
    count = DEFAULT_TRACE_LIMIT if error is None else error.props.get("stackTraceLimit")
    if error is not None and count is not DEFAULT_TRACE_LIMIT:
        limit = peek(error, "stackTraceLimit")
        count = int(min(limit, 1 << 20)) if is_number(limit) and limit > 0 else 0
    sites = call_sites(realm.agent)
    if below is not None and not any(site.function is below for site in sites):
        if below.loaded is not None:  # as in V8; a native or bound function has no frame to look for
            return ()
        sites = call_sites(realm.agent)
    job = realm.agent.job
    return tuple(islice(sites if job is None else chain(sites, job.awaiting_sites()), count))


def format_stack(header: str, trace: tuple[CallSite, ...]) -> str:
    lines, length = [header], len(header)
    for site in trace:
        lines.append(f"\n    at {site}")
        length += len(lines[-1])
        reserve(length)  # a function's name may be any string
    return "".join(lines)


def constructor_name(target: JSObject) -> str:
    """The kind of an object, as a stack trace names it. This runs no JavaScript."""
    constructor = peek(target, "constructor")
    return (own_name(constructor) if isinstance(constructor, JSObject) else "") or target.class_name


def _written_name(function: Value) -> str:
    """The function's name before any minifier changed it."""
    if not isinstance(function, JSObject):
        return ""
    name, loaded = own_name(function), function.loaded
    if loaded is None or not loaded.artifact.source.map:
        return name
    return to_units(loaded.artifact.source.map.original_name(name, loaded.info.text[0]))


def own_name(function: JSObject) -> str:
    name = peek(function, "name")
    return str(flat(name)) if is_string(name) else ""
