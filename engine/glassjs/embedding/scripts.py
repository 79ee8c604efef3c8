"""The ways to run code in the global scope: a call by name, a script with variables, a script that declares again."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.constants import EvalSite, SiteScope
from glassjs.embedding.compiling import REMEMBERED_SOURCES
from glassjs.embedding.copying import Copier
from glassjs.limits import BYTES_PER_SOURCE_CHARACTER
from glassjs.runtime.access import get_value
from glassjs.runtime.agent import reserve
from glassjs.runtime.conversions import to_key
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import type_error
from glassjs.runtime.objects import is_callable
from glassjs.runtime.properties import ALL_ATTRIBUTES
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Call
from glassjs.runtime.values import Value
from glassjs.syntax.goal import Goal
from glassjs.syntax.options import options_for_name
from glassjs.syntax.source import Source
from glassjs.syntax.tokens import KEYWORDS
from glassjs.text import to_units
from glassjs.vm.environment import Cell, get_global
from glassjs.vm.scripts import declared_names, forget_lexicals, top_level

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


def start_with_variables(sandbox: Sandbox, source: Source, variables: Mapping[str, Any], may_share: bool) -> Call:
    """Run as a direct `eval` in a block that declares the variables: only this source and its closures see them."""
    compile_ = _remembered if may_share else _compile_in_block
    artifact, captures = compile_(source.text, source.name, tuple(variables))
    copier, realm = Copier(sandbox), sandbox.realm
    values = [realm.global_object, *[copier.copy_root(value, name, name) for name, value in variables.items()]]
    return Call(top_level(realm, artifact, [Cell(values[index]) for index in captures]), realm.global_object)


def _compile_in_block(text: str, filename: str, names: tuple[str, ...]) -> tuple[ProgramArtifact, list[int]]:
    """Also gives the variables that the code uses, as indices into `this` and the names."""
    from glassjs.compiler.pipeline import Compilation
    from glassjs.compiler.scopes import THIS

    declared = (THIS, "hidden"), *((to_units(name), "catch") for name in names)  # a `var` may repeat that kind
    site = EvalSite(False, False, (SiteScope("block", True, declared),))
    reserve(BYTES_PER_SOURCE_CHARACTER * len(text))
    compilation = Compilation(Source(text, filename), Goal.EVAL, site=site, options=options_for_name(filename))
    artifact, resolution = compilation.checked(), compilation.resolution
    index_of = {variable: index for index, variable in enumerate(resolution.site_variables)}
    return artifact, [index_of[variable] for variable in resolution.functions[0].captures]


_remembered = lru_cache(REMEMBERED_SOURCES)(_compile_in_block)


def allow_redeclaring(realm: Realm, script: ProgramArtifact) -> None:
    """A `const` may also take the place of a `var` or a function, once that is configurable."""
    names = declared_names(script)
    forget_lexicals(realm, names)
    for name in names:
        own = realm.global_object.get_own(name)
        if own is not None and own.writable and not own.configurable:
            realm.global_object.define(name, own.value, ALL_ATTRIBUTES)


def check_variables(variables: object) -> None:
    if not isinstance(variables, Mapping):
        raise TypeError(f"variables must be a mapping of names to values, not {type(variables).__name__}")
    for name in variables:
        if not (isinstance(name, str) and name.replace("$", "_").isidentifier()) or name in KEYWORDS:
            raise ValueError(f"{name!r} cannot be the name of a JavaScript variable")
