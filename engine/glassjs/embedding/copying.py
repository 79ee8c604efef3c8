"""Deep copies of Python's data in JavaScript. docs/embedding.md has the table."""

from __future__ import annotations

from collections.abc import Awaitable, Iterable, Mapping, Set
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Any, Final

from glassjs.embedding import views
from glassjs.embedding.host_functions import function_for
from glassjs.interruption import STRIDE, polled
from glassjs.limits import MAX_NESTING, MAX_STRING_LENGTH
from glassjs.runtime.agent import POLL_MASK, poll, reserve_stack
from glassjs.runtime.barrier import mark_new, open_logs
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, MAX_SAFE_INTEGER, NULL, Key, Value
from glassjs.text import to_units

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox

_SCALARS = frozenset({int, str, float, bool, type(None)})
_SHALLOW = 8  # levels that need no room on Python's stack
_SMALL_DICT = 100  # the keys of a larger one are unlikely to come again
_LEAST_SAFE = -MAX_SAFE_INTEGER
_LONGEST_PATH = 20  # steps

_new = object.__new__  # much faster than calling the class


class Undefined(Enum):
    undefined = None

    def __repr__(self) -> str:
        return "undefined"

    def __bool__(self) -> bool:
        return False


undefined: Final = Undefined.undefined


