"""Naming what Python does to a context: from an action of the sandbox to an operation, which is plain data."""

from __future__ import annotations

from collections.abc import Callable
from operator import index as as_index
from typing import Any

from glassjs.bundle.opened import Bundle
from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.file.contents import StoredSource
from glassjs.embedding import views
from glassjs.embedding.collection_views import JSMap
from glassjs.embedding.context import Context
from glassjs.embedding.global_scope import GlobalScope
from glassjs.embedding.isolation import Isolation, begin_transaction, undo_transaction
from glassjs.embedding.plain import copy_out, json_copy
from glassjs.embedding.replay.protocol import VIEW_OPERATIONS, is_scalar
from glassjs.embedding.replay.values import Unrecordable
from glassjs.embedding.sandbox import Sandbox
from glassjs.embedding.waiting import Pump
from glassjs.runtime.iteration import IteratorRecord
from glassjs.runtime.values import EMPTY, BigInt, Value
from glassjs.syntax.source import Source

_NAMES = {(operation.action, name.partition(".")[0]): name for name, operation in VIEW_OPERATIONS.items()}
_BY_ACTION = {operation.action: name for name, operation in VIEW_OPERATIONS.items()}

# These run no JavaScript and change nothing that it can see, apart from the operations that they start.
_TRANSPARENT = {
    Context._set_limits,
    Isolation._keep_lock,
    Sandbox._close,
    Sandbox._run_remaining_jobs,
    Pump._run,
    Pump.turn,
    views.View._js_describe,
    views.JSArray._js_bytes,
}


class Operations:
    """`refer` encodes a JavaScript value that Python holds."""

    def __init__(self, refer: Callable[[Value], Any]) -> None:
        self._refer = refer
        self._describers: dict[Any, Callable[..., list[Any] | None]] = {
            views.call_function: self._call,
            Context._call: lambda _, name, arguments: ["call_by_name", name, self._operand("t", arguments)],
            Context._run_source: lambda _, source, goal, again=False: [goal.value, *_source(source), bool(again)],
            Context._run_with_variables: self._with_variables,
            Context._run_artifact: _artifact,
            Context._run_bundle: _bundle,
            Context._import: lambda _, specifier: ["import", specifier],
            begin_transaction: lambda _: ["isolate"],
            undo_transaction: lambda _: ["undo"],
            Sandbox.run_jobs: lambda _: ["jobs"],
            Sandbox.describe_throw: lambda *_: ["describe_throw"],
            Sandbox.drop_work: lambda _: ["drop_work"],
            Sandbox.report: lambda *_: ["report_throw"],
            Sandbox.settle: lambda _, promise, outcome: ["settle", refer(promise)],
            Pump.run_timers: lambda _: ["timers"],
            Pump._outcome: lambda _, promise, convert: ["outcome", refer(promise), convert is json_copy],
        }

    def describe(self, action: Callable[..., Any], arguments: Any) -> list[Any] | None:
        """None for an action that is no operation. Raises `Unrecordable`."""
        function = getattr(action, "__func__", action)
        if function is not action:
            arguments = action.__self__, *arguments  # type: ignore[attr-defined]
        if function in self._describers:
            return self._describers[function](*arguments)
        if function in _BY_ACTION:
            return self._on_view(function, *arguments)
        if function in _TRANSPARENT:
            return None
        raise Unrecordable(getattr(function, "__qualname__", "an action"))

    def _call(self, function: views.JSFunction, this: Any, arguments: tuple[Any, ...]) -> list[Any]:
        receiver = ["value", self._refer(function._this)] if this is EMPTY else self._operand("v", this)
        return ["call", self._refer(function._target), receiver, self._operand("t", arguments)]

    def _with_variables(self, _: Context, source: Source, variables: Any) -> list[Any]:
        return ["script_with_variables", *_source(source), [*variables], self._operand("t", variables.values())]

    def _on_view(self, function: Any, view: views.View, *operands: Any) -> list[Any] | None:
        family = "global" if isinstance(view, GlobalScope) else "map" if isinstance(view, JSMap) else "object"
        name = "copy" if function is copy_out else _NAMES.get((function, family), _BY_ACTION[function])
        kinds = VIEW_OPERATIONS[name].operands
        try:
            return [name, self._refer(view._target), *map(self._operand, kinds, operands)]
        except TypeError:  # an index that is none, which the action refuses too
            return None

    def _operand(self, kind: str, value: Any) -> Any:
        if kind == "t":
            return [self._operand("v", each) for each in value]
        if kind == "s":
            return [part if part is None else _scalar(as_index(part)) for part in (value.start, value.stop, value.step)]
        if kind == "i":
            return _scalar(as_index(value))
        if is_scalar(value):
            return _scalar(value)
        if isinstance(value, IteratorRecord):
            return ["value", self._refer(value)]
        return ["symbol", self._refer(value._target)] if kind == "k" and type(value) is views.JSSymbol else ["input"]


def _scalar(value: Any) -> Any:
    if isinstance(value, str):
        return str.__str__(value)
    if value is None or type(value) is bool:
        return value
    if isinstance(value, float):
        return float(value)
    return int(value) if int(value).bit_length() <= 64 else BigInt(int(value))


def _source(source: Source) -> tuple[str, Any]:
    """A long text goes as bytes, which a file holds only once."""
    return source.name, source.text.encode(errors="surrogatepass")


def _artifact(_: Context, artifact: ProgramArtifact) -> list[Any]:
    if isinstance(artifact.source, StoredSource):
        raise Unrecordable("a part of a .gjb file")
    return [artifact.goal.value, *_source(artifact.source), False]


def _bundle(_: Context, bundle: Bundle) -> list[Any] | None:
    return ["bundle", bundle.path, bundle.data] if isinstance(bundle, Bundle) else None
