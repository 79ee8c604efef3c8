"""The methods of a `Console` that has streams of its own."""

from __future__ import annotations

from glassjs.host.inspect.api import read_options
from glassjs.host.node.binding import Binding
from glassjs.host.web.console import METHODS, ConsoleMethod, ConsoleState
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value

api = Binding("console")
api.function("methodNames")(lambda: list(METHODS))


@api.method("makeMethods", 3)
def make_methods(fn: NativeFunction, this: Value, writers: JSObject, options: JSObject, indentation: int) -> Value:
    """For "stdout" and for "stderr", `writers` has a function that takes text, and `options` those of `inspect`."""
    state = ConsoleState(indentation)
    for stream in "stdout", "stderr":
        state.writers[stream], state.options[stream] = writers.get(stream), read_options(options.get(stream))
    return fn.realm.new_object({name: ConsoleMethod(fn.realm, name, state) for name in METHODS})
