"""RegExp (ECMA-262, "RegExp Objects"): the constructor and its prototype. The matching is in `glassjs.regexp`."""

from __future__ import annotations

from glassjs.builtins.regexp import legacy, symbols
from glassjs.builtins.regexp.escaping import escape_source, escape_text
from glassjs.builtins.regexp.objects import (
    FLAG_NAMES,
    exec_,
    exec_with,
    find,
    next_match,
    not_a_regexp,
    this_object,
)
from glassjs.builtins.string.values import is_regexp, join_strings
from glassjs.regexp.pattern import Pattern
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.conversions import to_boolean, to_string
from glassjs.runtime.declare import Constructor
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import Behaviour, NativeFunction
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor, set_or_throw
from glassjs.runtime.regexps import RegExpObject, to_pattern
from glassjs.runtime.values import NULL, Value, flat, is_string

constructor = Constructor("RegExp", 2)
prototype = constructor.prototype


@constructor.call
def call_regexp(fn: NativeFunction, this: Value, pattern: Value = None, flags: Value = None, *_: Value) -> Value:
    is_like_regexp = is_regexp(pattern)
    if is_like_regexp and flags is None and get_named(pattern, "constructor") is fn:
        return pattern
    return _create(fn, fn, pattern, flags, is_like_regexp)


@constructor.construct
def construct_regexp(
    fn: NativeFunction, new_target: JSObject, pattern: Value = None, flags: Value = None, *_: Value
) -> Value:
    return _create(fn, new_target, pattern, flags, is_regexp(pattern))


def _create(callee: NativeFunction, new_target: JSObject, source: Value, flags: Value, is_like_regexp: bool) -> Value:
    if type(source) is RegExpObject:
        source, flags = source.pattern.source, source.pattern.flags if flags is None else flags
    elif is_like_regexp:
        source, flags = source.get("source"), source.get("flags") if flags is None else flags
    proto = prototype_from_constructor(new_target, "RegExp.prototype")
    return RegExpObject(proto, to_pattern(source, flags), callee.realm if new_target is callee else None)


@constructor.method("escape", 1)
def escape(fn: NativeFunction, this: Value, text: Value = None, *_: Value) -> Value:
    if not is_string(text):
        raise type_error("input argument must be a string")
    return escape_text(flat(text))


constructor.include(legacy.statics)
constructor.species()
prototype.method("exec", 1)(exec_)


@prototype.method("compile", 2)
def compile_(fn: NativeFunction, this: Value, source: Value = None, flags: Value = None, *_: Value) -> Value:
    if type(this) is not RegExpObject or this.legacy_realm is not fn.realm:
        raise not_a_regexp(fn, this)
    if type(source) is RegExpObject and flags is not None:
        raise type_error("Cannot supply flags when constructing one RegExp from another")
    pattern = source.pattern if type(source) is RegExpObject else to_pattern(source, flags)
    write_barrier(this)
    this.pattern = pattern
    set_or_throw(this, "lastIndex", 0)
    return this


@prototype.getter("flags")
def get_flags(fn: NativeFunction, this: Value, *_: Value) -> Value:
    regexp = _getter_receiver(fn, this)
    return "".join([letter for letter, name in FLAG_NAMES.items() if to_boolean(get_named(regexp, name))])


def _flag_getter(letter: str) -> Behaviour:
    def get(fn: NativeFunction, this: Value, *_: Value) -> Value:
        pattern = _pattern_of(fn, this)
        return pattern and letter in pattern.flags

    return get


for _letter, _name in FLAG_NAMES.items():
    prototype.getter(_name)(_flag_getter(_letter))


@prototype.getter("source")
def get_source(fn: NativeFunction, this: Value, *_: Value) -> Value:
    pattern = _pattern_of(fn, this)
    return escape_source(pattern.source if pattern else "")


def _pattern_of(callee: NativeFunction, this: Value) -> Pattern | None:
    """None for RegExp.prototype itself."""
    if type(this) is RegExpObject:
        return this.pattern
    if _getter_receiver(callee, this) is not prototype.of(callee.realm):
        raise type_error(f"RegExp.prototype.{callee.name.removeprefix('get ')} getter called on non-RegExp object")
    return None


def _getter_receiver(callee: NativeFunction, this: Value) -> JSObject:
    if isinstance(this, JSObject):
        return this
    raise type_error(
        f"RegExp.prototype.{callee.name.removeprefix('get ')} getter called on non-object {describe(this)}"
    )


@prototype.method("test", 1)
def test(fn: NativeFunction, this: Value, string: Value = None, *_: Value) -> Value:
    regexp = this if type(this) is RegExpObject else this_object(fn, this)
    subject = string if type(string) is str else to_string(string)
    method = ("exec" not in regexp.props and regexp.shape.inherited.get("exec")) or get_named(regexp, "exec")
    if type(regexp) is RegExpObject and type(method) is NativeFunction and method.call is exec_:
        if regexp.pattern.uses_last_index or type(regexp.props["lastIndex"]) is not int:
            return next_match(method.realm, regexp, subject) is not None
        return find(method.realm, regexp.pattern, subject, 0, False) is not None
    return exec_with(fn.realm, method, regexp, subject) is not NULL


@prototype.method("toString", 0)
def to_string_(fn: NativeFunction, this: Value, *_: Value) -> Value:
    regexp = this_object(fn, this)
    return join_strings(["/", to_string(get_named(regexp, "source")), "/", to_string(get_named(regexp, "flags"))])


prototype.include(symbols.methods)
