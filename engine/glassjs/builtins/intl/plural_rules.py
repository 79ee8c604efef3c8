"""Intl.PluralRules (ECMA-402, "PluralRules Objects")."""

from __future__ import annotations

from decimal import Decimal
from functools import lru_cache

from glassjs.builtins.intl.negotiation import match_locale, requested_locales
from glassjs.builtins.intl.notation import NOTATIONS, Notation
from glassjs.builtins.intl.number_format import range_ends
from glassjs.builtins.intl.options import Options
from glassjs.builtins.intl.plurals import plurals_of
from glassjs.builtins.intl.rounding import Digits, read_digits, to_decimal
from glassjs.builtins.intl.service import Resolved, Service
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value


class Selector:
    def __init__(self, locale: str, kind: str, notation: str, display: str | None, digits: Digits) -> None:
        self.plurals = plurals_of(locale, kind)
        self._notation = Notation(locale, notation, display, digits)

    def select(self, number: Decimal) -> tuple[str, object]:
        """The category, and what the number is shown as."""
        if not number.is_finite():
            return "other", number
        rounded, exponent = self._notation.scale(number)
        return self.plurals.select(rounded.whole, rounded.fraction, exponent), (rounded, exponent)


_selector = lru_cache(maxsize=64)(Selector)


def _create(realm: Realm, locales: Value, given: Value) -> tuple[Resolved, Selector]:
    requested = requested_locales(locales)
    options = Options(given, "Intl.PluralRules", coerce=True)
    options.locale_matcher()
    locale = match_locale(realm, requested).locale
    kind = options.choice("type", ("cardinal", "ordinal"), "cardinal")
    notation = options.choice("notation", NOTATIONS, "standard")
    asked_display = options.choice("compactDisplay", ("short", "long"), "short")
    display = asked_display if notation == "compact" else None
    digits = read_digits(options, 0, 3, notation)
    selector = _selector(locale, kind, notation, display, digits)
    resolved = {
        "locale": locale,
        "type": kind,
        "notation": notation,
        "compactDisplay": display,
        **digits.resolved_counts(),
        "pluralCategories": selector.plurals.categories,
        **digits.resolved_rounding(),
    }
    return resolved, selector


service = Service("PluralRules", _create)


@service.prototype.method("select", 1)
def select(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return service.formatter(fn, this).select(to_decimal(value))[0]


@service.prototype.method("selectRange", 2)
def select_range(fn: NativeFunction, this: Value, start: Value = None, end: Value = None, *_: Value) -> Value:
    selector = service.formatter(fn, this)
    first, last = map(selector.select, range_ends(start, end))
    return first[0] if first == last else selector.plurals.select_range(first[0], last[0])
