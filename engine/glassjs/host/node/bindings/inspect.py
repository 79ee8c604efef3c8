"""Values as text, for `node:util`."""

from __future__ import annotations

from glassjs.host.errors import invalid_argument
from glassjs.host.inspect.api import inspect_function, read_options
from glassjs.host.inspect.format import format_values
from glassjs.host.node.binding import Binding
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value

api = Binding("inspect")
api.lazy("inspect", inspect_function.of)


@api.method("format", 0)
def format_(fn: NativeFunction, this: Value, *values: Value) -> str:
    return format_values(values)


@api.method("formatWithOptions", 1)
def format_with_options(fn: NativeFunction, this: Value, options: Value = None, *values: Value) -> str:
    if not isinstance(options, JSObject):
        raise invalid_argument("inspectOptions", "of type object", options)
    return format_values(values, **read_options(options))


@api.method("isDeepStrictEqual", 2)
def is_deep_strict_equal(fn: NativeFunction, this: Value, left: Value = None, right: Value = None, *_: Value) -> bool:
    from glassjs.host.node.assertions.deep_equality import deep_equal

    return deep_equal(left, right, True)
