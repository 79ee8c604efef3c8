"""Verifies the site of a direct `eval`. The compiler trusts what a site says about each cell, so that must be true."""

from __future__ import annotations

from glassjs.bytecode.constants import EvalSite, SiteScope
from glassjs.bytecode.verifier import kinds
from glassjs.bytecode.verifier.errors import require
from glassjs.bytecode.verifier.tables import SCOPE_KINDS, VAR_SCOPE_KINDS, VARIABLE_KINDS
from glassjs.limits import MAX_NESTING

_WITH_DEAD_ZONE = "let", "const", "class", "using", "await using", "parameter", "import"
_HIDDEN = {"%with": kinds.OBJECTS, "%variables": kinds.VARIABLES}
_MAX_SCOPES = 8 * MAX_NESTING


def expectations(site: EvalSite) -> list[tuple[str, int]]:
    """The name of each variable of the site, and the kinds that the code of an eval is prepared to find there."""
    require(len(site.scopes) <= _MAX_SCOPES, "the site of an eval is nested too deeply")
    for scope in site.scopes:
        _check_scope(scope)
    home = next((scope for scope in reversed(site.scopes) if scope.kind in VAR_SCOPE_KINDS), None)
    if not site.strict and home is not None and home.kind != "global":
        require("%variables" in dict(home.variables), "a sloppy eval has no home for its variables")
    expected = [(name, _expected(name, kind)) for scope in site.scopes for name, kind in scope.variables]
    own = next((dict(scope.variables) for scope in reversed(site.scopes) if scope.binds_this), {})
    if "%callee" in own:  # the eval may call `super()`
        require("new.target" in own, "the site of an eval has `super` but no `new.target`")
        innermost = max(index for index, (name, _) in enumerate(expected) if name == "new.target")
        expected[innermost] = "new.target", kinds.TARGET
    return expected


def _check_scope(scope: SiteScope) -> None:
    names = dict(scope.variables)
    require(scope.kind in SCOPE_KINDS and len(names) == len(scope.variables), "a scope of an eval's site is amiss")
    for name, kind in scope.variables:
        require(name and kind in VARIABLE_KINDS, "a variable of an eval's site is amiss")
        require(kind == "hidden" or scope.kind != "global", "a global has no cell")
        require(name != "%with" or scope.kind == "with", "only `with` has an object for its scope")


def _expected(name: str, kind: str) -> int:
    if kinds.storable(name) == kinds.PRIVATE:
        return kinds.PRIVATE
    return _HIDDEN.get(name, kinds.VALUES | (kinds.EMPTY if kind in _WITH_DEAD_ZONE or name == "this" else 0))
