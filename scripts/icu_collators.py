"""ICU's collators, through its C interface (`ucol.h`)."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from ctypes import byref, c_char_p, c_int, c_void_p
from typing import NamedTuple

from icu_bundles import Icu

FRENCH_COLLATION, ALTERNATE_HANDLING, CASE_FIRST = range(3)
ON, SHIFTED, UPPER_FIRST = 17, 20, 25
ACTUAL_LOCALE = 0
NO_MORE_ELEMENTS = -1
CONTINUATION = 0xC0


class Element(NamedTuple):
    """A collation element. The top two bits of the tertiary weight are the case."""

    primary: int
    secondary: int
    tertiary: int


def collation_types(icu: Icu, locale: str) -> dict[str, str]:
    """ICU's name for each BCP 47 name. The locale's default comes first."""
    found = icu.call("ucol_getKeywordValuesForLocale", c_void_p, b"collation", locale.encode(), 0)
    names = iter(lambda: icu.call("uenum_next", c_char_p, c_void_p(found), None), None)
    return {icu.function("uloc_toUnicodeLocaleType", c_char_p)(b"co", name).decode(): name.decode() for name in names}


class IcuCollator:
    def __init__(self, icu: Icu, locale: str) -> None:
        self._icu = icu
        self._handle = c_void_p(icu.call("ucol_open", c_void_p, locale.encode()))
        self._iterator = c_void_p(icu.call("ucol_openElements", c_void_p, self._handle, b"", 0))
        # Names the locale that has the rules, such as `de@collation=phonebook` for `de_CH@collation=phonebook`.
        self.source: str = icu.call("ucol_getLocaleByType", c_char_p, self._handle, ACTUAL_LOCALE).decode()

    def attribute(self, which: int) -> int:
        return int(self._icu.call("ucol_getAttribute", c_int, self._handle, which))

    def variable_top(self) -> int:
        return int(self._icu.call("ucol_getVariableTop", ctypes.c_uint32, self._handle))

    def elements(self, text: str) -> list[Element]:
        """Before any reordering of scripts. ICU gives a long element in two halves."""
        units = text.encode("utf-16-le")
        self._icu.call("ucol_setText", None, self._iterator, units, len(units) // 2)
        elements: list[Element] = []
        while (half := self._icu.call("ucol_next", c_int, self._iterator)) != NO_MORE_ELEMENTS:
            primary, secondary, tertiary = half >> 16 & 0xFFFF, half >> 8 & 0xFF, half & 0xFF
            if tertiary & CONTINUATION == CONTINUATION:
                high = elements.pop()
                elements.append(Element(high[0] | primary, high[1] | secondary, high[2] | tertiary - CONTINUATION))
            elif half:
                elements.append(Element(primary << 16, secondary << 8, tertiary << 8))
        return elements

    def sort_key(self, text: str) -> bytes:
        units, key = text.encode("utf-16-le"), ctypes.create_string_buffer(256)
        self._icu.function("ucol_getSortKey", c_int)(self._handle, units, len(units) // 2, key, len(key))
        return key.value

    def contractions(self) -> set[str]:
        """With the characters whose weight depends on those before them, each after its prefix."""
        found = c_void_p(self._icu.function("uset_openEmpty", c_void_p)())
        self._icu.call("ucol_getContractionsAndExpansions", None, self._handle, found, None, 1)
        return set(self._members(found))

    def tailored(self) -> set[str]:
        return set(self._members(c_void_p(self._icu.call("ucol_getTailoredSet", c_void_p, self._handle))))

    def _members(self, members: c_void_p) -> Iterator[str]:
        first, last, text = c_int(), c_int(), ctypes.create_string_buffer(256)
        for index in range(self._icu.function("uset_getItemCount", c_int)(members)):
            if length := self._icu.call("uset_getItem", c_int, members, index, byref(first), byref(last), text, 128):
                yield text.raw[: 2 * length].decode("utf-16-le")
            else:
                yield from map(chr, range(first.value, last.value + 1))
