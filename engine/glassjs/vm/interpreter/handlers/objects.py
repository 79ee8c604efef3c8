"""Handlers for literals and properties. `runtime/shapes.py` explains the fast paths."""

from __future__ import annotations

from glassjs.runtime import access
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.barrier import element_barrier, open_logs, write_barrier
from glassjs.runtime.conversions import to_key
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.layouts import (
    BEFORE,
    VALUE,
    FastObject,
    Layout,
    attribute_name,
    get_fast,
    literal_layout,
    new_literal,
    store_in_slot,
)
from glassjs.runtime.objects import JSObject
from glassjs.runtime.shapes import ELEMENTS
from glassjs.runtime.values import EMPTY, Key
from glassjs.vm import classes
from glassjs.vm.closures import InstructionHandler
from glassjs.vm.interpreter.handlers.decoding import HandlerFactories, InstructionSite, Registers, gather

_COLD_LITERALS = 4  # the objects that a literal makes before it asks for a layout


def new_object(site: InstructionSite, out: int, keys: tuple[Key, ...], values: list[int]) -> InstructionHandler:
    following, realm, fetch = site.following, site.realm, gather(values)
    layout: Layout | None = None
    count = 0

    def handler(r: Registers) -> int:
        nonlocal count, layout
        if layout is not None and layout.fast_class:
            r[out] = new_literal(layout, fetch(r))
            return following
        r[out] = JSObject(realm.object_prototype, dict(zip(keys, fetch(r))) if keys else None)  # noqa: B905
        count += 1
        if count == _COLD_LITERALS:
            layout = literal_layout(keys, realm)
        return following

    return handler


def new_array(site: InstructionSite, out: int, items: list[int]) -> InstructionHandler:
    following, realm, fetch = site.following, site.realm, gather(items)

    def handler(r: Registers) -> int:
        r[out] = realm.new_array([*fetch(r)])
        return following

    return handler


def get_property(site: InstructionSite, out: int, base: int, name: str) -> InstructionHandler:
    following, realm, attribute = site.following, site.realm, attribute_name(VALUE, name)

    def handler(r: Registers) -> int:
        target = r[base]
        if type(target) is not JSObject:
            if not isinstance(target, JSObject):
                r[out] = access.get_value(target, name, realm)
                return following
            if target.is_fast:
                value = getattr(target, attribute, EMPTY)
                r[out] = get_fast(target, name) if value is EMPTY else value
                return following
        props = target.props
        if name in props:
            r[out] = props[name]
        else:
            inherited = target.shape.inherited
            r[out] = inherited[name] if name in inherited else get_named(target, name)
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
    before, attribute = attribute_name(BEFORE, name), attribute_name(VALUE, name)

    def handler(r: Registers) -> int:
        target = r[base]
        if type(target) is JSObject and name in target.shape.settable:
            if open_logs:
                write_barrier(target, name)
            target.props[name] = r[value]
        elif hasattr(target, before):
            if open_logs:
                write_barrier(target, name)
            setattr(target, attribute, r[value])
        elif isinstance(target, JSObject) and not target.is_fast and name in target.shape.settable:
            if open_logs:
                write_barrier(target, name)
            target.props[name] = r[value]
        else:
            access.set_property(target, name, r[value], strict)
        return following

    return handler


def define_field(site: InstructionSite, base: int, key: int, value: int) -> InstructionHandler:
    following, is_constant = site.following, site.encoded(1) < 0  # a layout never forgets a key

    def handler(r: Registers) -> int:
        target, name = r[base], r[key]
        is_named = is_constant and type(name) is str and to_key(name) is name
        if not (is_named and isinstance(target, FastObject) and store_in_slot(target, name, r[value])):
            classes.define_field(target, name, r[value])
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
                if open_logs:
                    element_barrier(target, index)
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
    "define_field": define_field,
    "get_element": get_element,
    "set_element": set_element,
}
