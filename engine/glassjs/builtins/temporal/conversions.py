"""From what a program passes, which is a Temporal object, a property bag or a string, to a Temporal object."""

from __future__ import annotations

from glassjs.builtins.date.zones import Zone
from glassjs.builtins.temporal import iso_parser
from glassjs.builtins.temporal.calendar_systems import ISO
from glassjs.builtins.temporal.calendars import Calendar
from glassjs.builtins.temporal.differences import Origin
from glassjs.builtins.temporal.fields import (
    DATE_FIELDS,
    DATE_TIME_FIELDS,
    YEAR_MONTH_FIELDS,
    Fields,
    calendar_of,
    date_from,
    month_day_from,
    read_fields,
    read_some_fields,
    require_string,
    time_from,
    year_month_from,
)
from glassjs.builtins.temporal.local_time import start_of_day, to_epoch_by_offset, zone_named
from glassjs.builtins.temporal.objects import (
    Duration,
    Instant,
    PlainDate,
    PlainDateTime,
    PlainMonthDay,
    PlainTime,
    PlainYearMonth,
    WithTime,
    ZonedDateTime,
)
from glassjs.builtins.temporal.options import Options, out_of_range
from glassjs.builtins.temporal.units import DAY, TIME_FIELDS, Unit, checked_days, checked_epoch, checked_month
from glassjs.runtime.conversions import to_number, to_primitive
from glassjs.runtime.errors import type_error
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value

DURATION_FIELDS = {f"{unit.name.lower()}s": unit for unit in Unit}
_ZONED_FIELDS = *DATE_TIME_FIELDS, "offset", "timeZone"


def _text(item: Value) -> str:
    return require_string(item, "A value that is not an object")


def to_plain_date(item: Value, options: Value = None) -> PlainDate:
    if isinstance(item, PlainDate | WithTime):
        days, calendar = item.days, item.calendar
    elif isinstance(item, JSObject):
        fields = read_fields(item, calendar := calendar_of(item), DATE_FIELDS)
        return PlainDate(date_from(calendar, fields, Options(options).constrains()), calendar)
    else:
        parsed = iso_parser.parse_date_time(_text(item))
        days, calendar = parsed.days, parsed.calendar
    Options(options).constrains()
    return PlainDate(days, calendar)


def local_from(calendar: Calendar, fields: Fields, constrains: bool) -> int:
    return date_from(calendar, fields, constrains) * DAY + time_from(fields, constrains)


def to_plain_date_time(item: Value, options: Value = None) -> PlainDateTime:
    if isinstance(item, PlainDate | WithTime):
        local, calendar = item.local if isinstance(item, WithTime) else item.days * DAY, item.calendar
    elif isinstance(item, JSObject):
        fields = read_fields(item, calendar := calendar_of(item), DATE_TIME_FIELDS)
        return PlainDateTime(local_from(calendar, fields, Options(options).constrains()), calendar)
    else:
        parsed = iso_parser.parse_date_time(_text(item))
        local, calendar = parsed.days * DAY + (parsed.time or 0), parsed.calendar
    Options(options).constrains()
    return PlainDateTime(local, calendar)


def to_plain_time(item: Value, options: Value = None) -> PlainTime:
    if isinstance(item, PlainTime | WithTime):
        time = item.time
    elif isinstance(item, JSObject):
        return PlainTime(time_from(read_some_fields(item, ISO, TIME_FIELDS), Options(options).constrains()))
    else:
        time = iso_parser.parse_time(_text(item))
    Options(options).constrains()
    return PlainTime(time)


def to_plain_year_month(item: Value, options: Value = None) -> PlainYearMonth:
    if isinstance(item, PlainYearMonth):
        Options(options).constrains()
        return PlainYearMonth(item.days, item.calendar)
    if isinstance(item, JSObject):
        fields = read_fields(item, calendar := calendar_of(item), YEAR_MONTH_FIELDS)
        return PlainYearMonth(year_month_from(calendar, fields, Options(options).constrains()), calendar)
    parsed = iso_parser.parse_year_month(_text(item))
    calendar = parsed.calendar
    Options(options).constrains()
    return PlainYearMonth(parsed.days - calendar.date_of(checked_month(parsed.days)).day + 1, calendar)


