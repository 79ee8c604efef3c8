"""Node's deep comparison. The loose form uses `==`, and ignores prototypes and symbols."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from glassjs.builtins.collections.ordered_table import Table, token
from glassjs.builtins.date.constructor import DateObject
from glassjs.host.web.text_encoding import bytes_of
from glassjs.runtime import symbols
from glassjs.runtime.agent import poll, reserve_stack
from glassjs.runtime.errors import ErrorObject
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import is_array, length_of
from glassjs.runtime.operators import loose_equals
from glassjs.runtime.regexps import RegExpObject
from glassjs.runtime.typed_arrays import ArrayBuffer, BufferView, TypedArray
from glassjs.runtime.values import Key, Symbol, Value, flat, is_string, same_value
from glassjs.runtime.wrappers import Wrapper

if TYPE_CHECKING:
    from glassjs.builtins.temporal.objects import TemporalObject

_ERROR_FIELDS = "name", "message", "cause", "errors"
_KINDS = DateObject, RegExpObject, ErrorObject, Table, Wrapper, ArrayBuffer, BufferView


def _temporal_text(value: JSObject) -> str:
    return cast("TemporalObject", value).text()


def is_equal(left: Value, right: Value, strict: bool) -> bool:
    return same_value(left, right) or (not strict and bool(loose_equals(left, right)))


def deep_equal(left: Value, right: Value, strict: bool) -> bool:
    return _Comparison(strict).equal(left, right)


def is_url(value: Value) -> bool:
    """A URL keeps its parts in private fields, so it is compared and shown by its `href`."""
    return isinstance(value, JSObject) and _kind(value)[0] == "URL" and value.has("href")


def _is_structure(value: Value) -> bool:
    return isinstance(value, JSObject) and value.call is None


def _kind(value: JSObject) -> tuple[object, ...]:
    tag = value.get(symbols.TO_STRING_TAG)
    name = flat(tag) if is_string(tag) else "Arguments" if value.class_name == "Arguments" else ""
    return name, is_array(value), [isinstance(value, kind) for kind in _KINDS]


class _Comparison:
    def __init__(self, strict: bool) -> None:
        self.strict = strict
        self.assumed: set[tuple[JSObject, JSObject]] = set()  # being compared: meeting them again is a cycle

    def equal(self, left: Value, right: Value) -> bool:
        if not (_is_structure(left) and _is_structure(right)):
            return not (_is_structure(left) or _is_structure(right)) and is_equal(left, right, self.strict)
        if left is right or (left, right) in self.assumed:
            return True
        poll()
        if _kind(left) != _kind(right) or (self.strict and left.get_prototype() is not right.get_prototype()):
            return False
        reserve_stack()
        self.assumed.add((left, right))
        result = self._same_contents(left, right) and self._same_properties(left, right)
        self.assumed.remove((left, right))
        return result

    def _keys(self, target: JSObject) -> list[Key]:
        keys = JSObject.own_keys(target) if isinstance(target, TypedArray) else target.own_keys()
        return [key for key in keys if (self.strict or type(key) is not Symbol) and target.is_enumerable(key)]

    def _same_properties(self, left: JSObject, right: JSObject) -> bool:
        keys = self._keys(left)
        if set(keys) != set(self._keys(right)):
            return False
        while keys and self.equal(left.get(keys[-1]), right.get(keys[-1])):  # a generator would recurse through C
            keys.pop()
        return not keys

    def _same_contents(self, left: JSObject, right: Value) -> bool:
        match left:
            case DateObject():
                return same_value(left.time, right.time)
            case RegExpObject():
                mine, theirs = (
                    (each.pattern.source, {*each.pattern.flags}, each.get("lastIndex")) for each in (left, right)
                )
                return mine == theirs
            case ErrorObject():
                return False not in [self.equal(left.get(key), right.get(key)) for key in _ERROR_FIELDS]
            case Wrapper():
                return same_value(left.value, right.value)
            case TypedArray() if left.kind.is_float and not self.strict:
                return bool(left.read(0, len(left.view)) == right.read(0, len(right.view)))
            case ArrayBuffer() | BufferView():
                return bytes_of(left) == bytes_of(right)
            case Table():
                return len(left.positions) == len(right.positions) and self._same_entries(left, right)
        if left.inspected_as == "temporal" or right.inspected_as == "temporal":
            return type(right) is type(left) and _temporal_text(left) == _temporal_text(right)
        if is_url(left):
            return self.equal(left.get("href"), right.get("href"))
        return not is_array(left) or length_of(left) == length_of(right)

    def _same_entries(self, left: Table, right: Table) -> bool:
        """Entries with the very same key pair up at once. Each of the others must find a partner of its own."""
        unpaired, partners = [], dict(zip(right.positions, right.entries_list(), strict=True))
        for key, value in left.entries_list():
            twin = partners.get(token(key))
            if twin is not None and self.equal(value, twin[1]):
                del partners[token(key)]
            else:
                unpaired.append((key, value))
        for key, value in unpaired:
            for name, (other_key, other_value) in partners.items():
                if self.equal(key, other_key) and (left.keys is left.values or self.equal(value, other_value)):
                    del partners[name]
                    break
            else:
                return False
        return True
