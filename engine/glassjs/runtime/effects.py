"""Effects: the named operations through which a program does I/O or reads the clock. `Host.effect` performs them.

An effect takes plain arguments (None, numbers, strings, bytes, and tuples, lists and dicts of these) and returns plain
data that nobody changes afterwards, or raises. It never touches the program's state. So a log of names, arguments and
results can stand in for the world in a replay. The one exception is a context's call into Python (`python_call` in
embedding/sandbox.py): a handler can refuse that effect, and embedding/replay/ records it in a plain form of its own.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import Any, Concatenate, Generic, ParamSpec, TypeAlias, TypeVar

from glassjs.clocks import monotonic, wall_time
from glassjs.interruption import interruptible

P = ParamSpec("P")
Q = ParamSpec("Q")
T = TypeVar("T")

_NAMES: set[str] = set()


class Effect(Generic[P, T]):
    """A query changes nothing outside, so a later release may leave it out or repeat it when it replays a recording.

    A harmless effect is a query that never blocks, so a hover in the debugger may perform it.
    """

    def __init__(self, name: str, perform: Callable[P, T], is_harmless: bool, is_query: bool = False) -> None:
        self.name = name
        self.perform = perform
        self.is_harmless = is_harmless
        self.is_query = is_query or is_harmless

    def __get__(self: Effect[Concatenate[Any, Q], T], owner: object, _: type | None = None) -> Effect[Q, T]:
        """Bind the effect to an object outside the program's state, such as a socket table. That is no argument."""
        if owner is None:
            return self  # type: ignore[return-value]
        return Effect(self.name, self.perform.__get__(owner), self.is_harmless, self.is_query)


# Takes an effect and its arguments, and either supplies the result itself or passes them on to another handler.
EffectHandler: TypeAlias = Callable[[Effect[..., Any], tuple[Any, ...]], Any]


def effect(name: str, *, is_harmless: bool = False, is_query: bool = False) -> Callable[[Callable[P, T]], Effect[P, T]]:
    """Declare a function or a method as an effect. The replay log identifies an effect by its name alone."""

    def declare(function: Callable[P, T]) -> Effect[P, T]:
        if name in _NAMES:
            raise ValueError(f"two effects are named {name}")
        _NAMES.add(name)
        return Effect(name, function, is_harmless, is_query)

    return declare


class Constant(Generic[T]):
    """Plain data, by key, that is fixed for a run but differs between machines or releases. `Host.constant` reads it.

    Unlike an effect it has no place in time, so it may be read in any order, and by the debugger. A recording holds
    those that were read. For any other, a replay calls `find` only if the data is the engine's own, and else has None.
    """

    def __init__(self, name: str, find: Callable[[str], T], *, is_engines_own: bool = False) -> None:
        self.name = name
        self.find = find
        self.is_engines_own = is_engines_own


ConstantHandler: TypeAlias = Callable[[Constant[Any], str], Any]


def find_constant(constant: Constant[T], key: str) -> T:
    """The default handler of constants."""
    return constant.find(key)


@interruptible
def perform(effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
    """The default effect handler, which really performs the effect."""
    return effect.perform(*arguments)


wall_clock = effect("clock.wall", is_harmless=True)(wall_time)
monotonic_clock = effect("clock.monotonic", is_harmless=True)(monotonic)
sleep = effect("clock.sleep")(time.sleep)


@effect("random.seed", is_harmless=True)
def random_seed() -> int:
    return int.from_bytes(os.urandom(32))
