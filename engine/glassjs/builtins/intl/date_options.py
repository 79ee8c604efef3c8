"""Reading the options of a DateTimeFormat (ECMA-402, "CreateDateTimeFormat")."""

from __future__ import annotations

import re
from collections.abc import Container
from functools import lru_cache
from typing import cast

from glassjs.builtins.date.constructor import local_zone
from glassjs.builtins.date.zones import Zone, named_zone, offset_zone
from glassjs.builtins.intl import supported
from glassjs.builtins.intl.date_fields import GREGORIAN_CALENDARS
from glassjs.builtins.intl.date_formatter import DateStyle, Kind
from glassjs.builtins.intl.date_patterns import COMPONENTS, HOUR_LETTERS, STYLES
from glassjs.builtins.intl.negotiation import (
    Match,
    Resolution,
    checked_tag,
    match_locale,
    match_locales,
    requested_locales,
)
from glassjs.builtins.intl.number_patterns import numbering_system
from glassjs.builtins.intl.options import Options
from glassjs.builtins.intl.preferences import calendars_of, hour_cycles_of
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value

# These depend on sightings of the moon. ECMA-402 has them fall back to a calendar that can be computed.
_OBSERVED_CALENDARS = {"islamic": "islamic-tbla", "islamic-rgsa": "islamic-tbla"}


class DateSettings:
    def __init__(self, tag: str, style: DateStyle, zone: Zone) -> None:
        self.tag = tag
        self.style = style
        self.zone = zone


class _KnownCalendars:
    """Tells without importing the arithmetic of the other calendars, if it can."""

    def __contains__(self, name: object) -> bool:
        return name in GREGORIAN_CALENDARS or name in _OBSERVED_CALENDARS or name in supported.calendars()


def read_settings(realm: Realm, locales: Value, given: Value, kind: Kind, zone: Zone | None = None) -> DateSettings:
    """`zone` is that of a ZonedDateTime, which no option may replace."""
    if given is None:
        return DateSettings(*_resolve(match_locales(realm, locales)), zone or local_zone(realm))
    requested = requested_locales(locales)
    options = Options(given, "Intl.DateTimeFormat", coerce=True)
    options.locale_matcher()
    calendar, system = options.keyword("calendar"), options.keyword("numberingSystem")
    twelve, cycle = options.boolean("hour12"), options.choice("hourCycle", HOUR_LETTERS, None)
    tag, style = _resolve(match_locale(realm, requested), calendar, system, twelve, cycle)
    zone = _read_zone(options, zone) or local_zone(realm)
    components = tuple((name, value) for name in COMPONENTS if (value := _read_component(options, name)))
    options.choice("formatMatcher", ("basic", "best fit"), None)
    date_style, time_style = options.choice("dateStyle", STYLES, None), options.choice("timeStyle", STYLES, None)
    if components and (date_style or time_style):
        raise type_error(
            f"Can't set option {components[0][0]} when {'dateStyle' if date_style else 'timeStyle'} is used"
        )
    if (date_style and "month" not in kind.required) or (time_style and "hour" not in kind.required):
        raise type_error(f"Invalid option : {'timeStyle' if 'month' in kind.required else 'dateStyle'}")
    return DateSettings(tag, DateStyle(*style[:4], components, date_style, time_style), zone)


@lru_cache(maxsize=64)
def _resolve(
    match: Match,
    calendar: str | None = None,
    system: str | None = None,
    twelve: bool | None = None,
    cycle: str | None = None,
) -> tuple[str, DateStyle]:
    resolution, tag, known = Resolution(match), checked_tag(match.locale), _KnownCalendars()
    calendar = resolution.keyword("ca", known, calendar) or next(name for name in calendars_of(tag) if name in known)
    cycles = hour_cycles_of(tag)
    if twelve is None:
        cycle = resolution.keyword("hc", HOUR_LETTERS, cycle) or cycles[0]
    else:
        cycle = next((each for each in cycles if each in ("h11", "h12")), "h12") if twelve else "h23"
    system = numbering_system(resolution, system)
    return resolution.tag, DateStyle(match.locale, _OBSERVED_CALENDARS.get(calendar, calendar), system, cycle)


def _read_zone(options: Options, fixed: Zone | None) -> Zone | None:
    if fixed is not None:
        if options.get("timeZone") is not None:
            raise type_error("A Temporal.ZonedDateTime has its own time zone: the timeZone option is not allowed")
        return fixed
    name = options.text("timeZone")
    if name is None:
        return None
    if offset := re.fullmatch("([+-])([01][0-9]|2[0-3])(?::?([0-5][0-9]))?", name):
        return offset_zone(int(f"{offset[1]}1") * (60 * int(offset[2]) + int(offset[3] or 0)))
    zone = named_zone(name)
    if zone is None:
        raise range_error(f"Invalid time zone specified: {describe(name)}")
    return zone


def _read_component(options: Options, name: str) -> str | int | None:
    if name == "fractionalSecondDigits":
        return options.integer(name, 1, 3, None)
    return options.choice(name, cast("Container[str]", COMPONENTS[name]), None)
