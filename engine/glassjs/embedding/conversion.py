"""Marshalling of values between Python and JavaScript. docs/embedding.md has the table.

Data that enters JavaScript is copied, so JavaScript never holds a Python object. An object that leaves becomes a view.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from glassjs.embedding import views
from glassjs.embedding.copying import Copier
from glassjs.embedding.host_functions import HostFunction
from glassjs.embedding.iterable_views import view_class
from glassjs.limits import MAX_STRING_LENGTH
from glassjs.runtime import bigints
from glassjs.runtime.agent import poll, reserve
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.objects import JSObject, is_ordinary
from glassjs.runtime.promises import Promise
from glassjs.runtime.symbols import ASYNC_ITERATOR, ITERATOR
from glassjs.runtime.values import MAX_SAFE_INTEGER, NULL, BigInt, Rope, Symbol, Value, is_negative_zero
from glassjs.text import from_units, to_units

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox

_SMALL_COPY = 1024
_SAFE_BITS = MAX_SAFE_INTEGER.bit_length()


def to_python(sandbox: Sandbox, value: Value, owner: Value = None) -> Any:
    """A function that was read from an object has that `owner` as its `this`."""
    kind = type(value)
    if kind is int or kind is bool or value is None:
        return value
    if kind is str or kind is Rope:
        text = value if kind is str else value.flatten()
        if text.isascii():
            return text
        make_room(4 * len(text))
        return from_units(text)
    if kind is float:
        is_whole = value.is_integer() and abs(value) <= MAX_SAFE_INTEGER and not is_negative_zero(value)
        return int(value) if is_whole else value
    if isinstance(value, JSObject):
        return _object_to_python(sandbox, value, owner)
    if kind is Symbol:
        return views.JSSymbol(sandbox, value)
    return None if value is NULL else value.value


def make_room(size: int) -> None:
    """One value may be converted many times over, each time to a new copy."""
    if size > _SMALL_COPY:
        reserve(size)
        poll()


def _object_to_python(sandbox: Sandbox, value: JSObject, owner: Value) -> Any:
    if is_ordinary(value):
        is_literal = value.shape.proto is sandbox.realm.object_prototype
        if is_literal and (value.is_fast or not (ITERATOR in value.props or ASYNC_ITERATOR in value.props)):
            return views.JSObject(sandbox, value)
        return view_class(value)(sandbox, value)
    if value.call is not None:
        return value.function if isinstance(value, HostFunction) else views.JSFunction(sandbox, value, owner)
    if value.class_name == "Array":
        return views.JSArray(sandbox, value)
    if isinstance(value, Promise):
        write_barrier(value)
        value.handled = True  # from now on a rejection is the host's to see
        sandbox.agent.rejections.pop(value, None)
        return views.JSPromise(sandbox, value)
    from glassjs.embedding.standard_types import standard_to_python

    return standard_to_python(sandbox, value)


def to_javascript(sandbox: Sandbox, value: Any, name: str = "") -> Value:
    """A function gets the name under which it is handed over."""
    kind = type(value)
    if kind is int:
        return value if -MAX_SAFE_INTEGER <= value <= MAX_SAFE_INTEGER else BigInt(bigints.checked(value))
    if kind is str:
        if len(value) > MAX_STRING_LENGTH:
            raise ValueError(f"A JavaScript string has at most {MAX_STRING_LENGTH:,} characters")
        return to_units(value)
    if kind is float or kind is bool:
        return value
    return NULL if value is None else Copier(sandbox).copy_root(value, name or "value", name)


def all_to_javascript(sandbox: Sandbox, values: tuple[Any, ...]) -> tuple[Value, ...]:
    for value in values:
        kind = type(value)
        if kind is int:
            is_unchanged = value.bit_length() <= _SAFE_BITS
        elif kind is str:
            is_unchanged = value.isascii() and len(value) <= MAX_STRING_LENGTH
        else:
            is_unchanged = kind is float or kind is bool
        if not is_unchanged:
            return _copy_all(sandbox, values)
    return values


def _copy_all(sandbox: Sandbox, values: tuple[Any, ...]) -> tuple[Value, ...]:
    copy = Copier(sandbox).copy_root
    return tuple([copy(value, f"arguments[{index}]") for index, value in enumerate(values)])
