"""The scope chain at one instruction of a frame, and where each variable is stored."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from glassjs.bytecode.artifact import FunctionInfo, ProgramArtifact
from glassjs.bytecode.debug_info import ScopeInfo, VariableInfo
from glassjs.bytecode.opcodes import Op
from glassjs.debug.environments import Environment, environments_of, position_of
from glassjs.debug.inspect.imports import held_names, is_holder
from glassjs.debug.sources.source_maps import as_written
from glassjs.record import record
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, Value
from glassjs.syntax.source import Source
from glassjs.vm.arguments import Arguments
from glassjs.vm.environment import Cell
from glassjs.vm.frames import Frame
from glassjs.vm.semantics import coerce_this

UNREACHABLE = "unreachable"  # the kind of an uncaptured variable, in a closure from before the debugger attached


@record
class ScopeVariable:
    """A variable in a cell, a register or a property; or with only a value, if the function has no storage for it."""

    name: str
    kind: str
    value: Value  # EMPTY in its dead zone
    cell: Cell | None = None
    register: int = -1
    slot: int = -1
    environment: Environment | None = None  # the one that has the register, if that is not the frame's own
    place: tuple[JSObject, str] | None = None  # the object and the key, for a name that stands for a property


@record
class LexicalScope:
    kind: str
    binds_this: bool
    owner: FunctionInfo
    bindings: list[ScopeVariable]


def scope_chain(frame: Frame, pc: int) -> list[LexicalScope]:
    """Innermost first. The global scope's variables are the realm's, and are not here."""
    loaded = frame.loaded
    own = [_own_scope(frame, pc, scope) for scope in loaded.code.debug.scopes_at(pc)]
    noted = [*map(_noted_scope, environments_of(frame.function))]
    captured = [
        LexicalScope(scope.kind, scope.binds_this, owner, [_in_slot(frame, *pair) for pair in variables])
        for scope, owner, variables in _outer_scopes(loaded.artifact, loaded.info.index)[len(noted) :]
    ]
    return [_with_held_names(loaded.artifact.source, scope) for scope in (*own, *noted, *captured)]


def _own_scope(frame: Frame, pc: int, scope: ScopeInfo) -> LexicalScope:
    scope = as_written(frame.loaded.artifact.source, scope)
    bindings = [
        _in_slot(frame, variable, variable.index) if variable.in_slot else _in_register(frame, pc, variable)
        for variable in scope.variables
    ]
    return _completed(frame, scope, bindings)


def _noted_scope(environment: Environment) -> LexicalScope:
    scope = as_written(environment.function.loaded.artifact.source, environment.layout.scope)
    return _completed(environment, scope, [_in_environment(environment, variable) for variable in scope.variables])


def _completed(call: Frame | Environment, scope: ScopeInfo, bindings: list[ScopeVariable]) -> LexicalScope:
    info = call.function.loaded.info
    if scope.kind == "name" and not bindings:
        bindings.append(ScopeVariable(info.name, "self", call.function))
    if scope.binds_this:
        declared = {binding.name for binding in bindings}
        bindings += (binding for binding in _implicit(call) if binding.name not in declared)
    return LexicalScope(scope.kind, scope.binds_this, info, bindings)


def _implicit(call: Frame | Environment) -> list[ScopeVariable]:
    """`this`, `new.target` and `arguments`, which have storage only in a function that uses them."""
    loaded, this = call.function.loaded, call.arguments[0]
    if not loaded.info.strict and this is not EMPTY:
        this = coerce_this(this, loaded.realm)
    found = [ScopeVariable("this", "hidden", this)]
    if loaded.info.kind not in ("script", "module", "eval", "fields", "static"):
        found.append(ScopeVariable("new.target", "hidden", call.new_target))
        found.append(ScopeVariable("arguments", "hidden", Arguments(call.function, call.arguments[1:])))
    return found


def _with_held_names(source: Source, scope: LexicalScope) -> LexicalScope:
    """Put the names of the source in the place of the compiler's variables that hold them."""
    holders = [each for each in scope.bindings if is_holder(each.name)]
    if holders:
        held = [
            _held(name, holder, key)
            for holder in holders
            for name, key in held_names(source, holder.name, holder.value).items()
        ]
        declared = {each.name: each for each in scope.bindings if not is_holder(each.name)}
        scope.bindings = [*(each for each in held if each.name not in declared), *declared.values()]
    return scope


