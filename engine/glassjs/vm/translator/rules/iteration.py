"""Rules for `for-of` and array patterns. A plain array is walked in line."""

from __future__ import annotations

from glassjs.runtime.iteration import ArrayRecord
from glassjs.vm.translator.facts import ARRAY, OTHER, Expr, Fact
from glassjs.vm.translator.rules import GENERIC, Rules
from glassjs.vm.translator.writer import Writer

_ARRAY_RECORD = Fact(OTHER, detail=ArrayRecord)


def get_iterator(w: Writer, subject: Expr) -> Expr:
    if w.seen is None or w.seen.detail is not ArrayRecord or not w.seen.only(ARRAY):
        return GENERIC
    array = w.atom(subject)
    w.emit(f"assert iterates_plainly({array}, realm)")
    record = w.store("new(ArrayRecord)", _ARRAY_RECORD)
    w.emit(f"{record}.iterator = {array}; {record}.next = 0; {record}.done = False")
    return record


def iterator_next(w: Writer, record: Expr) -> Expr | None:
    if w.seen is None:
        return GENERIC
    record = w.atom(record)
    if w.seen.detail is not ArrayRecord:
        t = w.temporary()
        w.effect(f"None if {record}.done or ({t} := {record}.step()) is EMPTY else {t}")
        return None
    if record.fact.detail is not ArrayRecord:
        w.emit(f"assert {record}.__class__ is ArrayRecord")
        w.learn(record, _ARRAY_RECORD)
    array, index, t = w.store(f"{record}.iterator"), w.store(f"{record}.next"), w.temporary()
    w.emit(f"assert {array}.__class__ is JSArray")
    out = w.result()
    w.perform(
        f"if {index} < len({array}.items) and not {record}.done:",
        f"    {t} = {array}.items[{index}]; assert {t} is not EMPTY; {record}.next = {index} + 1; {out} = {t}",
        f"else: {record}.done = True; {out} = None",
    )
    return None


def iterator_close(w: Writer, record: Expr) -> Expr | None:
    return None if record.is_atom and record.fact.detail is ArrayRecord else GENERIC


RULES: Rules = {"get_iterator": get_iterator, "iterator_next": iterator_next, "iterator_close": iterator_close}
