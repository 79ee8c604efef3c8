"""Rounding a number to the narrower floating-point formats."""

from __future__ import annotations

from struct import Struct

from glassjs.runtime.values import INFINITY

_HALF, _SINGLE = Struct("=e"), Struct("=f")


def to_float16(number: float) -> float:
    return _round_trip(_HALF, number)


def to_float32(number: float) -> float:
    return _round_trip(_SINGLE, number)


def _round_trip(layout: Struct, number: float) -> float:
    try:
        rounded: float = layout.unpack(layout.pack(float(number)))[0]
    except OverflowError:
        return number * INFINITY
    return rounded
