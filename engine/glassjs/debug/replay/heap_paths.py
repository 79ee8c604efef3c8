"""Heap paths, which match an object with its counterpart in a replay, at one and the same moment.

That names the operands of a user's change, and starts the search for a birth (`identity.py`).
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from glassjs.debug.environments import Environment
from glassjs.runtime.agent import Agent
from glassjs.runtime.heap import is_state, slots_of
from glassjs.runtime.layouts import FastObject
from glassjs.runtime.objects import JSObject, SlottedObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.shapes import Shape
from glassjs.runtime.values import Rope
from glassjs.vm.closures import LoadedFunction
from glassjs.vm.frames import Frame

Edge: TypeAlias = tuple[str, Any]
HeapPath: TypeAlias = tuple[Edge, ...]

# Caches are left out: inspection fills them, and a replay does not repeat the inspection.
_DEPENDABLE_SLOTS = {
    Shape: ("proto", "attributes"),
    LoadedFunction: (),
    Rope: (),
    Realm: ("global_object", "lexicals", "state", "intrinsics"),
}
_PLAIN_LEAVES = frozenset((int, float, str, bool, type(None)))


def path_to(agent: Agent, target: object) -> HeapPath | None:
    """The path to an object, by breadth-first search. None if the program cannot reach the object."""
    if type(target) is Frame and any(frame is target for frame in _callers(agent)):
        return (("frame", target.depth),)
    return _search(agent, target, _lasting_edges) or _search(agent, target, _edges)


def _callers(agent: Agent) -> Iterator[Frame]:
    frame = agent.frame
    while frame is not None:
        if type(frame) is Frame:
            yield frame
        frame = frame.caller


def _search(agent: Agent, target: object, edges: Callable[[Any], Iterator[tuple[Edge, Any]]]) -> HeapPath | None:
    reached: dict[int, tuple[Any, Any]] = {id(agent): (None, None)}
    pending: deque[Any] = deque([agent])
    while pending and id(target) not in reached:
        holder = pending.popleft()
        for edge, item in edges(holder):
            if type(item) not in _PLAIN_LEAVES and id(item) not in reached and is_state(type(item)):
                reached[id(item)] = holder, edge
                pending.append(item)
    return _path_from_parents(reached, target) if id(target) in reached else None


def _path_from_parents(reached: dict[int, tuple[Any, Any]], target: object) -> HeapPath:
    edges = []
    while (step := reached[id(target)])[0] is not None:
        target = step[0]
        edges.append(step[1])
    return tuple(reversed(edges))


def follow(agent: Agent, path: HeapPath) -> Any:
    """The object at the end of a path; None if there is none."""
    here: Any = agent
    for edge in path:
        kind, key = edge
        if kind == "slot":
            here = getattr(here, key, None)
        elif kind == "frame":
            here = next((frame for frame in _callers(agent) if frame.depth == key), None)
        elif kind == "variable" and type(here) in (Frame, Environment):
            here = (here.registers if type(here) is Frame else here.values)[key]
        elif kind == "property" and isinstance(here, JSObject):
            here = None if here.find_own(key) is None else here.props.get(key)
        else:
            here = next((item for each, item in _edges(here) if each == edge), None)
    return here


def _lasting_edges(holder: Any) -> Iterator[tuple[Edge, Any]]:
    """Without the temporary registers, which JIT code need not keep."""
    if type(holder) is Frame:
        code, registers = holder.loaded.code, holder.registers
        kept = *code.debug.register_names(holder.pc), *range(code.register_count, len(registers))
        yield from ((("variable", index), registers[index]) for index in kept)
    elif type(holder) is Environment:
        yield from ((("variable", index), holder.values[index]) for index in holder.layout.positions)
    skipped = {Frame: "registers", Environment: "values"}.get(type(holder))
    yield from (pair for pair in _edges(holder) if skipped is None or pair[0] != ("slot", skipped))


def _edges(holder: Any) -> Iterator[tuple[Edge, Any]]:
    """A running call is known by its depth: the frames of built-ins around it depend on the tiers."""
    if type(holder) is Agent:
        yield from ((("frame", frame.depth), frame) for frame in _callers(holder))
    if isinstance(holder, dict):
        yield from _entries(holder, "entry")
    elif isinstance(holder, list | tuple | deque):
        yield from ((("item", index), item) for index, item in enumerate(holder) if type(item) not in _PLAIN_LEAVES)
    else:
        names = _DEPENDABLE_SLOTS.get(type(holder), [slot.__name__ for slot in slots_of(holder.__class__)])
        for name in ("props", "shape") if isinstance(holder, SlottedObject) else names:  # a replay may use either mode
            if name == "props" and isinstance(holder, JSObject):
                yield from _entries(
                    holder.slot_values() if isinstance(holder, FastObject) else holder.props, "property"
                )
            elif name not in getattr(holder, "unwalked", ()):
                yield ("slot", name), getattr(holder, name, None)


def _entries(entries: dict[Any, Any], kind: str) -> Iterator[tuple[Edge, Any]]:
    """A key that is an object is known by its rank among such keys."""
    rank = 0
    for key, item in entries.items():
        if type(key) in _PLAIN_LEAVES:
            yield (kind, key), item
        else:
            yield ("key", rank), key
            yield ("value", rank), item
            rank += 1
