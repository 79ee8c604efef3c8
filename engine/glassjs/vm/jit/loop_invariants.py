"""Loop-invariant types, which hoist guards out of a loop.

There is no iteration to a fixed point. The types at the loop header are speculated from type feedback, and the loop's
entry and each back edge guard whatever they cannot prove. So the guards of a value that the loop does not change run
once, before the loop.
"""

from __future__ import annotations

from glassjs.bytecode.opcodes import INT32, Op, Opcode
from glassjs.vm.jit.flow import Loop, members
from glassjs.vm.jit.rules.elements import expect_typed, is_plain_kind
from glassjs.vm.jit.type_feedback import LARGE, NEGATIVE, TypeFeedback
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
    ROPE,
    SMALL,
    STR,
    STRING,
    TYPED,
    StaticType,
)
from glassjs.vm.jit.writer import LocalTypes, Writer


def speculate_types(w: Writer, loop: Loop, samples: dict[int, TypeFeedback]) -> LocalTypes:
    declared = {}
    for register, feedback in samples.items():
        name, kind = f"r{register}", feedback.result & ANY
        known, writers = w.types.get(name, ANYTHING), loop.writers.get(register)
        if not kind & known.kinds or w.virtual.is_arguments(name):
            continue
        if kind == INT:
            is_index = bool(loop.indices >> register & 1)
            declared[name] = _changing(feedback, known, writers, is_index) if writers else _unchanging(feedback, known)
        elif kind == FLOAT or (kind in (STR, ARRAY) and not writers):
            declared[name] = StaticType(kind)
        elif kind in (ROPE, STRING) and not writers and _indexes_string(w, loop, register):
            w.expect(w.local(name), STR, ROPE)
            declared[name] = StaticType(STR)
        elif kind == TYPED and is_plain_kind(feedback.detail):
            declared[name] = StaticType(TYPED, detail=feedback.detail)
    return declared


def _indexes_string(w: Writer, loop: Loop, register: int) -> bool:
    """Whether each iteration reads an element or a method of the register, which flattens a rope anyway."""
    header = w.flow.blocks[loop.start]
    body = w.flow.blocks[header.end].instructions if header.end < loop.end else []
    return any(
        each.opcode in (Op.GET_ELEMENT, Op.GET_PROPERTY)
        and each.inputs[0] == register
        and (each.opcode is Op.GET_ELEMENT or w.constants[each.operands[2]] != "length")
        for each in (*header.instructions, *body)
    )


def _unchanging(feedback: TypeFeedback, known: StaticType) -> StaticType:
    low, high = max(known.low, -SMALL if feedback.result & NEGATIVE else 0), min(known.high, SMALL)
    return StaticType(INT, low, high) if low <= high and not feedback.result & LARGE else known._replace(kinds=INT)


def _changing(feedback: TypeFeedback, known: StaticType, writers: set[Opcode], is_index: bool) -> StaticType:
    is_natural = not feedback.result & NEGATIVE and known.high >= 0
    if writers <= {Op.INCREMENT, Op.DECREMENT} and not feedback.result & LARGE:
        return StaticType(INT, 0 if is_natural and Op.DECREMENT not in writers else -COUNTED, COUNTED)
    is_bitwise = all(opcode.result == INT32 for opcode in writers)
    if is_bitwise and (known.lies_in(AN_INT32.low, AN_INT32.high) or not feedback.result & LARGE):
        return AN_INT32
    kinds = NUMBER if writers & {Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.NEGATE} else INT
    return StaticType(kinds, 0) if is_natural and is_index and writers <= {Op.INCREMENT, Op.ADD} else StaticType(kinds)


def invariant_types(w: Writer, loop: Loop, live: int) -> LocalTypes:
    """The types known before a loop, for the registers that it does not write. Only an array can change its kind."""
    known = ((f"r{each}", w.types.get(f"r{each}")) for each in members(live) if each not in loop.writers)
    return {name: StaticType(type_.kinds | OBJECT) if type_.kinds & ARRAY else type_ for name, type_ in known if type_}


def guard_types(w: Writer, declared: LocalTypes, is_entrance: bool = False) -> None:
    for name, type_ in declared.items():
        value = w.local(name)
        if type_.kinds == TYPED:
            expect_typed(w, value, type_.detail)
        elif value.kinds & ~type_.kinds:
            value = w.expect(value, INT if type_.kinds == NUMBER else type_.kinds)
        if type_.high == COUNTED and is_entrance and not (value.type.high == COUNTED and value.type.low >= type_.low):
            w.bound(value, max(type_.low, -SMALL), SMALL)
        elif type_.kinds & INT:
            w.bound(value, type_.low, type_.high)
