"""Running a RegExp object (RegExpExec, RegExpBuiltinExec)."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from glassjs.builtins.receivers import incompatible_receiver
from glassjs.interruption import interruptible, uninterruptible
from glassjs.regexp.captures import Match
from glassjs.regexp.machine import BacktrackLimitError
from glassjs.regexp.parser import describe_error
from glassjs.regexp.pattern import Pattern
from glassjs.regexp.scanner import PatternError
from glassjs.runtime.agent import poll
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.barrier import open_logs, write_barrier
from glassjs.runtime.conversions import to_length, to_string
from glassjs.runtime.errors import Throw, range_error, syntax_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.inline_caches import fill_cache, get_named
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import set_or_throw
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.regexps import RegExpObject
from glassjs.runtime.values import NULL, Value

if TYPE_CHECKING:
    from glassjs.runtime.realm import Realm

FLAG_NAMES = {
    "d": "hasIndices",
    "g": "global",
    "i": "ignoreCase",
    "m": "multiline",
    "s": "dotAll",
    "u": "unicode",
    "v": "unicodeSets",
    "y": "sticky",
}

REGEXP_STATE: StateKey[RegExpState] = StateKey("RegExp", is_incidental=True)


class RegExpState:
    """What a realm keeps: the original accessors, and the last match for `RegExp.$1` and its kin."""

    __slots__ = ("accessors", "input", "last")

    def __init__(self, realm: Realm) -> None:
        getters = "source", "flags", *FLAG_NAMES.values()
        self.accessors = {key: realm.builtin("RegExp.prototype", key) for key in getters}
        self.input = ""
        self.last: Match | tuple[re.Pattern[str], str] | None = None  # or a scan whose last match it is
        realm.state[REGEXP_STATE] = self


def state_of(realm: Realm) -> RegExpState:
    return realm.state.get(REGEXP_STATE) or RegExpState(realm)


def not_a_regexp(callee: NativeFunction, this: Value) -> Throw:
    name = callee.name.replace("[Symbol.", "@@").removesuffix("]")
    return incompatible_receiver(f"RegExp.prototype.{name}", this)


def this_object(callee: NativeFunction, this: Value) -> JSObject:
    if isinstance(this, JSObject):
        return this
    raise not_a_regexp(callee, this)


def is_pristine(realm: Realm, value: Value) -> bool:
    """Whether `exec` and the flags are the originals, so that no program can tell how the matches are found."""
    if type(value) is not RegExpObject or len(value.props) > 1 or type(value.props["lastIndex"]) is not int:
        return False
    return value.shape.pristine_in is realm or _inherits_originals(realm, value)


def _inherits_originals(realm: Realm, regexp: RegExpObject) -> bool:
    shape, accessors = regexp.shape, state_of(realm).accessors
    if shape.shared is not None:
        return False
    for key in ("exec", *accessors):
        if key not in shape.inherited and key not in shape.accessors:
            fill_cache(regexp, key)
    has_exec = shape.inherited.get("exec") is realm.builtin("RegExp.prototype", "exec")
    if has_exec and accessors.items() <= shape.accessors.items():
        shape.pristine_in = realm
    return shape.pristine_in is realm


def exec_(fn: NativeFunction, this: Value, string: Value = None, *_: Value) -> Value:
    if type(this) is not RegExpObject:
        raise not_a_regexp(fn, this)
    found = next_match(fn.realm, this, string if type(string) is str else to_string(string))
    return NULL if found is None else match_array(fn.realm, this.pattern, found)


def regexp_exec(realm: Realm, regexp: JSObject, subject: str) -> Value:
    return exec_with(realm, get_named(regexp, "exec"), regexp, subject)


def exec_with(realm: Realm, method: Value, regexp: JSObject, subject: str) -> Value:
    if not is_callable(method):
        method = realm.builtin("RegExp.prototype", "exec")
    result = method.call(method, regexp, subject)
    if result is not NULL and not isinstance(result, JSObject):
        raise type_error("RegExp exec method returned something other than an Object or null")
    return result


def next_match(realm: Realm, regexp: RegExpObject, subject: str) -> Match | None:
    """Match as the flags and `lastIndex` say, and move `lastIndex`."""
    start = regexp.props["lastIndex"]
    if type(start) is not int or start < 0:
        start = to_length(start)
    pattern = regexp.pattern
    if not pattern.uses_last_index:
        return find(realm, pattern, subject, 0, False)
    found = find(realm, pattern, subject, start, pattern.is_sticky) if start <= len(subject) else None
    end = 0 if found is None else found.end()
    if regexp.shape.shared is None:
        if open_logs:
            write_barrier(regexp)
        regexp.props["lastIndex"] = end
    else:
        set_or_throw(regexp, "lastIndex", end)
    return found


@interruptible
def find(realm: Realm, pattern: Pattern, subject: str, start: int, sticky: bool) -> Match | None:
    """Match, and remember the match for `RegExp.$1`. Where no limit needs polls, this is one call of `re`."""
    direct, state = pattern.direct[subject.isascii()], realm.state.get(REGEXP_STATE)
    if direct is None or state is None or (realm.agent.supervisors and len(subject) >= direct.brief_below):
        return _find_with_polls(realm, pattern, subject, start, sticky)
    found = (direct.match if sticky else direct.search)(subject, start)
    if found is not None:
        state.last, state.input = found, subject
    return found


@uninterruptible
def _find_with_polls(realm: Realm, pattern: Pattern, subject: str, start: int, sticky: bool) -> Match | None:
    state = state_of(realm)
    watch = poll if realm.agent.supervisors else None
    try:
        found = pattern.match(subject, start, watch) if sticky else pattern.search(subject, start, watch)
    except PatternError as error:
        raise syntax_error(describe_error(pattern.source, pattern.flags, error)) from None
    except BacktrackLimitError:
        raise range_error("Maximum backtracking depth of a regular expression exceeded") from None
    if found is not None:
        state.last, state.input = found, subject
    return found


def match_array(realm: Realm, pattern: Pattern, found: Match) -> JSArray:
    captures = [found[0], *found.groups()]
    array = realm.new_array(captures)
    groups = groups_object(pattern, captures) if pattern.group_names else None
    array.props = {"index": found.start(), "input": found.string, "groups": groups}
    if pattern.has_indices:
        pairs = [None if start < 0 else realm.new_array([start, end]) for start, end in found.regs]
        indices = array.props["indices"] = realm.new_array(pairs)
        indices.props["groups"] = groups_object(pattern, pairs) if pattern.group_names else None
    return array


def groups_object(pattern: Pattern, values: Sequence[Value]) -> JSObject:
    """Of several groups with one name, at most one has matched."""
    named: dict[str, Value] = dict.fromkeys(pattern.group_names)
    for name, indices in pattern.group_names.items():
        for index in indices:
            if values[index] is not None:
                named[name] = values[index]
    return JSObject(None, named)
