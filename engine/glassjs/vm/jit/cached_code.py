"""JIT code in the code cache, so that the next process need not gather type feedback, nor compile.

What the code speculates on, it guards, so it is right for any run. What is left to check is what the JIT has read
from the realm: the objects that the code names (`relocation.py`), its constant properties, and that no `let`, `const`
or `class` of a script hides one of its globals. Code for debug mode is kept apart, and fits only where nothing in it
has a stop.
"""

from __future__ import annotations

import marshal
from collections.abc import Iterator
from types import CodeType
from typing import TYPE_CHECKING, Any

from glassjs.runtime.barrier import timeless
from glassjs.runtime.objects import JSObject
from glassjs.vm.closures import Closure
from glassjs.vm.hotness import cached_entry_points, shares_jit_code, warmed
from glassjs.vm.jit.constant_properties import constant_property, is_standard
from glassjs.vm.jit.debug_code import DebugInfo
from glassjs.vm.jit.functions import JitCode
from glassjs.vm.jit.relocation import Locator, NotRelocatable, Relocator

if TYPE_CHECKING:
    from glassjs.vm.jit.namespace import Namespace
    from glassjs.vm.jit.tiering import EntryPoint


def may_save(entry: EntryPoint, jit_code: JitCode) -> bool:
    if jit_code.debug is not None and (jit_code.debug.stops or jit_code.debug.counted):
        return False
    return shares_jit_code(entry.loaded) and entry.names.global_names.isdisjoint(entry.loaded.realm.lexicals)


def save(entry: EntryPoint, jit_code: JitCode, code: CodeType) -> None:
    """Keep the code that has just been compiled, in place of any earlier version. `code` defines its function."""
    if may_save(entry, jit_code):
        timeless(lambda entry: _save(entry, jit_code, code), entry)  # a replay need not locate at the same moment


def _save(entry: EntryPoint, jit_code: JitCode, code: CodeType) -> None:
    loaded, names, debug = entry.loaded, entry.names, jit_code.debug
    relocator, used = Relocator(loaded), {*_names_in(code)}
    try:
        objects = {name: relocator.locate(value) for name, value in names.objects() if name in used}
        constants = {
            name: (relocator.locate(holder), relocator.locate(key), _identity(relocator, names.values[name]))
            for name, (holder, key) in names.constant_properties.items()
            if name in used
        }
        for_debugger = None if debug is None else (debug.packed(), [*map(relocator.locate, debug.inlined)])
    except NotRelocatable:
        return
    assert loaded.artifact.cache_entry is not None
    needs: Any = _conditions(entry), (*names.global_names,), objects, constants
    saved = marshal.dumps((*needs, code, jit_code.packed(), for_debugger, entry.bailout_budget))
    loaded.artifact.cache_entry.add_part(cached_entry_points(loaded), (entry.mode, entry.pc), saved)


def load(entry: EntryPoint, names: Namespace) -> tuple[JitCode, CodeType, int] | None:
    """Fill a new namespace. Returns what `save` was given and the budget for bailouts, or None if no code fits."""
    loaded, cache_entry = entry.loaded, entry.loaded.artifact.cache_entry
    if cache_entry is None or not shares_jit_code(loaded):
        return None
    saved = cache_entry.items.get(cached_entry_points(loaded), {}).get((entry.mode, entry.pc))
    if saved is None:
        return None
    return timeless(lambda saved: _load(entry, names, saved), saved)


def _load(entry: EntryPoint, names: Namespace, saved: bytes) -> tuple[JitCode, CodeType, int] | None:
    loaded = entry.loaded
    conditions, *parts = marshal.loads(saved)
    if conditions != _conditions(entry):  # another engine may have other parts
        return None
    global_names, objects, constants, code, packed, for_debugger, budget = parts
    if not loaded.realm.lexicals.keys().isdisjoint(global_names):
        return None
    relocator = Relocator(loaded)
    try:
        for name, locator in objects.items():
            names.values[name] = relocator.resolve(locator)
        for name, (holder, key, identity) in constants.items():
            _fold(relocator, names, name, relocator.resolve(holder), relocator.resolve(key), identity)
        debug = for_debugger and _debug_info(relocator, names, *for_debugger)
    except NotRelocatable:
        return None
    return JitCode.unpacked(entry.mode, loaded.code, packed, debug), code, budget


def _debug_info(relocator: Relocator, names: Namespace, packed: tuple[Any, ...], inlined: list[Locator]) -> DebugInfo:
    debug = DebugInfo.unpacked(relocator.loaded, names, packed)
    debug.inlined = {*map(relocator.resolve, inlined)}
    for callee in debug.inlined:
        warmed(callee, records=False)  # which gives it its stops, and has it report new ones
    if not debug.is_current():
        raise NotRelocatable
    return debug


def _conditions(entry: EntryPoint) -> tuple[object, ...]:
    cache_entry = entry.loaded.artifact.cache_entry
    assert cache_entry is not None
    has_barriers, tracks_scopes = entry.agent.log is not None, entry.loaded.handler_table.scope_plan is not None
    return cache_entry.runtime_digest(), entry.agent.threshold, has_barriers, tracks_scopes


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield from _names_in(constant)


def _identity(relocator: Relocator, value: Any) -> Locator:
    """All that JIT code knows of a constant property's value: which built-in it is, or which function's closure."""
    is_own = type(value) is Closure and not is_standard(relocator.realm, value)
    return relocator.locate(value.loaded if is_own else value)


def _fold(relocator: Relocator, names: Namespace, name: str, holder: JSObject, key: Any, identity: Locator) -> None:
    holder.find_own(key)  # which builds a member of the standard library
    constant, expected = constant_property(relocator.realm, holder, key), relocator.resolve(identity)
    if constant is None or (constant.value is not expected and constant.value.loaded is not expected):
        raise NotRelocatable
    constant.name_in(names, name)
