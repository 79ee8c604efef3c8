"""The effects by which a context hears from Python, and the operations on views that a recording can name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn
from zlib import crc32

from glassjs.embedding import plain, views
from glassjs.embedding.collection_views import JSMap, JSSet
from glassjs.embedding.global_scope import GlobalScope
from glassjs.embedding.iterable_views import JSIterable
from glassjs.runtime.effects import effect
from glassjs.runtime.values import Rope, flat


def _absent(*_: Any) -> NoReturn:
    raise AssertionError("only a boundary recorder or a recording answers this effect")


NEXT = effect("context.next")(_absent)  # what Python does next: it starts an operation, or answers a callback
CALLBACK = effect("context.callback")(_absent)  # JavaScript calls Python; gives the first handle for the arguments
DONE = effect("context.done")(_absent)  # an operation has ended; gives the first handle for its result
STOPPED = effect("context.stopped")(_absent)  # a limit or Ctrl+C has ended an operation
IS_STOPPED = effect("context.is_stopped")(_absent)  # never recorded: whether STOPPED is the next event
OUTPUT = "output.text"


class ViewOperation(NamedTuple):
    """A method that runs inside the sandbox. Each letter of `operands` is for a key, index, slice, value or tuple."""

    view: type[views.View]
    action: Callable[..., Any]
    operands: str = ""


def _mapping(name: str, view: type[views.MappingView]) -> dict[str, ViewOperation]:
    operands = {"keys": "", "items": "", "has": "k", "get": "k", "set": "kv", "delete": "k"}
    return {
        f"{name}.{verb}": ViewOperation(view, getattr(view, f"_js_{verb}"), each) for verb, each in operands.items()
    }


# The names are part of the file format. A recording can reach no other method.
VIEW_OPERATIONS = {
    **_mapping("global", GlobalScope),
    **_mapping("map", JSMap),
    **_mapping("object", views.JSObject),
    "function.new": ViewOperation(views.JSFunction, views.JSFunction._js_construct, "t"),
    "array.length": ViewOperation(views.JSArray, views.JSArray._js_length),
    "array.get": ViewOperation(views.JSArray, views.JSArray._js_item, "i"),
    "array.slice": ViewOperation(views.JSArray, views.JSArray._js_slice, "s"),
    "array.set": ViewOperation(views.JSArray, views.JSArray._js_set, "iv"),
    "array.delete": ViewOperation(views.JSArray, views.JSArray._js_delete, "i"),
    "array.insert": ViewOperation(views.JSArray, views.JSArray._js_insert, "iv"),
    "array.clear": ViewOperation(views.JSArray, views.JSArray._js_clear),
    "set.items": ViewOperation(JSSet, JSSet._js_items),
    "set.has": ViewOperation(JSSet, JSSet._js_has, "v"),
    "set.add": ViewOperation(JSSet, JSSet._js_add, "v"),
    "set.delete": ViewOperation(JSSet, JSSet._js_delete, "v"),
    "iterable.start": ViewOperation(JSIterable, JSIterable._js_start),
    "iterable.step": ViewOperation(JSIterable, JSIterable._js_step, "v"),
    "iterable.all": ViewOperation(JSIterable, JSIterable._js_all),
    "iterable.length": ViewOperation(JSIterable, JSIterable._js_length),
    "copy": ViewOperation(views.PlainView, plain.copy_out),
}


def is_scalar(value: object) -> bool:
    """Such a Python value is written in its operation. Any other is converted, and then recorded as an answer."""
    return value is None or isinstance(value, str | int | float)


def fingerprint(values: Any) -> bytes:
    """Of the primitives among some values, by which a replay notices that it has gone another way than the run."""
    kept = [flat(each) if type(each) is Rope else each for each in values if type(each) is Rope or is_scalar(each)]
    text = "\0".join(each if type(each) is str else _number_text(each) for each in kept)
    return crc32(text.encode(errors="surrogatepass")).to_bytes(4)


def _number_text(value: float | None) -> str:
    """The interpreter and the JIT may hold one number as an int and as a float."""
    if type(value) is float and value.is_integer():
        value = int(value)
    return hex(value) if type(value) is int else repr(value)
