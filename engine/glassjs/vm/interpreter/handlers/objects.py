"""Steps for literals and properties. `runtime/shapes.py` explains the fast paths."""

from __future__ import annotations

from glassjs.runtime import access
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.objects import JSObject
from glassjs.runtime.shapes import ELEMENTS
from glassjs.runtime.values import EMPTY, Key
from glassjs.vm.closures import Step
from glassjs.vm.interpreter.handlers.decoding import Makers, Registers, Site, gather


def new_object(site: Site, out: int, keys: tuple[Key, ...], values: list[int]) -> Step:
    following, proto, fetch = site.following, site.realm.object_prototype, gather(values)

    def step(r: Registers) -> int:
        r[out] = JSObject(proto, dict(zip(keys, fetch(r), strict=False)) if keys else None)
        return following

    return step


def new_array(site: Site, out: int, items: list[int]) -> Step:
    following, realm, fetch = site.following, site.realm, gather(items)

    def step(r: Registers) -> int:
        r[out] = realm.new_array([*fetch(r)])
        return following

    return step


def get_property(site: Site, out: int, base: int, name: str) -> Step:
    following, realm = site.following, site.realm

    def step(r: Registers) -> int:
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

    def length_step(r: Registers) -> int:
        target = r[base]
        if type(target) is JSArray:
            r[out] = len(target.items)
        else:
            r[out] = len(target) if type(target) is str else access.get_property(target, name, realm)
        return following

    return length_step if name == "length" else step


def set_property(site: Site, base: int, name: str, value: int) -> Step:
    following, strict = site.following, site.strict

    def step(r: Registers) -> int:
        target = r[base]
        if (type(target) is JSObject or isinstance(target, JSObject)) and name in target.shape.settable:
            target.props[name] = r[value]
        else:
            access.set_property(target, name, r[value], strict)
        return following

    return step


def get_element(site: Site, out: int, base: int, key: int) -> Step:
    following, realm = site.following, site.realm

    def step(r: Registers) -> int:
        target, index = r[base], r[key]
        value = EMPTY
        if type(target) is JSArray:
            if type(index) is int and 0 <= index < len(target.items):
                value = target.items[index]
        elif type(target) is str:
            if type(index) is int and 0 <= index < len(target):
                value = target[index]
        elif isinstance(target, JSObject) and (type(index) is str or type(index) is int):
            value = target.props.get(index, EMPTY)  # "0" is not the key 0, so it takes the slow way
        r[out] = access.get_element(target, index, realm) if value is EMPTY else value
        return following

    return step


def set_element(site: Site, base: int, key: int, value: int) -> Step:
    following, strict = site.following, site.strict

    def step(r: Registers) -> int:
        target, index = r[base], r[key]
        if type(target) is JSArray and type(index) is int and ELEMENTS in target.shape.settable:
            items = target.items
            if 0 <= index < len(items):
                items[index] = r[value]
                return following
        access.set_element(target, index, r[value], strict)
        return following

    return step


STEPS: Makers = {
    "new_object": new_object,
    "new_array": new_array,
    "get_property": get_property,
    "set_property": set_property,
    "get_element": get_element,
    "set_element": set_element,
}
