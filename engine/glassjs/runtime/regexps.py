"""RegExp objects, and how they are made (RegExpCreate, RegExpInitialize)."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from glassjs.regexp import memo
from glassjs.regexp.parser import are_valid_flags, describe_error
from glassjs.regexp.pattern import Pattern, compile_pattern
from glassjs.regexp.scanner import PatternError
from glassjs.runtime.agent import Agent, running_agent
from glassjs.runtime.conversions import to_string
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import syntax_error
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import WRITABLE, Attributes
from glassjs.runtime.values import Value

if TYPE_CHECKING:
    from glassjs.runtime.realm import Realm


class RegExpObject(JSObject):
    __slots__ = ("pattern", "legacy_realm")

    inspected_as = "regexp"
    class_name = "RegExp"
    preset: ClassVar[Attributes] = {"lastIndex": WRITABLE}

    def __init__(self, proto: JSObject, pattern: Pattern, legacy_realm: Realm | None) -> None:
        JSObject.__init__(self, proto, {"lastIndex": 0})
        self.pattern = pattern
        # the realm whose `compile` may change this object; None in an instance of a subclass
        self.legacy_realm = legacy_realm


def create_regexp(realm: Realm, source: Value, flags: Value) -> RegExpObject:
    """RegExpCreate, which is also what a literal does."""
    return RegExpObject(realm.intrinsic("RegExp.prototype"), to_pattern(source, flags), realm)


def to_pattern(source: Value, flags: Value) -> Pattern:
    text, letters = "" if source is None else to_string(source), "" if flags is None else to_string(flags)
    if letters and not are_valid_flags(letters):
        raise syntax_error(f"Invalid flags supplied to RegExp constructor '{describe(letters)}'")
    try:
        return compile_pattern(text, letters)
    except PatternError as error:
        raise syntax_error(describe_error(text, letters, error)) from None


def _cache_entry(source: str, flags: str) -> memo.Memo | None:
    agent: Agent | None = running_agent()
    cache = None if agent is None else agent.host.cache
    return cache.generated_entry(source, ("pattern", flags)) if cache else None


memo.finders.append(_cache_entry)
