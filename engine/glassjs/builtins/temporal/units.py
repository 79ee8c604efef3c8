"""Units of time, the range of dates, and rounding."""

from __future__ import annotations

from enum import IntEnum
from fractions import Fraction
from typing import Final, NamedTuple

from glassjs.builtins.date.calendar import join_days
from glassjs.runtime.errors import range_error

MILLISECOND: Final = 1_000_000
SECOND: Final = 1000 * MILLISECOND
MINUTE: Final = 60 * SECOND
HOUR: Final = 60 * MINUTE
DAY: Final = 24 * HOUR

MAX_DAYS: Final = 100_000_000
MAX_EPOCH: Final = MAX_DAYS * DAY
_MONTHS_IN_RANGE = range(join_days(-271821, 3, 1), join_days(275760, 9, 1))


class Unit(IntEnum):
    """Largest first, so the larger of two units is their `min`, and a unit indexes the fields of a duration."""

    YEAR = 0
    MONTH = 1
    WEEK = 2
    DAY = 3
    HOUR = 4
    MINUTE = 5
    SECOND = 6
    MILLISECOND = 7
    MICROSECOND = 8
    NANOSECOND = 9

    @property
    def length(self) -> int:
        """In nanoseconds. Only a day and the smaller units have one."""
        return _LENGTHS[self - Unit.DAY]

    @property
    def per_larger(self) -> int:
        """How many of a unit of time make the next larger unit."""
        return Unit(self - 1).length // self.length


_LENGTHS = DAY, HOUR, MINUTE, SECOND, MILLISECOND, 1000, 1
ALL_UNITS: Final = tuple(Unit)
DATE_UNITS: Final = ALL_UNITS[: Unit.HOUR]
TIME_UNITS: Final = ALL_UNITS[Unit.HOUR :]
TIME_FIELDS: Final = tuple(unit.name.lower() for unit in TIME_UNITS)


def sign_of(number: int) -> int:
    return (number > 0) - (number < 0)


def truncated_divide(number: int, divisor: int) -> tuple[int, int]:
    """As `divmod`, but towards zero."""
    quotient = sign_of(number) * (abs(number) // divisor)
    return quotient, number - quotient * divisor


def split_clock(time: int) -> tuple[int, ...]:
    """The six fields of the time of day."""
    return tuple(time // unit.length % unit.per_larger for unit in TIME_UNITS)


def checked_days(days: int) -> int:
    if not -MAX_DAYS - 1 <= days <= MAX_DAYS:
        raise range_error("The date is outside the supported range")
    return days


def checked_month(days: int) -> int:
    if days not in _MONTHS_IN_RANGE:
        raise range_error("The month is outside the supported range")
    return days


def checked_local(local: int) -> int:
    if abs(local) >= MAX_EPOCH + DAY:
        raise range_error("The date and time are outside the supported range")
    return local


def checked_epoch(epoch: int) -> int:
    if abs(epoch) > MAX_EPOCH:
        raise range_error("The instant is outside the supported range")
    return epoch


ROUNDING_MODES: Final = (
    "ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfExpand", "halfTrunc", "halfEven",
)  # fmt: skip
_OPPOSITE = {"ceil": "floor", "floor": "ceil", "halfCeil": "halfFloor", "halfFloor": "halfCeil"}


class Rounding(NamedTuple):
    unit: Unit
    increment: int
    mode: str

    @property
    def is_exact(self) -> bool:
        return self.unit is Unit.NANOSECOND and self.increment == 1

    def negated(self) -> Rounding:
        return self._replace(mode=_OPPOSITE.get(self.mode, self.mode))

    def apply(self, nanoseconds: int) -> int:
        return self._round(nanoseconds, nanoseconds < 0)

    def apply_to_epoch(self, epoch: int) -> int:
        """1970 is no zero to round towards: `trunc` always gives an earlier instant."""
        return self._round(epoch, False)

    def apply_to_local(self, local: int) -> int:
        """Multiples count from the start of the next larger unit, which matters to `halfEven`."""
        rest = local % Unit(max(self.unit - 1, Unit.DAY)).length
        return local - rest + self.apply(rest)

    def _round(self, number: int, is_negative: bool) -> int:
        step, sign = self.unit.length * self.increment, -1 if is_negative else 1
        whole, rest = divmod(sign * number, step)
        return sign * step * (whole + (rest != 0 and self.goes_up(whole, Fraction(rest, step), is_negative)))

    def goes_up(self, whole: int, part: Fraction, is_negative: bool) -> bool:
        """Whether a magnitude of `whole` increments and a `part` of one, from 0 to 1, rounds to the next."""
        if part in (0, 1):
            return part == 1
        if self.mode.startswith("half") and 2 * part != 1:
            return 2 * part > 1
        match self.mode:
            case "ceil" | "halfCeil":
                return not is_negative
            case "floor" | "halfFloor":
                return is_negative
            case "halfEven":
                return whole % 2 == 1
        return self.mode in ("expand", "halfExpand")