def _held(name: str, holder: ScopeVariable, key: str | None) -> ScopeVariable:
    if holder.kind == UNREACHABLE:
        return ScopeVariable(name, UNREACHABLE, None)
    if key is None:
        return ScopeVariable(name, "const", EMPTY if holder.value is None else holder.value)
    if not isinstance(holder.value, JSObject):
        return ScopeVariable(name, "const", EMPTY if holder.value is None else None)
    return ScopeVariable(name, "const", None, place=(holder.value, key))


def _in_environment(environment: Environment, variable: VariableInfo) -> ScopeVariable:
    held = environment.values[position_of(environment.function.loaded, variable)]
    if variable.in_slot:
        return ScopeVariable(variable.name, variable.kind, EMPTY if held is None else held.value, held)
    value = held if environment.is_ready(variable) else EMPTY
    return ScopeVariable(variable.name, variable.kind, value, register=variable.index, environment=environment)


def _in_register(frame: Frame, pc: int, variable: VariableInfo) -> ScopeVariable:
    value = frame.registers[variable.index] if pc >= variable.ready_pc else EMPTY
    return ScopeVariable(variable.name, variable.kind, value, register=variable.index)


def _in_slot(frame: Frame, variable: VariableInfo, slot: int | None) -> ScopeVariable:
    if slot is None:
        return ScopeVariable(variable.name, UNREACHABLE, None)
    cell = frame.registers[frame.loaded.slot_position(slot)]
    return ScopeVariable(variable.name, variable.kind, EMPTY if cell is None else cell.value, cell, slot=slot)


_OuterScope = tuple[ScopeInfo, FunctionInfo, list[tuple[VariableInfo, Any]]]


@lru_cache(maxsize=256)
def _outer_scopes(artifact: ProgramArtifact, index: int) -> list[_OuterScope]:
    """The scopes around a function. Each variable comes with the function's slot for it, or None."""
    info = artifact.functions[index]
    if info.parent < 0:
        captures = artifact.code(index).debug.captures if info.kind == "eval" else []
        site = ScopeInfo("function", any(each.name == "this" for each in captures), -1, 0, 0, captures)
        return [(site, info, [(each, each.index) for each in captures])] if captures else []
    parent = artifact.code(info.parent)
    made = next(each for each in parent.instructions() if each.opcode is Op.MAKE_CLOSURE and each.operands[1] == index)
    slot_of = {theirs: ours for ours, theirs in enumerate(made.operands[2])}
    around: list[_OuterScope] = [
        (scope, parent.info, [(each, each.index if each.in_slot else None) for each in _declared(scope, parent.info)])
        for scope in (as_written(artifact.source, each) for each in parent.debug.scopes_at(made.pc))
    ]
    return [
        (scope, owner, [(variable, slot_of.get(slot)) for variable, slot in variables])
        for scope, owner, variables in (*around, *_outer_scopes(artifact, info.parent))
    ]


def _declared(scope: ScopeInfo, owner: FunctionInfo) -> list[VariableInfo]:
    """A scope's variables, with the names that have no storage but must still shadow outer ones."""
    names = [owner.name] if scope.kind == "name" else ["this"] if scope.binds_this else []
    placed = {variable.name for variable in scope.variables}
    return [*scope.variables, *(VariableInfo(name, "hidden", False, -1, 0, -1) for name in names if name not in placed)]
