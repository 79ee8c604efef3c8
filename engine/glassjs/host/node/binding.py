"""Bindings: the Python functions under Node's modules, which `lib/` gets from `require("binding/NAME")`.

Most take and give plain data, converted here, so that they hold no part of the program's state and can be logged.

| JavaScript | Python |
|---|---|
| undefined; as an argument, also null | None |
| boolean, number, string | bool; int if it is whole, or else float; str of code points |
| bigint | int as an argument, `BigInt` as a result |
| any view of bytes as an argument, a Buffer as a result | bytes |
| array, object | tuple or list, dict |
"""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, TypeVar

from glassjs.host.node.buffer.objects import memory_of, new_buffer
from glassjs.host.node.host import host_of
from glassjs.host.node.system_errors import code_of, system_error
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_key
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.effects import Constant, effect
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import enumerable_keys
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import MAX_SAFE_INTEGER, NULL, BigInt, Value, flat, is_string
from glassjs.text import to_units, to_well_formed

F = TypeVar("F", bound=Callable[..., Any])


class Binding(Intrinsic):
    """Each module in `bindings/` has one, as `api`. Its `method`s, like any built-in, see JavaScript's own values."""

    def __init__(self, name: str) -> None:
        super().__init__(f"binding/{name}", None)
        self._prefix = name

    def function(self, name: str) -> Callable[[F], F]:
        """A function of plain data that its arguments alone decide, such as a hash."""

        def declare(function: F) -> F:
            self.method(name, 0)(lambda fn, this, *values: from_plain(fn.realm, function(*map(to_plain, values))))
            return function

        return declare

    def fact(self, name: str, find: Callable[[], Any]) -> None:
        """A property with plain data of the platform or the release, such as a flag's number. A recording keeps it."""
        constant = Constant(f"binding/{self._prefix}", lambda _: find(), is_engines_own=True)
        self.lazy(name, lambda realm: from_plain(realm, realm.agent.host.constant(constant, name)))

    def effect(self, name: str, *, is_harmless: bool = False, on_reactor: bool = False) -> Callable[[F], F]:
        """A function of plain data that meets the world. With `on_reactor`, its first parameter is the `Reactor`.

        An OSError is thrown as Node's system error, with the name as its `syscall`.
        """

        def declare(function: F) -> F:
            logged = effect(f"{self._prefix}.{name}", is_harmless=is_harmless)(function)

            def call(fn: NativeFunction, this: Value, *values: Value) -> Value:
                host = host_of(fn.realm)
                try:
                    result = host.effect(logged.__get__(host.reactor) if on_reactor else logged, *map(to_plain, values))
                except OSError as error:
                    raise Throw(system_error(code_of(error), name, *_paths_of(error))) from None
                return from_plain(fn.realm, result)

            self.method(name, 0)(call)
            return function

        return declare


def _paths_of(error: OSError) -> list[str]:
    return [os.fsdecode(path) for path in (error.filename, error.filename2) if isinstance(path, str | bytes)]


def to_plain(value: Value) -> Any:
    if is_string(value):
        return to_well_formed(flat(value))
    if type(value) is float:
        return int(value) if value.is_integer() else value
    if type(value) is BigInt:
        return value.value
    if not isinstance(value, JSObject):
        return None if value is NULL else value
    if isinstance(value, JSArray):
        return tuple(to_plain(value.get(index)) for index in range(value.length))
    if (memory := memory_of(value)) is not None:
        return bytes(memory)
    return {to_well_formed(str(key)): to_plain(value.get(key)) for key in enumerable_keys(value)}


def from_plain(realm: Realm, plain: Any) -> Value:
    match plain:
        case str():
            return to_units(plain)
        case bool() | None:
            return plain
        case int():
            return int(plain) if abs(plain) <= MAX_SAFE_INTEGER else float(plain)
        case bytes():
            return new_buffer(realm, plain)
        case tuple() | list():
            return realm.new_array([from_plain(realm, item) for item in plain])
        case dict():
            return realm.new_object({to_key(to_units(key)): from_plain(realm, item) for key, item in plain.items()})
    return plain
