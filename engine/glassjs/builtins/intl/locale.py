"""Intl.Locale (ECMA-402, "Locale Objects")."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.builtins.date.zone_database import zones_by_country
from glassjs.builtins.intl import supported, tags
from glassjs.builtins.intl.collation_tables import collations_of
from glassjs.builtins.intl.data import supplemental
from glassjs.builtins.intl.negotiation import LocaleObject, best_available, checked_tag
from glassjs.builtins.intl.number_patterns import default_numbering_system
from glassjs.builtins.intl.options import Options
from glassjs.builtins.intl.preferences import calendars_of, hour_cycles_of, preference
from glassjs.builtins.intl.tags import Tag, canonicalize, matches, maximize, minimize
from glassjs.builtins.receivers import incompatible_receiver
from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import Constructor
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value, is_string

constructor = Constructor("Locale", 1)
prototype = constructor.prototype

_WEEKDAYS = "sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun"


@constructor.construct
def construct(fn: NativeFunction, new_target: JSObject, name: Value = None, given: Value = None, *_: Value) -> Value:
    proto = prototype_from_constructor(new_target, "Locale.prototype")
    if not is_string(name) and not isinstance(name, JSObject):
        raise type_error("First argument to Intl.Locale constructor can't be empty or missing")
    text = str(name.tag) if type(name) is LocaleObject else to_string(name)
    options = Options(given, "Intl.Locale", coerce=True)
    tag = _with_subtags(checked_tag(text), options)
    keywords = {**dict(tag.keywords), **_read_keywords(options)}
    return LocaleObject(proto, canonicalize(tag._replace(keywords=tuple(keywords.items()))))


def _with_subtags(tag: Tag, options: Options) -> Tag:
    def read(name: str, syntax: str) -> str:
        value = options.text(name)
        if value is not None and not matches(syntax, value):
            raise range_error("Incorrect locale information provided")
        return (value or "").lower()

    language, script, region = read("language", tags.LANGUAGE), read("script", tags.SCRIPT), read("region", tags.REGION)
    listed = read("variants", f"(?:{tags.VARIANT})(?:-(?:{tags.VARIANT}))*")
    variants = tuple(listed.split("-")) if listed else tag.variants
    if len(set(variants)) < len(variants):
        raise range_error("Incorrect locale information provided")
    return Tag(language or tag.language, script.title() or tag.script, region.upper() or tag.region, variants, *tag[4:])


def _read_keywords(options: Options) -> dict[str, str]:
    keywords = {
        "ca": options.keyword("calendar"),
        "co": options.keyword("collation"),
        "fw": _read_first_day(options),
        "hc": options.choice("hourCycle", ("h11", "h12", "h23", "h24"), None),
        "kf": options.choice("caseFirst", ("upper", "lower", "false"), None),
        "kn": {True: "true", False: "false", None: None}[options.boolean("numeric")],
        "nu": options.keyword("numberingSystem"),
    }
    return {key: value for key, value in keywords.items() if value is not None}


def _read_first_day(options: Options) -> str | None:
    day = options.text("firstDayOfWeek")
    if day is None or matches(tags.KEYWORD_VALUE, day):
        return day
    if not matches("[0-7]", day):
        raise options.out_of_range("firstDayOfWeek", day)
    return _WEEKDAYS[int(day)]


def _this_tag(fn: NativeFunction, this: Value) -> Tag:
    if type(this) is not LocaleObject:
        raise incompatible_receiver(f"Intl.Locale.prototype.{fn.name.removeprefix('get ')}", this)
    return this.tag


def _declare_getter(name: str, read: Callable[[Tag], Value]) -> None:
    prototype.getter(name)(lambda fn, this, *_: read(_this_tag(fn, this)))


def _declare_keyword(name: str, key: str) -> None:
    _declare_getter(name, lambda tag: tag.keyword(key))


def _method(name: str) -> Callable[[Callable[[Realm, Tag], Value]], object]:
    return lambda answer: prototype.method(name, 0)(lambda fn, this, *_: answer(fn.realm, _this_tag(fn, this)))


_method("toString")(lambda realm, tag: str(tag))
_method("maximize")(lambda realm, tag: LocaleObject(prototype.of(realm), maximize(tag)))
_method("minimize")(lambda realm, tag: LocaleObject(prototype.of(realm), minimize(tag)))
_declare_getter("language", lambda tag: tag.language)
_declare_getter("script", lambda tag: tag.script or None)
_declare_getter("region", lambda tag: tag.region or None)
_declare_getter("variants", lambda tag: "-".join(tag.variants) or None)
_declare_getter("baseName", lambda tag: tag.base_name)
_declare_getter("numeric", lambda tag: tag.keyword("kn") == "")
_declare_keyword("calendar", "ca")
_declare_keyword("caseFirst", "kf")
_declare_keyword("collation", "co")
_declare_keyword("firstDayOfWeek", "fw")
_declare_keyword("hourCycle", "hc")
_declare_keyword("numberingSystem", "nu")
prototype.tag("Intl.Locale")


def _unless_chosen(realm: Realm, tag: Tag, key: str, usual: list[str]) -> Value:
    chosen = tag.keyword(key)
    return realm.new_array(usual if chosen is None else [chosen])


@_method("getCalendars")
def get_calendars(realm: Realm, tag: Tag) -> Value:
    return _unless_chosen(realm, tag, "ca", [name for name in calendars_of(tag) if name in supported.calendars()])


@_method("getCollations")
def get_collations(realm: Realm, tag: Tag) -> Value:
    return _unless_chosen(realm, tag, "co", collations_of(best_available(tag) or "root"))


@_method("getHourCycles")
def get_hour_cycles(realm: Realm, tag: Tag) -> Value:
    return _unless_chosen(realm, tag, "hc", hour_cycles_of(tag)[:1])


@_method("getNumberingSystems")
def get_numbering_systems(realm: Realm, tag: Tag) -> Value:
    return _unless_chosen(realm, tag, "nu", [default_numbering_system(best_available(tag) or "root")])


@_method("getTimeZones")
def get_time_zones(realm: Realm, tag: Tag) -> Value:
    return realm.new_array(sorted(zones_by_country().get(tag.region, ()))) if tag.region else None


@_method("getTextInfo")
def get_text_info(realm: Realm, tag: Tag) -> Value:
    return realm.new_object({"direction": supplemental("directions").get(maximize(tag).script)})


@_method("getWeekInfo")
def get_week_info(realm: Realm, tag: Tag) -> Value:
    chosen, start, end = tag.keyword("fw"), preference(tag, "weekendStart"), preference(tag, "weekendEnd")
    first = _WEEKDAYS.index(chosen, 1) if chosen in _WEEKDAYS else preference(tag, "firstDay")
    weekend = [day for day in range(1, 8) if (day - start) % 7 <= (end - start) % 7]
    return realm.new_object({"firstDay": first, "weekend": realm.new_array(weekend)})