class Refusal(Exception):
    """A value cannot cross. On the way out of the recursion, each level adds its step to `path`."""

    def __init__(self, message: str, advice: str = "") -> None:
        self.message, self.advice = message, advice
        self.path: list[str] = []

    def describe(self, root: str) -> str:
        steps = self.path[::-1]
        if len(steps) > _LONGEST_PATH:
            steps[_LONGEST_PATH // 2 : -_LONGEST_PATH // 2] = "…"
        return f"{self.message}, at {root}{''.join(steps)}" + (self.advice and f". {self.advice}")


class Copier:
    """Copies the values of one conversion, and preserves sharing and cycles.

    Exact lists and dicts are copied in C, and then only those items are replaced that differ in JavaScript.
    """

    __slots__ = ("sandbox", "realm", "copies", "originals", "plain_keys", "shape")

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox, self.realm = sandbox, sandbox.realm
        self.shape = self.realm.new_object().shape
        self.copies: dict[int, Value] = {}
        self.originals: list[object] = []  # so that no id is reused
        self.plain_keys: set[str] = set()  # those seen that are the same in JavaScript

    def copy_root(self, value: Any, root: str, name: str = "") -> Value:
        """`root` is what a refusal calls the value, and `name` is for a function."""
        if self.sandbox.boundary is None:
            return self._copy_or_refuse(value, root, name)
        return self.sandbox.boundary.convert(self, value, partial(self._copy_or_refuse, value, root, name))

    def _copy_or_refuse(self, value: Any, root: str, name: str) -> Value:
        try:
            return self.copy(value, name, 0)
        except Refusal as refusal:
            raise TypeError(refusal.describe(root)) from refusal.__cause__

    def copy(self, value: Any, key: object, depth: int) -> Value:
        kind = type(value)
        if kind in _SCALARS:
            return self.sandbox.to_javascript(value)
        identity = id(value)
        if identity in self.copies:
            return self.copies[identity]
        self.originals.append(value)
        if not len(self.originals) & POLL_MASK:
            poll()
            self.realm.agent.expect_loading()  # the copies all survive, so the collector would trace them in vain
        if depth > _SHALLOW:
            if depth >= MAX_NESTING:
                raise ValueError(f"A value that is nested more than {MAX_NESTING:,} deep cannot go to JavaScript")
            reserve_stack()
        if kind is dict:
            return self._object(identity, value, depth)
        if kind is list or kind is tuple:
            return self._array(identity, [*value], depth)
        copy = self.copies[identity] = self._copy_rare(value, key, depth)
        return copy

    def _array(self, identity: int, items: list[Any], depth: int) -> Value:
        array = self.copies[identity] = self.realm.new_array(items)
        if len(items) > STRIDE:
            self._replace(items, enumerate(polled(items)), depth + 1)
            return array
        for item in items:  # rows of numbers are common, and short
            if not (type(item) is float or (type(item) is int and _LEAST_SAFE <= item <= MAX_SAFE_INTEGER)):
                self._replace(items, enumerate(items), depth + 1)
                break
        return array

    def _object(self, identity: int, mapping: dict[Any, Any], depth: int, are_fields: bool = False) -> Value:
        plain_keys = self.plain_keys
        for key in mapping:
            if type(key) is not str or key not in plain_keys:
                props = self._with_property_keys(mapping)
                break
        else:
            props = mapping.copy()
        target = self.copies[identity] = _new(JSObject)
        target.props, target.shape = props, self.shape
        if open_logs:
            mark_new(target)
        self._replace(props, props.items(), depth + 1, are_fields)
        return target

    def _replace(self, container: Any, items: Iterable[tuple[Any, Any]], depth: int, are_fields: bool = False) -> None:
        try:
            for key, item in items:
                kind = type(item)
                if kind is str:
                    if len(item) <= MAX_STRING_LENGTH:
                        if not item.isascii():
                            container[key] = to_units(item)
                        continue
                elif kind is int:
                    if _LEAST_SAFE <= item <= MAX_SAFE_INTEGER:
                        continue
                elif kind is float or kind is bool:
                    continue
                container[key] = NULL if item is None else self.copy(item, key, depth)
        except Refusal as refusal:
            refusal.path.append(f".{key}" if are_fields else f"[{key!r}]")
            raise

    def _with_property_keys(self, mapping: dict[Any, Any]) -> dict[Any, Any]:
        props: dict[Any, Any] = {}
        for key, item in mapping.items():
            is_plain = type(key) is str and key.isascii() and not "0" <= key < ":"
            name = key if is_plain else self._property_key(key)
            if name in props:
                raise Refusal(f"Two keys of a dict are both {str(name)!r} in JavaScript")
            props[name] = item
            if not len(props) & POLL_MASK:
                poll()
        if len(props) <= _SMALL_DICT and len(self.plain_keys) <= STRIDE:
            self.plain_keys.update(name for name in props if type(name) is str and name in mapping)
        return props

    def _property_key(self, key: object) -> Key:
        plain = key
        if not isinstance(key, str | int | views.View):
            from glassjs.embedding.everyday_values import simpler_form

            plain = key.value if isinstance(key, Enum) else simpler_form(key)
        try:
            return views.property_key(self.sandbox, plain)
        except TypeError:
            raise Refusal(f"The key of a JavaScript object must be a str or an int, not {type(key).__name__}") from None

    def _copy_rare(self, value: Any, key: object, depth: int) -> Value:
        if isinstance(value, views.View):
            if value._sandbox is self.sandbox:
                return value._target
            if isinstance(value, views.PlainView):  # contexts share nothing
                plain = self.sandbox.run_host_code(value.to_python)
                if not isinstance(plain, views.View):
                    return self.copy(plain, key, depth + 1)
        if value is undefined:
            return None
        if isinstance(value, str | int | float):  # such as a member of an enumeration
            exact = str.__str__ if isinstance(value, str) else int if isinstance(value, int) else float
            return self.sandbox.to_javascript(exact(value))
        if isinstance(value, list | tuple):
            return self._array(id(value), [*value], depth)
        if callable(value):
            return function_for(self.sandbox, value, key if type(key) is str else "")
        if isinstance(value, Mapping):
            return self._object(id(value), dict(value.items()), depth)
        if isinstance(value, Awaitable):
            return self.sandbox.get_pump().promise_for(value)
        return self._copy_standard(value, key, depth)

    def _copy_standard(self, value: Any, key: object, depth: int) -> Value:
        from glassjs.embedding import everyday_values as everyday
        from glassjs.embedding.standard_types import new_set, standard_to_javascript

        if isinstance(value, Set):
            return new_set(self.realm, self._array(id(value), [*value], depth).items)
        if (copy := standard_to_javascript(self.realm, value)) is not EMPTY:
            return copy
        if (simpler := everyday.simpler_form(value)) is not EMPTY:
            return self.copy(simpler, key, depth + 1)
        if (fields := everyday.fields_of(value)) is not None:
            return self._object(id(value), fields, depth, are_fields=True)
        form = everyday.other_form(self.sandbox, value)
        self.originals.append(form)
        if type(form) is dict:  # under the original's id, since the form may lead back to the original
            return self._object(id(value), form, depth)
        return self._array(id(value), [*form], depth) if type(form) is list else self.copy(form, key, depth + 1)
