"""`inspect` as programs see it: the function, its options object, and the call of an object's own inspector."""

from __future__ import annotations

from typing import Any

from glassjs.host.errors import not_supported
from glassjs.host.inspect.inspector import CUSTOM, inspect
from glassjs.host.inspect.text import Options
from glassjs.runtime.agent import current_realm
from glassjs.runtime.conversions import to_boolean, to_number, to_string
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import INFINITY, NULL, Symbol, Value, flat, is_string

_FLAGS = {
    "showHidden": "show_hidden", "colors": "colors", "customInspect": "custom_inspect",
    "showProxy": "show_proxy", "sorted": "sorted", "getters": "getters", "numericSeparator": "numeric_separator",
}  # fmt: skip
_SIZES = {
    "depth": "depth", "maxArrayLength": "max_array_length",
    "maxStringLength": "max_string_length", "breakLength": "break_length",
}  # fmt: skip


def read_options(given: Value) -> dict[str, Any]:
    """The keywords of `inspect` for an options object."""
    if not isinstance(given, JSObject):
        return {}
    options: dict[str, Any] = {}
    for key, field in _FLAGS.items():
        if (value := given.get(key)) is not None:
            is_choice = (key == "sorted" and is_callable(value)) or (key == "getters" and is_string(value))
            options[field] = flat(value) if is_choice else to_boolean(value)
    for key, field in _SIZES.items():
        if (value := given.get(key)) is not None:
            size = INFINITY if value is NULL else to_number(value)
            options[field] = INFINITY if size != size else size if key == "depth" else max(size, 0)
    if (compact := given.get("compact")) is not None:
        levels = to_number(compact)
        options["compact"] = True if compact is True else int(min(levels, 1 << 30)) if levels >= 1 else 0
    return options


def _call_inspect(fn: NativeFunction, this: Value, value: Value = None, given: Value = None, *rest: Value) -> str:
    """The old form is `inspect(value, showHidden, depth, colors)`."""
    positional = dict(zip(("depth", "colors"), rest, strict=False))
    old_form = fn.realm.new_object(positional if isinstance(given, JSObject) else {**positional, "showHidden": given})
    return inspect(value, **read_options(old_form) | read_options(given))


def custom_symbol(realm: Realm) -> Symbol:
    return realm.agent.symbols.setdefault(CUSTOM, Symbol(CUSTOM, registered=True))


inspect_function = Intrinsic("inspect", make=lambda realm, proto: NativeFunction(realm, _call_inspect, "inspect", 2))
inspect_function.lazy("custom", custom_symbol)
inspect_function.getter("defaultOptions")(lambda fn, *_: None)


@inspect_function.setter("defaultOptions")
def _set_default_options(fn: NativeFunction, this: Value, *_: Value) -> None:
    raise not_supported("inspect.defaultOptions")


class _Stylize(NativeFunction):
    __slots__ = ("colors",)

    def __init__(self, realm: Realm, colors: bool) -> None:
        super().__init__(realm, _call_stylize, "stylize", 2)
        self.colors = colors


def _call_stylize(fn: _Stylize, this: Value, text: Value = None, style: Value = None, *_: Value) -> str:
    return Options(colors=fn.colors).paint(to_string(text), to_string(style))


def call_custom(method: JSObject, receiver: JSObject, options: Options, depth: float) -> Value:
    realm = current_realm()
    fields = {key: getattr(options, field) for key, field in (_FLAGS | _SIZES).items()}
    shown = realm.new_object({**fields, "compact": options.compact, "stylize": _Stylize(realm, options.colors)})
    return method.call(method, receiver, depth, shown, inspect_function.of(realm))
