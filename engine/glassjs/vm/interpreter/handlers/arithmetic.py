"""Handlers for operators. Python's own operators serve where the operands are numbers and the result is in range."""

from __future__ import annotations

import operator
from collections.abc import Callable

from glassjs.runtime.values import MAX_SAFE_INTEGER, Value
from glassjs.vm.closures import InstructionHandler
from glassjs.vm.interpreter.handlers.decoding import HandlerFactories, InstructionSite, Registers

ORDERINGS: dict[str, Callable[[Value, Value], bool]] = {
    "lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge,
}  # fmt: skip
_ARITHMETIC: dict[str, Callable[[Value, Value], Value]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
}
_BITWISE: dict[str, Callable[[int, int], int]] = {
    "bit_and": operator.and_,
    "bit_or": operator.or_,
    "bit_xor": operator.xor,
    "shl": lambda value, count: value << (count & 31),
    "shr": lambda value, count: ((value + 0x80000000 & 0xFFFFFFFF) - 0x80000000) >> (count & 31),
}
_MIN_SAFE_INTEGER = -MAX_SAFE_INTEGER


def arithmetic(site: InstructionSite, out: int, a: int, b: int) -> InstructionHandler:
    following, slow, fast = site.following, site.operation, _ARITHMETIC[site.opcode.name]
    zero_is_exact = fast is not operator.mul  # a product of integers may be -0

    def handler(r: Registers) -> int:
        x, y = r[a], r[b]
        if (type(x) is int or type(x) is float) and (type(y) is int or type(y) is float):
            result = fast(x, y)
            if type(result) is float or (_MIN_SAFE_INTEGER <= result <= MAX_SAFE_INTEGER and (zero_is_exact or result)):
                r[out] = result
                return following
        r[out] = slow(x, y)
        return following

    return handler


def remainder(site: InstructionSite, out: int, a: int, b: int) -> InstructionHandler:
    following, slow = site.following, site.operation

    def handler(r: Registers) -> int:
        x, y = r[a], r[b]
        r[out] = x % y if type(x) is int and type(y) is int and x >= 0 and y > 0 else slow(x, y)
        return following

    return handler


def bitwise(site: InstructionSite, out: int, a: int, b: int) -> InstructionHandler:
    following, slow, fast = site.following, site.operation, _BITWISE[site.opcode.name]

    def handler(r: Registers) -> int:
        x, y = r[a], r[b]
        if type(x) is int and type(y) is int:
            result = fast(x, y)
            r[out] = result if 0 <= result <= 0x3FFFFFFF else (result + 0x80000000 & 0xFFFFFFFF) - 0x80000000
        else:
            r[out] = slow(x, y)
        return following

    return handler


def unsigned_shift(site: InstructionSite, out: int, a: int, b: int) -> InstructionHandler:
    following, slow = site.following, site.operation

    def handler(r: Registers) -> int:
        x, y = r[a], r[b]
        r[out] = (x & 0xFFFFFFFF) >> (y & 31) if type(x) is int and type(y) is int else slow(x, y)
        return following

    return handler


def ordering(site: InstructionSite, out: int, a: int, b: int) -> InstructionHandler:
    following, slow, fast = site.following, site.operation, ORDERINGS[site.opcode.name]

    def handler(r: Registers) -> int:
        x, y = r[a], r[b]
        r[out] = fast(x, y) if type(x) is int and type(y) is int else slow(x, y)
        return following

    return handler


def count(site: InstructionSite, out: int, a: int) -> InstructionHandler:
    following, slow, change = site.following, site.operation, 1 if site.opcode.name == "increment" else -1

    def handler(r: Registers) -> int:
        x = r[a]
        r[out] = x + change if type(x) is int and -0x3FFFFFFF < x < 0x3FFFFFFF else slow(x)
        return following

    return handler


def binary(site: InstructionSite, out: int, a: int, b: int) -> InstructionHandler:
    following, operation = site.following, site.operation

    def handler(r: Registers) -> int:
        r[out] = operation(r[a], r[b])
        return following

    return handler


def unary(site: InstructionSite, out: int, a: int) -> InstructionHandler:
    following, operation = site.following, site.operation

    def handler(r: Registers) -> int:
        r[out] = operation(r[a])
        return following

    return handler


FACTORIES: HandlerFactories = {
    **dict.fromkeys(_ARITHMETIC, arithmetic),
    **dict.fromkeys(_BITWISE, bitwise),
    **dict.fromkeys(ORDERINGS, ordering),
    "mod": remainder,
    "ushr": unsigned_shift,
    "increment": count,
    "decrement": count,
    **dict.fromkeys(
        ("div", "eq", "ne", "strict_eq", "strict_ne", "in", "instanceof", "element_key", "get_private"), binary
    ),
    **dict.fromkeys(("not", "negate", "bit_not", "typeof", "to_number", "to_numeric", "to_string"), unary),
}
