"""`Date.parse`: the ISO format, and the looser ones that programs have come to expect from V8.

In the looser formats, the words and numbers may come in almost any order. A number followed by a colon belongs to the
time, a signed one after the time is an offset, and up to three others make the date.
"""

from __future__ import annotations

import re

from glassjs.builtins.date.calendar import MONTHS, join_time
from glassjs.runtime.agent import poll
from glassjs.runtime.numerals import WHITESPACE
from glassjs.runtime.values import NAN, Value

_ISO_DATE = re.compile(
    r"((?!-000000)[+-]\d{6}|\d{4})(?!\d)(?:-(0[1-9]|1[0-2])(?!\d)(?:-(0[1-9]|[12]\d|3[01])(?!\d))?)?", re.ASCII
)
_ISO_TIME = re.compile(
    r"T(\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?(?:(Z)|([+-])([01]\d|2[0-3]):?([0-5]\d))?", re.ASCII | re.IGNORECASE
)
_CANONICAL = re.compile(  # what `toISOString` writes, or its date alone
    r"(\d{4})-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])(?:T([01]\d|2[0-3]):([0-5]\d):([0-5]\d)(?:\.(\d{3}))?Z)?", re.ASCII
)
_LETTER = f"[^\\x00-@{WHITESPACE}]"
_TOKEN = re.compile(f"[0-9]+|{_LETTER}+|.", re.DOTALL)
_STARTS_ISO_TIME = re.compile(f"[Tt](?!{_LETTER})")
# `toString` and `toUTCString` must parse back, though their early years would pass for short ones or for offsets.
_EARLY_YEAR = re.compile(r"(\w{3},? (?:\w{3} \d\d|\d\d \w{3}) )(-\d{4,6}|00\d\d)(?= \d\d:\d\d:\d\d GMT)", re.ASCII)

_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_ZONE_HOURS = {
    "z": 0, "ut": 0, "utc": 0, "gmt": 0,
    "edt": -4, "est": -5, "cdt": -5, "cst": -6, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8,
}  # fmt: skip
_CLOCK_LIMITS = 24, 60, 60, 1000


class _NotADate(Exception):
    pass