def to_plain_month_day(item: Value, options: Value = None) -> PlainMonthDay:
    if isinstance(item, PlainMonthDay):
        Options(options).constrains()
        return PlainMonthDay(item.days, item.calendar)
    if isinstance(item, JSObject):
        fields = read_fields(item, calendar := calendar_of(item), DATE_FIELDS)
        return PlainMonthDay(month_day_from(calendar, fields, Options(options).constrains()), calendar)
    parsed = iso_parser.parse_month_day(_text(item))
    calendar = parsed.calendar
    Options(options).constrains()
    return month_day_of(parsed.days if calendar is ISO else checked_days(parsed.days), calendar)


def month_day_of(days: int, calendar: Calendar) -> PlainMonthDay:
    date = calendar.date_of(days)
    return PlainMonthDay(month_day_from(calendar, {"monthCode": date.code, "day": date.day}), calendar)


def to_instant(item: Value) -> Instant:
    if isinstance(item, Instant | ZonedDateTime):
        return Instant(item.epoch)
    parsed = iso_parser.parse_instant(_text(to_primitive(item, "string")))
    return Instant(parsed.days * DAY + (parsed.time or 0) - (parsed.offset.nanoseconds if parsed.offset else 0))


def zoned_options(given: Value, trust: str = "reject") -> tuple[str, str, bool]:
    """The options `disambiguation`, `offset` and `overflow`."""
    options = Options(given)
    return options.disambiguation(), options.offset(trust), options.constrains()


def zoned_from(calendar: Calendar, fields: Fields, disambiguation: str, trust: str, constrains: bool) -> ZonedDateTime:
    zone, local = fields["timeZone"], local_from(calendar, fields, constrains)
    return ZonedDateTime(to_epoch_by_offset(zone, local, fields.get("offset"), trust, disambiguation), zone, calendar)


def _parsed_epoch(parsed: iso_parser.Parsed, zone: Zone, disambiguation: str, trust: str) -> int:
    if parsed.time is None:
        return start_of_day(zone, parsed.days)
    local = parsed.days * DAY + parsed.time
    if parsed.is_utc:
        return checked_epoch(local)
    return to_epoch_by_offset(zone, local, parsed.offset, trust, disambiguation)


def to_zoned_date_time(item: Value, options: Value = None) -> ZonedDateTime:
    if isinstance(item, ZonedDateTime):
        zoned_options(options)
        return ZonedDateTime(item.epoch, item.zone, item.calendar)
    if isinstance(item, JSObject):
        fields = read_fields(item, calendar := calendar_of(item), _ZONED_FIELDS, required=("timeZone",))
        return zoned_from(calendar, fields, *zoned_options(options))
    parsed = iso_parser.parse_zoned(_text(item))
    zone, calendar = zone_named(parsed.zone or ""), parsed.calendar
    disambiguation, trust, _ = zoned_options(options)
    return ZonedDateTime(_parsed_epoch(parsed, zone, disambiguation, trust), zone, calendar)


def relative_to(options: Options) -> Origin | None:
    """Where a duration starts: an instant in a zone, or else the midnight of a date."""
    item = options.get("relativeTo")
    if item is None:
        return None
    if isinstance(item, ZonedDateTime):
        return item.origin
    if isinstance(item, PlainDate | PlainDateTime):
        days, calendar = item.days, item.calendar
    elif isinstance(item, JSObject):
        fields = read_fields(item, calendar := calendar_of(item), _ZONED_FIELDS)
        if "timeZone" in fields:
            return zoned_from(calendar, fields, "compatible", "reject", True).origin
        days = date_from(calendar, fields)
    elif (parsed := iso_parser.parse_plain_or_zoned(_text(item))).zone:
        return to_zoned_date_time(item).origin
    else:
        days, calendar = checked_days(parsed.days), parsed.calendar
    return Origin(days * DAY, None, calendar)


def to_integral(value: Value, what: str) -> int:
    number = to_number(value)
    if number % 1:  # also true of an infinity and NaN
        raise out_of_range(what, number)
    return int(number)


def changed_duration(fields: tuple[int, ...], bag: Value) -> Duration:
    changes = {}
    for name in sorted(DURATION_FIELDS) if isinstance(bag, JSObject) else ():
        if (value := bag.get(name)) is not None:
            changes[DURATION_FIELDS[name]] = to_integral(value, name)
    if not changes:
        raise type_error(f"A duration needs an object with at least one of {', '.join(DURATION_FIELDS)}")
    return Duration([changes.get(unit, fields[unit]) for unit in Unit])


def to_duration(item: Value) -> Duration:
    if isinstance(item, Duration):
        return Duration(item.fields)
    if isinstance(item, JSObject):
        return changed_duration((0,) * len(Unit), item)
    return Duration(iso_parser.parse_duration(_text(item)))
