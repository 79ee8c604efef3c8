"""Write engine/glassjs/builtins/intl/cldr.zip: the parts of CLDR that Intl needs and Babel lacks.

    micromamba create -p /tmp/icu -c conda-forge icu=78.3
    python scripts/generate_intl_tables.py /tmp/icu

The tables that no locale owns come from Unicode's npm packages.
Each locale's calendars, number patterns and short names come from ICU's build of CLDR 48, which keeps the aliases and
inheritance that make them small. Needs npm and Linux.
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from babel.core import get_global
from babel.localedata import locale_identifiers
from icu_bundles import Icu

OUTPUT = Path(__file__).parent.parent / "engine" / "glassjs" / "builtins" / "intl" / "cldr.zip"
PACKAGES = "cldr-core@49.0.0", "cldr-bcp47@48.2.0"
UNUSED_KEYS = {
    "quarters", "DateTimeSkeletons", "DateTimePatterns%relative", "minimalPairs", "rationalFormats", "patternsLong",
    "patternsShort", "zodiacs", "dayParts", "solarTerms", "keyTypePattern",
    "AmPmMarkers%variant", "AmPmMarkersAbbr%variant",
}  # fmt: skip
SHORT_NAMES = {"language": "Languages%short", "script": "Scripts%short", "region": "Countries%short"}
CALENDAR_CODES = {"gregorian": "gregory", "ethiopic-amete-alem": "ethioaa"}
FIRST_MODERN_ERA = 232  # Meiji. ECMA-402 counts earlier Japanese years as the Gregorian calendar does
WEEKDAYS = "mon", "tue", "wed", "thu", "fri", "sat", "sun"


def pruned(tree: Any) -> Any:
    if not isinstance(tree, dict):
        return tree
    if "@" in tree:
        return {"@": tree["@"].removeprefix("/LOCALE/").split("/")}
    unused = UNUSED_KEYS | (set(map(str, range(FIRST_MODERN_ERA))) if len(tree) > 20 else set())
    return {key: pruned(value) for key, value in tree.items() if key not in unused}


def locale_table(icu: Icu, name: str) -> dict[str, Any]:
    main, currencies, zones = icu.read(name), icu.read(name, "curr"), icu.read(name, "zone").get("zoneStrings", {})
    names = icu.read(name, "lang") | icu.read(name, "region")
    short_names = {kind: names[key] for kind, key in SHORT_NAMES.items() if key in names}
    calendar_names = names.get("Types", {}).get("calendar", {})
    table = {
        "calendar": main.get("calendar"),
        "NumberElements": main.get("NumberElements"),
        "fields": {field: {"dn": each["dn"]} for field, each in main.get("fields", {}).items() if "dn" in each},
        "narrowCurrencies": currencies.get("Currencies%narrow"),
        "currencyFormats": {code: each[2] for code, each in currencies.get("Currencies", {}).items() if len(each) > 2},
        "durationUnits": icu.read(name, "unit").get("durationUnits"),
        "zoneFormats": {key: value for key, value in zones.items() if key.endswith("Format")},
        "shortNames": short_names,
        "calendarNames": {CALENDAR_CODES.get(key, key): value for key, value in calendar_names.items()},
        "localeDisplayPattern": names.get("localeDisplayPattern"),
    }
    return pruned({key: value for key, value in table.items() if value})


def locale_parents(icu: Icu) -> dict[str, str]:
    """Each available locale, and the one that it inherits from."""
    names = sorted(set(icu.read("res_index")["InstalledLocales"]) & set(locale_identifiers()) - {"en_US_POSIX"})
    parents = {name: icu.read(name).get("%%Parent") or name.rpartition("_")[0] or "root" for name in names}
    likely = get_global("likely_subtags")
    for name in names:  # zh-TW stands for zh-Hant-TW
        if len(subtags := name.split("_")) == 3 and len(subtags[1]) == 4:
            short = f"{subtags[0]}_{subtags[2]}"
            if short not in parents or likely.get(short, likely[subtags[0]]).split("_")[1] == subtags[1]:
                parents[short] = name
    return {name.replace("_", "-"): parent.replace("_", "-") for name, parent in sorted(parents.items())}


class Packages:
    def __init__(self, folder: Path) -> None:
        (folder / "package.json").write_text("{}")
        subprocess.run(["npm", "install", "--ignore-scripts", "--silent", *PACKAGES], cwd=folder, check=True)
        self.folder = folder / "node_modules"

    def read(self, path: str) -> Any:
        return json.loads((self.folder / path).read_text("utf-8"))

    def supplemental(self, name: str, key: str | None = None) -> Any:
        return self.read(f"cldr-core/supplemental/{name}.json")["supplemental"][key or name]

    def keywords(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each key of the `u` and `t` extensions, with its values."""
        for path in sorted((self.folder / "cldr-bcp47" / "bcp47").iterdir()):
            for keys in self.read(str(path))["keyword"].values():
                for key, values in keys.items():
                    yield key, {name: value for name, value in values.items() if not name.startswith("_")}


