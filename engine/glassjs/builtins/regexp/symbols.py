"""The methods of RegExp.prototype that String's `match`, `matchAll`, `replace`, `search` and `split` call.

They follow the specification, whose every step a program can observe. scanning.py has the fast paths.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from glassjs.builtins.regexp import scanning
from glassjs.builtins.regexp.objects import find, is_pristine, regexp_exec, this_object
from glassjs.builtins.regexp.scanning import advance
from glassjs.builtins.string.patterns import to_replacer, to_split_limit
from glassjs.builtins.string.substitution import parse_template, splice
from glassjs.builtins.string.values import clamped, reserve_pieces
from glassjs.limits import MAX_ARGUMENTS
from glassjs.runtime import symbols
from glassjs.runtime.agent import poll
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.conversions import to_length, to_object, to_string
from glassjs.runtime.declare import Intrinsic, Members
from glassjs.runtime.errors import range_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.iteration import NativeIterator
from glassjs.runtime.numerals import from_integer
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import construct, length_of, set_or_throw, species_constructor
from glassjs.runtime.regexps import RegExpObject
from glassjs.runtime.values import EMPTY, NULL, Value, same_value
from glassjs.vm.closures import Closure

if TYPE_CHECKING:
    from glassjs.runtime.realm import Realm

methods = Members()

_NO_LIMIT = to_split_limit(None)


@methods.method(symbols.MATCH, 1)
def match(fn: NativeFunction, this: Value, string: Value = None, *_: Value) -> Value:
    regexp = this if type(this) is RegExpObject else this_object(fn, this)
    subject = string if type(string) is str else to_string(string)
    if is_pristine(fn.realm, regexp):
        return scanning.match(fn.realm, this, subject)
    flags = to_string(get_named(regexp, "flags"))
    if "g" not in flags:
        return regexp_exec(fn.realm, regexp, subject)
    texts = [text for _, text in _exec_repeatedly(fn.realm, regexp, subject, flags)]
    return fn.realm.new_array(texts) if texts else NULL


def _flags_of(realm: Realm, regexp: Value) -> str:
    return regexp.pattern.flags if is_pristine(realm, regexp) else to_string(get_named(regexp, "flags"))


def _is_unicode(flags: str) -> bool:
    return "u" in flags or "v" in flags


def _exec_repeatedly(realm: Realm, regexp: JSObject, subject: str, flags: str) -> Iterator[tuple[JSObject, str]]:
    """Each result from the start of the subject on, with its matched text."""
    set_or_throw(regexp, "lastIndex", 0)
    count = 0
    while (result := regexp_exec(realm, regexp, subject)) is not NULL:
        poll()
        reserve_pieces(count := count + 1)
        yield result, _move_past(regexp, result, subject, _is_unicode(flags))


def _move_past(regexp: JSObject, result: JSObject, subject: str, unicode: bool) -> str:
    """The matched text. If that is empty, `lastIndex` moves on, lest the same match be found for ever."""
    text = to_string(result.get(0))
    if not text:
        index = advance(subject, to_length(regexp.get("lastIndex")), unicode)
        set_or_throw(regexp, "lastIndex", from_integer(index))
    return text


class RegExpStringIterator(NativeIterator):
    __slots__ = ("realm", "regexp", "subject", "flags")

    def __init__(self, realm: Realm, regexp: JSObject, subject: str, flags: str) -> None:
        JSObject.__init__(self, iterator_prototype.of(realm))
        self.realm = realm
        self.regexp: JSObject | None = regexp  # None once it is done
        self.subject = subject
        self.flags = flags

    def step(self) -> Value:
        regexp = self.regexp
        result = NULL if regexp is None else regexp_exec(self.realm, regexp, self.subject)
        if regexp is not None and result is not NULL and "g" in self.flags:
            _move_past(regexp, result, self.subject, _is_unicode(self.flags))
        else:
            write_barrier(self)
            self.regexp = None
        return EMPTY if result is NULL else result


iterator_prototype = Intrinsic("RegExpStringIteratorPrototype", "Iterator.prototype")
iterator_prototype.iterator_next(RegExpStringIterator)
iterator_prototype.tag("RegExp String Iterator")


@methods.method(symbols.MATCH_ALL, 1)
def match_all(fn: NativeFunction, this: Value, string: Value = None, *_: Value) -> Value:
    regexp, subject = this_object(fn, this), to_string(string)
    species = species_constructor(regexp, fn.realm.intrinsic("RegExp"))
    flags = _flags_of(fn.realm, regexp)
    matcher = construct(species, regexp, flags)
    set_or_throw(matcher, "lastIndex", to_length(regexp.get("lastIndex")))
    return RegExpStringIterator(fn.realm, matcher, subject, flags)


@methods.method(symbols.REPLACE, 2)
def replace(fn: NativeFunction, this: Value, string: Value = None, replacement: Value = None, *_: Value) -> Value:
    regexp = this if type(this) is RegExpObject else this_object(fn, this)
    subject = string if type(string) is str else to_string(string)
    replacer = replacement if type(replacement) is str or type(replacement) is Closure else to_replacer(replacement)
    if is_pristine(fn.realm, regexp):
        return scanning.replace(fn.realm, this, subject, replacer)
    flags = to_string(get_named(regexp, "flags"))
    if "g" in flags:
        results = [result for result, _ in _exec_repeatedly(fn.realm, regexp, subject, flags)]
    else:
        result = regexp_exec(fn.realm, regexp, subject)
        results = [] if result is NULL else [result]
    return splice(subject, (_replacement_for(result, subject, replacer) for result in results))


def _replacement_for(result: JSObject, subject: str, replacer: Value) -> tuple[int, int, str]:
    length = length_of(result)
    captures: list[Value] = [to_string(result.get(0))]
    position = clamped(result.get("index"), len(subject))
    for index in range(1, length):
        if index > MAX_ARGUMENTS:
            raise range_error("Too many captures in the result of exec")
        capture = result.get(index)
        captures.append(None if capture is None else to_string(capture))
    groups = result.get("groups")
    if type(replacer) is str:
        named = None if groups is None else to_object(groups)
        text = parse_template(replacer, len(captures) - 1, named is not None).expand(subject, position, captures, named)
    else:
        extra = () if groups is None else (groups,)
        text = to_string(replacer.call(replacer, None, *captures, position, subject, *extra))
    return position, position + len(captures[0]), text


@methods.method(symbols.SEARCH, 1)
def search(fn: NativeFunction, this: Value, string: Value = None, *_: Value) -> Value:
    regexp, subject = this_object(fn, this), to_string(string)
    if is_pristine(fn.realm, regexp):
        found = find(fn.realm, this.pattern, subject, 0, this.pattern.is_sticky)
        return -1 if found is None else found.span()[0]
    previous = regexp.get("lastIndex")
    if not same_value(previous, 0):
        set_or_throw(regexp, "lastIndex", 0)
    result = regexp_exec(fn.realm, regexp, subject)
    if not same_value(regexp.get("lastIndex"), previous):
        set_or_throw(regexp, "lastIndex", previous)
    return -1 if result is NULL else result.get("index")


@methods.method(symbols.SPLIT, 2)
def split(fn: NativeFunction, this: Value, string: Value = None, limit: Value = None, *_: Value) -> Value:
    realm, regexp = fn.realm, this if type(this) is RegExpObject else this_object(fn, this)
    subject = string if type(string) is str else to_string(string)
    species = species_constructor(regexp, realm.intrinsic("RegExp"))
    if subject and limit is None and _needs_no_copy(realm, this, species):
        return realm.new_array(scanning.split(realm, this.pattern, subject, _NO_LIMIT))
    flags = _flags_of(realm, regexp)
    splitter = construct(species, regexp, flags if "y" in flags else flags + "y")
    most = to_split_limit(limit)
    if not most:
        return realm.new_array([])
    if not subject:
        return realm.new_array([""] if regexp_exec(realm, splitter, "") is NULL else [])
    if species is realm.intrinsic("RegExp") and is_pristine(realm, splitter):
        return realm.new_array(scanning.split(realm, splitter.pattern, subject, most))
    pieces: list[Value] = []
    for piece in _pieces(realm, splitter, subject, _is_unicode(flags)):
        poll()
        pieces.append(piece)
        reserve_pieces(len(pieces))
        if len(pieces) == most:
            break
    return realm.new_array(pieces)


def _needs_no_copy(realm: Realm, regexp: JSObject, species: JSObject) -> bool:
    """Whether making the sticky copy that `split` works with would run no JavaScript, and give a pristine one."""
    return (
        species is realm.intrinsic("RegExp")
        and regexp.shape.proto is realm.intrinsic("RegExp.prototype")
        and symbols.MATCH in regexp.shape.inherited
        and is_pristine(realm, regexp)
    )


def _pieces(realm: Realm, splitter: JSObject, subject: str, unicode: bool) -> Iterator[Value]:
    taken = position = 0
    while position < len(subject):
        poll()
        set_or_throw(splitter, "lastIndex", position)
        result = regexp_exec(realm, splitter, subject)
        end = taken if result is NULL else min(to_length(splitter.get("lastIndex")), len(subject))
        if end == taken:
            position = advance(subject, position, unicode)
            continue
        yield subject[taken:position]
        yield from map(result.get, range(1, length_of(result)))
        taken = position = end
    yield subject[taken:]
