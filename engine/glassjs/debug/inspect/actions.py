"""Debugger actions: evaluate, call a getter, assign. A replay repeats each one with the same operands."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any, TypeAlias

from glassjs.builtins.collections.map import MapObject
from glassjs.builtins.collections.ordered_table import Table, canonical, token
from glassjs.bytecode.constants import EvalSite, SiteScope
from glassjs.compiler.pipeline import Compilation
from glassjs.debug.environments import Environment
from glassjs.debug.inspect.previews import is_private_field, is_value, preview
from glassjs.debug.inspect.rewriting import OWNER, rewrite
from glassjs.debug.inspect.variables import UNREACHABLE, ScopeVariable, scope_chain
from glassjs.debug.reports import DebuggerError
from glassjs.runtime.access import refused_assignment
from glassjs.runtime.agent import Agent
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.errors import Throw, syntax_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.jobs import DrainJobs
from glassjs.runtime.objects import JSObject
from glassjs.runtime.promises import PENDING, REJECTED, Promise
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.trampoline import Call
from glassjs.runtime.values import EMPTY, PrivateName, Value
from glassjs.syntax.file_types import is_typescript_file
from glassjs.syntax.goal import Goal
from glassjs.syntax.options import SourceOptions
from glassjs.syntax.source import Source
from glassjs.text import to_units
from glassjs.vm.environment import Cell
from glassjs.vm.frames import Frame
from glassjs.vm.interpreter.loop import run
from glassjs.vm.scripts import top_level

CONSOLE = "<debug console>"  # the name of every source that is evaluated here

_REGISTER = re.compile(r"\$r(\d{1,6})\b")
_WORD = re.compile(r"[\w$]+")
UNSETTLED = PrivateName("console input")  # marks the promise of input that is still at an `await`
CONSOLE_VARIABLES: StateKey[dict[str, Cell]] = StateKey("the variables that were declared in the debug console")

_Scopes: TypeAlias = list[tuple[bool, list[ScopeVariable]]]  # outermost first, each with whether it binds `this`


def evaluate(
    agent: Agent, frame: Frame | None, pc: int, text: str, is_console: bool = False, error: Value = EMPTY
) -> Value:
    """Evaluate as a direct `eval` at `pc` would; with no frame, in the global scope. `$r3` is register 3.

    A frame has no room for new variables. So its scopes count as blocks, and a sloppy `var` or function becomes global.
    The console keeps what else it declares, in a scope between the frame's and the global one.
    """
    realm = agent.realms[0] if frame is None else frame.loaded.realm
    strict, typescript = (frame.loaded.code.is_strict(pc), _is_typescript(frame, pc)) if frame else (False, False)
    scopes = _scopes(realm, frame, pc, text)
    private = {each.name: each for _, found in scopes for each in found if each.name[0] == "#"}
    reachable = frozenset(name for name, each in private.items() if each.kind != UNREACHABLE)
    rewritten = rewrite(text, typescript, reachable, is_console, strict)
    kept = realm.state.get(CONSOLE_VARIABLES) or {}
    declared = {name: kept.get(name) or Cell(None) for name in rewritten.declared}
    innermost = [*_console_bindings(declared), *_foreign_fields(realm, rewritten.foreign_fields, private)]
    innermost += [] if error is EMPTY else [ScopeVariable("error", "const", error)]
    execute = partial(_execute, realm, frame, [*scopes, (False, innermost)], rewritten.text, strict, typescript)
    value = _awaited(agent, execute) if rewritten.awaits else execute()
    if declared:
        realm.state.setdefault(CONSOLE_VARIABLES, {}).update(declared)
    return value


def _scopes(realm: Realm, frame: Frame | None, pc: int, text: str) -> _Scopes:
    kept = _console_bindings(realm.state.get(CONSOLE_VARIABLES) or {})
    if frame is None:
        return [(True, [*kept, ScopeVariable("this", "hidden", realm.global_object)])]
    own = [
        (scope.binds_this, [_for_evaluation(each, text) for each in _needed(scope.bindings, text)])
        for scope in reversed(scope_chain(frame, pc))
    ]
    return [(False, [*kept, *_register_bindings(frame, text)]), *own]


def _console_bindings(cells: dict[str, Cell]) -> list[ScopeVariable]:
    return [ScopeVariable(name, "var", cell.value, cell) for name, cell in cells.items()]


def _execute(realm: Realm, frame: Frame | None, scopes: _Scopes, text: str, strict: bool, typescript: bool) -> Value:
    described = [SiteScope("block", binds, tuple((each.name, each.kind) for each in found)) for binds, found in scopes]
    compilation = _compilation(text, EvalSite(strict, False, tuple(described)), typescript)
    if compilation.diagnostics:
        raise syntax_error(to_units(compilation.diagnostics[0].message))
    bindings = [binding for _, found in scopes for binding in found]
    cells = [binding.cell or Cell(binding.value) for binding in bindings]
    cell_of = dict(zip(compilation.resolution.site_variables, cells, strict=True))
    captured = [cell_of[variable] for variable in compilation.resolution.functions[0].captures]
    try:
        return run(realm.agent, Call(top_level(realm, compilation.artifact, captured), None))
    finally:
        for binding, cell in zip(bindings, cells, strict=True):
            if frame is not None and binding.register >= 0 and cell.value is not binding.value:
                values = binding.environment.values if binding.environment else frame.registers
                _set_register(realm.agent, values, binding.register, cell.value)


def _set_register(agent: Agent, values: Any, position: int, value: Value) -> None:
    """`values` may be those of a call that is suspended or has ended."""
    if agent.log is not None:
        agent.log.save_orphan(values)
    values[position] = value


def _awaited(agent: Agent, start: Callable[[], Promise]) -> Value:
    """Run the evaluation's microtasks, and none of the program's. A promise that needs more is returned."""
    waiting, job, context = agent.jobs, agent.job, agent.async_context
    agent.jobs = deque()
    try:
        promise = start()
        promise.handled = True
        agent.rejections.pop(promise, None)
        run(agent, DrainJobs(agent))
    finally:
        agent.jobs, agent.job, agent.async_context = waiting, job, context
    if promise.state is REJECTED:
        raise Throw(promise.value)
    promise.props[UNSETTLED] = True
    return promise if promise.state is PENDING else promise.value


def _is_typescript(frame: Frame, pc: int) -> bool:
    source = frame.loaded.artifact.source
    start = frame.loaded.code.debug.position(pc).start
    return is_typescript_file(source.place(start)[0] if source.map else source.name)


def _needed(bindings: list[ScopeVariable], text: str) -> list[ScopeVariable]:
    """Only the variables that the text may name. A module may have thousands, and a condition runs at every hit."""
    if "eval" in text or "\\" in text or not text.isascii():
        return bindings
    return [binding for binding in bindings if binding.kind == "hidden" or binding.name in text]


def _register_bindings(frame: Frame, text: str) -> list[ScopeVariable]:
    """`$rN` names are constants, because only the variable tree checks what a register may hold."""
    count, values = frame.loaded.code.register_count, frame.registers
    wanted = sorted({int(digits) for digits in _REGISTER.findall(text)})
    return [ScopeVariable(f"$r{at}", "const", values[at]) for at in wanted if at < count and is_value(values[at])]


def _for_evaluation(binding: ScopeVariable, text: str) -> ScopeVariable:
    if binding.place is not None and binding.name in _WORD.findall(text):
        return ScopeVariable(binding.name, "const", binding.place[0].get(binding.place[1]))
    if binding.value is EMPTY and binding.kind not in ("const", "hidden"):
        return ScopeVariable(binding.name, "let", EMPTY, binding.cell)  # so that every use is checked
    return binding


class _PrivateOwner(NativeFunction):
    """Given an object and a private name, it binds the name to that object's own field, and returns the object."""

    __slots__ = ("cells",)

    def __init__(self, realm: Realm, cells: dict[str, Cell]) -> None:
        super().__init__(realm, _bind_private_name)
        self.cells = cells


