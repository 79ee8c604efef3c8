"""One step of a backward slice: from a write to the place that its value was read from.

Where the instruction does not say, as with a built-in, the candidates are noted before it runs, and compared with
the value afterwards.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from glassjs.builtins.promise.reactions import ThenReaction
from glassjs.bytecode.opcodes import Op
from glassjs.debug.inspect.call_stack import all_frames
from glassjs.debug.inspect.previews import is_value
from glassjs.debug.questions import built_ins, promises
from glassjs.debug.questions.excursion import Past, Search, at
from glassjs.debug.questions.last_write import LastWrite, Write, go_with_holder
from glassjs.debug.questions.links import Links, Step, Trail, describe
from glassjs.debug.questions.places import (
    CONTENT,
    ITERATED,
    NOTHING,
    Argument,
    Arrival,
    Place,
    child,
    children,
    descend,
    find_property,
    global_place,
    iterated_keys,
    same,
)
from glassjs.debug.questions.probes import Probe, Probes, started_at
from glassjs.debug.questions.stores import Route, Site
from glassjs.debug.questions.watching import CALL, CATCH, next_write
from glassjs.debug.replay.history import WRITTEN, Moment
from glassjs.runtime.objects import JSObject
from glassjs.runtime.promises import PENDING, Promise
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm.closures import LoadedFunction
from glassjs.vm.frames import Frame

_MOST_GRANDCHILDREN = 20_000
_PROPERTY_READS = frozenset(
    (Op.GET_PROPERTY, Op.GET_ELEMENT, Op.GET_PRIVATE, Op.GET_METHOD, Op.GET_SUPER, Op.GET_BINDING)
)
_GIVING = Op.YIELD, Op.YIELD_RESULT, Op.RETURN  # how an iterator gives a value
# These may hand on what they read, or a part of it, unchanged.
_COPYING = frozenset((
    Op.TO_NUMBER, Op.TO_NUMERIC, Op.TO_STRING, Op.TO_OBJECT, Op.TO_KEY, Op.ELEMENT_KEY, Op.COERCE_THIS,
    Op.DERIVED_RESULT, Op.ITERATOR_NEXT, Op.ITERATOR_REST, Op.APPEND, Op.APPEND_SPREAD, Op.COPY_PROPERTIES,
    Op.RETURN, Op.YIELD, Op.YIELD_RESULT, Op.THROW, Op.RESOLVE_PROMISE,
))  # fmt: skip


class DataFlow:
    def __init__(self, past: Past) -> None:
        self._past = past
        self._agent = past.agent
        self._links = Links(past)

    def explain(self, write: Write, keys: tuple[Any, ...]) -> Search[Step]:
        """`keys` lead from the written value to the part that is followed. It ends where the next search starts."""
        past, birth = self._past, write.birth
        if write.is_users:
            yield from past.go(write.time)
            return self._links.origin("debugger", "set in the debugger")
        if write.event is not None:
            return (yield from self._register(write, write.event.pc, keys))
        if birth is not None and birth.time == write.time and birth.register >= 0:
            yield from past.go(write.time)
            return Step(None, Trail(Place(self._agent.top_frame, birth.register), (write.key, *keys)))
        return (yield from self._heap(write, keys))

    # Writes to registers

    def _register(self, write: Write, pc: int, keys: tuple[Any, ...]) -> Search[Step]:
        past = self._past
        yield from past.go(write.time)
        frame = self._agent.running_frame
        depth, values = frame.depth, _along(child(frame, write.key), keys)
        if pc == CALL:
            return (yield from self._argument(write, keys))
        writer = None if pc == CATCH else frame.loaded.code.instruction_at(pc)
        if writer is not None and writer.opcode is Op.AWAIT:
            return (yield from self._awaited(write, pc, keys))
        yield from past.go(write.time - 1)
        site = Site(self._agent.running_frame)
        is_own = site.frame.depth == depth and site.frame.pc == pc
        step = self._read_by(site, keys) if is_own else self._handed_over(site, depth, writer, keys, values[-1])
        if step is not None:
            return step
        is_handed = writer is None or writer.opcode.suspends or (site.opcode.suspends and not site.opcode.prologue)
        depths = [site.frame.depth] if is_own or is_handed else [site.frame.depth, depth]
        if not is_own and not is_handed and writer is not None and writer.opcode is not Op.ITERATOR_NEXT:
            depths = [depth]
        return (yield from self._by_value(write, depths, lambda _: child(self._agent.running_frame, write.key), keys))

    def _read_by(self, site: Site, keys: tuple[Any, ...]) -> Step | None:
        """For the instructions that say where their result comes from."""
        opcode, links, operands = site.opcode, self._links, site.operands
        if opcode is Op.MOVE:
            return links.copy(site, Route(operands["from"]), keys)
        if opcode is Op.LOAD_CONST:
            return links.literal(site)
        if opcode in (Op.GET_CELL, Op.GET_CELL_CHECKED):
            return Step(None, Trail(site.cell, keys))
        if opcode is Op.RENEW_CELL:
            return Step(None, Trail(site.cell, keys[1:]))
        if opcode is Op.NEW_CELL:
            return links.copy(site, Route(operands["val"]), keys[1:])
        if opcode in (Op.GET_GLOBAL, Op.FIND_GLOBAL):
            return links.read(site, global_place(site.frame.loaded.realm, site.name), keys)
        if opcode in _PROPERTY_READS:
            owner = site.value(site.instruction.operands[1])
            place = find_property(owner, site.key) if isinstance(owner, JSObject) and site.key is not None else None
            return links.computation(site) if place is None else links.read(site, place, keys)
        return self._part_of_new(site, keys) if keys else None

    def _part_of_new(self, site: Site, keys: tuple[Any, ...]) -> Step | None:
        opcode, operands, key = site.opcode, site.operands, keys[0]
        if opcode is Op.NEW_OBJECT:
            found = dict(zip(site.constant(operands["keys"]), operands["values"], strict=True))
        elif opcode is Op.NEW_ARRAY:
            found = dict(enumerate(operands["items"]))
        elif site.opcode.reads_arguments and type(key) is int:
            return Step(None, Trail(Place(site.frame, Argument(key + 1 + operands.get("first", 0))), keys[1:]))
        else:
            return None
        return self._links.store(site, Route(found[key]), keys[1:], key) if key in found else None

    def _handed_over(self, site: Site, depth: int, writer: Any, keys: tuple[Any, ...], value: Value) -> Step | None:
        """The last instruction ran in another frame: it may have returned the value."""
        if site.opcode is not Op.RETURN or writer is None:
            return None
        if not (writer.opcode.calls or writer.opcode in _PROPERTY_READS) or site.frame.depth != depth + 1:
            return None
        if site.frame.new_target is not None and not isinstance(site.field("val"), JSObject):
            return Step(None, Trail(Place(site.frame, Argument(0)), keys))
        if writer.opcode.calls and not self._is_called_by(site.frame, Site(self._past.frame_at(depth))):
            return None
        return self._links.hand_on(site, Route(site.operands["val"]), keys)

    def _is_called_by(self, frame: Frame, caller: Site) -> bool:
        return caller.opcode.calls and caller.call()[0] is frame.function

    def _argument(self, write: Write, keys: tuple[Any, ...]) -> Search[Step]:
        """At the start of the call."""
        past, links, frame = self._past, self._links, self._agent.running_frame
        number = write.key.number if type(write.key) is Argument else write.key
        if type(write.key) is not Argument and number > frame.loaded.code.parameter_count:
            return links.unassigned(frame, number)
        name, depth, is_missing = links.parameter_name(frame, number), frame.depth, number >= len(frame.arguments)
        reaction = getattr(frame.caller, "continuation", None)
        if number == 1 and type(reaction) is ThenReaction:
            return links.handler(name, Trail(Place(reaction.source, CONTENT), keys))
        if not any(each.loaded for each in all_frames(frame.caller)):
            return links.origin("missing" if is_missing else "built-in", f"{name} comes from the event loop")
        yield from past.go(write.time - 1)
        if self._agent.running_frame.depth < depth - 1:
            return links.origin("built-in", f"{name} comes from a built-in")
        site = Site(past.frame_at(depth - 1))
        if is_missing:
            return links.missing_argument(site, name)
        callee, routes = site.call() if site.opcode.calls else (None, [])
        if getattr(callee, "loaded", None) is not None and number < len(routes):
            route = routes[number]
            return links.computation(site) if route is None else links.argument(site, route, keys, name)
        return (
            yield from self._by_value(
                write, [depth - 1], lambda _: child(self._agent.running_frame, write.key), keys, parameter=name
            )
        )

    def _awaited(self, write: Write, pc: int, keys: tuple[Any, ...]) -> Search[Step]:
        """At the resumption. The promise's register may have been overwritten, so go to the suspension."""
        past = self._past
        suspension = yield from LastWrite(past, Place(self._agent.running_frame, Arrival(pc))).find()
        if suspension is None:
            return self._links.start_of_recording()
        yield from past.go(suspension.time)
        site = Site(self._agent.running_frame)
        awaited, step = site.field("val"), self._links.hand_on(site, Route(site.operands["val"]), keys)
        if isinstance(awaited, Promise):
            yield from past.run_to(at(write.time))
            step.trail = Trail(Place(awaited, CONTENT), keys)
        return step

    # Writes to the heap

    def _heap(self, write: Write, keys: tuple[Any, ...]) -> Search[Step]:
        past, links = self._past, self._links
        holder = yield from go_with_holder(past, write, write.time - 1)
        site, place = Site(self._agent.running_frame), Place(holder, write.key)
        if isinstance(holder, Promise) and write.key is CONTENT:
            return (yield from self._settled(holder, keys))
        if holder is not None and not site.opcode.calls and (route := site.stored_in(place)) is not None:
            return links.store(site, route, keys)
        waiting = next((each for each in all_frames(site.frame.caller) if each.loaded is not None), None)
        depth = waiting.depth if waiting is not None and site.opcode is Op.RETURN else site.frame.depth

        def read(known: Any) -> Value:
            return child(past.follow(write.birth.path) if known is None and write.birth else known, write.key)

        return (yield from self._by_value(write, [depth], read, keys, is_store=True))

    def _settled(self, promise: Promise, keys: tuple[Any, ...]) -> Search[Step]:
        """Just before the instruction after which a promise is settled."""
        site = Site(self._agent.running_frame)
        source: object = promise
        while isinstance(source, Promise) and source.state is PENDING:
            promise, source = source, promises.source_of(self._agent, site, source)
        if isinstance(source, Route):
            return self._links.hand_on(site, source, keys)
        if isinstance(source, Promise):
            return Step(None, Trail(Place(source, CONTENT), keys))
        if source is None:
            return self._links.origin("built-in", "a promise that a built-in has settled")
        return (yield from self._combined(promise, keys))

    def _combined(self, promise: Promise, keys: tuple[Any, ...]) -> Search[Step]:
        """Back to the call of the combinator, for the input; and forward again to where that is settled."""
        past, settled_at = self._past, self._past.now.clock + 1
        made = yield from LastWrite(past, Place(promise, NOTHING)).find()
        if made is None:
            return self._links.start_of_recording()
        yield from past.go(made.time - 1)
        site = Site(self._agent.running_frame)
        route, keys = promises.combined(site, keys)
        if route is None:
            return self._links.computation(site)
        element = site.read(route)
        if not isinstance(element, Promise):
            return self._links.copy(site, route, keys)
        if element.state is PENDING:
            settled_at = yield from next_write(past, Place(element, CONTENT), settled_at)
            yield from past.go(made.time - 1)
            element = Site(self._agent.running_frame).read(route)
            yield from past.run_to(at(settled_at - 1))
        return (yield from self._settled(element, keys))

    # Where only the value can tell

    def _by_value(
        self,
        write: Write,
        depths: list[int],
        read: Callable[[Any], Value],
        keys: tuple[Any, ...],
        is_store: bool = False,
        parameter: str = "",
    ) -> Search[Step]:
        """Look among the inputs of the instructions at these depths. `read` gives the value once it is written."""
        past, links = self._past, self._links
        holder = yield from go_with_holder(past, write, write.time - 1)
        target = (holder if is_store and holder is not None else EMPTY), (write.key, *keys) if is_store else keys
        sites = [Site(past.frame_at(depth)) for depth in depths]
        candidates = [(site, bool(parameter) or _copies(site), [*_candidates(site, *target)]) for site in sites]
        yield from past.run_to(Moment(write.time, WRITTEN))
        values = _along(read(holder), keys)
        found = next(filter(None, (_match(*each, values) for each in candidates)), None)
        result, is_deleted = describe(values[-1]), is_store and values[0] is EMPTY
        yield from past.go(write.time - 1)
        if is_deleted:
            return links.deletion(Site(past.frame_at(depths[-1])))
        if found is None and candidates[-1][1] and self._agent.running_frame.depth > depths[-1]:
            step = yield from self._from_iterator(write, depths[-1], read, keys, target[1])
            if step is not None:
                return step
            yield from past.go(write.time - 1)
        if found is None:
            return links.computation(Site(past.frame_at(depths[-1])), result)
        depth, route, used = found
        site, keys = Site(past.frame_at(depth)), keys[used:]
        if parameter:
            return links.argument(site, route, keys, parameter)
        return links.store(site, route, keys) if is_store else links.hand_on(site, route, keys)

    def _from_iterator(
        self, write: Write, depth: int, read: Callable[[Any], Value], keys: tuple[Any, ...], path: tuple[Any, ...]
    ) -> Search[Step | None]:
        """An instruction has drained an iterator that is JavaScript. Look among the values that this has given it."""
        past, agent, waiting = self._past, self._agent, self._past.frame_at(depth)
        begun = yield from LastWrite(past, Place(waiting, Arrival(waiting.pc))).find()
        if begun is None:
            return None
        holder = yield from go_with_holder(past, write, begun.time)
        index = _index_among_added(Site(agent.running_frame), path[0] if path else None) or 0
        given: list[tuple[int, Route, Value]] = []

        def note() -> None:
            if agent.running_frame.depth == depth + 1:
                site = Site(agent.running_frame)
                route = Route(site.inputs()[0].operand, () if site.opcode is Op.YIELD else ("value",))
                given.extend((started_at(agent), route, value) for value in [site.read(route)] if value is not EMPTY)

        def choose(loaded: LoadedFunction) -> Iterator[tuple[int, Probe]]:
            return ((each.pc, note) for each in loaded.code.instructions() if each.opcode in _GIVING)

        with Probes(agent, choose):
            yield from past.run_to(Moment(write.time, WRITTEN))
        for used, value in enumerate(_along(read(holder), keys)):
            for time, route, candidate in (*given[index:][:1], *given):
                for below, inner in ((), candidate), *(((key,), each) for key, each in children(candidate)):
                    if same(inner, value):
                        yield from past.go(time)
                        route = Route(route.operand, (*route.keys, *below))
                        return self._links.hand_on(Site(agent.running_frame), route, keys[used:])
        return None


def _along(value: Value, keys: tuple[Any, ...]) -> list[Value]:
    return [descend(value, keys[:count]) for count in range(len(keys) + 1)]


def _copies(site: Site) -> bool:
    return built_ins.copies(site.call()[0]) if site.opcode.calls else site.opcode in _COPYING


def _match(
    site: Site, copies: bool, candidates: list[tuple[Route, Value]], values: list[Value]
) -> tuple[int, Route, int] | None:
    """The depth and the route of the original, and how many keys lead to its copy."""
    for used, value in enumerate(values):
        if isinstance(value, JSObject) or (copies and is_value(value)):
            route = next((route for route, candidate in candidates if same(candidate, value)), None)
            if route is not None:
                return site.frame.depth, route, used
    return None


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
