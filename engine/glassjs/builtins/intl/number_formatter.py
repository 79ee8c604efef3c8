"""Writing a number as a locale does (ECMA-402, "PartitionNumberPattern").

The text has three layers: the digits; the affixes of a number pattern, such as a sign, a currency's symbol or a
compact form's "K"; and around those the name of a unit or a currency. A range may share the outer two.
"""

from __future__ import annotations

import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from glassjs.builtins.intl.data import babel_data, extra_data
from glassjs.builtins.intl.notation import Notation
from glassjs.builtins.intl.number_patterns import Affixes, digit_translation, number_element, parse_pattern, tidied
from glassjs.builtins.intl.plurals import plurals_of
from glassjs.builtins.intl.rounding import EXACT, Digits, Rounded, magnitude
from glassjs.builtins.intl.service import Part, joined
from glassjs.builtins.intl.units import unit_pattern
from glassjs.runtime.agent import reserve

_NO_AFFIXES: Affixes = (), ()
_MOST_PLAIN_DIGITS = 100
_SYMBOLS = {"-": "minusSign", "+": "plusSign", "~": "approximatelySign", "%": "percentSign"}
# For a negative number, negative zero, zero or NaN, and a positive number.
_SIGNS = {
    "auto": ("-", "-", "", ""),
    "never": ("", "", "", ""),
    "always": ("-", "-", "+", "+"),
    "exceptZero": ("-", "", "", "+"),
    "negative": ("-", "", "", ""),
}


class NumberStyle(NamedTuple):
    locale: str
    numbering_system: str
    style: str = "decimal"
    currency: str | None = None
    currency_display: str | None = None
    currency_sign: str | None = None
    unit: str | None = None
    unit_display: str | None = None
    digits: Digits = Digits()
    grouping: str | bool = "auto"
    notation: str = "standard"
    compact_display: str | None = None
    sign_display: str = "auto"


class _Written(NamedTuple):
    body: list[Part]
    affixes: Affixes
    category: str  # the plural category, where the text depends on it


