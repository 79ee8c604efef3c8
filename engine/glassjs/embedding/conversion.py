"""Marshalling of values between Python and JavaScript. docs/embedding.md has the table.

Data that enters JavaScript is copied, so JavaScript never holds a Python object. An object that leaves becomes a view.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Set
from enum import Enum
from types import MethodType
from typing import TYPE_CHECKING, Any, Final
from weakref import WeakValueDictionary

from glassjs.embedding import views
from glassjs.limits import MAX_NESTING, MAX_STRING_LENGTH
from glassjs.runtime import bigints
from glassjs.runtime.agent import poll, reserve, reserve_stack
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_ordinary
from glassjs.runtime.promises import Promise
from glassjs.runtime.values import MAX_SAFE_INTEGER, NULL, BigInt, Rope, Symbol, Value, is_negative_zero
from glassjs.text import from_units, to_units

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox

_SMALL_COPY = 1024
_SAFE_BITS = MAX_SAFE_INTEGER.bit_length()


class Undefined(Enum):
    undefined = None

    def __repr__(self) -> str:
        return "undefined"

    def __bool__(self) -> bool:
        return False


undefined: Final = Undefined.undefined


class HostFunction(NativeFunction):
    """A JavaScript function that wraps a Python callable. No program can read its slots."""

    __slots__ = ("sandbox", "function")

    unwalked = ("function",)

    def __init__(self, sandbox: Sandbox, function: Callable[..., Any], name: str) -> None:
        super().__init__(sandbox.realm, _call_host_function, name)
        self.sandbox = sandbox
        self.function = function


def _call_host_function(fn: HostFunction, this: Value, *arguments: Value) -> Value:
    return fn.sandbox.call_python(fn.function, arguments)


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
        return views.JSObject(sandbox, value)
    if value.call is not None:
        return value.function if isinstance(value, HostFunction) else views.JSFunction(sandbox, value, owner)
    if value.class_name == "Array":
        return views.JSArray(sandbox, value)
    if isinstance(value, Promise):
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
    return NULL if value is None else _Copier(sandbox).copy(value, name)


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
            return tuple(map(_Copier(sandbox).copy, values))
    return values


_SCALARS = frozenset({int, str, float, bool, type(None)})


class _Copier:
    """Deep-copies the values of one conversion, and preserves sharing and cycles."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.copies: dict[int, tuple[Any, Value]] = {}  # with the original, so that its id is not reused
        self.depth = 0

    def copy(self, value: Any, name: str = "") -> Value:
        if type(value) in _SCALARS:
            return to_javascript(self.sandbox, value)
        if id(value) in self.copies:
            return self.copies[id(value)][1]
        if self.depth >= MAX_NESTING:
            raise ValueError(f"A value that is nested more than {MAX_NESTING:,} deep cannot go to JavaScript")
        reserve_stack()
        self.depth += 1
        copy = self._remember(value, self._convert(value, name))
        self.depth -= 1
        return copy

    def _remember(self, value: Any, copy: Value) -> Value:
        self.copies[id(value)] = value, copy
        return copy

    def _convert(self, value: Any, name: str) -> Value:
        if type(value) is dict:
            return self._object(value)
        if isinstance(value, list | tuple):
            array = self._remember(value, self.sandbox.realm.new_array([]))
            array.items += [self.copy(item) for item in value]
            return array
        if isinstance(value, views.View):
            if value._sandbox is self.sandbox:
                return value._target
            if isinstance(value, views.PlainView):  # contexts share nothing
                return self.copy(value.to_python())
        return self._convert_rare(value, name)

    def _convert_rare(self, value: Any, name: str) -> Value:
        if value is undefined:
            return None
        if isinstance(value, str | int | float):  # such as a member of an enumeration
            plain = (
                str.__str__(value) if isinstance(value, str) else int(value) if isinstance(value, int) else float(value)
            )
            return to_javascript(self.sandbox, plain)
        if callable(value):
            return _function_for(self.sandbox, value, name)
        if isinstance(value, Mapping):
            return self._object(value)
        if isinstance(value, Awaitable):
            return self.sandbox.get_pump().promise_for(value)
        from glassjs.embedding.standard_types import new_set, standard_to_javascript

        if isinstance(value, Set):
            return new_set(self.sandbox.realm, [self.copy(item) for item in value])
        return standard_to_javascript(self.sandbox.realm, value)

    def _object(self, mapping: Mapping[Any, Any]) -> Value:
        target = self._remember(mapping, self.sandbox.realm.new_object())
        for key, item in mapping.items():
            name = views.property_key(self.sandbox, key)
            if name in target.props:
                raise TypeError(f"Two keys of this dict are both {str(name)!r} in JavaScript")
            target.props[name] = self.copy(item, name if type(name) is str else "")
        return target


def _function_for(sandbox: Sandbox, function: Callable[..., Any], name: str) -> HostFunction:
    """The wrapper of a Python callable. It is cached, so that JavaScript can remove a listener by identity."""
    if sandbox.functions is None:
        sandbox.functions = WeakValueDictionary()
    identity = (id(function.__self__), id(function.__func__)) if isinstance(function, MethodType) else id(function)
    made: HostFunction | None = sandbox.functions.get(identity)
    if made is None:
        made = sandbox.functions[identity] = HostFunction(sandbox, function, name)
    return made
