"""Steps for registers, cells and globals."""

from __future__ import annotations

from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm import environment
from glassjs.vm.closures import Step
from glassjs.vm.environment import Cell
from glassjs.vm.interpreter.handlers.decoding import Makers, Registers, Site


def nop(site: Site) -> Step:
    following = site.following
    return lambda r: following


def load_const(site: Site, out: int, value: Value) -> Step:
    following = site.following

    def step(r: Registers) -> int:
        r[out] = value
        return following

    return step


def move(site: Site, out: int, source: int) -> Step:
    following = site.following

    def step(r: Registers) -> int:
        r[out] = r[source]
        return following

    return step


def check_initialized(site: Site, register: int, name: str) -> Step:
    following = site.following

    def step(r: Registers) -> int:
        if r[register] is EMPTY:
            raise environment.uninitialized(name)
        return following

    return step


def coerce_this(site: Site, out: int, this: int) -> Step:
    following, coerce, realm = site.following, site.operation, site.realm

    def step(r: Registers) -> int:
        value = r[this]
        r[out] = value if isinstance(value, JSObject) else coerce(value, realm)
        return following

    return step


def new_cell(site: Site, slot: int, value: int) -> Step:
    following = site.following

    def step(r: Registers) -> int:
        r[slot] = Cell(r[value])
        return following

    return step


def renew_cell(site: Site, slot: int) -> Step:
    following = site.following

    def step(r: Registers) -> int:
        r[slot] = Cell(r[slot].value)
        return following

    return step


def get_cell(site: Site, out: int, slot: int) -> Step:
    following, name = site.following, site.code.slots[site.instruction.operands[1]]

    def step(r: Registers) -> int:
        value = r[slot].value
        if value is EMPTY:
            raise environment.uninitialized(name)
        r[out] = value
        return following

    def unchecked_step(r: Registers) -> int:
        r[out] = r[slot].value
        return following

    return unchecked_step if site.instruction.opcode.name == "get_cell" else step


def set_cell(site: Site, slot: int, value: int) -> Step:
    following = site.following

    def step(r: Registers) -> int:
        r[slot].value = r[value]
        return following

    return step


def get_global(site: Site, out: int, name: str) -> Step:
    following, realm = site.following, site.realm
    lexicals, holder = realm.lexicals, realm.global_object

    def step(r: Registers) -> int:
        value = lexicals[name].value if name in lexicals else holder.props.get(name, EMPTY)
        r[out] = environment.get_global(name, realm) if value is EMPTY else value
        return following

    return step


def set_global(site: Site, name: str, value: int) -> Step:
    following, realm, strict = site.following, site.realm, site.strict
    lexicals, holder = realm.lexicals, realm.global_object

    def step(r: Registers) -> int:
        if name in holder.shape.settable and name not in lexicals:
            holder.props[name] = r[value]
        else:
            environment.set_global(name, r[value], realm, strict)
        return following

    return step


STEPS: Makers = {
    "nop": nop,
    "debugger": nop,  # a debugger patches it, like any other breakpoint
    "load_const": load_const,
    "move": move,
    "check_initialized": check_initialized,
    "coerce_this": coerce_this,
    "new_cell": new_cell,
    "renew_cell": renew_cell,
    "get_cell": get_cell,
    "get_cell_checked": get_cell,
    "set_cell": set_cell,
    "get_global": get_global,
    "set_global": set_global,
}
