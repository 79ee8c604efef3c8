"""What a region prefers: its calendars, hour cycles and week (ECMA-402, "RegionPreference")."""

from __future__ import annotations

from typing import Any

from glassjs.builtins.intl.data import supplemental
from glassjs.builtins.intl.tags import REGION, Tag, canonicalize, matches, maximize

_CYCLES = {"K": "h11", "h": "h12", "H": "h23", "k": "h24"}


def preference(tag: Tag, name: str) -> Any:
    """The entry for the tag's region in one of the tables by region."""
    table = supplemental("regions")[name]
    region = tag.region or _region_of_keyword(tag, "sd") or maximize(tag).region
    for each in _region_of_keyword(tag, "rg"), region:
        if found := each and (table.get(f"{tag.language}-{each}") or table.get(each)):
            return found
        if each in supplemental("regions")["firstDay"]:  # a known region that follows the world's custom
            break
    return table["001"]


def calendars_of(tag: Tag) -> list[str]:
    return [name.replace("gregorian", "gregory") for name in preference(tag, "calendars")]


def hour_cycles_of(tag: Tag) -> list[str]:
    """The usual one first."""
    return list(dict.fromkeys(_CYCLES[pattern[0]] for pattern in preference(tag, "hours")))


def _region_of_keyword(tag: Tag, key: str) -> str:
    subdivision = tag.keyword(key) or ""
    if not matches(f"(?:{REGION})[a-z0-9]{{1,4}}", subdivision):
        return ""
    return canonicalize(Tag("und", region=subdivision[: 2 if subdivision[0].isalpha() else 3].upper())).region
