"""The IANA time zone database, from the `tzdata` package and never the system's, so every machine gives one answer."""

from __future__ import annotations

from functools import cache
from io import BytesIO
from pkgutil import get_data
from struct import Struct, unpack_from
from zoneinfo import ZoneInfo

_HEADER = Struct(">20x6L")  # of a TZif file (RFC 8536)
_NAMES_OF_UTC = "Etc/UTC", "Etc/GMT"

# The database links these old names to another country's zone, but ECMA-402 keeps each within its own.
_SAME_COUNTRY = {
    "Africa/Asmera": "Africa/Asmara",
    "Africa/Timbuktu": "Africa/Bamako",
    "America/Coral_Harbour": "America/Atikokan",
    "America/Virgin": "America/St_Thomas",
    "Antarctica/South_Pole": "Antarctica/McMurdo",
    "Atlantic/Jan_Mayen": "Arctic/Longyearbyen",
    "Iceland": "Atlantic/Reykjavik",
    "Pacific/Ponape": "Pacific/Pohnpei",
    "Pacific/Truk": "Pacific/Chuuk",
    "Pacific/Yap": "Pacific/Chuuk",
}


def _read(name: str) -> bytes:
    data = get_data("tzdata", name)
    assert data is not None
    return data


@cache
def _by_lower_case() -> dict[str, str]:
    return {name.lower(): name for name in _read("zones").decode().split() if name != "Factory"}


def proper_name(name: str) -> str | None:
    """The database's own spelling of a name, or None if it has no such zone."""
    return _by_lower_case().get(name.lower()) if name.isascii() else None


@cache
def zones_by_country() -> dict[str, list[str]]:
    countries: dict[str, list[str]] = {}
    for line in _read("zoneinfo/zone.tab").decode().splitlines():
        if not line.startswith("#"):
            country, _, name, *_ = line.split("\t")
            countries.setdefault(country, []).append(name)
    return countries


@cache
def primary_names() -> dict[str, str]:
    """The primary identifier of each name (ECMA-402, "AvailableNamedTimeZoneIdentifiers")."""
    links = (line.split() for line in _read("zoneinfo/tzdata.zi").decode().splitlines() if line.startswith("L "))
    primary = {name: name for name in _by_lower_case().values()}
    primary |= {name: target for _, target, name in links} | _SAME_COUNTRY
    primary |= {name: name for names in zones_by_country().values() for name in names}
    return {name: "UTC" if target in _NAMES_OF_UTC else target for name, target in primary.items()}


def read_zone(name: str) -> tuple[ZoneInfo, list[int]]:
    """A zone's rules, and the times in milliseconds of the changes that its file lists."""
    data = _read(f"zoneinfo/{name}")
    universal, standard, leaps, times, kinds, letters = _HEADER.unpack_from(data)
    second_header = _HEADER.size + universal + standard + 8 * leaps + 5 * times + 6 * kinds + letters
    count = _HEADER.unpack_from(data, second_header)[3]  # the first block has only 32 bits for a time
    listed = unpack_from(f">{count}q", data, second_header + _HEADER.size)
    return ZoneInfo.from_file(BytesIO(data), name), [1000 * time for time in listed]
