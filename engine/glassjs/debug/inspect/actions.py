"""Debugger actions: evaluate, call a getter, assign. A replay repeats each one with the same operands."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from glassjs.bytecode.constants import EvalSite, SiteScope
from glassjs.compiler.pipeline import Compilation
from glassjs.debug.inspect.previews import is_private_field, is_value, preview
from glassjs.debug.inspect.variables import UNREACHABLE, ScopeVariable, scope_chain
from glassjs.debug.reports import DebuggerError
from glassjs.runtime.access import refused_assignment
from glassjs.runtime.agent import Agent
from glassjs.runtime.errors import Throw, syntax_error
from glassjs.runtime.objects import JSObject
from glassjs.runtime.trampoline import Call
from glassjs.runtime.values import EMPTY, PrivateName, Value
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from glassjs.text import to_units
from glassjs.vm.environment import Cell
from glassjs.vm.frames import Frame
from glassjs.vm.interpreter.loop import run
from glassjs.vm.scripts import top_level

CONSOLE = "<debug console>"  # the name of every source that is evaluated here

_REGISTER = re.compile(r"\$r(\d{1,6})\b")


def evaluate(agent: Agent, frame: Frame | None, pc: int, text: str, error: Value = EMPTY) -> Value:
    """Evaluate as a direct `eval` at `pc` would; with no frame, in the global scope. `$r3` is register 3.

    A frame has no room for new variables. So its scopes count as blocks, and a sloppy `var` or function becomes global.
    """
    if frame is None:
        return run(
            agent, Call(top_level(agent.realms[0], _compile(text, None).artifact), agent.realms[0].global_object)
        )
    scopes = [(SiteScope("block", False, ()), _register_bindings(frame, text))]
    scopes += [
        (
            SiteScope("block", scope.binds_this, ()),
            [_for_evaluation(frame, each) for each in _needed(scope.bindings, text)],
        )
        for scope in reversed(scope_chain(frame, pc))
    ]
    if error is not EMPTY:
        scopes.append((SiteScope("block", False, ()), [ScopeVariable("error", "const", error)]))
    described = [scope._replace(variables=tuple((each.name, each.kind) for each in found)) for scope, found in scopes]
    compilation = _compile(text, EvalSite(frame.loaded.code.is_strict(pc), False, tuple(described)))
    bindings = [binding for _, found in scopes for binding in found]
    cells = [binding.cell or Cell(binding.value) for binding in bindings]
    cell_of = dict(zip(compilation.resolution.site_variables, cells, strict=True))
    captured = [cell_of[variable] for variable in compilation.resolution.functions[0].captures]
    try:
        return run(agent, Call(top_level(frame.loaded.realm, compilation.artifact, captured), None))
    finally:
        for binding, cell in zip(bindings, cells, strict=True):
            if binding.register >= 0 and cell.value is not binding.value:
                frame.registers[binding.register] = cell.value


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


def _for_evaluation(frame: Frame, binding: ScopeVariable) -> ScopeVariable:
    """A method that does not mention a private field has not captured its name, but `this` has it as a key."""
    this = frame.arguments[0]
    if binding.kind == UNREACHABLE and isinstance(this, JSObject):
        keys = [key for key in this.props if is_private_field(key) and key.description == binding.name]
        if len(keys) == 1:
            return ScopeVariable(binding.name, "hidden", keys[0])
    if binding.value is EMPTY and binding.kind not in ("const", "hidden"):
        return ScopeVariable(binding.name, "let", EMPTY, binding.cell)  # so that every use is checked
    return binding


@lru_cache(maxsize=64)
def compilation_of(text: str, site: EvalSite | None) -> Compilation:
    """As in a browser's console, `{a: 1}` is an object and no block."""
    if text.lstrip().startswith("{"):
        literal = Compilation(Source(f"({text}\n)", CONSOLE), Goal.EVAL, site=site)
        if not literal.diagnostics:
            return literal
    return Compilation(Source(text, CONSOLE), Goal.EVAL, site=site)


def _compile(text: str, site: EvalSite | None) -> Compilation:
    compilation = compilation_of(text, site)
    if compilation.diagnostics:
        raise syntax_error(to_units(compilation.diagnostics[0].message))
    return compilation


def call_getter(agent: Agent, getter: JSObject, receiver: Value) -> Value:
    return run(agent, Call(getter, receiver))


def assign(agent: Agent, frame: Frame | None, pc: int, text: str, holder: Any, key: Any) -> Value:
    """Store the value of an expression in a cell, in a frame's register or in a property."""
    try:
        value = evaluate(agent, frame, pc, text)
        if isinstance(holder, Cell):
            holder.value = value
        elif isinstance(holder, Frame):
            holder.registers[key] = value
        elif type(key) is PrivateName:
            holder.props[key] = value
        elif not holder.set(key, value):
            raise refused_assignment(holder, key)
    except Throw as throw:
        raise DebuggerError(preview(throw.value)) from None
    return value
