"""What Node calls the common time zones in English. The others go by their offset."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

from glassjs.builtins.date.calendar import MINUTE

if TYPE_CHECKING:
    from glassjs.builtins.date.zones import Zone

_JANUARY_2025 = 1_736_000_000_000

# A family has a "… Standard Time" and a "… Daylight Time" or "… Summer Time". It is found by the name of the zone,
# or else by the abbreviation that the zone had in January 2025.
_NORTH_AMERICAN = {
    "AKST": "Alaska", "AST": "Atlantic", "CST": "Central", "EST": "Eastern", "HST": "Hawaii-Aleutian",
    "MST": "Mountain", "PST": "Pacific",
}  # fmt: skip
_WITH_DAYLIGHT_TIME = {
    "America/Havana": "Cuba", "America/Hermosillo": "Mexican Pacific", "America/Mazatlan": "Mexican Pacific",
    "Asia/Baghdad": "Arabian", "Asia/Bahrain": "Arabian", "Asia/Calcutta": "India", "Asia/Chongqing": "China",
    "Asia/Chungking": "China", "Asia/Colombo": "India", "Asia/Dubai": "Gulf", "Asia/Harbin": "China",
    "Asia/Jerusalem": "Israel", "Asia/Kolkata": "India", "Asia/Kuwait": "Arabian", "Asia/Macao": "China",
    "Asia/Macau": "China", "Asia/Muscat": "Gulf", "Asia/Qatar": "Arabian", "Asia/Riyadh": "Arabian",
    "Asia/Shanghai": "China", "Asia/Singapore": "Singapore", "Asia/Taipei": "Taiwan", "Asia/Tehran": "Iran",
    "Asia/Tel_Aviv": "Israel", "Australia/Lord_Howe": "Lord Howe", "Pacific/Chatham": "Chatham",
    "ACDT": "Australian Central", "ACST": "Australian Central", "AEDT": "Australian Eastern",
    "AEST": "Australian Eastern", "AWST": "Australian Western", "ChST": "Chamorro", "Cuba": "Cuba", "JST": "Japan",
    "KST": "Korean", "NST": "Newfoundland", "NZDT": "New Zealand", "PRC": "China", "ROC": "Taiwan",
    "SAST": "South Africa", "SST": "American Samoa",
}  # fmt: skip
_WITH_SUMMER_TIME = {
    "America/Argentina/Buenos_Aires": "Argentina", "America/Asuncion": "Paraguay", "America/Bahia": "Brasilia",
    "America/Bogota": "Colombia", "America/Buenos_Aires": "Argentina", "America/Fortaleza": "Brasilia",
    "America/Lima": "Peru", "America/Manaus": "Amazon", "America/Montevideo": "Uruguay", "America/Recife": "Brasilia",
    "America/Santiago": "Chile", "America/Sao_Paulo": "Brasilia", "Asia/Baku": "Azerbaijan", "Asia/Dhaka": "Bangladesh",
    "Asia/Manila": "Philippine", "Asia/Tashkent": "Uzbekistan", "Asia/Tbilisi": "Georgia",
    "Asia/Yekaterinburg": "Yekaterinburg", "Asia/Yerevan": "Armenia", "Atlantic/Azores": "Azores",
    "Europe/Istanbul": "Türkiye", "Europe/Minsk": "Moscow", "Pacific/Fiji": "Fiji", "CET": "Central European",
    "EET": "Eastern European", "HKT": "Hong Kong", "MSK": "Moscow", "PKT": "Pakistan", "WET": "Western European",
}  # fmt: skip
_WINTER_NAMES = {
    "America/Caracas": "Venezuela Time", "America/Dawson": "Yukon Time", "America/Guayaquil": "Ecuador Time",
    "America/La_Paz": "Bolivia Time", "America/Whitehorse": "Yukon Time", "Asia/Almaty": "Kazakhstan Time",
    "Asia/Bangkok": "Indochina Time", "Asia/Ho_Chi_Minh": "Indochina Time", "Asia/Kabul": "Afghanistan Time",
    "Asia/Kathmandu": "Nepal Time", "Asia/Katmandu": "Nepal Time", "Asia/Kuala_Lumpur": "Malaysia Time",
    "Asia/Saigon": "Indochina Time", "Asia/Yangon": "Myanmar Time", "CAT": "Central Africa Time",
    "EAT": "East Africa Time", "GMT": "Greenwich Mean Time", "UTC": "Coordinated Universal Time",
    "WAT": "West Africa Time", "WIB": "Western Indonesia Time", "WIT": "Eastern Indonesia Time",
    "WITA": "Central Indonesia Time",
}  # fmt: skip
_SUMMER_NAMES = {"Europe/Dublin": "Irish Standard Time", "Europe/London": "British Summer Time"}


def long_zone_name(zone: Zone, time: int) -> str:
    is_summer = _is_summer(zone, time)
    if is_summer and zone.name in _SUMMER_NAMES:
        return _SUMMER_NAMES[zone.name]
    for key in zone.name, zone.moment(_JANUARY_2025).tzname() or "":
        family = _NORTH_AMERICAN.get(key) or _WITH_DAYLIGHT_TIME.get(key) or _WITH_SUMMER_TIME.get(key)
        if family:
            season = "Standard" if not is_summer else "Summer" if key in _WITH_SUMMER_TIME else "Daylight"
            return f"{family} {season} Time"
        if key in _WINTER_NAMES and not is_summer:
            return _WINTER_NAMES[key]
    return "GMT" + offset_text(zone.offset_at(time), ":")


def short_zone_name(zone: Zone, time: int) -> str:
    """American English abbreviates only its own zones."""
    family = long_zone_name(zone, time).rsplit(" ", 2)[0]
    if family in (*_NORTH_AMERICAN.values(), "Coordinated", "Greenwich"):
        return zone.moment(time).tzname() or ""
    text = offset_text(zone.offset_at(time), ":")
    return f"GMT{text[0]}{text[1:].removeprefix('0').removesuffix(':00')}"


def offset_text(offset: int, separator: str = "") -> str:
    hours, minutes = divmod(abs(offset) // MINUTE, 60)
    return f"{'-' if offset < 0 else '+'}{hours:02}{separator}{minutes:02}"


def _is_summer(zone: Zone, time: int) -> bool:
    if zone.name in _SUMMER_NAMES:  # the database has it that Ireland saves daylight in winter
        return zone.offset_at(time) > 0
    return (zone.moment(time).dst() or timedelta()) > timedelta()
