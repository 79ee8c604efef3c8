"""Locale data from Unicode's CLDR, with its inheritance and aliases resolved on demand.

Most comes from Babel's data files. What Babel lacks is in cldr.zip, which scripts/generate_intl_tables.py writes.
None of it is program state: it is shared by all realms and never changes.
"""

from __future__ import annotations

import io
import json
import os
import pickle
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import Any, cast
from zipimport import zipimporter

from glassjs.runtime.errors import range_error
from glassjs.text import to_units

_ABSENT = object()


class _Alias:
    keys: list[Any]  # the path of the value that it stands for


class _Pattern:
    pattern: str


class PluralRule:
    """Babel's syntax trees: a condition for each category but "other"."""

    def __setstate__(self, conditions: list[tuple[str, Any]]) -> None:
        self.conditions = conditions


class Table(Mapping[Any, Any]):
    """A node of a locale's tree of data. Its children are tables, or values with their text in UTF-16 code units."""

    is_program_state = False

    def __init__(self, layers: list[dict[Any, Any]], root: Table | None = None) -> None:
        self.layers = layers  # this node in the locale, in its parents, and where an alias leads
        self._root = self if root is None else root
        self._children: dict[Any, Any] = {}

    def __getitem__(self, key: Any) -> Any:
        child = self.get(key, _ABSENT)
        if child is _ABSENT:
            raise KeyError(key)
        return child

    def __iter__(self) -> Iterator[Any]:
        return iter({key: None for layer in self.layers for key in layer})

    def __len__(self) -> int:
        return len(list(iter(self)))

    def __bool__(self) -> bool:
        return any(self.layers)

    def get(self, key: Any, default: Any = None) -> Any:
        child = self._children.get(key)
        if child is None and (child := self._resolve(key)) is not None:
            self._children[key] = child
        return default if child is None else child

    def at(self, *path: Any) -> Any:
        """The descendant at the end of the path, or None."""
        node: Any = self
        for key in path:
            if (node := node.get(key)) is None:
                break
        return node

    def nearest(self, *keys: str) -> Any:
        """The value of the first of the keys in the first layer that has any of them."""
        return next((_leaf(layer[key]) for layer in self.layers for key in keys if key in layer), None)

    def _resolve(self, key: Any) -> Any:
        found: list[dict[Any, Any]] = []
        for layer in self.layers:
            value = layer.get(key)
            if type(value) is _Alias or (type(value) is dict and "@" in value):
                target = self._root.at(*(value.keys if isinstance(value, _Alias) else value["@"]))
                if type(target) is not Table:
                    return Table(found, self._root) if found else target
                return Table(found + target.layers, self._root)
            if type(value) is dict:
                found.append(value)
            elif value is not None and not found:
                return _leaf(value)
        return Table(found, self._root) if found else None


def _leaf(value: Any) -> Any:
    if type(value) is list:
        return [_leaf(each) for each in value]
    if type(value) is _Pattern:
        value = value.pattern
    return to_units(value) if type(value) is str else value


@lru_cache(maxsize=64)
def babel_data(locale: str) -> Table:
    """Babel's tree for an available locale, such as `babel_data("de-AT")["currency_names"]["EUR"]`."""
    return Table([_babel_layer(name) for name in lineage(locale)])


@lru_cache(maxsize=64)
def extra_data(locale: str) -> Table:
    """What cldr.zip adds for an available locale."""
    return Table([_extra_layer(name) for name in lineage(locale)])


def available_locales() -> Mapping[str, str]:
    """Each with its parent."""
    return cast("Mapping[str, str]", supplemental("parents"))


@cache
def supplemental(name: str) -> Any:
    """A table of cldr.zip that belongs to no locale. Its text is in code points."""
    return read_table("cldr.zip", name)


def read_table(archive: str, name: str) -> Any:
    """From one of this package's archives. Empty if the archive has no such table."""
    read = _reader(archive)
    try:
        return json.loads(read(f"{name}.json"))
    except (KeyError, OSError) as error:
        if getattr(error, "errno", 0):  # zipimport's error for a missing name has no number
            raise
        return {}


@cache
def likely_subtags() -> Mapping[str, str]:
    """Such as `zh_TW` to `zh_Hant_TW`."""
    return cast("Mapping[str, str]", _babel_file("global.dat")["likely_subtags"])


def lineage(locale: str) -> Iterator[str]:
    """The locale and those that it inherits from, ending with root."""
    yield locale
    while locale != "root":
        locale = available_locales().get(locale) or locale.rpartition("-")[0] or "root"
        yield locale


@lru_cache(maxsize=64)
def _babel_layer(locale: str) -> dict[Any, Any]:
    if available_locales().get(locale, "").count("-") > locale.count("-"):  # a short name:  zh-TW for zh-Hant-TW
        return {}
    try:
        return _babel_file("locale-data", f"{locale.replace('-', '_')}.dat")
    except OSError:
        raise range_error(
            f"This executable has no data for the locale {locale}: its program never names Intl"
        ) from None


@lru_cache(maxsize=64)
def _extra_layer(locale: str) -> dict[Any, Any]:
    return cast("dict[Any, Any]", read_table("cldr.zip", f"locales/{locale}"))


class _BabelUnpickler(pickle.Unpickler):
    """Stands in for Babel's classes. Its own loader is slow to import, and cannot read from a zip archive."""

    def find_class(self, module: str, name: str) -> type:
        return {"Alias": _Alias, "NumberPattern": _Pattern, "DateTimePattern": _Pattern, "PluralRule": PluralRule}[name]


def _babel_file(*path: str) -> dict[Any, Any]:
    return cast("dict[Any, Any]", _BabelUnpickler(io.BytesIO(_package_file("babel", *path))).load())


@cache
def _reader(archive: str) -> Callable[[str], bytes]:
    """zipfile is slow to import, and is needed only in an executable, where the archive lies inside another."""
    if not isinstance(__spec__.loader, zipimporter):
        return zipimporter(os.path.join(os.path.dirname(__file__), archive)).get_data
    from zipfile import ZipFile

    return ZipFile(io.BytesIO(_package_file(__package__, archive))).read


def _package_file(package: str, *path: str) -> bytes:
    """The package may lie in a zip archive, and is not imported."""
    spec: Any = find_spec(package)
    return cast("bytes", spec.loader.get_data(os.path.join(os.path.dirname(spec.origin), *path)))
