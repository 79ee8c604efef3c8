"""`AssertionError`, and the messages that it words for a failed comparison."""

from __future__ import annotations

from glassjs.host.errors import invalid_argument
from glassjs.host.inspect.inspector import inspect
from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import Constructor, Intrinsic
from glassjs.runtime.errors import ErrorObject, Throw
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.stack import format_stack
from glassjs.runtime.values import INFINITY, Value, is_nullish

_HEADINGS = {
    "strictEqual": "Expected values to be strictly equal:",
    "deepStrictEqual": "Expected values to be strictly deep-equal:",
    "deepEqual": "Expected values to be loosely deep-equal:",
    "notStrictEqual": 'Expected "actual" to be strictly unequal to:',
    "notDeepStrictEqual": 'Expected "actual" not to be strictly deep-equal to:',
    "notDeepEqual": 'Expected "actual" not to be loosely deep-equal to:',
}
_SHORT_PAIR = 12  # characters: two values this short are shown side by side
_CONTEXT = 5  # lines that a diff keeps around a change
_LONGEST_DIFF = 2000  # lines of each value that are compared, from the first difference on

constructor = Constructor("AssertionError", 1, "Error", Intrinsic("AssertionError.prototype", "Error.prototype"))


@constructor.construct
def construct(fn: NativeFunction, new_target: JSObject, options: Value = None, *_: Value) -> Value:
    if not isinstance(options, JSObject):
        raise invalid_argument("options", "of type object", options)
    actual, expected, operator, message = (options.get(key) for key in ("actual", "expected", "operator", "message"))
    error = failure(fn.realm, actual, expected, operator, message, below=options.get("stackStartFn")).value
    error.set_prototype(prototype_from_constructor(new_target, "AssertionError.prototype"))
    return error


def failure(
    realm: Realm,
    actual: Value,
    expected: Value,
    operator: Value,
    message: Value,
    default: str = "",
    below: Value = None,
) -> Throw:
    """The message is the program's, which may be an error to throw instead. Without one, `default` or a comparison."""
    if isinstance(message, ErrorObject):
        return Throw(message)
    text = (default or explain(actual, expected, to_string(operator))) if is_nullish(message) else to_string(message)
    error = ErrorObject(realm, constructor.prototype.of(realm), text, below if is_callable(below) else None)
    error.trace = tuple(site for site in error.trace if not site.is_builtin)
    error.define("name", "AssertionError", WRITABLE_CONFIGURABLE)
    error.define("stack", format_stack(f"AssertionError [ERR_ASSERTION]: {text}", error.trace), WRITABLE_CONFIGURABLE)
    fields = {"generatedMessage": is_nullish(message), "code": "ERR_ASSERTION", "actual": actual, "expected": expected}
    for key, value in {**fields, "operator": operator}.items():
        error.define(key, value)
    return Throw(error)


def explain(actual: Value, expected: Value, operator: str) -> str:
    left, right, heading = spread(actual), spread(expected), _HEADINGS.get(operator)
    are_objects = isinstance(actual, JSObject) and isinstance(expected, JSObject)
    if heading is None:
        return f"{left} {operator} {right}"
    if operator == "notStrictEqual" and are_objects:
        heading = 'Expected "actual" not to be reference-equal to "expected":'
    if operator.startswith("not"):
        is_short = len(left) <= 5 and operator != "notDeepEqual"
        return (
            f"{heading} {left}" if is_short else f"{heading}\n\n{left}" + "\n" * ("\n" in left and "Strict" in operator)
        )
    if operator == "deepEqual":
        return f"{heading}\n\n{left}\n\nshould loosely deep-equal\n\n{right}"
    if left == right:
        return f"Values have same structure but are not reference-equal:\n\n{left}\n"
    if operator == "strictEqual" and are_objects:
        heading = 'Expected "actual" to be reference-equal to "expected":'
    is_plain = not isinstance(actual, JSObject) and not isinstance(expected, JSObject)
    if is_plain and len(left) + len(right) <= _SHORT_PAIR and not (actual == expected == 0):
        return f"{heading}\n\n{left} !== {right}\n"
    return f"{heading}\n+ actual - expected\n\n" + "\n".join(_diff(left.split("\n"), right.split("\n")))


def spread(value: Value) -> str:
    """A line for each property, so that a diff is to the point."""
    options = {"compact": 0, "custom_inspect": False, "depth": 1000, "sorted": True, "getters": True}
    return inspect(value, max_array_length=INFINITY, **options)


def _diff(actual: list[str], expected: list[str]) -> list[str]:
    from difflib import SequenceMatcher

    start = max([*map(str.__eq__, actual, expected), False].index(False) - _CONTEXT, 0)
    actual, expected = actual[start : start + _LONGEST_DIFF], expected[start : start + _LONGEST_DIFF]
    left, right = ([line.removesuffix(",") for line in side] for side in (actual, expected))
    lines = ["..."] if start else []
    for change, first, last, other_first, other_last in SequenceMatcher(None, left, right).get_opcodes():
        if change == "equal":
            pairs = zip(actual[first:last], expected[other_first:other_last], strict=True)
            same = [f"  {max(pair)}" for pair in pairs]  # with a comma, if either has one
            lines += same if len(same) <= 2 * _CONTEXT + 1 else [*same[:_CONTEXT], "...", *same[-_CONTEXT:]]
        else:
            lines += [f"+ {line}" for line in actual[first:last]]
            lines += [f"- {line}" for line in expected[other_first:other_last]]
    return lines