def _bind_private_name(fn: _PrivateOwner, this: Value, owner: Value, name: Value) -> Value:
    cell, keys = fn.cells[name], owner.props if isinstance(owner, JSObject) else {}
    if cell.value not in keys:
        write_barrier(cell)
        cell.value = next((key for key in keys if is_private_field(key) and key.description == name), cell.value)
    return owner


def _foreign_fields(realm: Realm, names: tuple[str, ...], in_scope: dict[str, ScopeVariable]) -> list[ScopeVariable]:
    known = {name: each.value for name, each in in_scope.items() if type(each.value) is PrivateName}
    cells = {name: Cell(known.get(name) or PrivateName(name)) for name in names}
    bindings = [ScopeVariable(name, "hidden", cell.value, cell) for name, cell in cells.items()]
    return [*bindings, ScopeVariable(OWNER, "const", _PrivateOwner(realm, cells))] if names else []


@lru_cache(maxsize=64)
def _compilation(text: str, site: EvalSite, typescript: bool) -> Compilation:
    return Compilation(Source(text, CONSOLE), Goal.EVAL, site=site, options=SourceOptions(typescript=typescript))


def call_getter(agent: Agent, getter: JSObject, receiver: Value) -> Value:
    return run(agent, Call(getter, receiver))


def assign(agent: Agent, frame: Frame | None, pc: int, text: str, holder: Any, key: Any) -> Value:
    """Store the value of an expression in a cell, in a frame's register or in a property."""
    with _throw_as_refusal():
        value = evaluate(agent, frame, pc, text)
        if isinstance(holder, Cell):
            write_barrier(holder)
            holder.value = value
        elif isinstance(holder, Frame):
            _set_register(agent, holder.registers, key, value)
        elif isinstance(holder, Environment):
            _set_register(agent, holder.values, key, value)
        elif type(key) is PrivateName:
            write_barrier(holder)
            holder.props[key] = value
        elif not holder.set(key, value):
            raise refused_assignment(holder, key)
    return value


def assign_entry(agent: Agent, frame: Frame | None, pc: int, text: str, table: MapObject, key: Value) -> Value:
    with _throw_as_refusal():
        value = evaluate(agent, frame, pc, text)
    table.put(key, value)
    return value


def replace_key(agent: Agent, frame: Frame | None, pc: int, text: str, table: Table, key: Value) -> Value:
    """Change a Set's member or a Map's key, which keeps its place in the order."""
    with _throw_as_refusal():
        new = canonical(evaluate(agent, frame, pc, text))
    position = table.positions.get(token(key))
    if position is None:
        raise DebuggerError(f"The collection no longer has {preview(key)}")
    if table.positions.get(token(new), position) != position:
        raise DebuggerError(f"The collection has {preview(new)} already")
    write_barrier(table)
    table.keys[position] = new
    positions = [*table.positions.values()]
    table.positions.clear()
    table.positions.update((token(table.keys[each]), each) for each in positions)
    return new


@contextmanager
def _throw_as_refusal() -> Iterator[None]:
    try:
        yield
    except Throw as throw:
        raise DebuggerError(preview(throw.value)) from None