class NumberFormatter:
    def __init__(self, style: NumberStyle) -> None:
        self._style = style
        is_compact = style.notation == "compact"
        has_symbol = style.currency is not None and style.currency_display != "name"
        self._unit = "percent" if style.style == "percent" else style.unit
        is_percent = self._unit == "percent" and style.unit_display != "long" and not is_compact
        self._has_name = (self._unit is not None and not is_percent) or style.currency_display == "name"
        self._counts = self._has_name or is_compact
        self._notation = Notation(style.locale, style.notation, style.compact_display, style.digits, has_symbol)
        self._translation = digit_translation(style.numbering_system)
        self._signs = _SIGNS[style.sign_display]
        self._symbols = {token: (name, self._symbol(name)) for token, name in _SYMBOLS.items()}
        if style.unit is not None:
            self._symbols["%"] = "unit", self._symbols["%"][1]
        kind = "percent" if is_percent else "decimal"
        if has_symbol:
            kind = "accounting" if style.currency_sign == "accounting" and any(self._signs) else "currency"
            self._symbols["¤"] = "currency", self._currency_symbol()
        self._pattern, point, comma = self._pattern_and_separators(kind)
        self._point, self._comma = ("decimal", point), ("group", comma)
        self._last_group, self._other_groups = parse_pattern(self._pattern).group_sizes
        self._least_grouped = self._last_group + self._least_leading_digits()
        self._affixes = lru_cache(maxsize=None)(self._make_affixes)
        self._name_affixes = lru_cache(maxsize=None)(self._make_name_affixes)
        self._affix_texts = lru_cache(maxsize=None)(self._make_affix_texts)
        is_standard = style.notation == "standard" and style.style != "percent" and style.digits.min_integer == 1
        self._is_plain = is_standard and not self._has_name and self._last_group == self._other_groups == 3

    def format(self, number: Decimal) -> str:
        if self._is_plain and number.is_finite() and number.adjusted() < _MOST_PLAIN_DIGITS:
            return self._plain_text(*self._style.digits.round(number))
        return "".join([text for _, text in self._whole(self._write(number))])

    def parts(self, number: Decimal) -> list[tuple[str, ...]]:
        return tidied(self._whole(self._write(number)))

    def category(self, number: Decimal) -> str:
        """The plural category of a finite number, as it is shown in standard notation."""
        return plurals_of(self._style.locale).select(*self._style.digits.round(number)[1:])

    def range_parts(self, start: Decimal, end: Decimal) -> list[tuple[str, ...]]:
        """Each part has its source as a third member."""
        first, last = self._write(start), self._write(end)
        if first == last:
            return tidied((*part, "shared") for part in self._whole(self._write(start, "~")))
        shares_affixes = first.affixes == last.affixes and _length(first.affixes) > 1
        before, dash, after = self._element("miscPatterns", "range").replace("{1}", "{0}").split("{0}")
        is_repeated = not shares_affixes and _length(first.affixes) > 0
        if is_repeated or self._style.notation in ("scientific", "engineering"):
            dash = f"{'' if dash[0].isspace() else ' '}{dash}{'' if dash[-1].isspace() else ' '}"
        ends = [each.body if shares_affixes else _around(each.affixes, each.body) for each in (first, last)]
        category = plurals_of(self._style.locale).select_range(first.category, last.category)
        name, shared = self._name_affixes(category), first.affixes if shares_affixes else _NO_AFFIXES
        sources = (
            ("shared", [*name[0], *shared[0], ("literal", before)]),
            ("startRange", ends[0]),
            ("shared", [("literal", dash)]),
            ("endRange", ends[1]),
            ("shared", [("literal", after), *shared[1], *name[1]]),
        )
        return tidied((*part, source) for source, parts in sources for part in parts)

    def _plain_text(self, value: Decimal, whole: str, fraction: str) -> str:
        """A shortcut for most numbers, which makes no parts and lets Python group the digits."""
        if len(whole) >= self._least_grouped and self._style.grouping:
            whole = f"{int(whole):_}".replace("_", self._comma[1])
        digits = whole + self._point[1] + fraction if fraction else whole
        prefix, suffix = self._affix_texts(self._sign(value))
        return prefix + (digits.translate(self._translation) if self._translation else digits) + suffix

    def _make_affix_texts(self, sign: str) -> tuple[str, ...]:
        return tuple(map(joined, self._affixes(self._pattern, sign, True)))

    def _sign(self, value: Decimal) -> str:
        return self._signs[(0 if value else 1) if value.is_signed() else (3 if value else 2)]

    def _whole(self, written: _Written) -> list[Part]:
        parts = _around(written.affixes, written.body)
        return _around(self._name_affixes(written.category), parts) if self._has_name else parts

    def _write(self, number: Decimal, approximately: str = "") -> _Written:
        style = self._style
        if not number.is_finite():
            kind = "nan" if number.is_nan() else "infinity"
            sign = self._signs[2 if number.is_nan() else 0 if number.is_signed() else 3]
            affixes = self._affixes(self._pattern, approximately + sign, False)
            return _Written([(kind, self._symbol(kind))], affixes, "other")
        rounded, exponent = self._notation.scale(number.scaleb(2, EXACT) if style.style == "percent" else number)
        sign = self._sign(rounded.value)
        body, pattern, category = self._digit_parts(rounded), self._pattern, "other"
        if self._counts:
            category = plurals_of(style.locale).select(rounded.whole, rounded.fraction, exponent)
        if style.notation == "compact":
            pattern = self._compact_pattern(rounded, exponent) or pattern
            body = body if parse_pattern(pattern).number else []
        elif style.notation != "standard":
            body += self._exponent_parts(exponent)
        return tuple.__new__(_Written, (body, self._affixes(pattern, approximately + sign, True), category))

    def _digit_parts(self, rounded: Rounded) -> list[Part]:
        _, whole, fraction = rounded
        if len(whole) < self._least_grouped or not self._style.grouping:
            parts = [("integer", whole)]
        else:
            reserve(100 * len(whole))
            end, size = len(whole) - self._last_group, self._other_groups
            start = (end - 1) % size + 1
            parts = [("integer", whole[:start])]
            for at in range(start, end, size):
                parts += self._comma, ("integer", whole[at : at + size])
            parts += self._comma, ("integer", whole[end:])
        if fraction:
            parts += self._point, ("fraction", fraction)
        return [(kind, text.translate(self._translation)) for kind, text in parts] if self._translation else parts

    def _exponent_parts(self, exponent: int) -> list[Part]:
        sign = [("exponentMinusSign", self._symbol("minusSign"))] if exponent < 0 else []
        digits = str(abs(exponent)).translate(self._translation)
        return [("exponentSeparator", self._symbol("exponential")), *sign, ("exponentInteger", digits)]

    def _compact_pattern(self, rounded: Rounded, exponent: int) -> str | None:
        patterns = self._notation.compact_patterns(magnitude(rounded.value) + exponent)
        if rounded.value == 1 and "1" in patterns:
            return patterns["1"]
        return patterns.get(plurals_of(self._style.locale).select(*rounded[1:])) or patterns.get("other")

    def _make_affixes(self, pattern: str, sign: str, has_digits: bool) -> Affixes:
        text_type = "literal" if pattern == self._pattern else "compact"
        prefix, suffix = parse_pattern(pattern).affixes(sign, self._symbols, text_type)
        if has_digits and prefix and prefix[-1][0] == "currency" and _needs_space(prefix[-1][1][-1]):
            prefix += (("literal", "\xa0"),)
        if has_digits and suffix and suffix[0][0] == "currency" and _needs_space(suffix[0][1][0]):
            suffix = (("literal", "\xa0"), *suffix)
        return prefix, suffix

    def _make_name_affixes(self, category: str) -> Affixes:
        style = self._style
        if not self._has_name:
            return _NO_AFFIXES
        if self._unit is not None:
            kind, pattern = "unit", unit_pattern(style.locale, self._unit, style.unit_display or "short", category)
        else:
            data = babel_data(style.locale)
            names = data["currency_names_plural"].get(style.currency, {})
            name = names.get(category) or names.get("other") or data["currency_names"].get(style.currency)
            pattern = data["currency_unit_patterns"].nearest(category, "other")
            kind, pattern = "currency", pattern.replace("{1}", name or style.currency)
        before, number, after = pattern.partition("{0}")
        return ((kind, before),), (((kind, after),) if number else (_OMIT_NUMBER,))

    def _pattern_and_separators(self, kind: str) -> tuple[str, str, str]:
        pattern, point, comma = (
            self._element("patterns", f"{kind}Format"),
            self._symbol("decimal"),
            self._symbol("group"),
        )
        if self._style.currency is None:
            return pattern, point, comma
        if own := extra_data(self._style.locale).at("currencyFormats", self._style.currency):
            return pattern if kind == "decimal" else own[0], own[1], own[2]
        return pattern, self._symbol("currencyDecimal") or point, self._symbol("currencyGroup") or comma

    def _least_leading_digits(self) -> int:
        if self._style.grouping == "auto":
            return int(extra_data(self._style.locale)["NumberElements"]["minimumGroupingDigits"])
        return 2 if self._style.grouping == "min2" else 1

    def _currency_symbol(self) -> str:
        locale, code, display = self._style.locale, self._style.currency, self._style.currency_display
        narrow = extra_data(locale).at("narrowCurrencies", code) if display == "narrowSymbol" else None
        return str(code if display == "code" else narrow or babel_data(locale)["currency_symbols"].get(code, code))

    def _symbol(self, name: str) -> str:
        return self._element("symbols", name)

    def _element(self, group: str, name: str) -> str:
        return number_element(self._style.locale, self._style.numbering_system, group, name) or ""


number_formatter = lru_cache(maxsize=128)(NumberFormatter)

_OMIT_NUMBER: Part = "literal", ""  # as the suffix of a name that says the number too, such as Arabic's "two days"


def _around(affixes: Affixes, parts: list[Part]) -> list[Part]:
    prefix, suffix = affixes
    return [*prefix] if suffix and suffix[0] is _OMIT_NUMBER else [*prefix, *parts, *suffix]


def _length(affixes: Affixes) -> int:
    return sum(len(text) for side in affixes for _, text in side)


def _needs_space(edge: str) -> bool:
    """Whether a currency's symbol that ends so is kept apart from digits: "CHF 1" but "$1"."""
    return unicodedata.category(edge)[0] not in "SZ"
