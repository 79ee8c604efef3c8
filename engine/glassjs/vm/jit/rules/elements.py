"""Rules for `a[i]`. Python checks the upper bound and refuses a fraction; guards exclude negatives and Booleans."""

from __future__ import annotations

from glassjs.limits import MAX_DENSE_LENGTH
from glassjs.runtime.access import find_data
from glassjs.runtime.element_kinds import UINT8_CLAMPED, ElementKind
from glassjs.vm.jit.rules import GENERIC, Rules
from glassjs.vm.jit.rules.barriers import barrier_in_line, has_barriers
from glassjs.vm.jit.rules.bitwise import low_bits
from glassjs.vm.jit.rules.properties import holder, named_holder
from glassjs.vm.jit.rules.variables import current_arguments, unless_empty
from glassjs.vm.jit.type_feedback import ELSEWHERE, MISSING, OWN, TypeFeedback
from glassjs.vm.jit.type_inference import (
    A_BOOL,
    A_FLOAT,
    A_STR,
    ARRAY,
    BOOL,
    FLOAT,
    INT,
    NUMBER,
    NUMERIC,
    OBJECT,
    OBJECTS,
    OTHER,
    STR,
    STRING,
    TYPED,
    Expr,
    StaticType,
)
from glassjs.vm.jit.writer import Writer


def index_of(w: Writer, key: Expr, traits: int, is_exact: bool = False) -> Expr:
    """An index expression that either means to Python what it means to JavaScript, or raises.

    An exact one is an `int` atom, which can be compared with a length before it is used.
    """
    if key.kinds == FLOAT or (traits & FLOAT and key.kinds != INT):
        key = Expr(f"whole({key.loose})", StaticType(INT))
    elif not key.is_only(NUMBER) and not key.is_atom and not is_exact:
        key = w.subject(key)  # above 1 it is no Boolean, and Python refuses a float
        w.emit(f"assert {key} > 1 or {key}.__class__ is int and {key} >= 0")
        key = w.learn(key, StaticType(NUMBER, 0))
    elif not key.is_only(NUMBER):
        key = w.expect(key, INT)
    key = w.bound(key, 0)
    return w.expect(key, INT) if is_exact else key


def expect_typed(w: Writer, array: Expr, kind: ElementKind) -> Expr:
    """Guard a typed array's element kind. The kind never changes, so one guard is enough."""
    array = named_holder(w, array)
    if array.type.detail is not kind:
        w.emit(f"assert {array}.kind is {w.name(kind, kind.name)}")
    return w.learn(array, StaticType(TYPED, detail=kind))


def is_plain_kind(kind: object) -> bool:
    """Whether a typed array of this kind has a plain `memoryview` for its view."""
    return isinstance(kind, ElementKind) and kind.code not in "eqQ"


