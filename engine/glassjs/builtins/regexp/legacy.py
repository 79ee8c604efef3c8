"""`RegExp.$1`, `RegExp.lastMatch` and the other properties that tell of a realm's last match."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

from glassjs.builtins.regexp.objects import RegExpState, state_of
from glassjs.regexp.captures import Match
from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import Members
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import Behaviour, NativeFunction
from glassjs.runtime.values import Value

statics = Members()


def _state(callee: NativeFunction, this: Value) -> RegExpState:
    if this is not callee.realm.intrinsic("RegExp"):
        raise type_error(f"RegExp.{callee.name.partition(' ')[2]} belongs to the RegExp constructor alone")
    return state_of(callee.realm)


@statics.getter("$_")
@statics.getter("input")
def get_input(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return _state(fn, this).input


@statics.setter("$_")
@statics.setter("input")
def set_input(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    state = _state(fn, this)
    state.input = to_string(value)


def _getter(read: Callable[[Match], str]) -> Behaviour:
    def get(fn: NativeFunction, this: Value, *_: Value) -> Value:
        state = _state(fn, this)
        last = state.last
        if isinstance(last, tuple):
            regex, subject = last
            last = state.last = deque(regex.finditer(subject), maxlen=1)[0]
        return "" if last is None else read(last)

    return get


def _capture(index: int) -> Callable[[Match], str]:
    return lambda found: (found[index] or "") if index < len(found.regs) else ""


_READERS: dict[str, Callable[[Match], str]] = {
    "lastMatch $&": _capture(0),
    "lastParen $+": lambda found: ("", *found.groups(""))[-1],
    "leftContext $`": lambda found: found.string[: found.span()[0]],
    "rightContext $'": lambda found: found.string[found.span()[1] :],
    **{f"${index}": _capture(index) for index in range(1, 10)},
}

for _names, _read in _READERS.items():
    for _name in _names.split():
        statics.getter(_name)(_getter(_read))
