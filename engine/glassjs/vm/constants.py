"""Converts the entries of a constant pool to run-time values."""

from __future__ import annotations

from sys import intern

from glassjs.bytecode.constants import Constant, Tagged
from glassjs.runtime.conversions import to_key
from glassjs.runtime.values import EMPTY, NULL, BigInt, Value


def constant_value(constant: Constant) -> Value:
    if type(constant) is str:
        return intern(constant)  # a dict finds an interned key by its address
    if type(constant) is not Tagged:
        return constant
    match constant.tag:
        case "null":
            return NULL
        case "empty":
            return EMPTY
        case "bigint":
            return BigInt(constant.data)
        case "keys":
            return tuple(to_key(constant_value(key)) for key in constant.data)
    return constant.data
