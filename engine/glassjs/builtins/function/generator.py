"""GeneratorFunction and the prototype of generators (ECMA-262, "Generator Objects")."""

from __future__ import annotations

from glassjs.builtins.function.kinds import declare_function_kind
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import NextFunction
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.values import Value
from glassjs.vm.frames import NEXT, RETURN, THROW
from glassjs.vm.generators import Generator

prototype = Intrinsic("GeneratorPrototype", "Iterator.prototype")
declare_function_kind("GeneratorFunction", "function*", prototype)


def _make_next(realm: Realm) -> NextFunction:
    function = NextFunction(realm, Generator)
    function.call, function.delegate, function.length = next_directly, next_, 1
    return function


def next_directly(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return (this if type(this) is Generator else _this_generator(fn, this)).next_result(value)


def next_(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Outcome:
    return _this_generator(fn, this).resume(NEXT, value)


prototype.lazy("next", _make_next)


@prototype.delegating_method("return", 1)
def return_(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Outcome:
    return _this_generator(fn, this).resume(RETURN, value)


@prototype.delegating_method("throw", 1)
def throw(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Outcome:
    return _this_generator(fn, this).resume(THROW, value)


prototype.tag("Generator")


def _this_generator(fn: NativeFunction, this: Value) -> Generator:
    if type(this) is not Generator:
        raise type_error(f"{fn.name} method called on incompatible receiver {describe(this)}")
    return this
