"""Rules for literals and named properties, with the inline cache lookups of `runtime/shapes.py`.

Only an object has `props` and `shape`, so reading either attribute is itself the guard.
"""

from __future__ import annotations

from glassjs.runtime.access import find_data
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_key
from glassjs.runtime.errors import Throw
from glassjs.runtime.layouts import BEFORE, GETTER, VALUE, attribute_name, literal_layout
from glassjs.runtime.objects import JSObject
from glassjs.runtime.shapes import shape_for
from glassjs.runtime.symbols import HAS_INSTANCE
from glassjs.runtime.values import EMPTY, Key
from glassjs.vm.jit.constant_properties import is_standard
from glassjs.vm.jit.rules import GENERIC, Rules
from glassjs.vm.jit.rules.barriers import barrier_in_line, new_stamp
from glassjs.vm.jit.rules.conditions import object_test
from glassjs.vm.jit.rules.variables import folded, unless_empty
from glassjs.vm.jit.type_feedback import ACCESSOR, ELSEWHERE, INHERITED, MANY, MISSING, OWN, OWN_ACCESSOR, TypeFeedback
from glassjs.vm.jit.type_inference import (
    A_BOOL,
    A_LENGTH,
    A_TUPLE,
    ARRAY,
    INT,
    NULLISH,
    NUMBER,
    OBJECT,
    OBJECTS,
    STR,
    STRING,
    TYPED,
    Expr,
    StaticType,
)
from glassjs.vm.jit.writer import Writer


def holder(w: Writer, expr: Expr) -> str:
    """The text of a receiver from which one attribute is read, once."""
    return w.variable(expr).text if expr.is_atom else expr.loose


def named_holder(w: Writer, expr: Expr) -> Expr:
    """A receiver in a local, for a rule that reads an attribute of it before any other use."""
    return w.variable(expr) if expr.is_atom else w.store(expr.loose, expr.type)


def allocate(w: Writer, cls: type[JSObject], name: str, proto: JSObject, props: str, more: str = "") -> Expr:
    """Inline allocation, three times as quick as calling the class. `name` is the class's name in JIT code."""
    made = w.store(f"new({name})", StaticType(ARRAY if cls is JSArray else OBJECT))
    shape = w.name(shape_for(proto, cls, cls.preset), "shape")
    w.emit(f"{made}.props = {props}; {made}.shape = {shape}{new_stamp(w, made)}" + (more and f"; {made}.{more}"))
    return made


def new_object(w: Writer, keys: tuple[Key, ...], values: list[Expr]) -> Expr:
    layout = w.feedback and literal_layout(keys, w.realm)
    if layout:  # once the layout is retired, the call fails
        made = w.store(f"(f := {w.name(layout, 'layout')}.fast_class)()", StaticType(OBJECT))
        names = [attribute_name(VALUE, str(key)) for key in keys]
        stores = [f"{made}.{name} = {value}" for name, value in zip(names, values, strict=True)]
        w.emit("; ".join([f"{made}.shape = {w.name(layout.shape, 'shape')}", *stores]) + new_stamp(w, made))
        return made
    entries = ", ".join(f"{w.constant(key)}: {value}" for key, value in zip(keys, values, strict=True))
    return allocate(w, JSObject, "JSObject", w.realm.object_prototype, f"{{{entries}}}")


def array_of(w: Writer, items: str) -> Expr:
    return allocate(w, JSArray, "JSArray", w.realm.intrinsic("Array.prototype"), "{}", f"items = {items}")


def new_array(w: Writer, items: list[Expr]) -> Expr:
    if w.virtual.only_feeds_pattern(w.instruction, w.pinned) and all(item.text != "EMPTY" for item in items):
        return Expr(f"({''.join(f'{item}, ' for item in items)})", A_TUPLE)
    return array_of(w, f"[{', '.join(map(str, items))}]")


