"""`AssertionError`, and the messages that it words for a failed comparison."""

from __future__ import annotations

from collections.abc import Sequence

from glassjs.host.errors import invalid_argument
from glassjs.host.inspect.inspector import inspect
from glassjs.host.node.assertions.deep_equality import is_url
from glassjs.runtime.conversions import to_object, to_string
from glassjs.runtime.declare import Constructor, Intrinsic
from glassjs.runtime.errors import ErrorObject, Throw
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import enumerable_keys, prototype_from_constructor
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
_WITH_DIFF = "strictEqual", "deepStrictEqual"  # they show it under the program's own message too
_SHORT_PAIR = 12  # characters: two values this short are shown side by side
_MARKED_PAIR = 80  # characters: under two lines shorter than this, a caret marks the first difference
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


@constructor.prototype.method("toString", 0)
def to_text(fn: NativeFunction, this: Value, *_: Value) -> str:
    name, code, message = (to_string(to_object(this).get(key)) for key in ("name", "code", "message"))
    return f"{name} [{code}]: {message}"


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
    text = "" if is_nullish(message) else to_string(message)
    is_generated = not text if operator in _WITH_DIFF else is_nullish(message)
    if operator in _WITH_DIFF:
        text = explain(actual, expected, operator, heading=text)
    elif is_generated:
        text = default or explain(actual, expected, to_string(operator))
    error = ErrorObject(realm, constructor.prototype.of(realm), text, below if is_callable(below) else None)
    error.trace = tuple(site for site in error.trace if not site.is_builtin)
    error.define("name", "AssertionError", WRITABLE_CONFIGURABLE)
    error.define("stack", format_stack(f"AssertionError [ERR_ASSERTION]: {text}", error.trace), WRITABLE_CONFIGURABLE)
    fields = {
        "generatedMessage": is_generated,
        "code": "ERR_ASSERTION",
        "actual": actual,
        "expected": expected,
    }
    for key, value in {**fields, "operator": operator}.items():
        error.define(key, value)
    return Throw(error)


def explain(actual: Value, expected: Value, operator: str, *, heading: str = "", label: str = "") -> str:
    """`heading` replaces the operator's own, and `label` goes before each value."""
    left, right = label + spread(actual), label + spread(expected)
    are_objects = isinstance(actual, JSObject) and isinstance(expected, JSObject)
    if operator == "strictEqual" and are_objects:
        heading = heading or 'Expected "actual" to be reference-equal to "expected":'
    heading = heading or _HEADINGS.get(operator, "")
    if not heading:
        return f"{left} {operator} {right}"
    if operator == "notStrictEqual" and are_objects:
        heading = 'Expected "actual" not to be reference-equal to "expected":'
    if operator == "notDeepEqual" and left != right:
        return f"Expected values not to be loosely deep-equal:\n\n{left}\n\nshould not loosely deep-equal\n\n{right}"
    if operator.startswith("not"):
        is_short = len(left) <= 5 and operator != "notDeepEqual"
        return (
            f"{heading} {left}" if is_short else f"{heading}\n\n{left}" + "\n" * ("\n" in left and "Strict" in operator)
        )
    if operator == "deepEqual":
        return f"{heading}\n\n{left}\n\nshould loosely deep-equal\n\n{right}"
    if left == right:
        return f"Values have same structure but are not reference-equal:\n\n{left}\n"
    is_plain = not isinstance(actual, JSObject) and not isinstance(expected, JSObject)
    if is_plain and len(left) + len(right) <= _SHORT_PAIR and not (actual == expected == 0):
        return f"{heading}\n\n{left} !== {right}\n"
    lines = _diff(left.split("\n"), right.split("\n"))
    note = " ... Lines skipped" if "..." in lines else ""
    return f"{heading}\n+ actual - expected{note}\n\n" + "\n".join([*lines, *_caret(left, right)])


def spread(value: Value) -> str:
    """A line for each property, so that a diff is to the point."""
    if is_url(value):
        return to_string(value)
    options = {"compact": 0, "custom_inspect": False, "depth": 1000, "sorted": True, "getters": True}
    shown = _without_stack(value) if isinstance(value, ErrorObject) else value
    return inspect(shown, max_array_length=INFINITY, **options)


def _without_stack(error: ErrorObject) -> ErrorObject:
    copy = ErrorObject(error.realm, error.get_prototype(), to_string(error.get("message")))
    copy.delete("stack")
    for key in enumerable_keys(error):
        copy.define(key, error.get(key))
    return copy


def _common_start(left: Sequence[str], right: Sequence[str]) -> int:
    return [*map(str.__eq__, left, right), False].index(False)


def _caret(left: str, right: str) -> list[str]:
    if len(left) + len(right) >= _MARKED_PAIR or "\n" in left + right:
        return []
    column = _common_start(left, right)
    return [" " * (column + 2) + "^"] if 2 < column < min(len(left), len(right)) else []


def _diff(actual: list[str], expected: list[str]) -> list[str]:
    from difflib import SequenceMatcher

    left, right = ([line.removesuffix(",") for line in side] for side in (actual, expected))
    start = _common_start(left, right)
    lines = _unchanged(actual[:start], expected[:start], is_last=False)
    actual, expected, left, right = (side[start : start + _LONGEST_DIFF] for side in (actual, expected, left, right))
    for change, first, last, other_first, other_last in SequenceMatcher(None, left, right).get_opcodes():
        if change == "equal":
            is_last = (last, other_last) == (len(left), len(right))
            lines += _unchanged(actual[first:last], expected[other_first:other_last], is_last)
        else:
            lines += [f"+ {line}" for line in actual[first:last]]
            lines += [f"- {line}" for line in expected[other_first:other_last]]
    return lines


def _unchanged(actual: list[str], expected: list[str], is_last: bool) -> list[str]:
    """Of a long run, only both ends. A line has a comma if it has one on either side."""
    same = [f"  {max(pair)}" for pair in zip(actual, expected, strict=True)]
    longest, head, tail = (4, 1, 3) if is_last else (5, 2, 2)
    return same if len(same) <= longest else [*same[:head], "...", *same[-tail:]]
