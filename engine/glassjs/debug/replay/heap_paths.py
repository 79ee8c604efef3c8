"""Naming an object by the way to it. A replay makes objects anew, but at the same moment the same way leads there."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import Any, TypeAlias

from glassjs.runtime.agent import Agent
from glassjs.runtime.heap import is_state, slots_of
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.shapes import Shape
from glassjs.runtime.values import Rope
from glassjs.vm.closures import LoadedFunction

Turn: TypeAlias = tuple[str, Any]
Route: TypeAlias = tuple[Turn, ...]

TOP_FRAME: Route = (("slot", "frame"),)

# Caches are left out: looking at a program fills them, and a replay does not repeat the looking.
_DEPENDABLE_SLOTS = {
    Shape: ("proto", "attributes"),
    LoadedFunction: (),
    Rope: (),
    Realm: ("global_object", "lexicals", "state", "intrinsics"),
}
_PLAIN_LEAVES = frozenset((int, float, str, bool, type(None)))


def route_to(agent: Agent, target: object) -> Route | None:
    """None if the program cannot reach it."""
    frame, depth = agent.frame, 0
    while frame is not None and frame is not target:
        frame, depth = frame.caller, depth + 1
    if frame is not None:
        return (*TOP_FRAME, *[("slot", "caller")] * depth)
    reached: dict[int, tuple[Any, Any]] = {id(agent): (None, None)}
    pending: deque[Any] = deque([agent])
    while pending and id(target) not in reached:
        holder = pending.popleft()
        for turn, item in _turns(holder):
            if type(item) not in _PLAIN_LEAVES and id(item) not in reached and is_state(type(item)):
                reached[id(item)] = holder, turn
                pending.append(item)
    return _way_back(reached, target) if id(target) in reached else None


def _way_back(reached: dict[int, tuple[Any, Any]], target: object) -> Route:
    turns = []
    while (step := reached[id(target)])[0] is not None:
        target = step[0]
        turns.append(step[1])
    return tuple(reversed(turns))


def follow(agent: Agent, route: Route) -> Any:
    """None if the route leads nowhere."""
    here: Any = agent
    for turn in route:
        kind, key = turn
        if kind == "slot":
            here = getattr(here, key, None)
        elif kind == "property" and isinstance(here, JSObject):
            here = None if here.find_own(key) is None else here.props.get(key)
        else:
            here = next((item for each, item in _turns(here) if each == turn), None)
    return here


def _turns(holder: Any) -> Iterator[tuple[Turn, Any]]:
    if isinstance(holder, dict):
        yield from _entries(holder, "entry")
    elif isinstance(holder, list | tuple | deque):
        yield from ((("item", index), item) for index, item in enumerate(holder) if type(item) not in _PLAIN_LEAVES)
    else:
        names = _DEPENDABLE_SLOTS.get(type(holder), [slot.__name__ for slot in slots_of(holder.__class__)])
        for name in names:
            if name == "props" and isinstance(holder, JSObject):
                yield from _entries(holder.props, "property")
            elif name not in getattr(holder, "unwalked", ()):
                yield ("slot", name), getattr(holder, name, None)


def _entries(entries: dict[Any, Any], kind: str) -> Iterator[tuple[Turn, Any]]:
    """A key that is an object is known by its rank among such keys."""
    rank = 0
    for key, item in entries.items():
        if type(key) in _PLAIN_LEAVES:
            yield (kind, key), item
        else:
            yield ("key", rank), key
            yield ("value", rank), item
            rank += 1
