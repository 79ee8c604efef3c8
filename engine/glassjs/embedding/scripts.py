"""The ways to run code in the global scope: a call by name, a script with variables, a script that declares again."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from glassjs.bytecode.constants import EvalSite, SiteScope
from glassjs.embedding.copying import Copier
from glassjs.limits import BYTES_PER_SOURCE_CHARACTER
from glassjs.runtime.access import get_value
from glassjs.runtime.agent import reserve
from glassjs.runtime.conversions import to_key
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import type_error
from glassjs.runtime.objects import is_callable
from glassjs.runtime.trampoline import Call
from glassjs.runtime.values import Value
from glassjs.syntax.goal import Goal
from glassjs.syntax.options import options_for_name
from glassjs.syntax.source import Source
from glassjs.syntax.tokens import KEYWORDS
from glassjs.text import to_units
from glassjs.vm.environment import Cell, get_global
from glassjs.vm.scripts import top_level

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox


def find_function(sandbox: Sandbox, name: str) -> tuple[Value, Value]:
    """The function at a dotted path, and its `this`. The name is never evaluated, so it may come from a user."""
    first, *rest = to_units(name).split(".")
    owner, value = None, get_global(first, sandbox.realm)
    for key in rest:
        owner, value = value, get_value(value, to_key(key))
    if not is_callable(value):
        raise type_error(f"{to_units(name)} is not a function, but {describe(value)}")
    return value, owner


def start_with_variables(sandbox: Sandbox, source: Source, variables: Mapping[str, Any]) -> Call:
    """Run as a direct `eval` in a block that declares the variables: only this source and its closures see them."""
    from glassjs.compiler.pipeline import Compilation
    from glassjs.compiler.scopes import THIS

    copier = Copier(sandbox)
    values = [sandbox.realm.global_object, *(copier.copy_root(value, name, name) for name, value in variables.items())]
    declared = (THIS, "hidden"), *((to_units(name), "catch") for name in variables)  # a `var` may repeat those
    site = EvalSite(False, False, (SiteScope("block", True, declared),))
    reserve(BYTES_PER_SOURCE_CHARACTER * len(source.text))
    compilation = Compilation(source, Goal.EVAL, site=site, options=options_for_name(source.name))
    artifact, resolution = compilation.checked(), compilation.resolution
    cell_of = dict(zip(resolution.site_variables, map(Cell, values), strict=True))
    captured = [cell_of[variable] for variable in resolution.functions[0].captures]
    return Call(top_level(sandbox.realm, artifact, captured), sandbox.realm.global_object)


def check_variables(variables: object) -> None:
    if not isinstance(variables, Mapping):
        raise TypeError(f"variables must be a mapping of names to values, not {type(variables).__name__}")
    for name in variables:
        if not (isinstance(name, str) and name.replace("$", "_").isidentifier()) or name in KEYWORDS:
            raise ValueError(f"{name!r} cannot be the name of a JavaScript variable")
