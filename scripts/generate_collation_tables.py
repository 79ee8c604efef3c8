"""Write engine/glassjs/builtins/intl/collation.zip: CLDR's root order and its tailorings, as ICU builds them.

    micromamba create -p /tmp/icu -c conda-forge icu=78.3
    python scripts/generate_collation_tables.py /tmp/icu

builtins/intl/collation_tables.py describes the format. Run this on the oldest Python that the engine supports: a
character is left out if Python decomposes it. Needs Linux.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from ctypes import c_int8
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeAlias
from unicodedata import normalize

from generate_intl_tables import OUTPUT, locale_parents, write_archive
from icu_bundles import Icu
from icu_collators import (
    ALTERNATE_HANDLING,
    CASE_FIRST,
    FRENCH_COLLATION,
    ON,
    SHIFTED,
    UPPER_FIRST,
    Element,
    IcuCollator,
    collation_types,
)

Mappings: TypeAlias = dict[str, list[Element]]

COMMON = 0x500  # the secondary and tertiary weight of a plain small letter
UNASSIGNED, PRIVATE_USE, SURROGATE = 0, 17, 18
# ICU marks the start of each script with a contraction of U+FDD1 and a sample, and Chinese index letters with U+FDD0.
SCRIPT_START, MARKERS = "\ufdd1", ("\ufdd0", "\ufdd1")


def mappings_of(collator: IcuCollator, texts: Iterable[str]) -> Mappings:
    decomposed = {normalize("NFD", text) for text in texts if len(text) > 1 or normalize("NFD", text) == text}
    return {text: collator.elements(text) for text in sorted(decomposed) if not text.startswith(MARKERS)}


def root_mappings(icu: Icu, root: IcuCollator) -> Mappings:
    category = icu.function("u_charType", c_int8)
    assigned = (chr(code) for code in range(0x110000) if category(code) not in (UNASSIGNED, PRIVATE_USE, SURROGATE))
    return mappings_of(root, [*assigned, "\ufffe", "\uffff", *root.contractions()])


def tailored_mappings(collator: IcuCollator, root: Mappings) -> Mappings:
    """Root's contractions are tried too, since a tailoring may suppress them."""
    found = mappings_of(collator, collator.tailored() | {text for text in root if len(text) > 1})
    return {text: elements for text, elements in found.items() if elements != root.get(text)}


def tailorings(icu: Icu) -> tuple[dict[str, IcuCollator], dict[str, dict[str, str]]]:
    """The tailorings by name, and each locale's for each type of collation, unless its parent has the same."""
    collators: dict[str, IcuCollator] = {}

    def name_of(locale: str) -> str:
        collator = IcuCollator(icu, locale)
        name = collator.source.replace("@collation=", ".").replace("_", "-")
        name = f"root{name}" if name[:1] in ("", ".") else name
        collators.setdefault(name, collator)
        return name

    def types_of(locale: str) -> dict[str, str]:
        types = {key: name for key, name in collation_types(icu, locale).items() if key != "standard"}
        return {"default": name_of(locale)} | {
            key: name_of(f"{locale}@collation={types[key]}") for key in sorted(types)
        }

    parents = locale_parents(icu)
    locales = {locale: types_of(locale.replace("-", "_")) for locale in ("root", *parents)}
    return collators, {name: types for name, types in locales.items() if types != locales.get(parents.get(name, ""))}


def encoded(mappings: Mappings, ranks: dict[int, int]) -> dict[str, Any]:
    letters = sorted(
        (ranks[elements[0].primary], text)
        for text, elements in mappings.items()
        if len(text) == len(elements) == 1 and elements[0][1:] == (COMMON, COMMON)
    )
    plain = {letter for _, letter in letters}
    return {
        "letters": "".join(letter for _, letter in letters),
        "steps": [high - low for low, high in pairwise([0, *(rank for rank, _ in letters)])],
        "others": {
            text: [weight for each in elements for weight in (ranks[each.primary], *each[1:])]
            for text, elements in mappings.items()
            if text not in plain
        },
    }


def reordering(collator: IcuCollator, starts: dict[str, int], end: int) -> list[list[int]]:
    """`starts` has each script's marker and first primary weight, in root's order. What follows `end` stays last."""
    sizes = {marker: high - low for marker, (low, high) in zip(starts, pairwise([*starts.values(), end]), strict=True)}
    shifts, position = {end: 0}, min(starts.values())
    for marker in sorted(starts, key=collator.sort_key):
        shifts[starts[marker]] = position - starts[marker]
        position += sizes[marker]
    changes = pairwise([(0, 0), *sorted(shifts.items())])
    return [[start, shift] for (_, before), (start, shift) in changes if shift != before]


def part_of_root(text: str, elements: list[Element], first_han: int) -> str:
    if len(text) > 1 or text < "\u0370" or "\u2000" <= text < "\u20d0":
        return "latin"
    return "han" if len(elements) == 1 and elements[0].primary >= first_han else "scripts"


def tables(icu: Icu) -> Iterator[tuple[str, Any]]:
    collators, locales = tailorings(icu)
    root = collators["root"]
    base = root_mappings(icu, root)
    tailored = {name: tailored_mappings(collator, base) for name, collator in sorted(collators.items())}
    markers = {text: root.elements(text)[0].primary for text in root.contractions() if text[0] == SCRIPT_START}
    used = {each.primary for table in (base, *tailored.values()) for elements in table.values() for each in elements}
    ranks = {primary: rank for rank, primary in enumerate(sorted({0, *used, *markers.values()}))}
    first_markers = {ranks[primary]: marker for marker, primary in sorted(markers.items(), reverse=True)}
    starts = {marker: rank for rank, marker in sorted(first_markers.items())}
    index = {
        "locales": locales,
        "lastVariable": max(rank for primary, rank in ranks.items() if primary <= root.variable_top()),
        "numbers": ranks[markers[f"{SCRIPT_START}4"]],
        "unassigned": ranks[markers[f"{SCRIPT_START}\ufdd0"]],
    }
    yield "index", index
    parts: dict[str, Mappings] = {}
    for text, elements in base.items():
        parts.setdefault(part_of_root(text, elements, markers[f"{SCRIPT_START}字"]), {})[text] = elements
    for name, part in parts.items():
        yield f"root/{name}", encoded(part, ranks)
    for name, mappings in tailored.items():
        collator = collators[name]
        settings = {
            "reordering": reordering(collator, starts, ranks[base["\ufffd"][0].primary]),
            "backwards": collator.attribute(FRENCH_COLLATION) == ON,
            "upperFirst": collator.attribute(CASE_FIRST) == UPPER_FIRST,
            "ignorePunctuation": collator.attribute(ALTERNATE_HANDLING) == SHIFTED,
        }
        yield f"tailorings/{name}", encoded(mappings, ranks) | settings


def main() -> None:
    icu = Icu(Path(sys.argv[1]))
    write_archive(OUTPUT.with_name("collation.zip"), icu.licence, tables(icu))


if __name__ == "__main__":
    main()
