"""Write engine/glassjs/builtins/intl/segmentation.zip and dictionaries.zip, for Intl.Segmenter.

    micromamba create -p /tmp/icu -c conda-forge icu=78.3
    python scripts/generate_segmentation_tables.py /tmp/icu

The first has the class of each character under Unicode 17's rules for text boundaries. The second has ICU's word lists
for the languages that are written without spaces. Needs Linux.
"""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from ctypes import c_char_p, c_int
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from generate_intl_tables import OUTPUT, write_archive
from icu_bundles import Icu
from icu_dictionaries import dictionary

DICTIONARIES = "cjdict", "thaidict", "laodict", "khmerdict", "burmesedict"
LONG_NAME = 1
HANGUL_SYLLABLES = range(0xAC00, 0xD7A4)


class Classes:
    """A character's class is the value of its break property, refined where a rule needs a second property."""

    def __init__(self, icu: Icu) -> None:
        number_of = icu.function("u_getPropertyEnum", c_int)
        self._property = cache(lambda name: number_of(name.encode()))
        self._value = icu.function("u_getIntPropertyValue", c_int)
        name_of = icu.function("u_getPropertyValueName", c_char_p)
        self._name = cache(lambda which, value: name_of(which, value, LONG_NAME).decode())

    def _of(self, code: int, name: str) -> str:
        return str(self._name(self._property(name), self._value(code, self._property(name))))

    def grapheme(self, code: int) -> str:
        if self._of(code, "Extended_Pictographic") == "Yes":
            return "Pictograph"
        kind, conjunct = self._of(code, "Grapheme_Cluster_Break"), self._of(code, "Indic_Conjunct_Break")
        return kind if conjunct == "None" or kind == "ZWJ" else f"Conjunct{conjunct}"

    def word(self, code: int) -> str:
        kind, script = self._of(code, "Word_Break"), self._of(code, "Script")
        if self._of(code, "Extended_Pictographic") == "Yes":
            return "PictographLetter" if kind == "ALetter" else "Pictograph"
        if script in ("Han", "Hiragana"):
            return "Han" if script == "Hiragana" or self._of(code, "Ideographic") == "Yes" else "HanSign"
        if code in HANGUL_SYLLABLES:
            return "Hangul"
        if kind == "Other" and self._of(code, "Line_Break") == "Complex_Context":
            return "ALetter"
        return "Ideograph" if kind == "Other" and self._of(code, "Ideographic") == "Yes" else kind

    def sentence(self, code: int) -> str:
        return self._of(code, "Sentence_Break")


def runs(class_of: Callable[[int], str]) -> dict[str, list[Any]]:
    found = [(next(codes), name) for name, codes in groupby(range(0x110000), class_of)]
    return {"starts": [start for start, _ in found], "classes": [name for _, name in found]}


def word_lists(icu: Icu) -> Iterator[tuple[str, Any]]:
    """A table for each 256 code points. For each first character it has the rests of the words, and their costs."""
    words = sorted(entry for name in DICTIONARIES for entry in dictionary(icu, name).items())
    blocks: dict[int, Any] = defaultdict(lambda: {"rests": {}, "costs": {}})
    for first, group in groupby(words, lambda entry: entry[0][0]):
        entries, block = list(group), blocks[ord(first) >> 8]
        block["rests"][first] = " ".join(word[1:] for word, _ in entries)
        block["costs"][first] = [cost for _, cost in entries]
    return ((f"{number:x}", block) for number, block in blocks.items())


def main() -> None:
    icu = Icu(Path(sys.argv[1]))
    classes = Classes(icu)
    tables = [(each.__name__, runs(each)) for each in (classes.grapheme, classes.word, classes.sentence)]
    write_archive(OUTPUT.with_name("segmentation.zip"), icu.licence, tables)
    write_archive(OUTPUT.with_name("dictionaries.zip"), icu.licence, word_lists(icu))


if __name__ == "__main__":
    main()
