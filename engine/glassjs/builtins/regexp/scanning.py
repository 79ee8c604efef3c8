"""Fast paths of `match`, `replace` and `split` for a pristine RegExp: no match arrays, and often one call of `re`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from glassjs.builtins.regexp.objects import find, groups_object, match_array, next_match, state_of
from glassjs.builtins.string.substitution import parse_template, splice
from glassjs.builtins.string.values import after_code_point, join_strings, reserve_pieces
from glassjs.interruption import call_interruptibly
from glassjs.limits import MAX_DENSE_LENGTH
from glassjs.regexp.captures import Match
from glassjs.regexp.pattern import Pattern
from glassjs.runtime.agent import POLL_MASK, poll
from glassjs.runtime.barrier import open_logs, write_barrier
from glassjs.runtime.conversions import to_string
from glassjs.runtime.regexps import RegExpObject
from glassjs.runtime.values import NULL, Value

if TYPE_CHECKING:
    from glassjs.runtime.realm import Realm

_MOST_PIECES_AT_ONCE = 1 << 17  # a longer list is built a match at a time, where limits can stop it


def advance(subject: str, index: int, unicode: bool) -> int:
    """AdvanceStringIndex."""
    return after_code_point(subject, index) if unicode else index + 1


def match(realm: Realm, regexp: RegExpObject, subject: str) -> Value:
    pattern = regexp.pattern
    has_state = pattern.is_sticky or regexp.props["lastIndex"]
    first = _first_match(realm, regexp, subject) if has_state else find(realm, pattern, subject, 0, False)
    if first is None:
        return NULL
    if not pattern.is_global:
        return match_array(realm, pattern, first)
    if not pattern.group_count and (regex := _bulk_regex(realm, pattern, subject, pattern.is_sticky)):
        state_of(realm).last = regex, subject
        return realm.new_array(call_interruptibly(regex.findall, subject, first.span()[0]))
    return realm.new_array([found[0] for found in _all_matches(realm, pattern, first)])


def replace(realm: Realm, regexp: RegExpObject, subject: str, replacer: Value) -> str:
    pattern = regexp.pattern
    has_state = pattern.is_sticky or regexp.props["lastIndex"]
    first = _first_match(realm, regexp, subject) if has_state else find(realm, pattern, subject, 0, False)
    if first is None:
        return subject
    if type(replacer) is str and "$" not in replacer:
        if not pattern.is_global:
            start, end = first.span()
            return join_strings([subject[:start], subject[end:]], replacer)
        if regex := _bulk_regex(realm, pattern, subject, pattern.is_sticky):
            state_of(realm).last = regex, subject
            return join_strings(call_interruptibly(regex.split, subject)[:: regex.groups + 1], replacer)
    matches = _all_matches(realm, pattern, first) if pattern.is_global else [first]
    substitute = _by_template if type(replacer) is str else _by_function
    return splice(subject, substitute(pattern, matches, replacer))


def _by_template(pattern: Pattern, matches: Iterable[Match], text: str) -> Iterator[tuple[int, int, str]]:
    template = parse_template(text, pattern.group_count, bool(pattern.group_names))
    for found in matches:
        start, end = found.span()
        captures = found[0], *found.groups()
        groups = groups_object(pattern, captures) if pattern.group_names else None
        yield start, end, template.expand(found.string, start, captures, groups)


def _by_function(pattern: Pattern, matches: Iterable[Match], function: Value) -> Iterator[tuple[int, int, str]]:
    for found in matches:
        start, end = found.span()
        if pattern.group_count:
            captures = found[0], *found.groups()
            groups = (groups_object(pattern, captures),) if pattern.group_names else ()
            text = function.call(function, None, *captures, start, found.string, *groups)
        else:
            text = function.call(function, None, found[0], start, found.string)
        yield start, end, text if type(text) is str else to_string(text)


def split(realm: Realm, pattern: Pattern, subject: str, limit: int) -> list[Value]:
    """For a subject that is not empty."""
    pieces: list[Value] = []
    taken = position = 0
    while position < len(subject) and len(pieces) < limit and (found := find(realm, pattern, subject, position, False)):
        if not position and limit > MAX_DENSE_LENGTH and (regex := _bulk_regex(realm, pattern, subject, False)):
            state_of(realm).last = regex, subject
            return call_interruptibly(regex.split, subject)
        start, end = found.span()
        if start == len(subject):
            break
        if end == taken:
            position = advance(subject, position, pattern.unicode)
            continue
        for piece in subject[taken:start], *found.groups():
            pieces.append(piece)
            _check_growth(pieces)
        taken = position = end
    pieces.append(subject[taken:])
    return pieces[:limit]


def _first_match(realm: Realm, regexp: RegExpObject, subject: str) -> Match | None:
    if not regexp.pattern.is_global:
        return next_match(realm, regexp, subject)
    if open_logs:
        write_barrier(regexp)
    regexp.props["lastIndex"] = 0
    return find(realm, regexp.pattern, subject, 0, regexp.pattern.is_sticky)


def _all_matches(realm: Realm, pattern: Pattern, first: Match) -> list[Match]:
    subject, matches = first.string, [first]
    if regex := _bulk_regex(realm, pattern, subject, pattern.is_sticky):
        call_interruptibly(matches.extend, regex.finditer(subject, first.span()[1]))
        state_of(realm).last = matches[-1]
        return matches
    while True:
        start, end = matches[-1].span()
        position = end if end > start else advance(subject, end, pattern.unicode)
        found = find(realm, pattern, subject, position, pattern.is_sticky) if position <= len(subject) else None
        if found is None:
            return matches
        matches.append(found)
        _check_growth(matches)


def _bulk_regex(realm: Realm, pattern: Pattern, subject: str, sticky: bool) -> re.Pattern[str] | None:
    watch = poll if realm.agent.supervisors else None
    most_pieces = (len(subject) + 1) * (pattern.group_count + 1)
    if sticky or most_pieces > (_MOST_PIECES_AT_ONCE if watch else MAX_DENSE_LENGTH):
        return None
    return (watch is None and pattern.scanners[subject.isascii()]) or pattern.scanning_regex(subject, watch)


def _check_growth(pieces: list[Value]) -> None:
    if not len(pieces) & POLL_MASK:
        poll()
        reserve_pieces(len(pieces))
