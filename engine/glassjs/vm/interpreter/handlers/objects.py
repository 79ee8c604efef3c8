"""Handlers for literals and properties. `runtime/shapes.py` explains the fast paths."""

from __future__ import annotations

from glassjs.runtime import access
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.objects import JSObject
from glassjs.runtime.shapes import ELEMENTS
from glassjs.runtime.values import EMPTY, Key
from glassjs.vm.closures import InstructionHandler
from glassjs.vm.interpreter.handlers.decoding import HandlerFactories, InstructionSite, Registers, gather


def new_object(site: InstructionSite, out: int, keys: tuple[Key, ...], values: list[int]) -> InstructionHandler:
    following, proto, fetch = site.following, site.realm.object_prototype, gather(values)

    def handler(r: Registers) -> int:
        r[out] = JSObject(proto, dict(zip(keys, fetch(r), strict=False)) if keys else None)
        return following

    return handler


def new_array(site: InstructionSite, out: int, items: list[int]) -> InstructionHandler:
    following, realm, fetch = site.following, site.realm, gather(items)

    def handler(r: Registers) -> int:
        r[out] = realm.new_array([*fetch(r)])
        return following

    return handler


def get_property(site: InstructionSite, out: int, base: int, name: str) -> InstructionHandler:
    following, realm = site.following, site.realm

    def handler(r: Registers) -> int:
        target = r[base]
        if type(target) is JSObject or isinstance(target, JSObject):
            props = target.props
            if name in props:
                r[out] = props[name]
            else:
                inherited = target.shape.inherited
                r[out] = inherited[name] if name in inherited else get_named(target, name)
        else:
            r[out] = access.get_value(target, name, realm)
        return following

    def length_handler(r: Registers) -> int:
        target = r[base]
        if type(target) is JSArray:
            r[out] = len(target.items)
        else:
            r[out] = len(target) if type(target) is str else access.get_property(target, name, realm)
        return following

    return length_handler if name == "length" else handler


def set_property(site: InstructionSite, base: int, name: str, value: int) -> InstructionHandler:
    following, strict = site.following, site.strict

    def handler(r: Registers) -> int:
        target = r[base]
        if (type(target) is JSObject or isinstance(target, JSObject)) and name in target.shape.settable:
            target.props[name] = r[value]
        else:
            access.set_property(target, name, r[value], strict)
        return following

    return handler


def get_element(site: InstructionSite, out: int, base: int, key: int) -> InstructionHandler:
    following, realm = site.following, site.realm

    def handler(r: Registers) -> int:
        target, index = r[base], r[key]
        value = EMPTY
        if type(target) is JSArray:
            if type(index) is int and 0 <= index < len(target.items):
                value = target.items[index]
        elif type(target) is str:
            if type(index) is int and 0 <= index < len(target):
                value = target[index]
        elif isinstance(target, JSObject) and (type(index) is str or type(index) is int):
            value = target.props.get(index, EMPTY)  # "0" is not the key 0, so it takes the slow path
        r[out] = access.get_element(target, index, realm) if value is EMPTY else value
        return following

    return handler


def set_element(site: InstructionSite, base: int, key: int, value: int) -> InstructionHandler:
    following, strict = site.following, site.strict

    def handler(r: Registers) -> int:
        target, index = r[base], r[key]
        if type(target) is JSArray and type(index) is int and ELEMENTS in target.shape.settable:
            items = target.items
            if 0 <= index < len(items):
                items[index] = r[value]
                return following
        access.set_element(target, index, r[value], strict)
        return following

    return handler


FACTORIES: HandlerFactories = {
    "new_object": new_object,
    "new_array": new_array,
    "get_property": get_property,
    "set_property": set_property,
    "get_element": get_element,
    "set_element": set_element,
}
