"""Intl.Collator (ECMA-402, "Collator Objects"), and `localeCompare`."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from glassjs.builtins.intl.collation import Collation, Settings, collation_for
from glassjs.builtins.intl.collation_tables import collations_of, load_tailoring, tailorings_of
from glassjs.builtins.intl.negotiation import Match, Resolution, match_locale, match_locales, requested_locales
from glassjs.builtins.intl.options import Options
from glassjs.builtins.intl.service import BoundMethod, Resolved, Service
from glassjs.runtime.conversions import to_string
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value

_CASE_ORDERS = "upper", "lower", "false"
_SENSITIVITIES = "base", "accent", "case", "variant"


class _Request(NamedTuple):
    """None leaves an option to the locale."""

    match: Match
    usage: str = "sort"
    collation: str | None = None
    numeric: bool | None = None
    case_first: str | None = None
    sensitivity: str = "variant"
    ignore_punctuation: bool | None = None


def _create(realm: Realm, locales: Value, given: Value) -> tuple[Resolved, Collation]:
    requested = requested_locales(locales)
    options = Options(given, "Intl.Collator", coerce=True)
    usage = options.choice("usage", ("sort", "search"), "sort")
    options.locale_matcher()
    request = _Request(
        match_locale(realm, requested),
        usage,
        options.keyword("collation"),
        options.boolean("numeric"),
        options.choice("caseFirst", _CASE_ORDERS, None),
        options.choice("sensitivity", _SENSITIVITIES, "variant"),
        options.boolean("ignorePunctuation"),
    )
    return _resolve(request)


@lru_cache(maxsize=64)
def _resolve(request: _Request) -> tuple[Resolved, Collation]:
    resolution, is_search = Resolution(request.match), request.usage == "search"
    collation = resolution.keyword("co", () if is_search else collations_of(resolution.locale), request.collation)
    name = tailorings_of(resolution.locale)["search" if is_search else collation or "default"]
    tailoring = load_tailoring(name)
    asked_numeric = None if request.numeric is None else str(request.numeric).lower()
    numeric = resolution.keyword("kn", ("true", "false"), asked_numeric) == "true"
    usual_case = "upper" if tailoring.has_upper_first else "false"
    case_first = resolution.keyword("kf", _CASE_ORDERS, request.case_first) or usual_case
    ignores = tailoring.ignores_punctuation if request.ignore_punctuation is None else request.ignore_punctuation
    resolved = {
        "locale": resolution.tag,
        "usage": request.usage,
        "sensitivity": request.sensitivity,
        "ignorePunctuation": ignores,
        "collation": collation or "default",
        "numeric": numeric,
        "caseFirst": case_first,
    }
    return resolved, collation_for(Settings(name, request.sensitivity, ignores, numeric, case_first))


service = Service("Collator", _create, is_callable=True)


@service.bound_method("compare", 2)
def compare(fn: BoundMethod, this: Value, left: Value = None, right: Value = None, *_: Value) -> Value:
    if type(left) is not str or type(right) is not str:
        left, right = to_string(left), to_string(right)
    return fn.formatter.compare(left, right)


def locale_compare(realm: Realm, left: str, right: str, locales: Value, options: Value) -> int:
    if options is None:
        return _plain_collation(match_locales(realm, locales)).compare(left, right)
    return _create(realm, locales, options)[1].compare(left, right)


@lru_cache(maxsize=32)
def _plain_collation(match: Match) -> Collation:
    return _resolve(_Request(match))[1]
