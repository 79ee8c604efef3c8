"""Handlers for registers, cells and globals."""

from __future__ import annotations

from glassjs.runtime.barrier import open_logs, write_barrier
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm import environment
from glassjs.vm.closures import InstructionHandler
from glassjs.vm.environment import Cell
from glassjs.vm.interpreter.handlers.decoding import HandlerFactories, InstructionSite, Registers


def nop(site: InstructionSite) -> InstructionHandler:
    following = site.following
    return lambda r: following


def load_const(site: InstructionSite, out: int, value: Value) -> InstructionHandler:
    following = site.following

    def handler(r: Registers) -> int:
        r[out] = value
        return following

    return handler


def move(site: InstructionSite, out: int, source: int) -> InstructionHandler:
    following = site.following

    def handler(r: Registers) -> int:
        r[out] = r[source]
        return following

    return handler


def check_initialized(site: InstructionSite, register: int, name: str) -> InstructionHandler:
    following = site.following

    def handler(r: Registers) -> int:
        if r[register] is EMPTY:
            raise environment.uninitialized(name)
        return following

    return handler


def coerce_this(site: InstructionSite, out: int, this: int) -> InstructionHandler:
    following, coerce, realm = site.following, site.operation, site.realm

    def handler(r: Registers) -> int:
        value = r[this]
        r[out] = value if isinstance(value, JSObject) else coerce(value, realm)
        return following

    return handler


def new_cell(site: InstructionSite, slot: int, value: int) -> InstructionHandler:
    following = site.following

    def handler(r: Registers) -> int:
        r[slot] = Cell(r[value])
        return following

    return handler


def renew_cell(site: InstructionSite, slot: int) -> InstructionHandler:
    following = site.following

    def handler(r: Registers) -> int:
        r[slot] = Cell(r[slot].value)
        return following

    return handler


def get_cell(site: InstructionSite, out: int, slot: int) -> InstructionHandler:
    following, name = site.following, site.code.slots[site.encoded(1)]

    def handler(r: Registers) -> int:
        value = r[slot].value
        if value is EMPTY:
            raise environment.uninitialized(name)
        r[out] = value
        return following

    def unchecked_handler(r: Registers) -> int:
        r[out] = r[slot].value
        return following

    return unchecked_handler if site.opcode.name == "get_cell" else handler


def set_cell(site: InstructionSite, slot: int, value: int) -> InstructionHandler:
    following = site.following

    def handler(r: Registers) -> int:
        if open_logs:
            write_barrier(r[slot])
        r[slot].value = r[value]
        return following

    return handler


def get_global(site: InstructionSite, out: int, name: str) -> InstructionHandler:
    following, realm = site.following, site.realm
    lexicals, holder = realm.lexicals, realm.global_object

    def handler(r: Registers) -> int:
        value = lexicals[name].value if name in lexicals else holder.props.get(name, EMPTY)
        r[out] = environment.get_global(name, realm) if value is EMPTY else value
        return following

    return handler


def set_global(site: InstructionSite, name: str, value: int) -> InstructionHandler:
    following, realm, strict = site.following, site.realm, site.strict
    lexicals, holder = realm.lexicals, realm.global_object

    def handler(r: Registers) -> int:
        if name in holder.shape.settable and name not in lexicals:
            if open_logs:
                write_barrier(holder, name)
            holder.props[name] = r[value]
        else:
            environment.set_global(name, r[value], realm, strict)
        return following

    return handler


FACTORIES: HandlerFactories = {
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
