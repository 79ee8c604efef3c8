"""Compiling text and running it in a realm, which is known by its global object. `lib/vm.js` checks the arguments."""

from __future__ import annotations

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.compiler.pipeline import Compilation
from glassjs.host.node.binding import Binding
from glassjs.host.node.contexts.realms import new_context
from glassjs.host.node.contexts.timeouts import run_with_timeout
from glassjs.host.node.host import host_of
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.values import Value, flat
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from glassjs.text import from_units
from glassjs.vm.closures import Closure, LoadedProgram
from glassjs.vm.modules.errors import compile_error, placed_error
from glassjs.vm.scripts import start_script

api = Binding("vm")


class _Compiled(JSObject):
    __slots__ = ("artifact",)

    artifact: ProgramArtifact


def _realm(fn: NativeFunction, global_object: JSObject | None) -> Realm:
    return (global_object and global_object.shape.realm) or fn.realm


def _compile(realm: Realm, text: str, name: Value, lines: Value, columns: Value) -> ProgramArtifact:
    source = host_of(realm).finder.mapped(Source(text, from_units(flat(name))))
    source.shift = int(lines), int(columns)
    try:
        return Compilation(source, Goal.SCRIPT).checked()
    except CompileError as error:
        raise compile_error(realm, error) from None


@api.method("newContext", 1)
def create_context(fn: NativeFunction, this: Value, sandbox: JSObject | None = None) -> Value:
    return new_context(fn.realm, sandbox).global_object


@api.method("compileScript", 4)
def compile_script(fn: NativeFunction, this: Value, context: JSObject | None, code: Value, *place: Value) -> Value:
    """The context is only for a SyntaxError to belong to."""
    script = _Compiled(None)
    script.artifact = _compile(_realm(fn, context), from_units(flat(code)), *place)
    return script


@api.delegating_method("runScript", 3)
def run_script(fn: NativeFunction, this: Value, script: _Compiled, context: JSObject | None, timeout: Value) -> Outcome:
    start = start_script(_realm(fn, context), script.artifact)
    return start if timeout is None else run_with_timeout(fn.realm.agent, start, int(timeout))


@api.method("compileFunction", 6)
def compile_function(
    fn: NativeFunction, this: Value, context: JSObject | None, parameters: Value, code: Value, *place: Value
) -> Value:
    """The head shares the body's first line, so that breakpoints and source maps find their lines."""
    realm, body, (name, lines, columns) = _realm(fn, context), from_units(flat(code)), place
    head = f"(function ({from_units(flat(parameters))}) {{"
    text = f"{head}{'//' + body[2:] if body.startswith('#!') else body}\n}})"
    artifact = _compile(realm, text, name, lines, columns - len(head))
    if tuple(artifact.functions[1].text) != (1, len(text) - 1):
        raise placed_error(realm, "Unexpected token '}'", artifact.source, artifact.functions[1].text[1] - 1)
    return Closure(LoadedProgram(artifact, realm).loaded_function(1))