def new_regexp(w: Writer, literal: tuple[str, str]) -> Expr:
    from glassjs.runtime.regexps import RegExpObject, to_pattern

    if w.feedback is None:
        return GENERIC
    try:
        pattern = to_pattern(*literal)
    except Throw:  # only a bytecode file can hold an invalid pattern, which throws when the instruction runs
        return GENERIC
    name = w.name(RegExpObject, "RegExpObject")
    slots = f"pattern = {w.name(pattern, 'pattern')}"
    made = allocate(w, RegExpObject, name, w.realm.intrinsic("RegExp.prototype"), "{'lastIndex': 0}", slots)
    w.emit(f"{made}.legacy_realm = realm")
    return made


def get_property(w: Writer, target: Expr, name: str) -> Expr | None:
    feedback, key = w.feedback, w.constant(name)
    if w.virtual.is_arguments(target.text):
        return Expr("len(arguments)", A_LENGTH)
    if feedback is None:
        return GENERIC
    if is_standard(w.realm, target.type.detail) and (known := folded(w, target.type.detail, name)):
        w.atom(target)
        return known
    if name == "length" and not feedback.only(OBJECT):
        return _length(w, feedback, target)
    if feedback.only(STRING) or feedback.only(NUMBER):
        return _of_primitive(w, feedback, target, name)
    if not feedback.only(OBJECTS):
        return _of_anything(w, feedback, target, name)
    if not feedback.places:
        return GENERIC
    fast_count, attribute = feedback.count_fast(), attribute_name(VALUE, name)
    is_fast, is_data = fast_count == len(feedback.layouts), not feedback.places & ~(OWN | INHERITED)
    if is_fast and is_data:
        read = f"{holder(w, target)}.{attribute}"
        w.slots_read.add(read)
        return Expr(read)
    if not fast_count and feedback.places == OWN:
        return Expr(f"{holder(w, target)}.props[{key}]")
    target = named_holder(w, target)
    if feedback.places in (ACCESSOR, OWN_ACCESSOR):
        w.call(w.copy(find_getter(w, feedback, target, name)), target)
        return None
    in_slot = f"get_fast({target}, {key})" if feedback.places & (ACCESSOR | MISSING) else f"{target}.{attribute}"
    fast = f"{in_slot} if {target}.is_fast else " if fast_count else ""
    if feedback.places == OWN:
        return Expr(f"({fast}{target}.props[{key}])")
    unless_bare = f"{target}.props and " if feedback.only(ARRAY) else ""  # few arrays have named properties
    own = f"{fast}{target}.props[{key}] if {unless_bare}{key} in {target}.props else"
    if is_data:
        return Expr(f"({own} {target}.shape.inherited[{key}])")
    w.effect(f"{own} get_named({target}, {key})")
    return None


def _of_anything(w: Writer, feedback: TypeFeedback, target: Expr, name: str) -> Expr:
    """Duck typing reads a name of objects and primitives alike. If that has met no getter, it has no side effect."""
    if feedback.kinds(0) & NULLISH or feedback.places & ~(OWN | INHERITED):
        return GENERIC
    return unless_empty(w, f"find_named({target}, {w.constant(name)}, realm)")


def find_getter(w: Writer, feedback: TypeFeedback, target: Expr, name: str) -> Expr:
    """`target` is an atom."""
    key, fast_count = w.constant(name), feedback.count_fast()
    if feedback.places == OWN_ACCESSOR:  # as bundlers export names
        return Expr(f"(bail_out() if {target}.shape.is_exotic else {target}.shape.attributes[{key}].getter)")
    of_layout = f"{target}.{attribute_name(GETTER, name)}"
    if fast_count == len(feedback.layouts):
        return Expr(of_layout)
    of_shape = f"{target}.shape.accessors[{key}].getter if {key} not in {target}.props else bail_out()"
    return Expr(f"({of_layout} if {target}.is_fast else {of_shape})" if fast_count else f"({of_shape})")


