"""Compiling and starting scripts, `eval` and `new Function`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.constants import EvalSite
from glassjs.runtime.agent import poll, reserve
from glassjs.runtime.conversions import to_string
from glassjs.runtime.errors import syntax_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Call, Outcome
from glassjs.runtime.values import Value, flat, is_string
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from glassjs.text import from_units, to_units
from glassjs.vm.closures import Closure, LoadedProgram, function_class
from glassjs.vm.environment import Cell

if TYPE_CHECKING:
    from glassjs.compiler.pipeline import Compilation

_BYTES_PER_CHARACTER = 100  # roughly what a syntax tree takes


def top_level(realm: Realm, artifact: ProgramArtifact, cells: Sequence[Cell] = ()) -> Closure:
    """The function that is the whole of a script, a module or a CommonJS file."""
    return Closure(LoadedProgram(artifact, realm).loaded_function(0), cells)


def start_script(realm: Realm, artifact: ProgramArtifact) -> Call:
    """A thunk that evaluates to the value of a classic script."""
    return Call(top_level(realm, artifact), realm.global_object)


def compile_text(text: str, goal: Goal, site: EvalSite | None = None) -> Compilation:
    """Compile a string of the running program. An error in it is that program's SyntaxError."""
    from glassjs.compiler.pipeline import Compilation

    reserve(_BYTES_PER_CHARACTER * len(text))
    compilation = Compilation(Source(from_units(text)), goal, site=site)
    poll()
    if compilation.diagnostics:
        raise syntax_error(to_units(compilation.diagnostics[0].message))
    return compilation


def indirect_eval(realm: Realm, text: Value) -> Outcome:
    return start_script(realm, compile_text(flat(text), Goal.EVAL).artifact) if is_string(text) else text


def direct_eval(realm: Realm, text: Value, site: EvalSite, cells: Sequence[Cell]) -> Outcome:
    """`cells` has one for each variable of the site."""
    if not is_string(text):
        return text
    compilation = compile_text(flat(text), Goal.EVAL, site)
    cell_of = dict(zip(compilation.resolution.site_variables, cells, strict=True))
    captured = [cell_of[variable] for variable in compilation.resolution.functions[0].captures]
    return Call(top_level(realm, compilation.artifact, captured), None)


def dynamic_function(
    fn: NativeFunction, new_target: JSObject, arguments: Sequence[Value], kind: str = "function"
) -> Closure:
    """CreateDynamicFunction. The kind is what a declaration of it would start with, such as "async function*"."""
    from glassjs.syntax import ast

    *parameters, body = [to_string(argument) for argument in arguments] or [""]
    head = f"{kind} anonymous({','.join(parameters)}\n) "
    compilation = compile_text(f"{head}{{\n{body}\n}}", Goal.SCRIPT)
    declaration, *others = compilation.program.body
    assert isinstance(declaration, ast.FunctionDeclaration)
    if others or declaration.function.body.start != len(from_units(head)):
        raise syntax_error("The parameters and the body of a function must each be complete")
    function = Closure(LoadedProgram(compilation.artifact, fn.realm).loaded_function(1))
    function.set_prototype(prototype_from_constructor(new_target, f"{function_class(function.loaded.info)}.prototype"))
    return function
