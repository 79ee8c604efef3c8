"""One step of a backward slice: from a write to the place that its value was read from."""

from __future__ import annotations

from typing import Any

from glassjs.builtins.promise.reactions import ThenReaction
from glassjs.bytecode.artifact import Instruction
from glassjs.bytecode.opcodes import Op
from glassjs.debug.inspect.call_stack import all_frames
from glassjs.debug.questions import promises
from glassjs.debug.questions.excursion import Past, Search, at
from glassjs.debug.questions.heap_writes import next_write
from glassjs.debug.questions.last_write import LastWrite, Write, go_with_holder
from glassjs.debug.questions.links import Links, Step, Trail
from glassjs.debug.questions.matching import Matching
from glassjs.debug.questions.places import (
    CONTENT,
    NOTHING,
    Argument,
    Arrival,
    Place,
    child,
    global_place,
    same,
)
from glassjs.debug.questions.register_writes import CALL, CATCH
from glassjs.debug.questions.rows import source_text
from glassjs.debug.questions.stores import PROPERTY_READS, Route, Site
from glassjs.embedding.host import SandboxHost
from glassjs.host.event_loop import Callback, loop_of
from glassjs.runtime.objects import JSObject, is_callable, peek
from glassjs.runtime.promises import PENDING, Promise
from glassjs.runtime.values import EMPTY, Symbol
from glassjs.vm.async_generators import AsyncGenerator
from glassjs.vm.frames import Frame
from glassjs.vm.generators import Awaiting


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
        depth = frame.depth
        if pc == CALL:
            return (yield from self._argument(write, keys))
        writer = None if pc == CATCH else frame.loaded.code.instruction_at(pc)
        if writer is not None and writer.opcode is Op.AWAIT:
            return (yield from self._awaited(write, pc, keys))
        job = self._agent.job
        is_rejection = writer is None and type(job) is Awaiting and job.frame is frame and not job.fulfilled
        is_rejection = is_rejection and same(child(frame, write.key), getattr(job, "value", EMPTY))
        yield from past.go(write.time - 1)
        site = Site(self._agent.running_frame)
        if is_rejection and not (site.frame.depth >= depth and site.opcode in (Op.THROW, Op.RETHROW)):
            yield from past.run_to(at(write.time))
            assert type(self._agent.job) is Awaiting
            return Step(None, Trail(Place(self._agent.job.awaited, CONTENT), keys))
        if site.opcode is Op.LOAD_CONST and site.constant(site.operands["const"]) is None:
            return (yield from self._undefined(site))
        if site.frame.depth == depth and site.frame.pc == pc:
            step = self._read_by(site, keys)
        elif writer is None or writer.opcode.suspends:  # what is thrown, or is sent to a generator
            step, depth = None, site.frame.depth
        else:
            step = self._handed_over(site, depth, writer, keys)
        return step or (yield from Matching(past, write, keys).find(depth))

    def _undefined(self, site: Site) -> Search[Step]:
        """An optional chain that ends early gives undefined because of the operand that was nullish."""
        past, pc = self._past, site.frame.pc
        step, is_chain = self._links.literal(site), "?." in source_text(site.frame, pc)
        if is_chain and past.now.clock > past.start:
            yield from past.go(past.now.clock - 1)
            jump = Site(self._agent.running_frame)
            if jump.opcode is Op.JUMP_IF_NULLISH and jump.instruction.target == pc:
                return self._links.copy(jump, Route(jump.operands["val"]), ())
        return step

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
        if opcode in PROPERTY_READS:
            place = site.read_property()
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

    def _handed_over(self, site: Site, depth: int, writer: Instruction, keys: tuple[Any, ...]) -> Step | None:
        """The last instruction ran in a callee. For the cases in which that is sure to have given the value."""
        frame = site.frame
        if site.opcode is not Op.RETURN or not writer.opcode.calls or frame.depth != depth + 1:
            return None
        if frame.new_target is not None and not isinstance(site.field("val"), JSObject):
            return Step(None, Trail(Place(frame, Argument(0)), keys))
        if frame.caller is None or frame.caller.loaded is None:
            return None  # a built-in is in between, or the caller was JIT code
        return self._links.hand_on(site, Route(site.operands["val"]), keys)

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
            origin = links.origin("missing" if is_missing else "built-in", f"{self._outermost_caller()}, as {name}")
            return origin if is_missing or not number else (yield from self._queued(frame, number, keys)) or origin
        yield from past.go(write.time - 1)
        if self._agent.running_frame.depth < depth - 1:
            return links.origin("built-in", f"a built-in, as {name}")
        site = Site(past.frame_at(depth - 1))
        if is_missing:
            return links.missing_argument(site, name)
        is_direct = site.opcode.calls and site.frame is self._agent.running_frame
        callee, routes = site.call() if is_direct else (None, [])
        if getattr(callee, "loaded", None) is not None and number < len(routes):
            route = routes[number]
            return links.computation(site) if route is None else links.argument(site, route, keys, name)
        return (yield from Matching(past, write, keys, name).find(depth - 1))

    def _outermost_caller(self) -> str:
        agent = self._agent
        is_job = agent.job is not None or loop_of(agent.realms[0]).job is not None
        return "the Python program" if isinstance(agent.host, SandboxHost) and not is_job else "the event loop"

    def _queued(self, frame: Frame, number: int, keys: tuple[Any, ...]) -> Search[Step | None]:
        """An argument of a timer or a tick. The call that has queued it has those last."""
        past, job = self._past, loop_of(self._agent.realms[0]).job
        name, from_end = self._links.parameter_name(frame, number), len(frame.arguments) - number
        if type(job) is not Callback or from_end > len(job.arguments) or job.queued_at <= past.start:
            return None
        wanted = job.arguments[-from_end]
        yield from past.go(job.queued_at - 1)
        site = Site(self._agent.running_frame)
        routes = site.call()[1] if site.opcode.calls else []
        route = routes[-from_end] if from_end < len(routes) else None
        if route is None or not (isinstance(wanted, JSObject | Symbol) or same(site.read(route), wanted)):
            return None
        return self._links.argument(site, route, keys, name)

    def _awaited(self, write: Write, pc: int, keys: tuple[Any, ...]) -> Search[Step]:
        """At the resumption. The promise's register may have been overwritten, so go to the suspension."""
        past = self._past
        suspension = yield from LastWrite(past, Place(self._agent.running_frame, Arrival(pc))).find()
        if suspension is None:
            return self._links.start_of_recording()
        yield from past.go(suspension.time)
        site = Site(self._agent.running_frame)
        awaited, step = site.field("val"), self._links.hand_on(site, Route(site.operands["val"]), keys)
        if not isinstance(awaited, Promise) and isinstance(awaited, JSObject) and is_callable(peek(awaited, "then")):
            return self._links.origin("built-in", "")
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
        depth = waiting.depth if waiting is not None and site.opcode in (Op.RETURN, Op.YIELD) else site.frame.depth
        return (yield from Matching(past, write, keys).find(depth))

    def _settled(self, promise: Promise, keys: tuple[Any, ...]) -> Search[Step]:
        """Just before the instruction after which a promise is settled."""
        site = Site(self._agent.running_frame)
        source: object = promise
        while isinstance(source, Promise) and source.state is PENDING:
            promise, source = source, promises.source_of(self._agent, site, source)
        if isinstance(source, Route):
            is_result = isinstance(site.frame.owner, AsyncGenerator) and site.opcode in (Op.YIELD, Op.RETURN)
            return self._links.hand_on(site, source, keys[1:] if is_result else keys)
        if isinstance(source, Promise):
            return Step(None, Trail(Place(source, CONTENT), keys))
        return (yield from self._from_input(promise, keys))

    def _from_input(self, promise: Promise, keys: tuple[Any, ...]) -> Search[Step]:
        """Back to the call that has made a promise, for its input; and forward again to where that is settled."""
        past, settled_at = self._past, self._past.now.clock + 1
        made = yield from LastWrite(past, Place(promise, NOTHING)).find()
        if made is None:
            return self._links.start_of_recording()
        yield from past.go(made.time - 1)
        site = Site(self._agent.running_frame)
        route, keys = promises.taken_from(site, keys)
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
