"""Whole-heap snapshots, as the oracle of the undo log: a write that has no barrier shows as a difference after an undo.

A snapshot knows nothing of stamps or of what a class declares to the log. It has its own list of what is a cache.
"""

import random
import sys
from collections import deque
from operator import is_

from glassjs.runtime.agent import Agent, Supervisor
from glassjs.runtime.heap import is_state, slots_of
from glassjs.runtime.objects import JSObject, SlottedObject
from glassjs.runtime.properties import ALL_ATTRIBUTES, Accessor, Deferred
from glassjs.runtime.realm import Realm
from glassjs.runtime.undo_log import undo_log
from glassjs.runtime.values import EMPTY, Rope
from glassjs.vm.closures import LoadedFunction, LoadedProgram
from glassjs.vm.eval_cache import EvalCache
from glassjs.vm.frames import SuspendPoint
from glassjs.vm.jit.deoptimisation import FILENAME

CACHES = Rope, LoadedFunction, LoadedProgram, EvalCache, SuspendPoint
CACHE_SLOTS = {"stamp", "shape", "props", "call", "construct", "_viewers", "_sweep_at"}
ONLY_SLOTS = {
    Agent: ("realms", "frame", "jobs", "job", "async_context", "symbols", "rejections"),
    Realm: ("global_object", "lexicals", "constants", "state"),
}


def _properties(target):
    """Read without moving the object out of fast mode."""
    if target.is_fast:
        return {key: getattr(target, slot) for key, slot in target.layout.slots.items() if hasattr(target, slot)}
    return dict(target.props)


def _state(target):
    """By name, all that a program could observe of one thing."""
    if isinstance(target, bytearray):
        return {"bytes": bytes(target)}
    if isinstance(target, dict):
        return {"keys": list(target), "values": list(target.values())}
    if isinstance(target, list | tuple | deque | set | frozenset):
        return {"items": sorted(target, key=id) if isinstance(target, set) else list(target)}
    cls = type(target)
    names = () if isinstance(target, SlottedObject) else ONLY_SLOTS.get(cls) or [s.__name__ for s in slots_of(cls)]
    skipped = CACHE_SLOTS if isinstance(target, JSObject) else {"stamp"}
    skipped = skipped if cls is Agent else skipped | set(getattr(cls, "unwalked", ()))
    state = {name: [getattr(target, name, EMPTY)] for name in names if name not in skipped}
    if isinstance(target, JSObject):
        shape, props = target.shape, _properties(target)
        state["header"] = [shape.proto, shape.extensible, JSObject if isinstance(target, SlottedObject) else cls]
        state["order"] = list(shape.attributes | props)
        for key in state["order"]:
            state["property", key] = [shape.attributes.get(key, ALL_ATTRIBUTES), props.get(key, EMPTY)]
    return state


def _is_same(name, old, new):
    if new is None or name == "bytes":
        return old == new
    if name == "order":
        return old == new
    if len(old) == len(new) and all(map(is_, old, new)):
        return True
    if type(name) is tuple and isinstance(old[0], Deferred) and old[0].is_timeless:  # it may be built on one side only
        return type(new[0]) is Accessor or (new[0] is old[0] and EMPTY in (old[1], new[1]))
    return type(name) is tuple and type(old[0]) is Accessor and isinstance(new[0], Deferred) and new[0].is_timeless


class Snapshot:
    def __init__(self, agent):
        self.states = {}
        pending = [agent, *(each for realm in agent.realms for each in realm.intrinsics.values())]
        pending += [each for realm in agent.realms for each in realm.members.values()]
        kinds = {}
        for target in pending:
            cls = type(target)
            if cls not in kinds:
                kinds[cls] = is_state(cls) and not issubclass(cls, (*CACHES, Deferred))
            if kinds[cls] and id(target) not in self.states:
                state = _state(target)
                self.states[id(target)] = target, state
                for name, values in state.items():
                    if name != "bytes":
                        pending += values

    def differences(self, log=None):
        """A table in which the log keeps an entry for good is left out."""
        ignored = {id(table) for table, _, _ in log.kept_entries.values()} if log else ()
        found = []
        for key, (target, before) in self.states.items():
            now = _state(target)
            if key not in ignored:
                names = [name for name, old in before.items() if not _is_same(name, old, now.get(name))]
                found += [
                    f"{type(target).__name__} {name}: {before[name]!r:.150} -> {now.get(name)!r:.150}" for name in names
                ]
        return found


def _is_under_jit_code():
    frame = sys._getframe()
    while frame is not None and frame.f_code.co_filename != FILENAME:
        frame = frame.f_back
    return frame is not None


class Auditor(Supervisor):
    """Begins an epoch and takes a snapshot at seeded moments, ever more rarely. Use it inside `with agent`."""

    def __init__(self, agent, seed, gap=8, growth=1.25):
        self.agent, self.log, self.rng = agent, undo_log(agent), random.Random(seed)
        self.gap, self.growth = gap, growth
        self.marks = []
        self.mark()
        agent.supervisors.append(self)
        agent.request_safepoint()

    def mark(self):
        self.marks.append((self.log.begin(), Snapshot(self.agent)))
        self.due = self.agent.clock + self.rng.uniform(1, 2 * self.gap)
        self.gap *= self.growth

    def safepoint(self):
        if self.agent.clock >= self.due and self.agent.native_depth <= 1 and not _is_under_jit_code():
            self.mark()
        return max(int(self.due - self.agent.clock), int(self.gap / 8), 1)

    def undo_all(self):
        """Merge some epochs, make an excursion, undo the epochs one by one, and return what differs from a snapshot."""
        self.agent.supervisors.remove(self)
        for mark in self.rng.sample(self.marks[1:], len(self.marks) // 5):
            self.marks.remove(mark)
            self.log.end(mark[0])
        present = Snapshot(self.agent)
        with self.log.excursion():
            self.log.undo(self.rng.choice(self.marks)[0])
        found = present.differences()
        for epoch, snapshot in reversed(self.marks):
            if found:
                break
            self.log.undo(epoch)
            found += snapshot.differences(self.log)
        self.log.undo(self.marks[0][0])
        self.log.end(self.marks[0][0])
        return found
