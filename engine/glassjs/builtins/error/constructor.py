"""Error and its kinds (ECMA-262, "Error Objects"), with V8's `captureStackTrace` and `stackTraceLimit`."""

from __future__ import annotations

from glassjs.builtins.receivers import incompatible_receiver
from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import Constructor, Intrinsic
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import ErrorObject, type_error
from glassjs.runtime.functions import Behaviour, NativeFunction
from glassjs.runtime.iteration import iterable_to_list
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.operators import concatenate
from glassjs.runtime.properties import ALL_ATTRIBUTES, WRITABLE_CONFIGURABLE
from glassjs.runtime.stack import DEFAULT_TRACE_LIMIT
from glassjs.runtime.values import Value


def construct_error(
    fn: NativeFunction, new_target: JSObject, message: Value = None, options: Value = None, *_: Value
) -> ErrorObject:
    proto = prototype_from_constructor(new_target, f"{fn.name}.prototype")
    text = None if message is None else to_string(message)
    error = ErrorObject(fn.realm, proto, text, below=None if new_target is fn else new_target)
    if isinstance(options, JSObject) and options.has("cause"):
        error.define("cause", options.get("cause"), WRITABLE_CONFIGURABLE)
    return error


def construct_aggregate_error(
    fn: NativeFunction,
    new_target: JSObject,
    errors: Value = None,
    message: Value = None,
    options: Value = None,
    *_: Value,
) -> ErrorObject:
    error = construct_error(fn, new_target, message, options)
    error.define("errors", fn.realm.new_array(iterable_to_list(errors, fn.realm)), WRITABLE_CONFIGURABLE)
    return error


def construct_suppressed_error(
    fn: NativeFunction,
    new_target: JSObject,
    latest: Value = None,
    suppressed: Value = None,
    message: Value = None,
    *_: Value,
) -> ErrorObject:
    error = construct_error(fn, new_target, message)
    error.define("error", latest, WRITABLE_CONFIGURABLE)
    error.define("suppressed", suppressed, WRITABLE_CONFIGURABLE)
    return error


def call_error(
    fn: NativeFunction, this: Value, first: Value = None, second: Value = None, third: Value = None, *_: Value
) -> Value:
    return fn.construct(fn, fn, first, second, third)


def _declare(name: str, length: int = 1, construct: Behaviour = construct_error) -> Constructor:
    if name == "Error":
        declared = Constructor(name, length)
    else:
        declared = Constructor(name, length, "Error", Intrinsic(f"{name}.prototype", "Error.prototype"))
    declared.call(call_error)
    declared.construct(construct)
    declared.prototype.constant("name", name, WRITABLE_CONFIGURABLE)
    declared.prototype.constant("message", "", WRITABLE_CONFIGURABLE)
    return declared


constructor = _declare("Error")
for _name in "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError":
    _declare(_name)
_declare("AggregateError", 2, construct_aggregate_error)
_declare("SuppressedError", 3, construct_suppressed_error)


@constructor.method("isError", 1)
def is_error(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return isinstance(value, ErrorObject)


@constructor.method("captureStackTrace", 2)
def capture_stack_trace(fn: NativeFunction, this: Value, target: Value = None, below: Value = None, *_: Value) -> None:
    from glassjs.builtins.error.stack_trace import attach_stack

    if not isinstance(target, JSObject):
        raise type_error(f"Invalid argument {describe(target)}")
    attach_stack(fn.realm, target, below)


constructor.constant("stackTraceLimit", DEFAULT_TRACE_LIMIT, ALL_ATTRIBUTES)


@constructor.prototype.method("toString", 0)
def error_to_string(fn: NativeFunction, this: Value, *_: Value) -> Value:
    if not isinstance(this, JSObject):
        raise incompatible_receiver("Error.prototype.toString", this)
    return name_and_message(this)


def name_and_message(error: JSObject) -> Value:
    name = "Error" if (value := error.get("name")) is None else to_string(value)
    message = "" if (value := error.get("message")) is None else to_string(value)
    return concatenate(name + ": ", message) if name and message else name or message
