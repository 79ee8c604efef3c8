"""The `Temporal` object, and `Temporal.Now`."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.builtins.date.constructor import local_zone
from glassjs.builtins.temporal import (
    duration,
    instant,
    plain_date,
    plain_date_time,
    plain_month_day,
    plain_time,
    plain_year_month,
    zoned_date_time,
)
from glassjs.builtins.temporal.calendar_systems import ISO
from glassjs.builtins.temporal.fields import to_zone
from glassjs.builtins.temporal.objects import Instant, PlainDate, PlainDateTime, PlainTime, ZonedDateTime
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.values import Value

temporal = Intrinsic("Temporal")
temporal.tag("Temporal")
temporal.link("Now", "Temporal.Now")
for _module in (
    plain_date,
    plain_time,
    plain_date_time,
    zoned_date_time,
    duration,
    instant,
    plain_year_month,
    plain_month_day,
):
    temporal.link(_module.kind.title.removeprefix("Temporal."), _module.kind.title)

now = Intrinsic("Temporal.Now")
now.tag("Temporal.Now")


def _epoch(fn: NativeFunction) -> int:
    """To the microsecond, which is all that the clock's float holds."""
    return int(fn.realm.agent.host.now() * 1000) * 1000


@now.method("instant", 0)
def now_instant(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return Instant(_epoch(fn))


@now.method("timeZoneId", 0)
def time_zone_id(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return local_zone(fn.realm).name


def _declare_reading(name: str, read: Callable[[ZonedDateTime], Value]) -> None:
    @now.method(name, 0)
    def reading(fn: NativeFunction, this: Value, zone: Value = None, *_: Value) -> Value:
        chosen = local_zone(fn.realm) if zone is None else to_zone(zone)
        return read(ZonedDateTime(_epoch(fn), chosen, ISO))


_declare_reading("plainDateTimeISO", lambda zoned: PlainDateTime(zoned.local, ISO))
_declare_reading("zonedDateTimeISO", lambda zoned: zoned)
_declare_reading("plainDateISO", lambda zoned: PlainDate(zoned.days, ISO))
_declare_reading("plainTimeISO", lambda zoned: PlainTime(zoned.time))
