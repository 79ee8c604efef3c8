"""Unicode 17 properties, read on first use from the files that scripts/generate_unicode_tables.py writes."""

from __future__ import annotations

from functools import cache
from itertools import accumulate

from glassjs.regexp.charset import CharSet, contains

_PROPERTY_PREFIXES = {
    "General_Category": "gc",
    "gc": "gc",
    "Script": "sc",
    "sc": "sc",
    "Script_Extensions": "scx",
    "scx": "scx",
}

PROPERTIES_OF_STRINGS = (
    "Basic_Emoji",
    "Emoji_Keycap_Sequence",
    "RGI_Emoji",
    "RGI_Emoji_Flag_Sequence",
    "RGI_Emoji_Modifier_Sequence",
    "RGI_Emoji_Tag_Sequence",
    "RGI_Emoji_ZWJ_Sequence",
)


def is_id_start(code_point: int) -> bool:
    """Unicode's ID_Start. JavaScript also lets `$` and `_` start a name."""
    return contains(property_members("ID_Start"), code_point)


def is_id_continue(code_point: int) -> bool:
    """Unicode's ID_Continue, which has `_`, ZWNJ and ZWJ. JavaScript also allows `$`."""
    return contains(property_members("ID_Continue"), code_point)


def find_property(expression: str) -> str | None:
    """The key for `property_members` of what stands between the braces of `\\p{…}`, if it is a property."""
    name, equals, value = expression.partition("=")
    if not equals:
        keys = [name, f"gc={name}"]
    else:
        keys = [f"{_PROPERTY_PREFIXES[name]}={value}"] if name in _PROPERTY_PREFIXES else []
    return next((key for key in keys if key in _table("properties")), None)


@cache
def property_members(key: str) -> CharSet:
    return tuple(accumulate(int(gap, 16) for gap in _table("properties")[key].split()))


@cache
def property_strings(name: str) -> frozenset[str]:
    """The members of a property of strings, as strings of code points."""
    table = _table("sequences")
    rows = table.values() if name == "RGI_Emoji" else [table[name]]
    return frozenset(string for row in rows for string in _strings(row))


@cache
def case_mapping(name: str) -> dict[int, str]:
    """The characters changed by `fold` (simple case folding), `upper` or `lower` (full mappings, without context)."""
    return {ord(entry[0]): entry[1:] for entry in _strings(_table("cases")[name])}


def _strings(row: str) -> list[str]:
    return ["".join([chr(int(code, 16)) for code in entry.split("-")]) for entry in row.split()]


@cache
def _table(name: str) -> dict[str, str]:
    """After a line of credit, each line of a file is `names;data`."""
    from pkgutil import get_data  # the engine may lie in a zip archive

    text = (get_data("glassjs.regexp", f"tables/{name}.txt") or b"").decode()
    rows = [line.split(";") for line in text.splitlines(keepends=True)[1:]]
    return {key: data for keys, data in rows for key in keys.split()}
