"""A reader of ICU's resource bundles that keeps their aliases, which ICU's own interface resolves.

The binary format is described in ICU's `uresdata.h`. A bundle holds only what differs from its parent locale.
"""

from __future__ import annotations

import ctypes
from functools import cache
from pathlib import Path
from typing import Any

ICU_VERSION = 78
STRING, BINARY, TABLE, ALIAS, TABLE32, TABLE16, STRING16, INTEGER, ARRAY, ARRAY16 = range(10)
INTEGERS = 14
USES_POOL = 4


class Icu:
    def __init__(self, prefix: Path) -> None:
        """`prefix` is where ICU is installed."""
        self._library = ctypes.CDLL(str(prefix / "lib" / f"libicui18n.so.{ICU_VERSION}"))
        self._bundle = cache(self._load)
        self.licence = next(prefix.glob("share/icu/*/LICENSE"))

    def function(self, name: str, result: Any) -> Any:
        function = getattr(self._library, f"{name}_{ICU_VERSION}")
        function.restype = result
        return function

    def call(self, name: str, result: Any, *arguments: Any) -> Any:
        """Call a function whose last parameter is an error code."""
        error = ctypes.c_int(0)
        value = self.function(name, result)(*arguments, ctypes.byref(error))
        if error.value > 0:
            raise LookupError(f"{name} failed with code {error.value}")
        return value

    def address_of(self, tree: str, name: str, extension: str) -> int:
        """Where the contents of one of ICU's data files are in memory."""
        package = f"ICUDATA-{tree}".encode() if tree else None
        opened = self.call("udata_open", ctypes.c_void_p, package, extension.encode(), name.encode())
        return int(self.function("udata_getMemory", ctypes.c_void_p)(ctypes.c_void_p(opened)))

    def read(self, name: str, tree: str = "") -> dict[str, Any]:
        """A bundle such as `de_AT` of a tree such as `curr`; empty if there is none. An alias is `{"@": path}`."""
        bundle = self._bundle(name, tree)
        return {} if bundle is None else bundle.value(bundle.words[0])

    def _load(self, name: str, tree: str) -> _Bundle | None:
        try:
            bundle = _Bundle(self.address_of(tree, name, "res"))
        except LookupError:
            return None
        if bundle.words[6] & USES_POOL:
            bundle.pool = self._bundle("pool", tree) or bundle
        return bundle


class _Bundle:
    def __init__(self, address: int) -> None:
        self.pool = self  # the bundle of keys and strings that a tree shares
        self.address = address
        self.words = ctypes.cast(address, ctypes.POINTER(ctypes.c_uint32))
        self.keys_start, self.keys_end = 4 * (1 + (self.words[1] & 0xFF)), 4 * self.words[2]
        self.units = ctypes.cast(address + self.keys_end, ctypes.POINTER(ctypes.c_uint16))
        self.pooled_strings = self.words[1] >> 8 | (self.words[6] & 0xF000) << 12
        self.pooled_short_strings = self.words[6] >> 16

    def value(self, resource: int) -> Any:
        kind, at = resource >> 28, resource & 0xFFFFFFF
        words, units = self.words, self.units
        if kind == STRING16:
            return self._string(at)
        if kind == INTEGER:
            return at - (at >> 27 << 28)
        if kind == ARRAY16:
            return [self._short_string(each) for each in units[at + 1 : at + 1 + units[at]]]
        if kind == TABLE16:
            count = units[at]
            values = map(self._short_string, units[at + 1 + count : at + 1 + 2 * count])
            return dict(zip(map(self._key, units[at + 1 : at + 1 + count]), values, strict=True))
        if kind == TABLE:
            halves = ctypes.cast(self.address + 4 * at, ctypes.POINTER(ctypes.c_uint16))
            count = halves[0] if at else 0
            start = at + (count + 2) // 2
            values = map(self.value, words[start : start + count])
            return dict(zip(map(self._key, halves[1 : 1 + count]), values, strict=True))
        count = words[at] if at else 0
        if kind in (STRING, ALIAS):
            text = ctypes.string_at(self.address + 4 * at + 4, 2 * count).decode("utf-16-le")
            return text if kind == STRING else {"@": text}
        if kind == ARRAY:
            return [self.value(each) for each in words[at + 1 : at + 1 + count]]
        if kind == INTEGERS:
            return [ctypes.c_int32(each).value for each in words[at + 1 : at + 1 + count]]
        if kind == BINARY:
            return ctypes.string_at(self.address + 4 * at + 4, count)
        raise ValueError(f"cannot read a resource of kind {kind}")

    def _key(self, at: int) -> str:
        local_end = self.keys_end if self.keys_end > self.keys_start else 0
        address = self.address + at if at < local_end else self.pool.address + self.pool.keys_start + at - local_end
        return ctypes.string_at(address).decode()

    def _short_string(self, at: int) -> str:
        return self._string(
            at if at < self.pooled_short_strings else at - self.pooled_short_strings + self.pooled_strings
        )

    def _string(self, at: int) -> str:
        units, at = (self.pool.units, at) if at < self.pooled_strings else (self.units, at - self.pooled_strings)
        first = units[at]
        if not 0xDC00 <= first <= 0xDFFF:
            end = at
            while units[end]:
                end += 1
        elif first < 0xDFEF:
            at, end = at + 1, at + 1 + (first & 0x3FF)
        else:
            at, end = at + 2, at + 2 + ((first - 0xDFEF) << 16 | units[at + 1])
        return "".join(map(chr, units[at:end])).encode("utf-16-le", "surrogatepass").decode("utf-16-le")