def _length(w: Writer, feedback: TypeFeedback, target: Expr) -> Expr | None:
    if feedback.only(ARRAY):
        return Expr(f"len({w.expect(target, ARRAY)}.items)", A_LENGTH)
    if feedback.only(STR) or target.kinds == STR:
        return Expr(f"len({w.expect(target, STR)})", A_LENGTH)
    if feedback.only(STRING):
        text = w.variable(target)
        return Expr(
            f"(len({text}) if type({text}) is str else {text}.length if type({text}) is Rope else bail_out())", A_LENGTH
        )
    if feedback.only(ARRAY | STR):
        sized = w.variable(target)
        return Expr(
            f"len({sized}.items if type({sized}) is JSArray else {sized} if type({sized}) is str else None)", A_LENGTH
        )
    if feedback.only(TYPED) and feedback.places == ACCESSOR:
        array, original = named_holder(w, target), w.realm.builtin("TypedArray.prototype", "length")
        w.emit(f"assert {array}.shape.accessors['length'] is {w.name(original, 'length')} and not {array}.props")
        return Expr(f"len({array}.view)", A_LENGTH)
    if not feedback.kinds(0) & ARRAY:
        return GENERIC
    sized = w.variable(target)
    w.effect(f"len({sized}.items) if type({sized}) is JSArray else op_get_property({sized}, 'length', realm)")
    return None


def _of_primitive(w: Writer, feedback: TypeFeedback, target: Expr, name: str) -> Expr:
    """A method of a string or a number."""
    prototype = w.realm.intrinsic("String.prototype" if feedback.only(STRING) else "Number.prototype")
    if name not in prototype.props:
        return GENERIC if find_data(prototype, name) is EMPTY else _of_anything(w, feedback, target, name)
    if feedback.only(STRING):
        w.expect(target, STR, feedback.operands[0])
    elif feedback.only(INT):
        w.expect(target, INT)
    else:
        number = w.variable(target)
        w.emit(f"assert type({number}) is float or type({number}) is int")
    return folded(w, prototype, name) or Expr(f"{w.name(prototype, 'prototype')}.props[{w.constant(name)}]")


def set_property(w: Writer, target: Expr, name: str, value: Expr) -> Expr | None:
    feedback, key = w.feedback, w.constant(name)
    if feedback is None or feedback.places not in (OWN, ACCESSOR):
        return GENERIC
    target = named_holder(w, target)
    if feedback.places == OWN:
        _store(w, feedback, target, name, value, f"{key} in {target}.shape.settable")
    else:
        w.emit(f"assert {key} not in ({target}.layout.slots if {target}.is_fast else {target}.props)")
        w.call(w.store(f"{target}.shape.accessors[{key}].setter"), target, value)
    return None


def _store(w: Writer, feedback: TypeFeedback, target: Expr, name: str, value: Expr, guard: str) -> None:
    """Write a plain property, in the modes that the receivers have had. `guard` is for dictionary mode."""
    fast_count = feedback.count_fast()
    is_mixed = 0 < fast_count < len(feedback.layouts)
    value = w.atom(value) if is_mixed else value
    slot = f"{target}.{attribute_name(VALUE, name)}"
    in_slot = f"{slot} = {value}"
    if slot not in w.slots_read:  # if it has just been read, it is set already, or Python refuses the write
        in_slot = f"{target}.{attribute_name(BEFORE, name)}; {in_slot}"
    in_dict = f"assert {guard}; {target}.props[{w.constant(name)}] = {value}"
    barrier_in_line(w, target, "save", w.constant(name))
    if is_mixed:
        w.perform(f"if {target}.is_fast: {in_slot}", f"else: {in_dict}")
    else:
        w.perform(in_slot if fast_count else in_dict)


def define_field(w: Writer, target: Expr, key: Expr, value: Expr) -> Expr | None:
    if w.feedback is None or w.feedback.places != OWN or type(key.value) is not str or to_key(key.value) != key.value:
        return GENERIC
    target = named_holder(w, target)
    is_plain = f"{target}.shape.kind is JSObject and {target}.shape.shared is None"
    _store(w, w.feedback, target, key.value, value, is_plain)
    return None


