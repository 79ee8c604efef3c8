"""Arrays as text: join, toLocaleString and toString."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.builtins.array.elements import STRIDE, bulk_items, count_holes
from glassjs.limits import MAX_STRING_LENGTH
from glassjs.runtime.agent import POLL_MASK, poll, reserve, reserve_stack
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_object, to_string
from glassjs.runtime.declare import Members
from glassjs.runtime.errors import range_error
from glassjs.runtime.functions import NativeFunction, nested
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import invoke, length_of
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.values import NULL, Empty, Value

_FEW = 16  # items, for which a loop is quicker than setting up the bulk operations
_TEXT = frozenset({str})
_TEXT_OR_INTEGER = frozenset({str, int})
_HOLES = frozenset({Empty})

methods = Members()

_JOINING: StateKey[set[JSObject]] = StateKey("arrays that are being joined", is_incidental=True)


@methods.method("join", 1)
def join(fn: NativeFunction, this: Value, separator: Value = None, *_: Value) -> Value:
    is_few = type(this) is JSArray and len(this.items) < _FEW and not fn.realm.state.get(_JOINING)
    if is_few and type(glue := "," if separator is None else separator) is str:
        size, texts = 0, []
        for item in this.items:
            text = str(item) if type(item) is int else item
            if type(text) is not str or (size := size + len(text) + len(glue)) > STRIDE:
                break
            texts.append(text)
        else:
            return glue.join(texts)
    target = to_object(this)
    length = length_of(target)
    glue = "," if separator is None else to_string(separator)
    items = bulk_items(target, length)
    if items is not None and not _is_being_joined(fn.realm, target):
        kinds = set(map(type, items))
        if kinds <= _TEXT:
            return _join_texts(items, glue)
        if kinds == _HOLES:
            _announce(len(glue) * (length - 1))
            return glue * (length - 1)
        if kinds <= _TEXT_OR_INTEGER:
            reserve(64 * length)
            return _join_texts(list(map(str, items)), glue)
    return join_elements(fn.realm, target, length, glue, to_string)


@methods.method("toLocaleString", 0)
def to_locale_string(fn: NativeFunction, this: Value, locales: Value = None, options: Value = None, *_: Value) -> Value:
    def locale_text(value: Value) -> str:
        return to_string(nested(invoke, value, "toLocaleString", locales, options))

    target = to_object(this)
    return join_elements(fn.realm, target, length_of(target), ",", locale_text)


@methods.method("toString", 0)
def array_to_string(fn: NativeFunction, this: Value, *_: Value) -> Value:
    target = to_object(this)
    method = get_named(target, "join")
    if not is_callable(method):
        method = fn.realm.builtin("Object.prototype", "toString")
    return method.call(method, target)


def join_elements(realm: Realm, target: JSObject, length: int, glue: str, convert: Callable[[Value], str]) -> str:
    """As in V8, an array that is met again while it is being joined gives an empty string."""
    if _is_being_joined(realm, target):
        return ""
    reserve_stack()
    joining = realm.state.setdefault(_JOINING, set())
    joining.add(target)
    try:
        return "".join(_pieces(target, length, glue, convert))
    finally:
        joining.discard(target)


def _is_being_joined(realm: Realm, target: JSObject) -> bool:
    return target in (realm.state.get(_JOINING) or ())


def _pieces(target: JSObject, length: int, glue: str, convert: Callable[[Value], str]) -> list[str]:
    pieces: list[str] = []
    index = glued = visited = text_size = 0
    while index < length:
        if not visited & POLL_MASK:
            poll()
            reserve(text_size + 64 * len(pieces))
        visited += 1
        element = target.get(index)
        if element is None:
            index += count_holes(target, range(index + 1, length))
        elif element is not NULL:
            text = convert(element)
            text_size += len(text)
            if len(text) > STRIDE or len(glue) * (index - glued) > STRIDE:
                _announce(text_size + len(glue) * index)
            pieces += glue * (index - glued), text
            glued = index
        index += 1
    _announce(text_size + len(glue) * (length - 1))
    pieces.append(glue * (length - 1 - glued))
    return pieces


def _join_texts(texts: list[str], glue: str) -> str:
    size = sum(map(len, texts)) + len(glue) * (len(texts) - 1)
    if size > STRIDE:
        _announce(size)
    return glue.join(texts)


def _announce(size: int) -> None:
    if size > MAX_STRING_LENGTH:
        raise range_error("Invalid string length")
    poll()
    reserve(size)
