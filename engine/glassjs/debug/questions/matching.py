"""Finding the original of a copy by its value, where no instruction says what it is, as with a built-in.

The candidates are noted before the instruction runs, and compared with the value afterwards, in one replay. An object
is known by its identity. An equal primitive counts only if the instruction is one that copies.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, islice
from typing import Any, NamedTuple

from glassjs.bytecode.opcodes import Op
from glassjs.debug.inspect.previews import is_value
from glassjs.debug.questions import built_ins
from glassjs.debug.questions.excursion import Past, Search
from glassjs.debug.questions.last_write import LastWrite, Write, go_with_holder, run_to_birth
from glassjs.debug.questions.links import Links, Step, describe
from glassjs.debug.questions.places import (
    ITERATED,
    SIZE,
    Arrival,
    Place,
    child,
    children,
    descend,
    iterated_keys,
    same,
)
from glassjs.debug.questions.probes import Probe, Probes, started_at
from glassjs.debug.questions.stores import Route, Site
from glassjs.debug.replay.history import WRITTEN, Moment
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm.closures import LoadedFunction

_MOST_GRANDCHILDREN = 20_000
_GIVING = Op.YIELD, Op.YIELD_RESULT, Op.RETURN  # how an iterator gives a value
# These may hand on what they read, or a part of it, unchanged.
_COPYING = frozenset((
    Op.TO_NUMBER, Op.TO_NUMERIC, Op.TO_STRING, Op.TO_OBJECT, Op.TO_KEY, Op.ELEMENT_KEY, Op.COERCE_THIS,
    Op.DERIVED_RESULT, Op.ITERATOR_NEXT, Op.ITERATOR_REST, Op.APPEND, Op.APPEND_SPREAD, Op.COPY_PROPERTIES,
    Op.RETURN, Op.YIELD, Op.YIELD_RESULT, Op.THROW, Op.RETHROW, Op.RESOLVE_PROMISE, Op.SET_ELEMENT,
))  # fmt: skip


class _Candidate(NamedTuple):
    time: int  # at which its instruction starts
    route: Route
    value: Value
    is_copied: bool
    is_yielded: bool = False


class Matching:
    """For one write. It starts just before the last instruction of that write."""

    def __init__(self, past: Past, write: Write, keys: tuple[Any, ...], parameter: str = "") -> None:
        """`parameter` names the one that is written, if a built-in has called a function."""
        self._past = past
        self._agent = past.agent
        self._links = Links(past)
        self._write = write
        self._keys = keys
        self._parameter = parameter
        self._is_store = write.event is None
        self._path = (write.key, *keys) if self._is_store else keys  # from what the instruction makes or changes
        self._holder: Any = None

    def find(self, depth: int) -> Search[Step]:
        """`depth` is that of the frame whose instruction has written. That may have run other frames."""
        past, links, last = self._past, self._links, self._write.time - 1
        begun = last
        if self._agent.running_frame.depth != depth:
            if (step := (yield from self._from_last_callee(depth))) is not None:
                return step
            frame = past.frame_at(depth)
            arrival = yield from LastWrite(past, Place(frame, Arrival(frame.pc))).find()
            if arrival is None:
                return links.start_of_recording()
            begun = arrival.time
        candidates = yield from self._gather(begun)
        value = child(self._holder if self._is_store else self._agent.running_frame, self._write.key)
        values = _along(value, self._keys)
        if self._path[-1:] in (("length",), (SIZE,)):
            candidates = []  # a built-in counts the elements
        matches = ((each, used) for used, wanted in enumerate(values) for each in candidates if _fits(each, wanted))
        (found, used), result = next(matches, (None, 0)), describe(values[-1])
        yield from past.go(begun if found is None else found.time)
        site, keys = Site(self._agent.running_frame), self._keys[used:]
        if found is None:
            return links.deletion(site) if self._is_store and value is EMPTY else links.computation(site, result)
        if self._parameter and found.time == begun:
            return links.argument(site, found.route, keys, self._parameter)
        return (links.store if self._is_store and found.time == begun else links.hand_on)(site, found.route, keys)

    def _from_last_callee(self, depth: int) -> Search[Step | None]:
        """The usual case, which needs no replay of the whole call: the result is what has just been returned."""
        past, write, keys = self._past, self._write, self._keys
        site, opcode = Site(self._agent.running_frame), Site(past.frame_at(depth)).opcode
        if self._is_store or self._parameter or site.opcode not in _GIVING or site.frame.depth != depth + 1:
            return None
        if not (opcode.calls or opcode.group == "Properties" or opcode is Op.ITERATOR_NEXT):
            return None
        candidates = _handed_by(site, write.time - 1, opcode is Op.ITERATOR_NEXT)
        yield from past.run_to(Moment(write.time, WRITTEN))
        used = int(opcode.calls and site.opcode is Op.YIELD and keys[:1] == ("value",))  # the result of `next`
        value = descend(child(self._agent.running_frame, write.key), keys[:used])
        found = next((each for each in candidates if _fits(each, value)), None)
        yield from past.go(write.time - 1)
        return found and self._links.hand_on(Site(self._agent.running_frame), found.route, keys[used:])

    def _gather(self, begun: int) -> Search[list[_Candidate]]:
        """Run the instruction. The values that its callees hand to it come before its own inputs."""
        past, agent, write = self._past, self._agent, self._write
        self._holder = yield from go_with_holder(past, write, begun)
        site, target = Site(agent.running_frame), self._holder if self._is_store and self._holder is not None else EMPTY
        is_copied, depth = bool(self._parameter) or _copies(site), site.frame.depth
        own = [_Candidate(begun, *each, is_copied) for each in _candidates(site, target, self._path)]
        index = _index_among_added(site, self._path[0] if self._path else None)
        takes_results = begun < write.time - 1 and not self._parameter and _takes_results(site)
        given: list[list[_Candidate]] = []

        def note() -> None:
            if agent.running_frame.depth == depth + 1:
                given.append(_handed_by(Site(agent.running_frame), started_at(agent), is_copied))

        def choose(loaded: LoadedFunction) -> Iterator[tuple[int, Probe]]:
            return ((each.pc, note) for each in loaded.code.instructions() if each.opcode in _GIVING)

        with Probes(agent, choose) if takes_results else nullcontext():
            if self._holder is None and write.birth is not None:
                self._holder = yield from run_to_birth(past, write.birth.birth)
            yield from past.run_to(Moment(write.time, WRITTEN))
        if not is_copied:
            return [*chain(*given[-1:]), *own]
        steps = [each for each in given if _is_step(each[0])]
        return [*chain(*steps[index or 0 :][:1], *given), *own]


def _handed_by(site: Site, time: int, is_step: bool) -> list[_Candidate]:
    """What a `return` or a `yield` gives. If that is a step of an iterator, it may be a result object, or a pair."""
    route = Route(site.inputs()[0].operand)
    whole = [(route, site.read(route))]
    parts = [(each, value) for each, value in _children(whole) if each.keys != ("done",)] if is_step else []
    found = (*whole, *parts, *islice(_children(parts), _MOST_GRANDCHILDREN))
    return [_Candidate(time, *each, is_step or each[0] is route, site.opcode.suspends) for each in found]


def _takes_results(site: Site) -> bool:
    """Whether it may keep what a callee gives it. An operator does not, nor does `sort`."""
    if site.opcode.calls:
        return not built_ins.sorts(site.call()[0])
    return site.opcode in _COPYING or site.opcode.group == "Properties"


def _is_step(handed: _Candidate) -> bool:
    """Whether a callee has given the next value of an iteration, and not the iterator."""
    return handed.is_yielded or child(handed.value, "value") is not EMPTY


def _fits(candidate: _Candidate, value: Value) -> bool:
    return (isinstance(value, JSObject) or (candidate.is_copied and is_value(value))) and same(candidate.value, value)


def _along(value: Value, keys: tuple[Any, ...]) -> list[Value]:
    return [descend(value, keys[:count]) for count in range(len(keys) + 1)]


def _copies(site: Site) -> bool:
    return built_ins.copies(site.call()[0]) if site.opcode.calls else site.opcode in _COPYING


def _candidates(site: Site, target: Value, keys: tuple[Any, ...]) -> Iterator[tuple[Route, Value]]:
    """The likeliest first: what a rule names, then the inputs, their children, and their grandchildren."""
    yield from ((route, site.read(route)) for route in _expected(site, target, keys))
    inputs = [(route, site.read(route)) for route in site.inputs()]
    below = [
        *_children([(Route(operand, (*path, ITERATED)), child(value, ITERATED)) for (operand, path), value in inputs])
    ]
    yield from chain(inputs, below, islice(_children(below), _MOST_GRANDCHILDREN))


def _children(parents: list[tuple[Route, Value]]) -> Iterator[tuple[Route, Value]]:
    for (operand, keys), parent in parents:
        yield from ((Route(operand, (*keys, key)), value) for key, value in children(parent))


def _expected(site: Site, target: Value, keys: tuple[Any, ...]) -> Iterator[Route]:
    opcode, operands, (key, part, *_) = site.opcode, site.operands, (*keys, None, None)
    index = _index_among_added(site, key)
    if opcode is Op.ITERATOR_NEXT:
        yield Route(operands["iteration"], iterated_keys(site.field("iteration"), 0, key))
    elif opcode.calls:
        yield from filter(None, [site.copied_by_built_in(target, key)])
        for operand, path in site.inputs()[:2] if built_ins.iterates(site.call()[0]) else ():
            yield Route(operand, (*path, *iterated_keys(site.read(Route(operand, path)), index or 0, part)))
    elif opcode is Op.COPY_PROPERTIES:
        yield Route(operands["from"], (key,))
    elif opcode is Op.RETURN and not keys:
        yield Route(operands["val"], ("value",))
    elif opcode is Op.APPEND and index is not None:
        yield from map(Route, operands["items"][index:][:1])
    elif opcode in (Op.APPEND_SPREAD, Op.ITERATOR_REST) and index is not None:
        source = site.instruction.operands[1]
        yield Route(source, iterated_keys(site.value(source), index, part))


def _index_among_added(site: Site, key: Any) -> int | None:
    """Of the elements that an instruction puts in an array."""
    before = site.field("array").length if site.opcode in (Op.APPEND, Op.APPEND_SPREAD) else 0
    return key - before if type(key) is int and key >= before else None
