"""Rules for `for-of` and array patterns. Arrays are walked in line, and built-in iterators are stepped directly."""

from __future__ import annotations

from glassjs.runtime.iteration import ArrayRecord, NativeRecord
from glassjs.runtime.symbols import ITERATOR
from glassjs.vm import generators
from glassjs.vm.enumeration import KeyRecord
from glassjs.vm.jit.rules import GENERIC, Rules
from glassjs.vm.jit.rules.barriers import barrier_in_line
from glassjs.vm.jit.rules.variables import unless_empty
from glassjs.vm.jit.type_inference import ARRAY, OTHER, Expr, StaticType
from glassjs.vm.jit.writer import Writer

_SHORT = 1024


def get_iterator(w: Writer, subject: Expr) -> Expr:
    if w.feedback is None or w.feedback.detail is not ArrayRecord:
        return GENERIC
    array = _expect_plain_iteration(w, subject)
    if w.pc in w.virtual.pattern_at:
        return array
    record = w.store("new(ArrayRecord)", StaticType(OTHER, detail=ArrayRecord))
    w.emit(f"{record}.iterator = {array}; {record}.next = 0; {record}.done = False")
    return record


def _expect_plain_iteration(w: Writer, subject: Expr) -> Expr:
    """Guard the conditions of `iterates_plainly`, through the inline caches that it has filled."""
    key = w.name(ITERATOR, "ITERATOR")
    values, sample = w.realm.array_iteration or w.realm.prepare_array_iteration()
    methods = w.name(sample.shape.inherited, "of_array_iterators")
    next_method = w.name(w.realm.builtin("ArrayIteratorPrototype", "next"), "builtin")
    if subject.type.detail is tuple:
        inherited = w.name(w.realm.new_array([]).shape.inherited, "of_arrays")
    else:
        subject = w.expect(subject, ARRAY)
        inherited = f"{key} not in {subject}.props and {subject}.shape.inherited"
    w.emit(f"assert {inherited}[{key}] is {w.name(values, 'builtin')}")
    w.emit(f"assert {methods}['next'] is {next_method} and {methods}['return'] is None")
    return subject


def append_spread(w: Writer, array: Expr, subject: Expr) -> Expr | None:
    """A short array without holes is copied at once."""
    if w.feedback is None or w.feedback.detail is not ArrayRecord:
        return GENERIC
    array, subject = w.variable(array), _expect_plain_iteration(w, subject)
    is_simple = f"len({array}.items) + len({subject}.items) < {_SHORT} and EMPTY not in {subject}.items"
    slow = f"op_append_spread({array}, {subject}, realm, {w.constant(w.operand_text)})"
    barrier_in_line(w, array)
    w.effect(f"{array}.items.extend({subject}.items) if {is_simple} else {slow}")
    return None


def iterator_next(w: Writer, record: Expr) -> Expr | None:
    pattern = w.virtual.pattern_at.get(w.pc)
    if pattern is not None and record.type.detail is tuple:
        return Expr(f"{record}[{pattern.nexts.index(w.pc)}]")
    if pattern is not None:
        return unless_empty(w, f"{w.expect(record, ARRAY)}.items[{pattern.nexts.index(w.pc)}]")
    if w.feedback is None:
        return GENERIC
    record, kind = w.atom(record), w.feedback.detail
    if kind is ArrayRecord or (kind is NativeRecord and w.debug is None):
        if record.type.detail is not kind:
            w.emit(f"assert {record}.__class__ is {'ArrayRecord' if kind is ArrayRecord else 'NativeRecord'}")
            w.learn(record, StaticType(OTHER, detail=kind))
        return _next_item(w, record) if kind is ArrayRecord else _next_native(w, record)
    t, own_name = w.temporary(), ""
    if kind is KeyRecord:
        w.emit(f"assert {record}.__class__ is KeyRecord")
        is_own = f"{record}.next and type({t} := {record}.next[-1]) is str and {t} in {record}.iterator.props"
        own_name = f"{record}.next.pop() if {is_own} else "
    w.effect(f"{own_name}None if {record}.done or ({t} := {record}.step()) is EMPTY else {t}")
    return None


def _next_item(w: Writer, record: Expr) -> Expr | None:
    array, index, t = w.store(f"{record}.iterator"), w.store(f"{record}.next"), w.temporary()
    w.emit(f"assert {array}.__class__ is JSArray")
    out = w.result()
    w.perform(
        f"if {index} < len({array}.items){'' if _is_loop(w) else f' and not {record}.done'}:",
        f"    {t} = {array}.items[{index}]; assert {t} is not EMPTY; {record}.next = {index} + 1; {out} = {t}",
        f"else: {record}.done = True; {out} = None",
    )
    return None


def _next_native(w: Writer, record: Expr) -> Expr | None:
    """A loop never reads an iterator record after a throw, so in a loop `done` need not be set before the step."""
    if not _is_loop(w):
        return GENERIC
    out = w.result()
    step = f"if ({out} := {record}.iterator.step()) is EMPTY: {record}.done = True; {out} = None"
    w.perform(step, runs_javascript=True)
    return None


def _is_loop(w: Writer) -> bool:
    return w.flow.instructions[w.instruction.next_pc].name == "jump_if_done"


def iterator_close(w: Writer, record: Expr) -> Expr | None:
    if w.pc not in w.virtual.pattern_at and record.type.detail is not ArrayRecord:
        return GENERIC
    w.atom(record)  # evaluate the record: an empty pattern has not read it yet
    return None


def check_result(w: Writer, result: Expr) -> Expr | None:
    if w.feedback is None:
        return GENERIC
    w.expect_object(result)
    return None


def open_iterator(w: Writer, subject: Expr, is_async: int) -> None:
    iterator = w.result(register=w.instruction.operands[0])
    helper = w.name(generators.open_iterator, "open_iterator")
    opened = f"{helper}({subject}, {is_async}, realm, {w.constant(w.operand_text)})"
    w.perform(f"{iterator}, {w.result()} = {opened}", runs_javascript=True)


RULES: Rules = {
    "get_iterator": get_iterator,
    "append_spread": append_spread,
    "open_iterator": open_iterator,
    "check_result": check_result,
    "iterator_next": iterator_next,
    "iterator_close": iterator_close,
}