def _element_type(kind: ElementKind) -> StaticType:
    size = 1 << 8 * kind.size
    if kind.is_float:
        return A_FLOAT
    return StaticType(INT, -size // 2, size // 2 - 1) if kind.code.islower() else StaticType(INT, 0, size - 1)


def _free_elements(w: Writer, array: Expr) -> None:
    w.emit(f"assert ELEMENTS in {array}.shape.settable")


def get_element(w: Writer, target: Expr, key: Expr) -> Expr | None:
    feedback = w.feedback
    if feedback is None:
        return GENERIC
    if w.virtual.is_arguments(target.text):
        return _get_argument(w, feedback, key)
    if feedback.only(NUMBER, 1) and not feedback.places & ELSEWHERE:
        if feedback.only(ARRAY, 0):
            return _get_item(w, feedback, w.expect(target, ARRAY), key)
        if feedback.only(TYPED, 0) and is_plain_kind(feedback.detail) and feedback.places == OWN:
            array = expect_typed(w, target, feedback.detail)
            return Expr(f"{array}.view[{index_of(w, key, feedback.operands[1])}]", _element_type(feedback.detail))
        if feedback.only(STRING, 0) and not feedback.places & ~OWN:
            return Expr(
                f"{w.expect(target, STR, feedback.operands[0])}[{index_of(w, key, feedback.operands[1])}]", A_STR
            )
    if feedback.only(STRING, 0) and feedback.only(INT, 1):
        return _get_unit(w, feedback, target, key)
    if feedback.only(OBJECTS, 0) and not feedback.is_intercepted:
        return _get_data(w, feedback, target, key)
    if feedback.kinds(0) & ARRAY and feedback.kinds(1) & INT:
        target, key = w.variable(target), w.atom(key)
        w.effect(f"{_item_or(w, feedback, target, key)}op_get_element({target}, {key}, realm)")
        return None
    if not feedback.only(OBJECT, 0) or not feedback.places & OWN or feedback.kinds(1) not in (STR, INT):
        return GENERIC
    key = w.expect(key, feedback.kinds(1))  # "0" is not the key 0, so it misses and takes the slow path
    target = named_holder(w, target)
    w.effect(f"{target}.props[{key}] if {key} in {target}.props else op_get_element({target}, {key}, realm)")
    return None


def _get_argument(w: Writer, feedback: TypeFeedback, key: Expr) -> Expr:
    if feedback.places == OWN:
        return Expr(f"{current_arguments(w)}[{index_of(w, key, feedback.operands[1])}]")
    index = index_of(w, key, feedback.operands[1], is_exact=True)
    beyond = unless_empty(w, f"find_data(realm.object_prototype, {index})")
    return Expr(f"({current_arguments(w)}[{index}] if {index} < len(arguments) else {beyond})")


def props_key(w: Writer, key: Expr, kinds: int) -> Expr:
    """An atom to look for in `props`, where no value but True and False can match another's key."""
    if kinds in (STR, INT):
        return w.expect(key, kinds)
    key = w.variable(key)
    if key.kinds & BOOL:
        w.emit(f"assert type({key}) is not bool")
    return key


def _get_data(w: Writer, feedback: TypeFeedback, target: Expr, key: Expr) -> Expr:
    """A read that has met only data properties, or none, has no side effect."""
    if feedback.kinds(1) & BOOL:
        return GENERIC
    key = props_key(w, key, feedback.kinds(1))
    if feedback.places == OWN and feedback.only(OBJECT, 0) and feedback.kinds(1) in (STR, INT):
        return Expr(f"{holder(w, target)}.props[{key}]")
    target = named_holder(w, target)
    found = unless_empty(w, f"find_data({target}, {key})")
    item = _item_or(w, feedback, target, key)
    is_entry = key.kinds in (STR, INT) and feedback.only(OBJECT, 0)
    missing = f"None if {_is_new_key(w, target, key)} else " if is_entry else ""
    return Expr(f"({item}{target}.props[{key}] if {key} in {target}.props else {missing}{found})")


def is_key(key: Expr) -> str:
    """A test that a string or an integer needs no conversion. Most names sort after the digits."""
    return f"{key} >= 0" if key.kinds == INT else f"({key} >= ':' or not {key}.isdigit())"


def _is_new_key(w: Writer, target: Expr, key: Expr) -> str:
    """The test that the target is a plain object, which inherits nothing under a string or an integer."""
    root, plain = w.name(w.realm.object_prototype, "object_prototype"), w.name(w.realm.object_shape, "shape")
    is_free = f"{key} not in {root}.shape.attributes and {key} not in {root}.props"
    return f"{target}.shape is {plain} and {is_key(key)} and {is_free}"


def _is_in_array(target: Expr, key: Expr) -> str:
    """The test for an index within a dense array, where the operands, which are atoms, may be anything."""
    is_int = "" if key.kinds == INT else f"type({key}) is int and "
    return f"type({target}) is JSArray and {is_int}{key} >= 0 and {key} < len({target}.items)"


def _item_or(w: Writer, feedback: TypeFeedback, target: Expr, key: Expr) -> str:
    """The start of a conditional expression, up to the alternative for all but the elements of a dense array."""
    if not (feedback.kinds(0) & ARRAY and feedback.kinds(1) & key.kinds & INT):
        return ""
    t = w.temporary()
    return f"{t} if {_is_in_array(target, key)} and ({t} := {target}.items[{key}]) is not EMPTY else "


def _get_unit(w: Writer, feedback: TypeFeedback, target: Expr, key: Expr) -> Expr:
    """A read that has gone past an end of its string, as a scanner's does."""
    prototype = w.realm.intrinsic("String.prototype")
    if find_data(prototype, 0) is not None:
        return GENERIC
    text, index = w.expect(target, STR, feedback.operands[0]), w.expect(key, INT)
    beyond = unless_empty(w, f"find_data({w.name(prototype, 'string_prototype')}, {index})")
    return Expr(f"({text}[{index}] if {index} >= 0 and {index} < len({text}) else {beyond})")


def _get_item(w: Writer, feedback: TypeFeedback, array: Expr, key: Expr) -> Expr:
    if feedback.places == OWN:
        return unless_empty(w, f"{array}.items[{index_of(w, key, feedback.operands[1])}]")
    index, t = index_of(w, key, feedback.operands[1], is_exact=True), w.temporary()
    w.bound(index, 0, MAX_DENSE_LENGTH)
    _free_elements(w, array)
    return Expr(f"({t} if {index} < len({array}.items) and ({t} := {array}.items[{index}]) is not EMPTY else None)")


def set_element(w: Writer, target: Expr, key: Expr, value: Expr) -> Expr | None:
    feedback = w.feedback
    is_entry = feedback is not None and feedback.only(OBJECT, 0) and feedback.kinds(1) in (STR, INT)
    if feedback is not None and is_entry and (feedback.places & OWN or not feedback.is_intercepted):
        _set_entry(w, feedback, target, key, value)
        return None
    if feedback is None:
        return GENERIC
    if not feedback.only(NUMBER, 1) or feedback.places & ELSEWHERE:
        return _set_item_or_any(w, feedback, target, key, value)
    if (
        feedback.only(TYPED, 0)
        and is_plain_kind(feedback.detail)
        and feedback.places == OWN
        and feedback.only(NUMERIC, 2)
    ):
        return _set_typed(w, feedback, target, key, value)
    if not feedback.only(ARRAY, 0):
        return _set_item_or_any(w, feedback, target, key, value)
    array = w.expect(target, ARRAY)
    if feedback.places == OWN:
        index = w.atom(index_of(w, key, feedback.operands[1]))
        w.emit(f"assert {array}.items[{index}] is not EMPTY")
        barrier_in_line(w, array, "save_element", index)
        w.perform(f"{array}.items[{index}] = {value}")
        return None
    index, value = index_of(w, key, feedback.operands[1], is_exact=True), w.atom(value)
    _free_elements(w, array)
    barrier_in_line(w, array, "save_element", index)
    store = f"{array}.items[{index}] = {value}"
    if feedback.places & MISSING:
        slow = f"op_set_element({array}, {index}, {value}, {w.strict})"
        w.perform(f"if {index} < len({array}.items): {store}", f"else: {slow}", runs_javascript=True)
    else:
        w.perform(f"if {index} == len({array}.items): {array}.items.append({value})", f"else: {store}")
    return None


def _set_item_or_any(w: Writer, feedback: TypeFeedback, target: Expr, key: Expr, value: Expr) -> Expr | None:
    """A polymorphic store, which changes an element of a dense array in line."""
    if not (feedback.kinds(0) & ARRAY and feedback.kinds(1) & key.kinds & INT) or has_barriers(w):
        return GENERIC
    target, key, value = w.variable(target), w.atom(key), w.atom(value)
    item, slow = f"{target}.items[{key}]", f"op_set_element({target}, {key}, {value}, {w.strict})"
    is_item = f"{_is_in_array(target, key)} and {item} is not EMPTY"
    w.perform(f"if {is_item}: {item} = {value}", f"else: {slow}", runs_javascript=True)
    return None


def _set_typed(w: Writer, feedback: TypeFeedback, target: Expr, key: Expr, value: Expr) -> Expr | None:
    kind = feedback.detail
    if kind is UINT8_CLAMPED:
        stored = f"{w.name(kind.narrow, 'clamp')}(+{value})"
    elif kind.is_float:
        stored = value.loose
    else:
        type_, bits = _element_type(kind), low_bits(w, value, feedback.operands[2])
        mask = type_.high - type_.low
        if bits.type.lies_in(type_.low, type_.high):
            stored = bits.text
        elif type_.low == 0:
            stored = f"{bits} & {mask}"
        elif value.type.lies_in(type_.low, type_.high) and value.kinds == INT:
            stored = value.text
        else:
            t = w.temporary()
            wrapped = f"({t} + {-type_.low} & {mask}) - {-type_.low}"
            stored = f"{t} if ({t} := {bits}) >= {type_.low} and {t} <= {type_.high} else {wrapped}"
    array = expect_typed(w, target, kind)
    index = index_of(w, key, feedback.operands[1])
    if has_barriers(w):
        index = w.expect(index, INT)
        start = f"{array}.offset + {index} * {kind.size}"
        barrier_in_line(w, f"{array}.buffer", "save_bytes", start, f"{start} + {kind.size}")
    w.perform(f"{array}.view[{index}] = {stored}")
    return None


def _set_entry(w: Writer, feedback: TypeFeedback, target: Expr, key: Expr, value: Expr) -> None:
    """A store into an object that is used as a map. With a shared shape, all its own properties are writable."""
    target, key, value = w.variable(target), w.variable(w.expect(key, feedback.kinds(1))), w.atom(value)
    if not feedback.is_intercepted:
        is_exact = is_key(key) if key.kinds == INT else f"({is_key(key)} or property_key({key}) is {key})"
        is_own = f"{key} in {target}.props and {target}.shape.shared is None and not {target}.shape.attributes"
        w.emit(f"assert {is_own} or {_is_new_key(w, target, key)} or {is_exact} and is_plain_store({target}, {key})")
        barrier_in_line(w, target, "save", key)
        w.perform(f"{target}.props[{key}] = {value}")
        return
    is_plain = f"type({target}) is JSObject and {key} in {target}.props and {target}.shape.shared is None"
    slow = f"op_set_element({target}, {key}, {value}, {w.strict})"
    barrier_in_line(w, target, "save", key)
    w.perform(f"if {is_plain}: {target}.props[{key}] = {value}", f"else: {slow}", runs_javascript=True)


def has_element(w: Writer, key: Expr, target: Expr) -> Expr | None:
    feedback = w.feedback
    if feedback is not None and feedback.only(OBJECT, 1) and not (feedback.is_intercepted or feedback.kinds(0) & BOOL):
        key, target = props_key(w, key, feedback.kinds(0)), named_holder(w, target)
        found = unless_empty(w, f"find_data({target}, {key}, ABSENT)")
        unless_new = f"not ({_is_new_key(w, target, key)}) and " if key.kinds == STR else ""
        return Expr(f"({key} in {target}.props or {unless_new}{found} is not ABSENT)", A_BOOL)
    if feedback is not None and feedback.places & OWN and feedback.only(OBJECT, 1) and feedback.only(STR, 0):
        key, target = w.expect(key, STR), named_holder(w, target)
        w.effect(f"{key} in {target}.props or op_in({key}, {target})", A_BOOL)
        return None
    if feedback is None or feedback.places != OWN or not (feedback.only(ARRAY, 1) and feedback.only(INT, 0)):
        return GENERIC
    w.emit(f"assert {w.expect(target, ARRAY)}.items[{index_of(w, key, INT)}] is not EMPTY")
    return Expr("True", A_BOOL, True, True)


def element_key(w: Writer, target: Expr, key: Expr) -> Expr:
    """Only a key that is an object has to be converted early."""
    if w.feedback is None or w.feedback.kinds(1) & (OBJECTS | OTHER):
        return GENERIC
    w.atom(target)
    if not key.kinds & OBJECTS:
        return key
    if w.feedback.kinds(1) in (INT, STR):
        return w.expect(key, w.feedback.kinds(1))
    key = w.variable(key)
    w.emit(f"assert not isinstance({key}, JSObject)")
    return key


RULES: Rules = {"get_element": get_element, "set_element": set_element, "in": has_element, "element_key": element_key}
