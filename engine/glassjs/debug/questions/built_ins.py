"""How built-ins that are written in Python copy values. A self-hosted one needs no rule: it has bytecode.

A rule takes `this` and the arguments, as they are before the call, and a key of what is written. It gives the *path* of
the original: the number of an argument, where 0 is `this`, and the keys that lead down from it. A rule is only a guess,
which is checked against the value; so it need not know of subclasses, getters or odd arguments.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from glassjs.builtins.collections.ordered_table import Table
from glassjs.builtins.collections.weak_table import WeakTable
from glassjs.debug.questions.places import (
    CONTENT,
    ITERATED,
    Argument,
    Entry,
    WeakEntry,
    child,
    children,
    entry_for,
    iterated_keys,
    property_key,
    weak_entry_for,
)
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, Value

Path: TypeAlias = tuple[Any, ...]
_Values: TypeAlias = Sequence[Value]
_Rule: TypeAlias = Callable[[_Values, Any], Path | None]


def _length(value: Value) -> int:
    length = child(value, "length")
    return length if type(length) is int else 0


def _argument(values: _Values, number: int) -> Value:
    return values[number] if number < len(values) else None


def _index(values: _Values, number: int, default: int = 0) -> int:
    """An argument that counts from the start of `this`, or if negative, from its end."""
    given, length = _argument(values, number), _length(values[0])
    if type(given) not in (int, float) or given != given:
        return default
    return int(max(length + given, 0) if given < 0 else min(given, length))


def _spliced(values: _Values, index: int, start: int, removed: int, first_new: int) -> Path | None:
    """An element of `this` after a splice; None if it stays where it is."""
    added = max(len(values) - first_new, 0)
    if start <= index < start + added:
        return (first_new + index - start,)
    return None if index < start or added == removed else (0, index - added + removed)


def _splice(values: _Values, index: int) -> Path | None:
    start, count = _index(values, 1), _argument(values, 2)
    rest = _length(values[0]) - start
    return _spliced(values, index, start, min(max(count, 0), rest) if type(count) is int else rest, 3)


def _concat(values: _Values, index: int) -> Path | None:
    for number, part in enumerate(values):
        length = part.length if isinstance(part, JSArray) else 1
        if index < length:
            return (number, index) if isinstance(part, JSArray) else (number,)
        index -= length
    return None


def _reversed(values: _Values, index: int) -> Path:
    return 0, _length(values[0]) - 1 - index


def _assign(values: _Values, key: Any) -> Path | None:
    sources = reversed(range(2, len(values)))
    return next(((number, key) for number in sources if child(values[number], key) is not EMPTY), None)


def _entry(values: _Values) -> Entry | None:
    return entry_for(values[0], _argument(values, 1)) if isinstance(values[0], Table) else None


def _weak_entry(values: _Values) -> WeakEntry | None:
    table, key = values[0], _argument(values, 1)
    return weak_entry_for(table, key) if isinstance(table, WeakTable) and isinstance(key, JSObject) else None


def _set(values: _Values, key: Any) -> Path | None:
    if type(key) is not Entry or (entry := _entry(values)) is None or entry[:2] != key[:2]:
        return None
    if key.is_key:
        return (1,) if child(values[0], key) is EMPTY else None
    return (2,)


def _get(values: _Values) -> Path | None:
    if isinstance(values[0], Table):
        return 0, _entry(values)
    if (entry := _weak_entry(values)) is not None:
        return 1, entry
    return (1, property_key(values[2])) if len(values) > 2 else None


def _advance(values: _Values, key: Any) -> Path | None:
    """A cursor of `forEach` holds the key and the value of its entry."""
    _, entry = iterated_keys(values[1], 0)
    return (1, ITERATED, entry._replace(is_key=entry.is_key and key == "key")) if type(entry) is Entry else None


def _keyed(path: Path) -> _Rule:
    """For a function that takes an object and then a key."""
    return lambda values, key: path if property_key(_argument(values, 2)) == key else None


def _nth_value(values: _Values, index: int) -> Path | None:
    keys = [key for key, _ in children(_argument(values, 1)) if type(key) in (int, str)]
    keys.sort(key=lambda key: (0, key) if type(key) is int else (1, 0))
    return (1, keys[index]) if index < len(keys) else None


def _from_pairs(values: _Values, key: Any) -> Path | None:
    pairs = _argument(values, 1)
    if isinstance(pairs, Table):
        return 1, key if type(key) is Entry else entry_for(pairs, key)
    wanted = property_key(key.token) if type(key) is Entry and type(key.token) is not tuple else key
    found = [
        index for index, pair in children(pairs) if (own := child(pair, 0)) is not EMPTY and property_key(own) == wanted
    ]
    return (1, found[-1], 0 if type(key) is Entry and key.is_key else 1) if found else None


def _by_index(rule: _Rule) -> _Rule:
    return lambda values, key: rule(values, key) if type(key) is int else None


# By name: the number of the argument that is written, and the rule.
_STORES: dict[str, tuple[int, _Rule]] = {
    "push": (0, _by_index(lambda v, i: _spliced(v, i, _length(v[0]), 0, 1))),
    "unshift": (0, _by_index(lambda v, i: _spliced(v, i, 0, 0, 1))),
    "shift": (0, _by_index(lambda v, i: (0, i + 1))),
    "splice": (0, _by_index(_splice)),
    "reverse": (0, _by_index(_reversed)),
    "fill": (0, _by_index(lambda v, i: (1,) if _index(v, 2) <= i < _index(v, 3, _length(v[0])) else None)),
    "set": (0, _set),
    "advanceCursor": (1, _advance),
    "assign": (1, _assign),
    "defineProperty": (1, _keyed((3, "value"))),
    "defineElement": (1, _keyed((3,))),
}
# The rules for a key of a new object that is returned.
_NEW_OBJECTS: dict[str, _Rule] = {
    "slice": _by_index(lambda v, i: (0, _index(v, 1) + i)),
    "splice": _by_index(lambda v, i: (0, _index(v, 1) + i)),
    "concat": _by_index(_concat),
    "toReversed": _by_index(_reversed),
    "toSpliced": _by_index(lambda v, i: _splice(v, i) or (0, i)),
    "with": _by_index(lambda v, i: (2,) if i == _index(v, 1) else (0, i)),
    "of": _by_index(lambda v, i: (i + 1,)),
    "Array": _by_index(lambda v, i: (i + 1,)),
    "values": _by_index(_nth_value),
    "entries": _by_index(_nth_value),
    "structuredClone": lambda v, key: (1, key),
    "fromEntries": _from_pairs,
    "Map": _from_pairs,
    "bind": lambda v, key: (key.number + 1,) if type(key) is Argument else None,
    "reject": lambda v, key: (1,) if key is CONTENT else None,
    "resolve": lambda v, key: (1,) if key is CONTENT else None,
}
# The rules for a value that is returned as it was stored.
_RESULTS: dict[str, Callable[[_Values], Path | None]] = {
    "pop": lambda v: (0, _length(v[0]) - 1),
    "shift": lambda v: (0, 0),
    "at": lambda v: (0, _index(v, 1)),
    "get": _get,
}
_ITERATING = "next", "collect", "toArray"
# These copy too, but only the value can tell from where. Of equal values, the first is taken.
_REARRANGING = frozenset(("sort", "toSorted", "flat", "appendFlat", "copyWithin", "add", "Set"))


def iterates(callee: Value) -> bool:
    """Whether a built-in gives what its `this`, or its first argument, yields."""
    return isinstance(callee, NativeFunction) and callee.name in _ITERATING


def sorts(callee: Value) -> bool:
    return isinstance(callee, NativeFunction) and callee.name in ("sort", "toSorted")


def copies(callee: Value) -> bool:
    """Whether a primitive that comes out of a built-in, and equals one that went in, is a copy of that."""
    tables = _STORES, _NEW_OBJECTS, _RESULTS, _ITERATING, _REARRANGING
    return isinstance(callee, NativeFunction) and any(callee.name in table for table in tables)


def copied_to(callee: NativeFunction, values: _Values, target: Value, key: Any) -> Path | None:
    """With the target EMPTY, the key is one of the result; with the key None too, the result itself is meant."""
    if type(key) is WeakEntry and callee.name == "set":
        return (2,) if _argument(values, 1) is target and _weak_entry(values) == key else None
    if target is not EMPTY:
        number, rule = _STORES.get(callee.name, (0, None))
        return rule(values, key) if rule is not None and _argument(values, number) is target else None
    if key is None:
        return _RESULTS[callee.name](values) if callee.name in _RESULTS else None
    return _NEW_OBJECTS[callee.name](values, key) if callee.name in _NEW_OBJECTS else None


def forwarded_call(callee: NativeFunction, values: _Values) -> tuple[JSObject, list[Path]] | None:
    """For `call` and `apply`: the function that they call, and the paths of its `this` and its arguments."""
    if callee.name not in ("call", "apply") or not isinstance(values[0], JSObject) or values[0].call is None:
        return None
    if callee.name == "call":
        return values[0], [(number,) for number in range(1, max(len(values), 2))]
    return values[0], [(1,), *((2, index) for index in range(_length(_argument(values, 2))))]
