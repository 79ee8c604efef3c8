"""Self-hosted built-ins: methods written in JavaScript, so that their callbacks run on the interpreter's own stack.

Each is a `.js` file beside the module that declares it, and holds one strict method in an object literal. A method,
unlike a function declaration, is no constructor, as the specification asks of built-ins.

The name of a standard global means its original value, whatever the program has done to it since. `$name` is a Python
function that is declared with `self_hosted_intrinsic`, and `$call(f, this, ...arguments)` compiles to a plain call.
"""

from __future__ import annotations

import os
import sys
from functools import cache
from typing import TYPE_CHECKING, cast

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.cache.programs import load_source
from glassjs.runtime.agent import Agent, running_agent
from glassjs.runtime.declare import Maker
from glassjs.runtime.realm import Realm
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from glassjs.vm.closures import Closure, LoadedProgram

if TYPE_CHECKING:
    from importlib.abc import ResourceLoader

_METHOD = 1  # the index of its function; the file's top level is 0, and never runs


def self_hosted(module: str, file: str, *, length: int) -> Maker:
    """The method in a file beside the module of that name. The file is read when a realm first needs the method."""

    def make(realm: Realm) -> Closure:
        function = Closure(LoadedProgram(_compile(module, file), realm).loaded_function(_METHOD))
        function.set_prototype(realm.function_prototype)
        function.props["length"] = length
        return function

    return make


@cache
def _compile(module: str, file: str) -> ProgramArtifact:
    """All realms share the result."""
    source = Source(read_beside(module, file), f"<self-hosted {file}>")
    return load_builtin(source, Goal.SCRIPT)


def load_builtin(source: Source, goal: Goal) -> ProgramArtifact:
    """Compile the engine's own JavaScript, through the cache of the running host if that has one."""
    agent: Agent | None = running_agent()
    return load_source(None if agent is None else agent.host.cache, source, goal, is_builtin=True)


def read_beside(module: str, file: str) -> str:
    """The module's loader also reads from a zip archive. `pkgutil.get_data` does the same, but is slow to import."""
    spec = sys.modules[module].__spec__
    assert spec is not None and spec.origin is not None
    return cast("ResourceLoader", spec.loader).get_data(os.path.join(os.path.dirname(spec.origin), file)).decode()