def aliases(packages: Packages) -> dict[str, Any]:
    table = {
        kind.removesuffix("Alias"): {old: rule["_replacement"] for old, rule in rules.items()}
        for kind, rules in packages.supplemental("aliases", "metadata")["alias"].items()
        if kind != "zoneAlias"
    }
    keywords = table["keyword"] = {}
    for key, values in packages.keywords():
        for name, value in values.items():
            olds = [name] if "_preferred" in value else value.get("_alias", "").lower().split()
            for old in olds:
                if "/" not in old and (old == name or old not in values):
                    keywords[f"{key}-{old}"] = value.get("_preferred", name)
    return table


def regions(packages: Packages) -> dict[str, Any]:
    weeks = packages.supplemental("weekData")
    return {
        "calendars": packages.supplemental("calendarPreferenceData"),
        "hours": {
            region: [each["_preferred"], *each["_allowed"].split()]
            for region, each in packages.supplemental("timeData").items()
        },
        **{
            key: {region: WEEKDAYS.index(day) + 1 for region, day in weeks[key].items()}
            for key in ("firstDay", "weekendStart", "weekendEnd")
        },
    }


def numbers(packages: Packages) -> dict[str, Any]:
    systems = packages.supplemental("numberingSystems")
    fractions = packages.supplemental("currencyData")["fractions"]
    return {
        "digits": {name: system["_digits"] for name, system in systems.items() if "_digits" in system},
        "currencyDigits": {code: int(each["_digits"]) for code, each in fractions.items()},
        "pluralRanges": {
            language: {" ".join(key.split("-")[2::2]): result for key, result in rules.items()}
            for language, rules in packages.supplemental("pluralRanges", "plurals").items()
        },
    }


def day_periods(icu: Icu) -> dict[str, list[str | None]]:
    """For each locale, the period of each hour of the day, and then "noon" if it has a word for that."""

    def period(rules: dict[str, Any], hour: int) -> str | None:
        for name, rule in rules.items():
            if "from" in rule:
                start, end = int(rule["from"][:2]), int(rule["before"][:2])
                if (hour - start) % 24 <= (end - start - 1) % 24:
                    return name
        return None

    table = icu.read("dayPeriods")
    sets = {locale.replace("_", "-"): table["rules"][name] for locale, name in table["locales"].items()}
    return {
        locale: [*(period(rules, hour) for hour in range(24)), "noon" if "noon" in rules else None]
        for locale, rules in sets.items()
    }


def zone_histories(tree: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, list[Any]]]:
    """For each zone, its metazones: the name, and from and until when in milliseconds."""
    for name, each in tree.items():
        if isinstance(each, dict):
            yield from zone_histories(each, f"{prefix}{name}/")
        else:
            uses = [use["usesMetazone"] for use in each]
            yield prefix + name, [[use["_mzone"], time_of(use.get("_from")), time_of(use.get("_to"))] for use in uses]


def time_of(text: str | None) -> int | None:
    return None if text is None else int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()) * 1000


def zones(packages: Packages) -> dict[str, Any]:
    metazones = packages.supplemental("metaZones")
    known = {key: each for key, each in dict(packages.keywords())["tz"].items() if "_alias" in each}
    names = {key: each["_alias"].split() for key, each in known.items()}
    iana = {names[key][0]: each.get("_iana", names[key][0]) for key, each in known.items()}
    return {
        "links": {link: first for first, *others in names.values() for link in others},
        "iana": iana,
        "primary": packages.supplemental("primaryZones"),
        "metazones": dict(zone_histories(metazones["metazoneInfo"]["timezone"])),
        "golden": {
            f"{each['_other']} {each['_territory']}": each["_type"]
            for each in (entry["mapZone"] for entry in metazones["metazones"])
        },
    }


def tables(icu: Icu, packages: Packages) -> Iterator[tuple[str, Any]]:
    parents = locale_parents(icu)
    scripts = packages.read("cldr-core/scriptMetadata.json")["scriptMetadata"]
    yield "parents", parents
    yield "aliases", aliases(packages)
    yield "regions", regions(packages)
    yield "numbers", numbers(packages)
    yield "dayPeriods", day_periods(icu)
    yield "zones", zones(packages)
    yield "directions", {name: {"YES": "rtl", "NO": "ltr"}.get(each["rtl"]) for name, each in scripts.items()}
    for name in "root", *parents:
        if table := locale_table(icu, name.replace("-", "_")):
            yield f"locales/{name}", table


def write_archive(path: Path, licence: Path, contents: Iterable[tuple[str, Any]]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(zipfile.ZipInfo("LICENSE"), licence.read_bytes(), zipfile.ZIP_DEFLATED, 9)
        for name, table in contents:
            text = json.dumps(table, ensure_ascii=False, separators=(",", ":"))
            archive.writestr(zipfile.ZipInfo(f"{name}.json"), text, zipfile.ZIP_DEFLATED, 9)


def main() -> None:
    icu = Icu(Path(sys.argv[1]))
    with tempfile.TemporaryDirectory() as scratch:
        packages = Packages(Path(scratch))
        write_archive(OUTPUT, packages.folder / "cldr-core" / "LICENSE", tables(icu, packages))


if __name__ == "__main__":
    main()