def get_private(w: Writer, target: Expr, name: Expr) -> Expr:
    if w.feedback is None or w.feedback.places not in (OWN, INHERITED):
        return GENERIC
    if w.feedback.places == OWN:
        return Expr(f"{holder(w, target)}.props[{name}]")
    name = w.atom(name)
    w.emit(f"assert {name}.brand in {holder(w, target)}.props")
    return Expr(f"{name}.method")


def set_private(w: Writer, target: Expr, name: Expr, value: Expr, is_new: bool = False) -> Expr | None:
    if w.feedback is None or not (is_new or w.feedback.places == OWN):
        return GENERIC
    target, name = named_holder(w, target), w.atom(name)
    w.emit(f"assert {name} {'not in' if is_new else 'in'} {target}.props")
    barrier_in_line(w, target, "save", name)
    w.perform(f"{target}.props[{name}] = {value}")
    return None


def get_prototype(w: Writer, target: Expr) -> Expr:
    """Only `super` uses this opcode, and a home object is never a proxy."""
    return Expr(f"({holder(w, target)}.shape.proto or NULL)")


def get_super(w: Writer, parent: Expr, key: Expr, this: Expr) -> Expr | None:
    if w.feedback is None or type(key.value) is not str:
        return GENERIC
    parent, this, name = named_holder(w, parent), w.atom(this), w.constant(to_key(key.value))
    own = f"{parent}.props[{name}] if {name} in {parent}.props else"
    if _is_called(w):  # a method is seldom made by a getter
        return Expr(f"({own} {unless_empty(w, f'find_data({parent}, {name})')})")
    w.effect(f"{own} {parent}.get({name}, {this})")
    return None


def _is_called(w: Writer) -> bool:
    """Whether the next use of the instruction's result is as a callee."""
    made = w.instruction
    use = next((each for each in w.flow.after(made) if each.reads & made.writes), None)
    return use is not None and use.name == "call_method" and use.inputs[0] == made.out


def check_destructurable(w: Writer, value: Expr) -> Expr | None:
    if w.feedback is None:
        return GENERIC
    value = w.variable(value)
    w.emit(f"assert {value} is not None and {value} is not NULL")
    return None


def instance_of(w: Writer, value: Expr, constructor: Expr) -> Expr:
    feedback = w.feedback
    if feedback is None or not feedback.places or feedback.places & ELSEWHERE or feedback.detail is MANY:
        return GENERIC
    value, constructor = w.variable(value), named_holder(w, constructor)
    key, original = w.name(HAS_INSTANCE, "HAS_INSTANCE"), w.realm.builtin("Function.prototype", HAS_INSTANCE)
    is_plain = f"type({constructor}) is {w.name(feedback.detail, 'kind')} and {key} not in {constructor}.props"
    if feedback.places == OWN:
        inherits = f"{constructor}.shape.proto is {w.name(w.realm.function_prototype, 'function_prototype')}"
        w.emit(f"assert {is_plain} and {inherits} and {key} not in {constructor}.shape.attributes")
    else:
        w.emit(f"assert {is_plain} and {constructor}.shape.inherited[{key}] is {w.name(original, 'builtin')}")
    proto = f"{constructor}.props['prototype']"
    parent, wanted, root = w.temporary(), w.temporary(), w.name(w.realm.object_prototype, "object_prototype")
    is_last = f"{parent} and {parent}.shape.proto is {root}"
    is_further = f"{parent} is not {root} and ({wanted} is {root} if {is_last} else has_ancestor({value}, {wanted}))"
    test = f"({wanted} := {proto}).shape and (({parent} := {value}.shape.proto) is {wanted} or {is_further})"
    return Expr(f"({object_test(value, feedback.kinds(0))} and ({test}))", A_BOOL)


RULES: Rules = {
    "new_object": new_object,
    "new_array": new_array,
    "new_regexp": new_regexp,
    "get_property": get_property,
    "set_property": set_property,
    "define_field": define_field,
    "get_private": get_private,
    "set_private": set_private,
    "define_private": lambda w, target, name, value: set_private(w, target, name, value, is_new=True),
    "get_prototype": get_prototype,
    "get_super": get_super,
    "check_destructurable": check_destructurable,
    "instanceof": instance_of,
}
