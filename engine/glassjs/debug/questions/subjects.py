"""What a question is about: the place behind an expression, a row of the variable tree, or a failed instruction."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from glassjs.builtins.collections.ordered_table import Table
from glassjs.debug.environments import Environment, environments_of
from glassjs.debug.inspect.call_stack import StackFrame, idle_frame, user_frames
from glassjs.debug.inspect.members import ENTRY, PROPERTY, Getter, Member
from glassjs.debug.inspect.variables import scope_chain
from glassjs.debug.questions.excursion import Past, Search
from glassjs.debug.questions.last_write import LastWrite, go_with_holder
from glassjs.debug.questions.links import register_name
from glassjs.debug.questions.places import (
    CONTENT,
    NOTHING,
    Argument,
    Place,
    entry_for,
    find_property,
    global_place,
    property_key,
)
from glassjs.debug.questions.reads import place_read_by
from glassjs.debug.questions.register_writes import FrameEvent, RegisterWriters, RegisterWrites
from glassjs.debug.questions.stores import Site
from glassjs.debug.reports import DebuggerError
from glassjs.runtime.errors import ErrorObject
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, is_nullish
from glassjs.text import to_units
from glassjs.vm.closures import Closure
from glassjs.vm.environment import Cell
from glassjs.vm.frames import Frame

if TYPE_CHECKING:
    from glassjs.debug.paused import Paused

_OPERANDS_THAT_FAIL = "object", "callee", "val"


class Subject(NamedTuple):
    name: str
    place: Place
    scope: range | None = None  # of a variable in a register
    closure: Closure | None = None  # of an outer variable that is not captured: one that has its environment


def of_expression(paused: Paused, text: str, frame_id: int | None) -> Subject:
    stack_frame, text = paused.top if frame_id is None else paused.stack_frame(frame_id), text.strip()
    realm = paused.execution.agent.realms[0]
    member = paused.console.member(text, stack_frame)
    if member is not None:
        return of_member(paused, member, stack_frame, text)._replace(name=text)
    if text.isidentifier():
        paused.console.value(text, stack_frame)  # which says what is wrong with an unknown name
        return Subject(text, global_place(realm, to_units(text)))
    return _of_reading(paused, text, stack_frame, f"{text} is no variable or property; ask about one of its parts")


def _of_reading(paused: Paused, text: str, stack_frame: StackFrame | None, refusal: str) -> Subject:
    """What a getter or a call hands on."""
    place = text and place_read_by(paused.execution.agent, lambda: paused.console.value(text, stack_frame))
    if not place:
        raise DebuggerError(refusal)
    return Subject(text, place)


def of_member(paused: Paused, member: Member, stack_frame: StackFrame | None, text: str = "") -> Subject:
    holder, is_register = member.holder, member.expression.startswith("$r")
    name = member.name if is_register else member.expression or member.name
    if member.value is EMPTY and not isinstance(holder, JSObject) and holder is not None:
        raise DebuggerError(f"{name} is not initialized yet")
    if name == "this" and stack_frame is not None:
        return Subject(name, _this(stack_frame))
    if isinstance(holder, Cell):
        return Subject(name, Place(holder, CONTENT))
    if isinstance(holder, Environment) and stack_frame is not None:
        scope = range(holder.layout.scope.start_pc, holder.layout.scope.end_pc)
        return Subject(name, Place(holder, member.key), scope, stack_frame.frame.function)
    if isinstance(holder, Frame):
        pcs = _scope_of(holder, stack_frame.pc, member.key) if stack_frame and not is_register else None
        return Subject(name, Place(holder, member.key), pcs)
    if isinstance(holder, Table) and member.storage is ENTRY:
        if (entry := entry_for(holder, member.key)) is None:
            raise DebuggerError(f"There is no entry {name}")
        return Subject(name, Place(holder, entry))
    is_stored = isinstance(holder, JSObject) and member.storage is PROPERTY and not isinstance(member.container, Getter)
    place = find_property(holder, property_key(member.key)) if is_stored else None
    if place is None:
        refusal = f"{name} is not stored anywhere; ask about what it is computed from"
        return _of_reading(paused, text or member.expression, stack_frame, refusal)
    return Subject(name, place)


def _this(stack_frame: StackFrame) -> Place:
    frame = stack_frame.frame
    scope = next(each for each in scope_chain(frame, stack_frame.pc) if each.binds_this)
    cell = next((each.cell for each in scope.bindings if each.name == "this"), None)
    if cell is None and scope.owner is not frame.loaded.info:
        raise DebuggerError("This function does not use `this`; ask in the one around it")
    return Place(frame, Argument(0)) if cell is None else Place(cell, CONTENT)


def in_its_frame(past: Past, subject: Subject) -> Search[Place]:
    """An outer variable that no closure captures is in a register of a call that may be over. Go to its last write."""
    (environment, register), present, main = subject.place, past.now, idle_frame(past.agent)
    if subject.closure is None:
        return subject.place
    for frame in *user_frames(past.agent.frame), *([main.frame] if main else []):
        if frame.registers is environment.values:
            return Place(frame, register)
    environment = yield from _go_to_maker(past, subject.closure, environment)
    own, times = past.agent.running_frame, [past.now.clock]

    def note(frame: Frame, event: FrameEvent) -> None:
        if environment.values is not own.registers:
            past.stop_early()
        elif frame is own:
            times.append(event.time)

    writers = RegisterWriters(own.loaded, register, subject.scope)
    if writers.may_run_after(own.pc):
        writes = RegisterWrites(past, writers, note)
        with writes.armed():
            yield from past.run_to(present, writes.observe)
    yield from past.go(times[-1])
    return Place(past.agent.running_frame, register)


def _go_to_maker(past: Past, closure: Closure, environment: Environment) -> Search[Environment]:
    """Go to where the environment's own frame makes a closure, and give the environment as that replay has it."""
    while True:
        number = [*environments_of(closure)].index(environment)
        made = yield from LastWrite(past, Place(closure, NOTHING)).find()
        if made is None:
            raise DebuggerError("The call that declares this variable began before the recording")
        environment = [*environments_of((yield from go_with_holder(past, made, made.time)))][number]
        if environment.values is past.agent.running_frame.registers:
            return environment
        closure = past.agent.running_frame.function


def _scope_of(frame: Frame, pc: int, register: int) -> range | None:
    for scope in frame.loaded.code.debug.scopes_at(pc):
        if any(not each.in_slot and each.index == register for each in scope.variables):
            return range(scope.start_pc, scope.end_pc)
    return None


def culprit(paused: Paused) -> Subject | None:
    """At a stop for an error that the engine has thrown: the undefined or null that the instruction could not use."""
    frame = paused.execution.agent.frame
    if not (
        paused.execution.is_throwing and isinstance(paused.reason.thrown, ErrorObject) and isinstance(frame, Frame)
    ):
        return None
    site = Site(frame)
    register = next((site.operands[name] for name in _OPERANDS_THAT_FAIL if name in site.operands), -1)
    if register < 0 or not is_nullish(frame.registers[register]):
        return None
    return Subject(register_name(frame, register), Place(frame, register))
