"""`inspect` as programs see it: the function, its options object, and the call of an object's own inspector."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from glassjs.host.errors import invalid_argument
from glassjs.host.inspect.colors import ALIASES, COLORS, STYLES
from glassjs.host.inspect.inspector import CUSTOM, IS_CONFIGURABLE, inspect
from glassjs.host.inspect.text import Options
from glassjs.runtime.access import get_value
from glassjs.runtime.agent import current_realm
from glassjs.runtime.barrier import keep_entry
from glassjs.runtime.conversions import to_boolean, to_key, to_number, to_string
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import call
from glassjs.runtime.properties import ALL_ATTRIBUTES
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import INFINITY, NULL, Key, Symbol, Value, flat, is_string

_FLAGS = {
    "showHidden": "show_hidden", "colors": "colors", "customInspect": "custom_inspect",
    "showProxy": "show_proxy", "sorted": "sorted", "getters": "getters", "numericSeparator": "numeric_separator",
}  # fmt: skip
_SIZES = {
    "depth": "depth", "maxArrayLength": "max_array_length",
    "maxStringLength": "max_string_length", "breakLength": "break_length",
}  # fmt: skip
_ORDER = (
    "showHidden", "depth", "colors", "customInspect", "showProxy", "maxArrayLength", "maxStringLength", "breakLength",
    "compact", "sorted", "getters", "numericSeparator",
)  # fmt: skip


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
    symbol = realm.agent.symbols.setdefault(CUSTOM, Symbol(CUSTOM, registered=True))
    keep_entry(realm.agent.symbols, CUSTOM)
    return symbol


inspect_function = Intrinsic("inspect", make=lambda realm, proto: NativeFunction(realm, _call_inspect, "inspect", 2))
inspect_function.lazy("custom", custom_symbol)


def _shown_options(options: Options) -> dict[Key, Value]:
    return {key: getattr(options, (_FLAGS | _SIZES).get(key, key)) for key in _ORDER}


def _settings(name: str, parent: str | None, fields: Callable[[Realm], dict[Key, Value]]) -> Intrinsic:
    """An object that a program may change. Until it has asked for one, `inspect` need not read any."""

    def make(realm: Realm, proto: JSObject | None) -> JSObject:
        realm.state[IS_CONFIGURABLE] = True
        keep_entry(realm.state, IS_CONFIGURABLE)
        return JSObject(proto, fields(realm))

    return Intrinsic(f"inspect.{name}", parent, make)


_defaults = _settings("defaultOptions", "Object.prototype", lambda realm: _shown_options(Options()))
_styles = _settings("styles", None, lambda realm: dict(STYLES.items()))
_colors = _settings("colors", None, lambda realm: {name: realm.new_array([*codes]) for name, codes in COLORS.items()})


def _alias_color(alias: str, name: str) -> None:
    _colors.getter(alias)(lambda fn, *_: _colors.of(fn.realm).get(name))


for _alias, _name in ALIASES.items():
    _alias_color(_alias, _name)

inspect_function.getter("defaultOptions")(lambda fn, *_: _defaults.of(fn.realm))
inspect_function.lazy("colors", _colors.of, ALL_ATTRIBUTES)
inspect_function.lazy("styles", _styles.of, ALL_ATTRIBUTES)


@inspect_function.setter("defaultOptions")
def _set_default_options(fn: NativeFunction, this: Value, options: Value = None, *_: Value) -> None:
    if not isinstance(options, JSObject):
        raise invalid_argument("options", "of type object", options)
    call(fn.realm.builtin("Object", "assign"), None, _defaults.of(fn.realm), options)


def with_settings(realm: Realm, options: dict[str, Any]) -> dict[str, Any]:
    """The keywords of `inspect`, completed by `defaultOptions`, `styles` and `colors`."""
    options = read_options(realm.intrinsics.get(_defaults.name)) | options
    if options.get("colors"):
        styles, colors = (inspect_function.of(realm).get(name) for name in ("styles", "colors"))
        codes = {kind: get_value(colors, to_key(get_value(styles, kind))) for kind in (*STYLES, "name")}
        options["palette"] = {
            kind: (to_string(pair.get(0)), to_string(pair.get(1)))
            for kind, pair in codes.items()
            if isinstance(pair, JSObject)
        }
    return options


class _Stylize(NativeFunction):
    __slots__ = ("options",)

    def __init__(self, realm: Realm, options: Options) -> None:
        super().__init__(realm, _call_stylize, "stylize", 2)
        self.options = options


def _call_stylize(fn: _Stylize, this: Value, text: Value = None, style: Value = None, *_: Value) -> str:
    return fn.options.paint(to_string(text), to_string(style))


def call_custom(method: JSObject, receiver: JSObject, options: Options, depth: float) -> Value:
    realm = current_realm()
    shown = realm.new_object({**_shown_options(options), "stylize": _Stylize(realm, options)})
    return method.call(method, receiver, depth, shown, inspect_function.of(realm))
