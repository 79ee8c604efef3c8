"""Symbol (ECMA-262, "Symbol Objects")."""

from __future__ import annotations

from glassjs.runtime import symbols
from glassjs.runtime.barrier import mark_new
from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import Constructor
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import CONFIGURABLE
from glassjs.runtime.values import Symbol, Value
from glassjs.runtime.wrappers import Wrapper

constructor = Constructor("Symbol", 0)
prototype = constructor.prototype


def _new_symbol(description: str | None, registered: bool = False) -> Symbol:
    symbol = Symbol(description, registered)
    mark_new(symbol)
    return symbol


@constructor.call
def call_symbol(fn: NativeFunction, this: Value, description: Value = None, *_: Value) -> Value:
    return _new_symbol(None if description is None else to_string(description))


@constructor.construct
def construct_symbol(fn: NativeFunction, new_target: JSObject, *_: Value) -> Value:
    """A class may extend Symbol, so it has to count as a constructor."""
    raise type_error("Symbol is not a constructor")


@constructor.method("for", 1)
def symbol_for(fn: NativeFunction, this: Value, key: Value = None, *_: Value) -> Value:
    text = to_string(key)
    registry = fn.realm.agent.symbols
    return registry.get(text) or registry.setdefault(text, _new_symbol(text, registered=True))


@constructor.method("keyFor", 1)
def key_for(fn: NativeFunction, this: Value, symbol: Value = None, *_: Value) -> Value:
    if type(symbol) is not Symbol:
        raise type_error(f"{describe(symbol)} is not a symbol")
    return symbol.description if symbol.registered else None


for _name, _symbol in symbols.WELL_KNOWN.items():
    constructor.constant(_name, _symbol)


@prototype.getter("description")
def get_description(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return _this_symbol(this, ".description").description


@prototype.method("toString", 0)
def symbol_to_string(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return str(_this_symbol(this, ".toString"))


@prototype.method("valueOf", 0)
def value_of(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return _this_symbol(this, ".valueOf")


@prototype.method(symbols.TO_PRIMITIVE, 1, CONFIGURABLE)
def to_primitive(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return _this_symbol(this, " [ @@toPrimitive ]")


prototype.tag("Symbol")


def _this_symbol(this: Value, member: str) -> Symbol:
    value = this.value if isinstance(this, Wrapper) else this
    if type(value) is not Symbol:
        raise type_error(f"Symbol.prototype{member} requires that 'this' be a Symbol")
    return value
