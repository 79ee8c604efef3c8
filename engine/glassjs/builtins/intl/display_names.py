"""Intl.DisplayNames (ECMA-402, "DisplayNames Objects")."""

from __future__ import annotations

from functools import reduce

from glassjs.builtins.intl import tags
from glassjs.builtins.intl.data import babel_data, extra_data
from glassjs.builtins.intl.negotiation import match_locale, requested_locales
from glassjs.builtins.intl.options import WIDTHS, Options
from glassjs.builtins.intl.service import Resolved, Service, joined, substitute
from glassjs.builtins.intl.tags import Tag
from glassjs.runtime.conversions import to_string
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value

# For each type of code but languages and fields: its syntax, and its canonical case.
_CODES = {
    "region": (tags.REGION, str.upper),
    "script": (tags.SCRIPT, str.capitalize),
    "currency": ("[a-z]{3}", str.upper),
    "calendar": (tags.KEYWORD_VALUE, str.lower),
}
_TYPES = "language", *_CODES, "dateTimeField"
# ECMA-402's name for each field of a date, and CLDR's.
_FIELDS = {name: name for name in ("era", "year", "quarter", "month", "weekday", "day", "hour", "minute", "second")}
_FIELDS |= {"weekOfYear": "week", "dayPeriod": "dayperiod", "timeZoneName": "zone"}
_BABEL_TABLES = {
    "language": "languages",
    "script": "scripts",
    "region": "territories",
    "variant": "variants",
    "currency": "currency_names",
}


class Namer:
    def __init__(self, locale: str, kind: str, style: str, fallback: str, has_dialects: bool) -> None:
        self._locale = locale
        self._kind = kind
        self._style = style
        self._falls_back = fallback == "code"
        self._has_dialects = has_dialects

    def name_of(self, code: str) -> str | None:
        if self._kind == "language":
            if (tag := tags.canonical_tag(code)) and tag.base_name == str(tag):
                return self._language(tag)
        elif self._kind == "dateTimeField":
            if code in _FIELDS:
                return self._field(_FIELDS[code])
        else:
            syntax, canonical_case = _CODES[self._kind]
            if tags.matches(syntax, code):
                return self._name_or_code(self._kind, canonical_case(code))
        raise range_error(f"Invalid {self._kind} code : {describe(code)}")

    def _name_or_code(self, kind: str, code: str) -> str | None:
        return self._name(kind, code) or (code if self._falls_back else None)

    def _name(self, kind: str, code: str) -> str | None:
        babel, extra = babel_data(self._locale), extra_data(self._locale)
        if kind == "region":
            code = tags.canonicalize(Tag("und", region=code)).region  # UK is GB
        if kind == "calendar":
            name = extra.at("calendarNames", tags.canonical_value("ca", code))
        else:
            name = (self._style != "long" and extra.at("shortNames", kind, code)) or babel.at(_BABEL_TABLES[kind], code)
        return str(name) if name else None

    def _field(self, field: str) -> str:
        suffixes = {"long": [""], "short": ["-short", ""], "narrow": ["-narrow", "-short", ""]}[self._style]
        names = (extra_data(self._locale).at("fields", field + suffix, "dn") for suffix in suffixes)
        return str(next(filter(None, names)))

    def _language(self, tag: Tag) -> str | None:
        """Such as "British English" or "English (United Kingdom)" (UTS #35, "Locale Display Name Algorithm")."""
        dialect = self._has_dialects and self._name("language", "_".join(filter(None, tag[:3])))
        name = dialect or self._name_or_code("language", tag.language)
        subtags = [] if dialect else [("script", tag.script), ("region", tag.region)]
        subtags += [("variant", variant.upper()) for variant in tag.variants]
        details = [self._name_or_code(kind, code) for kind, code in subtags if code]
        if name is None or None in details:
            return None
        if not details:
            return name
        patterns = extra_data(self._locale)["localeDisplayPattern"]
        brackets = str.maketrans("（）", "［］") if "（" in patterns["pattern"] else str.maketrans("()", "[]")
        listed = reduce(lambda first, second: _fill(patterns["separator"], first, second), map(str, details))
        return _fill(patterns["pattern"], name, listed.translate(brackets))


def _fill(pattern: str, *texts: str) -> str:
    return joined(substitute(pattern, *([("", text)] for text in texts)))


def _create(realm: Realm, locales: Value, given: Value) -> tuple[Resolved, Namer]:
    requested = requested_locales(locales)
    options = Options(given, "Intl.DisplayNames")
    options.locale_matcher()
    locale = match_locale(realm, requested).locale
    style, kind = options.choice("style", WIDTHS, "long"), options.choice("type", _TYPES, None)
    if kind is None:
        raise type_error("The type option is required for Intl.DisplayNames")
    fallback = options.choice("fallback", ("code", "none"), "code")
    display = options.choice("languageDisplay", ("dialect", "standard"), "dialect")
    resolved = {
        "locale": locale,
        "style": style,
        "type": kind,
        "fallback": fallback,
        "languageDisplay": display if kind == "language" else None,
    }
    return resolved, Namer(locale, kind, style, fallback, display == "dialect")


service = Service("DisplayNames", _create, length=2)


@service.prototype.method("of", 1)
def name_of(fn: NativeFunction, this: Value, code: Value = None, *_: Value) -> Value:
    return service.formatter(fn, this).name_of(to_string(code))
