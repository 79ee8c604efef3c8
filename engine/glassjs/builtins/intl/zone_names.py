"""What a locale calls a time zone at some time (UTS #35, "Using Time Zone Names").

Zones that keep the same time share a *metazone*, such as America_Pacific, which holds most of the names.
"""

from __future__ import annotations

from datetime import timedelta
from functools import cached_property, lru_cache

from glassjs.builtins.date.calendar import DAY
from glassjs.builtins.date.zone_database import zones_by_country
from glassjs.builtins.date.zones import Zone, named_zone
from glassjs.builtins.intl.data import babel_data, extra_data, supplemental
from glassjs.builtins.intl.number_patterns import digit_translation
from glassjs.builtins.intl.tags import Tag, canonical_tag, maximize

_SEASONS = -184 * DAY, -92 * DAY, 92 * DAY, 184 * DAY
_GREENWICH_IN_WINTER = "British", "Irish"
_NO_NAME = "∅∅∅"


class ZoneNames:
    def __init__(self, locale: str, system: str, zone: Zone) -> None:
        self._locale = locale
        self._zone = zone
        self._formats = extra_data(locale)["zoneFormats"]
        self._digits = digit_translation(system)
        self._zones = supplemental("zones")
        name = "Etc/GMT" if zone.name == "+00:00" else zone.name
        self._key = self._zones["links"].get(name, name)  # CLDR keeps a zone's oldest name
        self._name = self._zones["iana"].get(self._key, self._key)

    def specific(self, time: int, width: str, era: int | None = None) -> str:
        """Such as "Pacific Daylight Time". `era` is the time whose metazone counts, if that is another."""
        kind = "daylight" if self._is_daylight(time) else "standard"
        return self._lookup(time if era is None else era, width, kind) or self.offset(time, width)

    def generic(self, time: int, width: str) -> str:
        """Such as "Pacific Time"."""
        name = self._lookup(time, width, "generic")
        if self._metazone(time) and not any(self._is_daylight(time + shift) for shift in (0, *_SEASONS)):
            standard = self._lookup(time, width, "standard")
            if standard and standard != name:
                return standard
        if name and self._follows_metazone(time):
            return name
        if name:
            return str(self._formats["fallbackFormat"].replace("{0}", self._place()).replace("{1}", name))
        if self._country is not None:
            return str(self._formats["regionFormat"].replace("{0}", self._place()))
        return self.offset(time, width)

    def offset(self, time: int, width: str) -> str:
        """Such as "GMT-8" or "GMT-08:00"."""
        offset = self._zone.offset_at(time) // 1000
        minutes, seconds = divmod(abs(offset), 60)
        pattern = self._formats["hourFormat"].split(";")[offset < 0].replace("HH", "H")
        before, _, rest = pattern.partition("H")
        separator, _, after = rest.partition("mm")
        numbers = [f"{minutes // 60:0{2 if width == 'long' else 1}}", f"{minutes % 60:02}", f"{seconds:02}"]
        count = 3 if seconds else 2 if minutes % 60 or width == "long" else 1
        text = before + separator.join(numbers[:count]).translate(self._digits) + (after if count > 1 else "")
        return str(self._formats["gmtFormat"].replace("{0}", text))

    def _lookup(self, time: int, width: str, kind: str) -> str | None:
        name = babel_data(self._locale).at("time_zones", self._name, width, kind)
        metazone = self._metazone(time)
        if kind == "standard" and metazone in _GREENWICH_IN_WINTER:
            metazone = "GMT"
        name = name or babel_data(self._locale).at("meta_zones", metazone, width, kind)
        return None if name == _NO_NAME else name

    def _metazone(self, time: int) -> str | None:
        for name, start, end in self._zones["metazones"].get(self._key, ()):
            if (start or 0) <= time and (end is None or time < end):
                return str(name)
        return None

    def _follows_metazone(self, time: int) -> bool:
        """Whether the zone keeps the time of the zone that the reader takes the metazone's name to mean."""
        golden, metazone = self._zones["golden"], self._metazone(time)
        region = maximize(canonical_tag(self._locale) or Tag("und")).region
        usual = named_zone(golden.get(f"{metazone} {region}") or golden.get(f"{metazone} 001", ""))
        return usual is None or usual.offset_at(time) == self._zone.offset_at(time)

    @cached_property
    def _country(self) -> str | None:
        return next((region for region, names in zones_by_country().items() if self._name in names), None)

    def _place(self) -> str:
        """The zone's country, if it is that country's only or main zone, or else its city."""
        region = self._country
        if region and (self._zones["primary"].get(region) == self._key or len(zones_by_country()[region]) == 1):
            return str(babel_data(self._locale)["territories"].get(region, region))
        return str(
            babel_data(self._locale).at("time_zones", self._name, "city")
            or self._name.rpartition("/")[2].replace("_", " ")
        )

    def _is_daylight(self, time: int) -> bool:
        """The IANA database has it that Ireland saves daylight in winter, by a negative amount. CLDR does not."""
        saving = self._saving(time)
        return saving > 0 if saving else any(self._saving(time + shift) < 0 for shift in _SEASONS)

    def _saving(self, time: int) -> float:
        return (self._zone.moment(time).dst() or timedelta()).total_seconds()


zone_names = lru_cache(maxsize=64)(ZoneNames)
