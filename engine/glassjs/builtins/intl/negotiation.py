"""Choosing among the locales that a program asks for (ECMA-402, "Locale and Parameter Negotiation")."""

from __future__ import annotations

from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from glassjs.builtins.intl.data import available_locales
from glassjs.builtins.intl.tags import Tag, canonical_tag, canonical_value
from glassjs.runtime.agent import poll
from glassjs.runtime.conversions import to_object, to_string
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import length_of
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.values import Value, is_string

DEFAULT_LOCALE: StateKey[str] = StateKey("default locale", is_incidental=True)


class LocaleObject(JSObject):
    """An `Intl.Locale`."""

    __slots__ = ("tag",)

    def __init__(self, proto: JSObject, tag: Tag) -> None:
        JSObject.__init__(self, proto)
        self.tag = tag


class Match(NamedTuple):
    """The available locale that serves a request, and what the request's `u` extension asked for."""

    locale: str
    asked: tuple[tuple[str, str], ...] = ()


class Resolution:
    """ResolveLocale, one key at a time. Call `keyword` for each key of the service, and then read `tag`."""

    def __init__(self, match: Match) -> None:
        self.locale = match.locale  # names the data
        self._asked = dict(match.asked)
        self._kept: dict[str, str] = {}

    def keyword(self, key: str, supported: Container[str], option: str | None = None) -> str | None:
        """The option, or else the tag's value, if it is supported. None means the locale's default."""
        asked = self._asked.get(key)
        value = None if asked is None or (asked or "true") not in supported else asked or "true"
        if option is not None and (option := canonical_value(key, option) or "true") in supported and option != value:
            return option
        if asked is not None and value is not None:
            self._kept[key] = asked
        return value

    @property
    def tag(self) -> str:
        """The locale with the keywords that took effect."""
        subtags = [subtag for pair in sorted(self._kept.items()) for subtag in pair if subtag]
        return "-".join((self.locale, "u", *subtags)) if subtags else self.locale


def checked_tag(text: str) -> Tag:
    tag = canonical_tag(text)
    if tag is None:
        raise range_error(
            "Incorrect locale information provided" if text else f"Invalid language tag: {describe(text)}"
        )
    return tag


def requested_locales(locales: Value) -> list[Tag]:
    """CanonicalizeLocaleList."""
    if locales is None:
        return []
    if is_string(locales) or type(locales) is LocaleObject:
        return [_tag_of(locales)]
    source, tags = to_object(locales), {}
    for index in range(length_of(source)):
        poll()
        if source.has(index):
            tags[_tag_of(source.get(index))] = True
    return list(tags)


def _tag_of(locale: Value) -> Tag:
    if type(locale) is LocaleObject:
        return locale.tag
    if not is_string(locale) and not isinstance(locale, JSObject):
        raise type_error("Language ID should be string or object.")
    return checked_tag(to_string(locale))


@lru_cache(maxsize=256)
def best_available(tag: Tag) -> str | None:
    """The longest prefix of the tag that we have data for."""
    name = tag.base_name
    while name and name not in available_locales():
        name = name.rpartition("-")[0]
    return name or None


def match_locale(realm: Realm, requested: list[Tag]) -> Match:
    for tag in requested:
        if locale := best_available(tag):
            return Match(locale, tag.keywords)
    return Match(default_locale(realm))


def match_locales(realm: Realm, locales: Value) -> Match:
    """`requested_locales` and `match_locale` in one, for a method such as `localeCompare` that a loop calls."""
    text = default_locale(realm) if locales is None else locales
    return (type(text) is str and _match_text(text)) or match_locale(realm, requested_locales(locales))


@lru_cache(maxsize=64)
def _match_text(text: str) -> Match | None:
    tag = checked_tag(text)
    locale = best_available(tag)
    return None if locale is None else Match(locale, tag.keywords)


def default_locale(realm: Realm) -> str:
    """The realm asks its host once."""
    if DEFAULT_LOCALE not in realm.state:
        tag = canonical_tag(realm.agent.host.default_locale())
        realm.state[DEFAULT_LOCALE] = (tag and best_available(tag)) or "en-US"
    return realm.state[DEFAULT_LOCALE]
