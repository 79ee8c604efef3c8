"""What holds at the start of a loop.

There is no search for a fixed point. The facts are *declared*, from what the interpreter has seen there, and each way
into the loop or back to its start guards whatever it cannot prove. So the guards of a value that the loop does not
change run once, before it.
"""

from __future__ import annotations

from glassjs.bytecode.opcodes import INT32, Op, Opcode
from glassjs.vm.jit.flow import Loop, members
from glassjs.vm.jit.rules.elements import expect_typed, is_plain_kind
from glassjs.vm.jit.type_feedback import LARGE, NEGATIVE, Seen
from glassjs.vm.jit.type_inference import (
    AN_INT32,
    ANY,
    ANYTHING,
    ARRAY,
    COUNTED,
    FLOAT,
    INT,
    NUMBER,
    OBJECT,
    SMALL,
    STR,
    TYPED,
    Fact,
)
from glassjs.vm.jit.writer import Facts, Writer


def declare_facts(w: Writer, loop: Loop, samples: dict[int, Seen]) -> Facts:
    declared = {}
    for register, seen in samples.items():
        name, kind = f"r{register}", seen.result & ANY
        known, writers = w.facts.get(name, ANYTHING), loop.writers.get(register)
        if not kind & known.kinds or w.unmade.is_arguments(name):
            continue
        if kind == INT:
            is_index = bool(loop.indices >> register & 1)
            declared[name] = _changing(seen, known, writers, is_index) if writers else _unchanging(seen, known)
        elif kind == FLOAT or (kind in (STR, ARRAY) and not writers):
            declared[name] = Fact(kind)
        elif kind == TYPED and is_plain_kind(seen.detail):
            declared[name] = Fact(TYPED, detail=seen.detail)
    return declared


def _unchanging(seen: Seen, known: Fact) -> Fact:
    low, high = max(known.low, -SMALL if seen.result & NEGATIVE else 0), min(known.high, SMALL)
    return Fact(INT, low, high) if low <= high and not seen.result & LARGE else known._replace(kinds=INT)


def _changing(seen: Seen, known: Fact, writers: set[Opcode], is_index: bool) -> Fact:
    is_natural = not seen.result & NEGATIVE and known.high >= 0
    if writers <= {Op.INCREMENT, Op.DECREMENT} and not seen.result & LARGE:
        return Fact(INT, 0 if is_natural and Op.DECREMENT not in writers else -COUNTED, COUNTED)
    is_bitwise = all(opcode.result == INT32 for opcode in writers)
    if is_bitwise and (known.lies_in(AN_INT32.low, AN_INT32.high) or not seen.result & LARGE):
        return AN_INT32
    kinds = NUMBER if writers & {Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.NEGATE} else INT
    return Fact(kinds, 0) if is_natural and is_index and writers <= {Op.INCREMENT, Op.ADD} else Fact(kinds)


def lasting_facts(w: Writer, loop: Loop, live: int) -> Facts:
    """What is known before the loop, of the registers that it does not write. Only an array can change its kind."""
    known = ((f"r{each}", w.facts.get(f"r{each}")) for each in members(live) if each not in loop.writers)
    return {name: Fact(fact.kinds | OBJECT) if fact.kinds & ARRAY else fact for name, fact in known if fact}


def enforce_facts(w: Writer, declared: Facts, is_entrance: bool = False) -> None:
    for name, fact in declared.items():
        value = w.local(name)
        if fact.kinds == TYPED:
            expect_typed(w, value, fact.detail)
        elif value.kinds & ~fact.kinds:
            value = w.expect(value, INT if fact.kinds == NUMBER else fact.kinds)
        if fact.high == COUNTED and is_entrance and not (value.fact.high == COUNTED and value.fact.low >= fact.low):
            w.bound(value, max(fact.low, -SMALL), SMALL)
        elif fact.kinds & INT:
            w.bound(value, fact.low, fact.high)
