"""Python's callables as JavaScript functions."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from types import FunctionType, MethodType
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from glassjs.limits import MAX_ARGUMENTS
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox

_HAS_STAR_ARGUMENTS = 0x04  # `inspect.CO_VARARGS`; that module is slow to import


class HostFunction(NativeFunction):
    """A JavaScript function that wraps a Python callable. No program can read its slots."""

    __slots__ = ("sandbox", "function", "arity")

    unwalked = ("function",)

    def __init__(self, sandbox: Sandbox, function: Callable[..., Any], name: str) -> None:
        super().__init__(sandbox.realm, _call_host_function, name)
        self.sandbox = sandbox
        self.function = function
        self.arity = _arity(function)


def _call_host_function(fn: HostFunction, this: Value, *arguments: Value) -> Value:
    """As any JavaScript function does, it ignores the arguments for which it has no parameter."""
    if fn.arity is not None:
        arguments = arguments[: fn.arity]
    elif len(arguments) == 3 and type(arguments[1]) is int and isinstance(arguments[2], JSObject):
        arguments = arguments[:1]  # as the callback of an array's method
    sandbox = fn.sandbox
    if sandbox.boundary is None:
        return sandbox.call_python(fn.function, arguments)
    return sandbox.boundary.call_python(partial(sandbox.call_python, fn.function, arguments), fn.name, arguments)


def _arity(function: Callable[..., Any]) -> int | None:
    """The most arguments that it takes by position. None for a class that does not tell, such as `str` or `int`."""
    plain = function.__func__ if type(function) is MethodType else function
    if type(plain) is FunctionType:
        named = max(plain.__code__.co_argcount - (plain is not function), 0)
        if not plain.__code__.co_flags & _HAS_STAR_ARGUMENTS:
            return named
        if named or not hasattr(plain, "__wrapped__"):  # else it is a decorator that passes on all that it gets
            return MAX_ARGUMENTS
    from inspect import signature

    try:
        kinds = [parameter.kind.name for parameter in signature(function).parameters.values()]
    except (TypeError, ValueError):
        return None if isinstance(function, type) else MAX_ARGUMENTS
    return MAX_ARGUMENTS if "VAR_POSITIONAL" in kinds else sum(kind.startswith("POSITIONAL") for kind in kinds)


def function_for(sandbox: Sandbox, function: Callable[..., Any], name: str) -> HostFunction:
    """The wrapper of a Python callable. It is cached, so that JavaScript can remove a listener by identity."""
    if sandbox.functions is None:
        sandbox.functions = WeakValueDictionary()
    identity = (id(function.__self__), id(function.__func__)) if isinstance(function, MethodType) else id(function)
    made: HostFunction | None = sandbox.functions.get(identity)
    if made is None:
        made = sandbox.functions[identity] = HostFunction(sandbox, function, name)
        if sandbox.isolation is not None:
            sandbox.isolation.new_functions.append(identity)
    return made