def parse_date(text: str) -> tuple[Value, bool]:
    """A time that is not clipped yet, or NaN; and whether it is a local one."""
    if canonical := _CANONICAL.fullmatch(text):
        year, month, *rest = map(int, canonical.groups("0"))
        return join_time((year, month - 1, *rest)), False
    reader = _Reader(text)
    try:
        reader.read()
        time = join_time((*reader.date_fields(), *reader.clock_fields()))
    except _NotADate:
        return NAN, False
    return time - 60_000 * (reader.offset_minutes() or 0), reader.offset_minutes() is None


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text.partition("\0")[0]
        self.position = 0
        self.date: list[int] = []
        self.is_iso = False  # the date is a year as it stands, a month and a day
        self.named_month = 0
        self.exact_year: int | None = None
        self.clock: list[int] = []
        self.half_day: int | None = None
        self.offset: list[int] = []  # sign, hours and, once they are known, minutes
        self.seen_number = False

    def read(self) -> None:
        if early := _EARLY_YEAR.match(self.text):
            self.exact_year = int(early[2])
            self.text = f"{early[1]}1970{self.text[early.end() :]}"
        elif iso := _ISO_DATE.match(self.text):
            self._read_iso(iso)
        while token := self._next():
            poll()
            if "0" <= token[0] <= "9":
                self._read_number(_value(token))
            elif token[0] >= "A" and token not in WHITESPACE:
                self._read_word(token.lower())
            elif token in "+-" and (self.clock or self.offset[1:] == [0, 0]):
                self._read_offset(-1 if token == "-" else 1)
            elif token == "(":
                self._skip_comment()
            else:
                _require(token not in "+-)" or not self.seen_number)

    def _read_iso(self, date: re.Match[str]) -> None:
        self.date = [int(part) for part in date.groups() if part]
        self.position, self.seen_number = date.end(), True
        if self._peek() == "-" and len(self.date) < 3:
            self.position += 1
        elif self.position == len(self.text):
            self.is_iso, self.offset = True, [1, 0, 0]
        elif _STARTS_ISO_TIME.match(self.text, self.position):
            time = _ISO_TIME.fullmatch(self.text, self.position)
            if time is None:
                raise _NotADate
            hour, minute, second, fraction, zulu, sign, hours, minutes = time.groups("0")
            self.is_iso, self.position = True, time.end()
            self.clock = [int(hour), int(minute), int(second), _milliseconds(fraction)]
            _require(hour != "24" or not fraction.strip("0"))
            if zulu != sign:
                self.offset = [-1 if sign == "-" else 1, int(hours), int(minutes)]

    def _read_number(self, number: int) -> None:
        self.seen_number = True
        clock = self.clock
        continues_clock = 0 < len(clock) < 4 and number < _CLOCK_LIMITS[len(clock)]
        if self._accept(":"):
            self._read_clock_part(number)
        elif self._accept(".") and continues_clock:
            _require(self._at_number())
            self._end_clock(number, _milliseconds(self._next()))
        elif len(self.offset) == 2 and number < 60:
            self.offset.append(number)
        elif continues_clock:
            self._end_clock(number)
            _require(self._peek() in ("", "+", "-", "Z", "z", *WHITESPACE))
        else:
            _require(len(self.date) < 3)
            self.date.append(number)
            self._accept("-")

    def _read_clock_part(self, number: int) -> None:
        if self._accept(":"):
            _require(not self.clock)
            self.clock += number, 0
        else:
            _require(len(self.clock) < 4)
            self.clock.append(number)
            self._accept(".")

    def _end_clock(self, *numbers: int) -> None:
        self.clock = [*self.clock, *numbers, 0, 0][:4]

    def _read_word(self, word: str) -> None:
        if word in ("am", "pm") and self.clock:
            self.half_day = 12 if word == "pm" else 0
        elif word[:3] in _MONTH_NUMBERS:
            self.named_month = _MONTH_NUMBERS[word[:3]]
            self._accept("-")
        elif word in _ZONE_HOURS and self.seen_number:
            self.offset = [-1, -_ZONE_HOURS[word], 0]
        else:  # any other word, such as a weekday, may only come first
            _require(not self.seen_number and not self._at_number())

    def _read_offset(self, sign: int) -> None:
        digits = self._next() if self._at_number() else ""
        number = _value(digits)
        self.seen_number = True
        if self._peek() == ":":
            self.offset = [sign, number]
        else:
            _require(1 <= len(digits) <= 4)
            self.offset = [sign, *(divmod(number, 100) if len(digits) > 2 else (number, 0))]

    def _skip_comment(self) -> None:
        depth = 1
        while depth and (token := self._next()):
            poll()
            depth += (token == "(") - (token == ")")

    def date_fields(self) -> tuple[int, int, int]:
        _require(bool(self.date))
        first, second, third = [*self.date, 1, 1][:3]
        starts_with_year = self.is_iso or not 1 <= first <= 31
        if self.named_month:
            year, month, day = (
                (first, self.named_month, second) if starts_with_year else (second, self.named_month, first)
            )
        else:
            year, month, day = (first, second, third) if starts_with_year else (third, first, second)
        if not self.is_iso and 0 <= year < 100:
            year += 2000 if year < 50 else 1900
        _require(1 <= month <= 12 and 1 <= day <= 31)
        return year if self.exact_year is None else self.exact_year, month - 1, day

    def clock_fields(self) -> list[int]:
        clock = [*self.clock, 0, 0, 0, 0][:4]
        if self.half_day is not None:
            _require(clock[0] <= 12)
            clock[0] = clock[0] % 12 + self.half_day
        _require(clock == [24, 0, 0, 0] or all(map(int.__lt__, clock, _CLOCK_LIMITS)))
        return clock

    def offset_minutes(self) -> int | None:
        if not self.offset:
            return None
        sign, hours, minutes = [*self.offset, 0][:3]
        return sign * (60 * hours + minutes)

    def _peek(self) -> str:
        token = _TOKEN.match(self.text, self.position)
        return "" if token is None else token[0]

    def _next(self) -> str:
        token = self._peek()
        self.position += len(token)
        return token

    def _accept(self, symbol: str) -> bool:
        found = self.text.startswith(symbol, self.position)
        self.position += found
        return found

    def _at_number(self) -> bool:
        return "0" <= self.text[self.position : self.position + 1] <= "9"


def _require(condition: bool) -> None:
    if not condition:
        raise _NotADate


def _value(digits: str) -> int:
    return int(digits.lstrip("0")[:9] or 0)


def _milliseconds(fraction: str) -> int:
    return int(fraction[:3].ljust(3, "0"))
