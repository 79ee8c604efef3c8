"""Function objects written in Python, and the one calling convention.

    f.call(f, this, *arguments)
    f.construct(f, new_target, *arguments)

Both are plain Python functions kept in slots, so a built-in is `def push(fn, this, item=None, *_)`, and so is a
JIT code. `construct` is None where `new` is not allowed. A function that mostly runs other
functions also has `delegate`, which takes the same arguments as `call` but may return a thunk.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from glassjs.runtime.agent import running_agent
from glassjs.runtime.errors import stack_overflow
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import CONFIGURABLE, Attributes, Deferred
from glassjs.runtime.trampoline import Thunk, perform
from glassjs.runtime.values import Value

if TYPE_CHECKING:
    from glassjs.runtime.realm import Realm

Behaviour: TypeAlias = Callable[..., Value]

LENGTH_AND_NAME: Attributes = {
    "length": Deferred(lambda function: function.length, CONFIGURABLE),
    "name": Deferred(lambda function: function.name, CONFIGURABLE),
}


class NativeFunction(JSObject):
    """A built-in function. One with state, such as a promise's resolver, is a slotted subclass, never a closure."""

    __slots__ = ("call", "construct", "delegate", "realm", "name", "length")

    class_name = "Function"
    preset: ClassVar[Attributes] = LENGTH_AND_NAME

    def __init__(
        self, realm: Realm, call: Behaviour, name: str = "", length: int | float = 0, construct: Behaviour | None = None
    ) -> None:
        JSObject.__init__(self, realm.function_prototype)
        self.call = call
        self.construct = construct
        self.delegate = None
        self.realm = realm
        self.name = name
        self.length = length


def call_delegate(fn: JSObject, this: Value, *arguments: Value) -> Value:
    """The `call` of a function that is written as a `delegate`."""
    outcome = forward(fn.delegate, fn, this, arguments)
    return nested(perform, outcome) if isinstance(outcome, Thunk) else outcome


def forward(behaviour: Behaviour, callee: JSObject, this: Value, arguments: Sequence[Value]) -> Value:
    """Run a `call` or a `construct`. Short lists are spelt out, because `*arguments` is slower and uses the C stack."""
    count = len(arguments)
    if count == 0:
        return behaviour(callee, this)
    if count == 1:
        return behaviour(callee, this, arguments[0])
    if count == 2:
        return behaviour(callee, this, arguments[0], arguments[1])
    if count == 3:
        return behaviour(callee, this, arguments[0], arguments[1], arguments[2])
    if count == 4:
        return behaviour(callee, this, arguments[0], arguments[1], arguments[2], arguments[3])
    return nested(behaviour, callee, this, *arguments)


def nested(action: Callable[..., Value], *arguments: Value) -> Value:
    """Count one level of a recursion that uses the C stack, as `f(*arguments)` does and a plain call does not."""
    agent = running_agent()
    if agent.native_depth >= agent.native_mark and not agent.raise_native_mark(agent.native_depth):
        raise stack_overflow()
    agent.native_depth += 1
    try:
        return action(*arguments)
    finally:
        agent.native_depth -= 1
