"""Node's coded errors, and its checks of arguments. Each `check…(name, value)` gives the value back, or throws."""

from __future__ import annotations

from glassjs.host import errors
from glassjs.host.node.binding import Binding
from glassjs.host.node.system_errors import system_error, system_errors
from glassjs.runtime.conversions import to_string
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import is_array
from glassjs.runtime.values import INFINITY, Value
from glassjs.text import from_units

api = Binding("errors")

# Each of these makes an error, for the caller to throw or to pass on.


@api.method("codedError", 3)
def coded_error(fn: NativeFunction, this: Value, kind: NativeFunction, code: Value, message: Value) -> Value:
    """`codedError(TypeError, "ERR_SOMETHING", message)`"""
    return errors.coded_error(kind.name, to_string(code), to_string(message)).value


@api.method("invalidArgument", 3)
def invalid_argument(fn: NativeFunction, this: Value, name: Value, expected: Value, value: Value = None) -> Value:
    return errors.invalid_argument(to_string(name), to_string(expected), value).value


@api.method("invalidValue", 3)
def invalid_value(fn: NativeFunction, this: Value, name: Value, value: Value = None, reason: Value = None) -> Value:
    return errors.invalid_value(to_string(name), value, to_string(reason or "is invalid")).value


@api.method("outOfRange", 3)
def out_of_range(fn: NativeFunction, this: Value, name: Value, expected: Value, value: Value = None) -> Value:
    return errors.out_of_range(to_string(name), to_string(expected), value).value


@api.method("notSupported", 1)
def not_supported(fn: NativeFunction, this: Value, what: Value) -> Value:
    return errors.not_supported(to_string(what)).value


@api.method("systemError", 2)
def make_system_error(fn: NativeFunction, this: Value, code: Value, syscall: Value, *paths: Value) -> Value:
    """`systemError(code, syscall[, path[, destination]])`"""
    names = [from_units(to_string(path)) for path in paths if path is not None]
    return system_error(to_string(code), to_string(syscall), *names)


api.function("systemErrors")(system_errors)

api.method("checkString", 2)(lambda fn, this, name, value=None: errors.string_argument(to_string(name), value))
api.method("checkFunction", 2)(lambda fn, this, name, value=None: errors.function_argument(to_string(name), value))


@api.method("checkInteger", 2)
def check_integer(fn: NativeFunction, this: Value, name: Value, value: Value = None, *bounds: Value) -> int:
    """`checkInteger(name, value[, least[, most]])`"""
    return errors.integer_argument(to_string(name), value, *map(int, bounds))


@api.method("checkNumber", 2)
def check_number(
    fn: NativeFunction, this: Value, name: Value, value: Value = None, least: Value = None, most: Value = None
) -> Value:
    number = errors.number_argument(to_string(name), value)
    if least is not None and not least <= number <= (INFINITY if most is None else most):
        upper = "" if most is None else f" && <= {to_string(most)}"
        raise errors.out_of_range(to_string(name), f">= {to_string(least)}{upper}", value)
    return number


@api.method("checkBoolean", 2)
def check_boolean(fn: NativeFunction, this: Value, name: Value, value: Value = None) -> Value:
    if type(value) is not bool:
        raise errors.invalid_argument(to_string(name), "of type boolean", value)
    return value


@api.method("checkObject", 2)
def check_object(fn: NativeFunction, this: Value, name: Value, value: Value = None) -> Value:
    if not isinstance(value, JSObject) or value.call is not None or is_array(value):
        raise errors.invalid_argument(to_string(name), "of type object", value)
    return value


@api.method("checkArray", 2)
def check_array(fn: NativeFunction, this: Value, name: Value, value: Value = None) -> Value:
    if not is_array(value):
        raise errors.invalid_argument(to_string(name), "an instance of Array", value)
    return value
