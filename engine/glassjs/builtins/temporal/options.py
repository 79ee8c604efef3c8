"""Reading the options of Temporal's methods. A program can see the order of the reads, which is alphabetical."""

from __future__ import annotations

from collections.abc import Collection
from math import isfinite
from typing import Literal, NamedTuple

from glassjs.builtins.temporal.units import ROUNDING_MODES, Rounding, Unit
from glassjs.runtime.conversions import to_number, to_string
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import Throw, range_error, type_error
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value, flat, is_number, is_string

_UNITS: dict[str, Unit | Literal["auto"]] = {unit.name.lower() + ending: unit for unit in Unit for ending in ("", "s")}
_UNITS["auto"] = "auto"
_MAX_INCREMENT = 10**9

UnitOption = Unit | Literal["auto"] | None


def to_truncated(value: Value, what: str) -> int:
    """ToIntegerWithTruncation."""
    number = to_number(value)
    if not isfinite(number):
        raise out_of_range(what, number)
    return int(number)


def out_of_range(what: str, value: Value) -> Throw:
    return range_error(f"Value {describe(value)} is out of range for {what}")


def _truncated_within(value: Value, what: str, least: int, most: int) -> int:
    whole = to_truncated(value, what)
    if not least <= whole <= most:
        raise out_of_range(what, value)
    return whole


class Precision(NamedTuple):
    """How a time is written: to the minute, or with so many digits of a second, where None is as many as it needs."""

    digits: int | Literal["minute"] | None
    rounding: Rounding


FULL_PRECISION = Precision(None, Rounding(Unit.NANOSECOND, 1, "trunc"))


class Difference(NamedTuple):
    largest: Unit
    rounding: Rounding


class Options:
    def __init__(self, given: Value) -> None:
        if given is not None and not isinstance(given, JSObject):
            raise type_error(f"The options must be an object, not {describe(given)}")
        self._given = given

    @classmethod
    def required(cls, given: Value, key: str) -> Options:
        """For a method that needs one option, and takes it as a bare string too."""
        if given is None:
            raise type_error(f"The option {key} is required")
        return cls(JSObject(None, {key: flat(given)}) if is_string(given) else given)

    def get(self, key: str) -> Value:
        return None if self._given is None else self._given.get(key)

    def choice(self, key: str, allowed: Collection[str], default: str | None) -> str:
        value = self.get(key)
        text = default if value is None else to_string(value)
        if text is None or text not in allowed:
            raise out_of_range(key, text)
        return text

    def constrains(self) -> bool:
        """Whether a field that is out of range is clamped, rather than refused."""
        return self.choice("overflow", ("constrain", "reject"), "constrain") == "constrain"

    def disambiguation(self) -> str:
        return self.choice("disambiguation", ("compatible", "earlier", "later", "reject"), "compatible")

    def offset(self, default: str) -> str:
        return self.choice("offset", ("prefer", "use", "ignore", "reject"), default)

    def calendar_name(self) -> str:
        return self.choice("calendarName", ("auto", "always", "never", "critical"), "auto")

    def mode(self, default: str) -> str:
        return self.choice("roundingMode", ROUNDING_MODES, default)

    def increment(self) -> int:
        value = self.get("roundingIncrement")
        return 1 if value is None else _truncated_within(value, "roundingIncrement", 1, _MAX_INCREMENT)

    def digits(self) -> int | None:
        value = self.get("fractionalSecondDigits")
        if is_number(value) and 0 <= value < 10:
            return int(value)
        if value is not None and (is_number(value) or to_string(value) != "auto"):
            raise out_of_range("fractionalSecondDigits", value)
        return None

    def unit(self, key: str) -> UnitOption:
        """Any unit. Whether it suits the method is checked only after all options have been read."""
        value = self.get(key)
        if value is None:
            return None
        if (text := to_string(value)) not in _UNITS:
            raise out_of_range(key, text)
        return _UNITS[text]

    def precision(self) -> Precision:
        return to_precision(self.digits(), self.mode("trunc"), self.unit("smallestUnit"))

    def rounding(self, units: Collection[Unit]) -> Rounding:
        increment, mode = self.increment(), self.mode("halfExpand")
        return Rounding(allowed_unit(self.unit("smallestUnit"), "smallestUnit", units), increment, mode)

    def difference(self, units: tuple[Unit, ...], usual_largest: Unit, sign: int) -> Difference:
        """GetDifferenceSettings. `since` is computed as the negated `until`, so its mode is negated too."""
        largest, increment, mode = self.unit("largestUnit"), self.increment(), self.mode("trunc")
        smallest = allowed_unit(self.unit("smallestUnit"), "smallestUnit", units, units[-1])
        rounding = Rounding(smallest, increment, mode)
        return to_difference(largest, rounding if sign > 0 else rounding.negated(), units, usual_largest)


def allowed_unit(given: UnitOption, key: str, units: Collection[Unit], default: Unit | None = None) -> Unit:
    unit = default if given is None else given
    if not isinstance(unit, Unit) or unit not in units:
        raise out_of_range(key, unit.name.lower() if isinstance(unit, Unit) else unit)
    return unit


def to_difference(given: UnitOption, rounding: Rounding, units: Collection[Unit], usual_largest: Unit) -> Difference:
    largest = allowed_unit(None if given == "auto" else given, "largestUnit", units, min(usual_largest, rounding.unit))
    if largest > rounding.unit:
        raise range_error("smallestUnit must not be larger than largestUnit")
    if rounding.unit > Unit.DAY:
        check_increment(rounding)
    return Difference(largest, rounding)


def check_increment(rounding: Rounding) -> Rounding:
    """The increment must divide the next larger unit into two or more parts. Days are rounded one at a time."""
    increment = rounding.increment
    whole = 1 if rounding.unit is Unit.DAY else rounding.unit.per_larger
    if whole % increment or (increment == whole != 1):
        raise out_of_range("roundingIncrement", increment)
    return rounding


def to_precision(digits: int | None, mode: str, smallest: UnitOption, largest: Unit = Unit.MINUTE) -> Precision:
    """ToSecondsStringPrecisionRecord."""
    if smallest is not None:
        unit = allowed_unit(smallest, "smallestUnit", tuple(Unit)[largest:])
        return Precision("minute" if unit is Unit.MINUTE else 3 * (unit - Unit.SECOND), Rounding(unit, 1, mode))
    places = 9 if digits is None else digits
    return Precision(digits, Rounding(Unit(Unit.SECOND + (places + 2) // 3), 10 ** (-places % 3), mode))
