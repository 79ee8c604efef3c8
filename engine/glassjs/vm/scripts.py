"""Compiling and starting scripts, `eval` and `new Function`."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.constants import EvalSite, Tagged
from glassjs.cache.programs import load_entry
from glassjs.interruption import poll
from glassjs.runtime.agent import reserve
from glassjs.runtime.conversions import to_string
from glassjs.runtime.errors import syntax_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Call, Outcome
from glassjs.runtime.values import Value, flat, is_string
from glassjs.syntax.goal import Goal
from glassjs.syntax.options import STANDARD
from glassjs.syntax.source import Source
from glassjs.text import from_units, to_units
from glassjs.vm.closures import Closure, LoadedProgram, function_class
from glassjs.vm.environment import Cell
from glassjs.vm.eval_cache import Compiled, eval_cache

if TYPE_CHECKING:
    from glassjs.compiler.pipeline import Compilation

C = TypeVar("C", bound=Hashable)

_BYTES_PER_CHARACTER = 100  # roughly what a syntax tree takes


def top_level(realm: Realm, artifact: ProgramArtifact, cells: Sequence[Cell] = ()) -> Closure:
    """The function that is the whole of a script, a module or a CommonJS file."""
    return Closure(LoadedProgram(artifact, realm).loaded_function(0), cells)


def start_script(realm: Realm, artifact: ProgramArtifact) -> Call:
    """A thunk that evaluates to the value of a classic script."""
    return Call(top_level(realm, artifact), realm.global_object)


def declared_names(artifact: ProgramArtifact) -> list[str]:
    """The globals that a classic script declares."""
    tables = [each.data for each in artifact.code(0).constants if isinstance(each, Tagged) and each.tag == "globals"]
    return [name for each in tables for name in (*each.functions, *each.variables, *each.lets, *each.consts)]


def forget_lexicals(realm: Realm, names: Iterable[str]) -> None:
    """Undo the `let`, `const` and `class` declarations of these names, so that a script may declare them again."""
    declared = realm.lexicals.keys() & names
    for name in declared:
        del realm.lexicals[name]
    realm.constants -= declared
    if declared and realm.agent.jit is not None:
        realm.agent.jit.invalidate()  # JIT code holds the cells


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
    if not is_string(text):
        return text
    loaded, _ = _load(realm, flat(text), None, _compile_eval)
    return Call(Closure(loaded), realm.global_object)


def direct_eval(realm: Realm, text: Value, site: EvalSite, cells: Sequence[Cell]) -> Outcome:
    """`cells` has one for each variable of the site."""
    if not is_string(text):
        return text
    loaded, captures = _load(realm, flat(text), site, _compile_eval)
    return Call(Closure(loaded, [cells[index] for index in captures]), None)


def dynamic_function(
    fn: NativeFunction, new_target: JSObject, arguments: Sequence[Value], kind: str = "function"
) -> Closure:
    """CreateDynamicFunction. The kind is what a declaration of it would start with, such as "async function*"."""
    *parameters, body = [to_string(argument) for argument in arguments] or [""]
    head = f"{kind} anonymous({','.join(parameters)}\n) "
    loaded, _ = _load(fn.realm, f"{head}{{\n{body}\n}}", len(from_units(head)), _compile_function)
    function = Closure(loaded)
    function.set_prototype(prototype_from_constructor(new_target, f"{function_class(loaded.info)}.prototype"))
    return function


def _load(realm: Realm, text: str, context: C, compile_: Callable[[Realm, str, C], Compiled]) -> Compiled:
    cache = eval_cache(realm)
    compiled = cache.entries.get((text, context))
    if compiled is None:
        compiled = compile_(realm, text, context)
        cache.offer(text, context, compiled)
    return compiled


def _compile_eval(realm: Realm, text: str, site: EvalSite | None) -> Compiled:
    compilation = compile_text(text, Goal.EVAL, site)
    index_of = {variable: index for index, variable in enumerate(compilation.resolution.site_variables)}
    captures = tuple(index_of[variable] for variable in compilation.resolution.functions[0].captures)
    return LoadedProgram(compilation.artifact, realm).loaded_function(0), captures


def _compile_function(realm: Realm, text: str, body_start: int) -> Compiled:
    """Template engines and validators generate the same functions in each process, so these use the cache on disk."""
    reserve(_BYTES_PER_CHARACTER * len(text))
    cache, source = realm.agent.host.cache, Source(from_units(text))
    entry = cache.generated_entry(text, ("function", body_start)) if cache else None
    artifact = load_entry(entry, source, STANDARD, lambda preparse: _compile_declaration(text, body_start))
    return LoadedProgram(artifact, realm).loaded_function(1), ()


def _compile_declaration(text: str, body_start: int) -> Compilation:
    from glassjs.syntax import ast

    compilation = compile_text(text, Goal.SCRIPT)
    declaration, *others = compilation.program.body
    assert isinstance(declaration, ast.FunctionDeclaration)
    if others or declaration.function.body.start != body_start:
        raise syntax_error("The parameters and the body of a function must each be complete")
    return compilation
