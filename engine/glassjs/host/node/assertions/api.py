"""`node:assert` and `node:assert/strict`."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.host.errors import coded_error, function_argument, invalid_argument, invalid_value, received
from glassjs.host.inspect.inspector import inspect
from glassjs.host.node.assertions import error as assertion_error
from glassjs.host.node.assertions.deep_equality import deep_equal, is_equal
from glassjs.host.node.assertions.error import explain, failure
from glassjs.host.node.exports import Exports
from glassjs.runtime.conversions import to_boolean, to_string
from glassjs.runtime.declare import self_hosted_intrinsic
from glassjs.runtime.describe import type_of
from glassjs.runtime.errors import ErrorObject
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import call, enumerable_keys, inherits_from, instance_of, invoke
from glassjs.runtime.realm import Realm
from glassjs.runtime.regexps import RegExpObject
from glassjs.runtime.stack import call_sites, constructor_name
from glassjs.runtime.values import EMPTY, NULL, Key, Value, flat, is_nullish, is_string, same_value
from glassjs.text import to_units
from glassjs.vm.self_hosting import self_hosted


def ok(fn: NativeFunction, this: Value, value: Value = EMPTY, message: Value = None, *_: Value) -> None:
    if value is EMPTY:
        raise failure(fn.realm, None, True, "==", message, "No value argument passed to `assert.ok()`")
    if not to_boolean(value):
        text = _calling_text(fn.realm)
        default = text and f"The expression evaluated to a falsy value:\n\n  {text}\n"
        raise failure(fn.realm, value, True, "==", message, default)


def _calling_text(realm: Realm) -> str:
    site = next((each for each in call_sites(realm.agent) if not each.is_builtin), None)  # past `t.assert.ok`
    if site is None:
        return ""
    position = site.function.loaded.code.debug.position(site.pc)
    return to_units(site.function.loaded.artifact.source.text[position.start : position.end])


api = Exports("assert", make=lambda realm, proto: NativeFunction(realm, ok, "ok"))
strict = Exports("assert.strict", make=lambda realm, proto: NativeFunction(realm, ok, "strict"))
api.lazy("ok", api.of)
api.lazy("AssertionError", assertion_error.constructor.of)
api.lazy("strict", strict.of)


def _declare_comparison(name: str, operator: str, compare: Callable[[Value, Value, bool], bool]) -> None:
    def check(
        fn: NativeFunction, this: Value, actual: Value = None, expected: Value = EMPTY, message: Value = None, *_: Value
    ) -> None:
        if expected is EMPTY:
            raise coded_error(
                "TypeError", "ERR_MISSING_ARGS", 'The "actual" and "expected" arguments must be specified'
            )
        if compare(actual, expected, "strict" in name.lower()) == name.startswith("not"):
            raise failure(fn.realm, actual, expected, operator, message)

    api.method(name, 3)(check)


_declare_comparison("equal", "==", is_equal)
_declare_comparison("notEqual", "!=", is_equal)
for _name in "strictEqual", "notStrictEqual", "deepEqual", "notDeepEqual", "deepStrictEqual", "notDeepStrictEqual":
    _declare_comparison(_name, _name, deep_equal if "deep" in _name.lower() else is_equal)


@api.method("fail", 1)
def fail(fn: NativeFunction, this: Value, *given: Value) -> None:
    """A message, or the old form: actual, expected, message, operator and the function to leave out of the stack."""
    if len(given) < 2:
        raise failure(fn.realm, None, None, "fail", given[0] if given else None, "Failed")
    actual, expected, message, operator, below = (*given, None, None, None)[:5]
    operator = ("!=" if len(given) == 2 else "fail") if operator is None else operator
    raise failure(fn.realm, actual, expected, operator, message, below=below)


@api.method("ifError", 1)
def if_error(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> None:
    if not is_nullish(value):
        message = value.get("message") if isinstance(value, JSObject) else None
        text = (flat(message) or constructor_name(value)) if is_string(message) else inspect(value)
        raise failure(fn.realm, value, NULL, "ifError", f"ifError got unwanted exception: {text}")


def _matches(regexp: Value, text: Value) -> bool:
    return invoke(regexp, "exec", text) is not NULL


def _mismatch(regexp: Value, text: Value, verb: str = "did not") -> str:
    return f"The input {verb} match the regular expression {inspect(regexp)}. Input:\n\n{inspect(text)}\n"


@api.method("doesNotMatch", 3)
@api.method("match", 3)
def match(
    fn: NativeFunction, this: Value, text: Value = None, regexp: Value = None, message: Value = None, *_: Value
) -> None:
    if not isinstance(regexp, RegExpObject):
        raise invalid_argument("regexp", "an instance of RegExp", regexp)
    if not is_string(text):
        default = f'The "string" argument must be of type string. Received type {type_of(text)} ({inspect(text)})'
        raise failure(fn.realm, text, regexp, fn.name, message, default)
    if _matches(regexp, text) != (fn.name == "match"):
        default = _mismatch(regexp, text, "did not" if fn.name == "match" else "was expected to not")
        raise failure(fn.realm, text, regexp, fn.name, message, default)


# What is thrown


def _objection(realm: Realm, error: Value, expected: Value) -> str:
    """Why the error is not the expected one: a pattern, a class, a function that says so, or an object like it."""
    if isinstance(expected, RegExpObject):
        return "" if _matches(expected, to_string(error)) else _mismatch(expected, to_string(error))
    if not is_callable(expected):
        return _unlike(realm, error, expected)
    if isinstance(expected.get("prototype"), JSObject) and instance_of(error, expected):
        return ""
    name = to_string(expected.get("name"))
    if expected is realm.intrinsic("Error") or inherits_from(expected, realm.intrinsic("Error")):
        received = constructor_name(error) if isinstance(error, ErrorObject) else inspect(error, depth=-1)
        text = to_string(error.get("message")) if isinstance(error, ErrorObject) else ""
        details = text and f"\n\nError message:\n\n{text}"
        return f'The error is expected to be an instance of "{name}". Received "{received}"{details}'
    verdict = call(expected, realm.new_object(), error)
    if verdict is True:
        return ""
    subject = f'The "{name}" validation function' if name else "The validation function"
    details = f"\n\nCaught error:\n\n{to_string(error)}" if isinstance(error, ErrorObject) else ""
    return f'{subject} is expected to return "true". Received {inspect(verdict)}{details}'


def _unlike(realm: Realm, error: Value, expected: JSObject) -> str:
    if not isinstance(error, JSObject):
        return explain(error, expected, "deepStrictEqual")
    keys: list[Key] = [*enumerable_keys(expected), *(["name", "message"] if isinstance(expected, ErrorObject) else [])]
    if not keys:
        raise invalid_value("error", expected, "may not be an empty object")
    found, wanted = {key: error.get(key) for key in keys if error.has(key)}, {key: expected.get(key) for key in keys}
    for key, value in found.items():
        if is_string(value) and isinstance(wanted[key], RegExpObject) and _matches(wanted[key], value):
            wanted[key] = value
    left, right = realm.new_object(found), realm.new_object(wanted)
    return "" if deep_equal(left, right, True) else explain(left, right, "deepStrictEqual", label="Comparison ")


def _refuse_ambiguous(error: Value, message: Value) -> None:
    """A string is the assertion's own message. One that equals the error's was surely meant as a check."""
    what, text = ("error message", error.get("message")) if isinstance(error, JSObject) else ("error", error)
    if same_value(text, message):
        reason = f'The {what} "{flat(message)}" is identical to the message.'
        raise coded_error("TypeError", "ERR_AMBIGUOUS_ARGUMENT", f'The "error/message" argument is ambiguous. {reason}')


@self_hosted_intrinsic("expectFailure")
def expect_failure(
    fn: NativeFunction, this: Value, operator: str, caught: JSObject, expected: Value, message: Value
) -> None:
    """`caught` is an array of what was thrown, if anything."""
    if is_string(expected) and message is None:
        _refuse_ambiguous(caught.get(0), expected)
        expected, message = None, expected
    if not is_nullish(expected) and not isinstance(expected, JSObject):
        raise invalid_argument("error", "of type function or an instance of Error, RegExp, or Object", expected)
    if not caught.has_own(0):
        name = expected.get("name") if expected else None
        details = (f" ({to_string(name)})" if name else "") + (f": {to_string(message)}" if message else ".")
        missing = f"Missing expected {'exception' if operator == 'throws' else 'rejection'}{details}"
        raise failure(fn.realm, None, expected, operator, missing)
    if expected and (objection := _objection(fn.realm, caught.get(0), expected)):
        is_likeness = not is_callable(expected) and not isinstance(expected, RegExpObject)
        if is_likeness and is_string(message) and not isinstance(caught.get(0), JSObject):
            message = explain(caught.get(0), expected, "deepStrictEqual", heading=flat(message))
        raise failure(fn.realm, caught.get(0), expected, operator, message, objection)


@self_hosted_intrinsic("unwantedFailure")
def unwanted_failure(
    fn: NativeFunction, this: Value, operator: str, error: Value, expected: Value, message: Value
) -> Value:
    """What to throw: the error itself, if it is not of the kind in question."""
    if is_string(expected):
        expected, message = None, expected
    if isinstance(expected, JSObject) and _objection(fn.realm, error, expected):
        return error
    actual = to_string(error.get("message") if isinstance(error, JSObject) else None)
    what = "exception" if operator == "doesNotThrow" else "rejection"
    text = f'Got unwanted {what}{f": {to_string(message)}" if message else "."}\nActual message: "{actual}"'
    return failure(fn.realm, error, expected, operator, text).value


@self_hosted_intrinsic("functionArgument")
def checked_function(fn: NativeFunction, this: Value, action: Value) -> Value:
    return function_argument("fn", action)


@self_hosted_intrinsic("promised")
def promised(fn: NativeFunction, this: Value, value: Value, given: Value) -> Value:
    """The value is what was given, or what that has returned."""
    if isinstance(value, JSObject) and is_callable(value.get("then")):
        return value
    if not is_callable(given):
        raise invalid_argument("promiseFn", "of type function or an instance of Promise", value)
    got = received(value).removeprefix("Received ")
    text = f'Expected instance of Promise to be returned from the "promiseFn" function but got {got}.'
    raise coded_error("TypeError", "ERR_INVALID_RETURN_VALUE", text)


api.lazy("throws", self_hosted(__name__, "throws.js", length=1))
api.lazy("doesNotThrow", self_hosted(__name__, "does_not_throw.js", length=1))
api.lazy("rejects", self_hosted(__name__, "rejects.js", length=1))
api.lazy("doesNotReject", self_hosted(__name__, "does_not_reject.js", length=1))

strict.include(api)
for _loose, _exact in {
    "equal": "strictEqual",
    "notEqual": "notStrictEqual",
    "deepEqual": "deepStrictEqual",
    "notDeepEqual": "notDeepStrictEqual",
}.items():
    strict.alias(_loose, _exact)
