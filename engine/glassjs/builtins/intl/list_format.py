"""Intl.ListFormat (ECMA-402, "ListFormat Objects")."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from glassjs.builtins.intl.data import babel_data
from glassjs.builtins.intl.negotiation import match_locale, requested_locales
from glassjs.builtins.intl.options import WIDTHS, Options
from glassjs.builtins.intl.service import Resolved, Service, joined, parts_array, substitute
from glassjs.runtime.agent import poll, reserve
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import get_iterator
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Value, flat, is_string

_TYPES = {"conjunction": "standard", "disjunction": "or", "unit": "unit"}
# CLDR's aliases, which Babel leaves out: where a list takes the patterns that it does not have.
_FALLBACKS = {
    "standard-short": "standard", "standard-narrow": "standard-short", "or-short": "or", "or-narrow": "or-short",
    "unit": "unit-short", "unit-short": "standard-short", "unit-narrow": "unit-short",
}  # fmt: skip
# By language: a conjunction, what it becomes, and before which words.
_CONTEXTUAL = {
    "es": [(" y {1}", " e {1}", "(?i)i|hi(?![ae])"), (" o {1}", " u {1}", "(?i)o|ho|8|11( |$)")],
    "he": [("\u05d5{1}", "\u05d5-{1}", "[^\u0591-\u05f4\ufb1d-\ufb4f]")],
}


class ListFormatter:
    def __init__(self, locale: str, kind: str, style: str) -> None:
        lists = babel_data(locale)["list_patterns"]
        self._patterns: dict[str, str] = {}
        name: str | None = _TYPES[kind] + ("" if style == "long" else f"-{style}")
        while name:
            self._patterns = {**lists.get(name, {}), **self._patterns}
            name = _FALLBACKS.get(name)
        self._contextual = _CONTEXTUAL.get(locale.partition("-")[0], [])

    def parts(self, elements: Sequence[list[Any]]) -> list[Any]:
        """Each element is given as its own parts."""
        if len(elements) < 2:
            return elements[0] if elements else []
        opening: list[Any] = []
        closing: list[Any] = []
        rest = ("rest", "")
        for index, element in enumerate(elements[:-2]):
            poll()
            parts = substitute(self._patterns["middle" if index else "start"], element, [rest])
            split = parts.index(rest)
            opening += parts[:split]
            closing += reversed(parts[split + 1 :])
        last = self._patterns["end" if len(elements) > 2 else "2"]
        for usual, special, before in self._contextual:
            if re.match(before, joined(elements[-1])):
                last = last.replace(usual, special)
        return [*opening, *substitute(last, elements[-2], elements[-1]), *reversed(closing)]


list_formatter = lru_cache(maxsize=64)(ListFormatter)


def _create(realm: Realm, locales: Value, given: Value) -> tuple[Resolved, ListFormatter]:
    requested = requested_locales(locales)
    options = Options(given, "Intl.ListFormat")
    options.locale_matcher()
    locale = match_locale(realm, requested).locale
    kind, style = options.choice("type", _TYPES, "conjunction"), options.choice("style", WIDTHS, "long")
    return {"locale": locale, "type": kind, "style": style}, list_formatter(locale, kind, style)


service = Service("ListFormat", _create)


@service.prototype.method("format", 1)
def format_list(fn: NativeFunction, this: Value, items: Value = None, *_: Value) -> Value:
    parts = service.formatter(fn, this).parts(_elements(fn.realm, items))
    reserve(sum(len(text) for _, text in parts))
    return joined(parts)


@service.prototype.method("formatToParts", 1)
def format_to_parts(fn: NativeFunction, this: Value, items: Value = None, *_: Value) -> Value:
    return parts_array(fn.realm, service.formatter(fn, this).parts(_elements(fn.realm, items)))


def _elements(realm: Realm, items: Value) -> list[list[Any]]:
    if items is None:
        return []
    elements: list[list[Any]] = []
    iterator = get_iterator(items, realm)
    while (item := iterator.step()) is not EMPTY:
        poll()
        if not is_string(item):
            iterator.abandon()
            raise type_error(f"Iterable yielded {describe(item)} which is not a string")
        elements.append([("element", flat(item))])
    return elements
