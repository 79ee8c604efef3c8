"""The scopes of one frame, as roots of the variable tree: variables, registers, and the state of the machine."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from glassjs.bytecode.disassembler import named_piece, printable, show_constant
from glassjs.debug.flow import constants_used, handlers_at
from glassjs.debug.inspect.call_stack import StackFrame
from glassjs.debug.inspect.members import Container, FixedContainer, LiveContainer, Member, ObjectContainer, named_keys
from glassjs.debug.inspect.variables import UNREACHABLE, LexicalScope, ScopeVariable, scope_chain
from glassjs.debug.sources.disassembly import row_at, rows_of
from glassjs.debug.sources.scripts import CodeLocation
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import Deferred
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Value
from glassjs.text import from_units
from glassjs.vm.debug_mode import OPTIMISED_OUT
from glassjs.vm.frames import Frame

_BLOCK_TITLES = {"block": "Block", "switch": "Block", "class": "Class", "catch": "Catch", "with": "With"}


def views(
    stack_frame: StackFrame, code_location: CodeLocation, clock: int, extra: list[Member]
) -> Iterator[tuple[str, str, Container]]:
    """The title, kind and container of each scope. `extra` members, such as a return value, lead the first scope."""
    realm = stack_frame.frame.loaded.realm

    def scope(index: int) -> Container:
        return LiveContainer(lambda: [*(() if index else extra), *_groups(stack_frame)[index][2]])

    for index, (title, kind, _) in enumerate(_groups(stack_frame)):
        yield title, kind, scope(index)
    if realm.lexicals:
        yield "Script", "outer", LiveContainer(lambda: _lexicals(realm))
    yield "Registers", "registers", LiveContainer(lambda: [*registers(stack_frame), *slots(stack_frame.frame)])
    yield "Frame", "frame", LiveContainer(lambda: _machine(code_location, clock))
    yield "Global", "global", LiveContainer(lambda: _globals(realm))


def visible_variables(stack_frame: StackFrame) -> dict[str, Value]:
    """By name, without the properties of the global object."""
    groups = [_lexicals(stack_frame.frame.loaded.realm), *(members for _, _, members in reversed(_groups(stack_frame)))]
    return {member.name: member.value for members in groups for member in members if member.text is None}


def _groups(stack_frame: StackFrame) -> list[tuple[str, str, list[Member]]]:
    """Each block of the function, then the function, then each function around it."""
    frame, info = stack_frame.frame, stack_frame.frame.loaded.info
    chain = scope_chain(frame, stack_frame.pc)
    own_count = len(frame.loaded.code.debug.scopes_at(stack_frame.pc))

    def heading(pair: tuple[int, LexicalScope]) -> tuple[str, str, int]:
        index, scope = pair
        if index >= own_count:
            is_top = scope.owner.kind in ("module", "commonjs")
            return "Module" if is_top else f"Closure ({printable(scope.owner.title)})", "outer", scope.owner.index
        if scope.kind in _BLOCK_TITLES:
            return _BLOCK_TITLES[scope.kind], "locals", index
        return "Module" if info.kind == "module" else "Local", "locals", -1

    groups, has_this = [], False
    for (title, kind, number), scopes in groupby(enumerate(chain), heading):
        members: dict[str, Member] = {}
        for member in (each for _, scope in scopes for binding in scope.bindings for each in _members(frame, binding)):
            if member.name != "this" or not has_this:  # an outer `this` is hidden for good
                members.setdefault(member.name, member)
        has_this = has_this or "this" in members
        if members or number < 0:
            groups.append((title, kind, list(members.values())))
    return groups


def _members(frame: Frame, binding: ScopeVariable) -> list[Member]:
    name = binding.name
    if binding.kind == UNREACHABLE or (binding.kind == "self" and binding.cell is None and binding.register < 0):
        return []
    if name in ("%with", "%variables") and binding.value is not EMPTY:
        return [each for each in ObjectContainer(binding.value, "").named() if each.holder is not None]
    if binding.kind == "hidden" or name[0] == "%":
        return [Member(name, binding.value, name)] if name == "this" else []
    if binding.place is not None:
        return [_property_as_variable(name, *binding.place)]
    holder, key = (
        (binding.cell, binding.slot) if binding.register < 0 else (binding.environment or frame, binding.register)
    )
    return [Member(printable(name), binding.value, from_units(name), holder, key)]


def _property_as_variable(name: str, owner: JSObject, key: str) -> Member:
    member = ObjectContainer(owner, "").property(key) if key in named_keys(owner) else Member(key, None)
    member.name, member.expression = printable(name), from_units(name)
    return member


def _lexicals(realm: Realm) -> list[Member]:
    return [Member(printable(name), cell.value, from_units(name), cell) for name, cell in realm.lexicals.items()]


def _globals(realm: Realm) -> list[Member]:
    """The program's own globals come before the built-in ones."""
    holder = realm.global_object
    keys = sorted(holder.own_keys(), key=lambda key: isinstance(holder.shape.attributes.get(key), Deferred))
    return list(map(ObjectContainer(holder, "globalThis").property, keys))


def registers(stack_frame: StackFrame) -> list[Member]:
    frame, pc = stack_frame.frame, stack_frame.pc
    code = frame.loaded.code
    named = {each.index: each for scope in code.debug.scopes_at(pc) for each in scope.variables if not each.in_slot}
    members = []
    for index, value in enumerate(frame.registers[: code.register_count]):
        variable = named.get(index)
        name = named_piece("register", index, variable.name if variable else "").text
        if variable and pc < variable.ready_pc:
            value = EMPTY
        is_gone = value is OPTIMISED_OUT
        members.append(
            Member(name, text="<optimised out>") if is_gone else Member(name, value, f"$r{index}", frame, index)
        )
    return members


def slots(frame: Frame) -> list[Member]:
    members = []
    for slot, name in enumerate(frame.loaded.code.slots):
        cell = frame.registers[frame.loaded.slot_position(slot)]
        holder = None if name[0] in "%#" else cell
        members.append(Member(named_piece("slot", slot, name).text, cell.value if cell else EMPTY, "", holder, slot))
    return members


def _machine(code_location: CodeLocation, clock: int) -> list[Member]:
    code, row = code_location.code, row_at(code_location)
    labels = {each.pc: each.label for each in rows_of(code_location.script.artifact, code_location.function)}
    constants = {f"k{index}": show_constant(code.constants[index]) for index in constants_used(row.instruction)}
    handlers = {
        f"{labels[each.target]} (pc {each.target})": f"{each.kind}, into r{each.register}"
        for each in handlers_at(code, code_location.pc)
    }
    return [
        Member("function", text=f"#{code_location.function} {printable(code.info.title)}"),
        Member("pc", code_location.pc),
        Member("instruction", text=" ".join(row.text.split(None, 1))),
        Member("meaning", text=row.meaning),
        _summary("constants", constants, ", ".join(constants.values())),
        _summary("handlers", handlers, ", ".join(f"{text.partition(',')[0]} at {at}" for at, text in handlers.items())),
        Member("instructions executed", clock),
    ]


def _summary(name: str, entries: dict[str, str], text: str) -> Member:
    container = FixedContainer([Member(key, text=entry) for key, entry in entries.items()]) if entries else None
    return Member(name, text=text or "none", container=container)
