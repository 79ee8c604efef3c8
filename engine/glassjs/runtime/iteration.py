"""The iterator protocol (ECMA-262, "Operations on Iterator Objects"), and fast paths that no program can observe."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glassjs.limits import MAX_DENSE_LENGTH
from glassjs.runtime import symbols
from glassjs.runtime.access import get_value
from glassjs.runtime.agent import POLL_MASK, poll, reserve
from glassjs.runtime.arrays import JSArray, dense_items
from glassjs.runtime.describe import describe, quote
from glassjs.runtime.errors import Throw, catches_throws, range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.inline_caches import fill_cache, get_named
from glassjs.runtime.layouts import VALUE, attribute_name
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import get_method, require_callable
from glassjs.runtime.values import EMPTY, Value, is_nullish

if TYPE_CHECKING:
    from glassjs.runtime.realm import Realm

_DONE, _VALUE = attribute_name(VALUE, "done"), attribute_name(VALUE, "value")  # of a result in fast mode


class NativeIterator(JSObject):
    """A built-in iterator. Loops call `step` directly, unless the program has replaced its `next`."""

    __slots__ = ()

    def step(self) -> Value:
        """The next value, or EMPTY from the end on."""
        raise NotImplementedError


class NextFunction(NativeFunction):
    """The `next` of one class of `NativeIterator`."""

    __slots__ = ("serves",)

    def __init__(self, realm: Realm, serves: type[NativeIterator]) -> None:
        super().__init__(realm, _native_next, "next")
        self.serves = serves


def _native_next(fn: NextFunction, this: Value, *_: Value) -> Value:
    if not isinstance(this, fn.serves):
        raise type_error(f"next method called on incompatible receiver {describe(this)}")
    value = this.step()
    return iterator_result(fn.realm, None, True) if value is EMPTY else iterator_result(fn.realm, value, False)


def iterator_result(realm: Realm, value: Value, done: bool) -> JSObject:
    return realm.new_object({"value": value, "done": done})


class IteratorRecord:
    """An iterator in use. `done` is set when it ends or throws; after that it is neither stepped nor closed."""

    __slots__ = ("iterator", "next", "done", "__weakref__")

    catches = False

    def __init__(self, iterator: Value, next_method: Value) -> None:
        self.iterator = iterator
        self.next = next_method
        self.done = False

    def step(self) -> Value:
        """IteratorStepValue: the next value, or EMPTY."""
        self.done = True
        method = self.next
        result = require_callable(method).call(method, self.iterator)
        if type(result) is not JSObject or result.props.get("done") is not False or "value" not in result.props:
            return self.unpack(result)
        self.done = False
        return result.props["value"]

    def skip(self) -> None:
        """IteratorStep: as `step`, but the value is not read."""
        if type(self) is not IteratorRecord:
            self.step()
            return
        self.done = True
        self.done = is_last(require_callable(self.next).call(self.next, self.iterator))

    def unpack(self, result: Value) -> Value:
        """Finish a step, given what `next` returned."""
        if getattr(result, _DONE, None) is not False or (value := getattr(result, _VALUE, EMPTY)) is EMPTY:
            if getattr(result, _DONE, None) is True or is_last(result):
                return EMPTY
            value = get_named(result, "value")
        self.done = False
        return value

    def returned(self, result: Value) -> Value:
        """As the continuation of a call of `next`: the value, or undefined at the end."""
        value = self.unpack(result)
        return None if value is EMPTY else value

    def threw(self, throw: Throw) -> Value:
        raise throw

    def close(self) -> None:
        """IteratorClose, when leaving early without an error."""
        method = get_method(self.iterator, "return")
        if method is not None:
            check_result(method.call(method, self.iterator))

    @catches_throws
    def abandon(self) -> None:
        """IteratorClose, when leaving because of a throw. That throw wins over any error from closing."""
        try:
            self.close()
        except Throw:
            pass


class NativeRecord(IteratorRecord):
    __slots__ = ()

    def step(self) -> Value:
        self.done = True
        value = self.iterator.step()
        self.done = value is EMPTY
        return value


class ArrayRecord(IteratorRecord):
    """Walks an array that `iterates_plainly`, with no iterator object. `iterator` is the array, `next` the index."""

    __slots__ = ()

    def step(self) -> Value:
        array, index = self.iterator, self.next
        self.done = True
        if index >= array.length:
            return EMPTY
        value = array.get(index)
        self.next, self.done = index + 1, False
        return value

    def close(self) -> None:
        pass


def check_result(result: Value) -> JSObject:
    if not isinstance(result, JSObject):
        raise type_error(f"Iterator result {describe(result)} is not an object")
    return result


def is_last(result: Value) -> bool:
    done = get_named(check_result(result), "done")
    return bool(done and done == done)


def iterates_plainly(value: Value, realm: Realm) -> bool:
    """Whether this is an array whose iteration nobody has customised."""
    if type(value) is not JSArray or symbols.ITERATOR in value.props:
        return False
    values, sample = realm.array_iteration or realm.prepare_array_iteration()
    of_array, of_iterator = value.shape.inherited, sample.shape.inherited
    if not (symbols.ITERATOR in of_array and "next" in of_iterator and "return" in of_iterator):
        for target, key in (value, symbols.ITERATOR), (sample, "next"), (sample, "return"):
            fill_cache(target, key)
    method = of_iterator.get("next")
    return (
        of_array.get(symbols.ITERATOR) is values
        and of_iterator.get("return", EMPTY) is None
        and type(method) is NextFunction
        and method.serves is type(sample)
    )


def get_iterator(value: Value, realm: Realm, operand_text: str = "") -> IteratorRecord:
    """GetIterator. `operand_text` is the source text of the value, for the error message."""
    if iterates_plainly(value, realm):
        return ArrayRecord(value, 0)
    return iterator_from_method(value, iterator_method(value, realm, operand_text))


def iterator_method(value: Value, realm: Realm, operand_text: str) -> Value:
    if isinstance(value, JSObject):
        method = get_named(value, symbols.ITERATOR)
    else:
        method = None if is_nullish(value) else get_value(value, symbols.ITERATOR, realm)
    if not is_callable(method):
        raise type_error(f"{operand_text or quote(value)} is not iterable")
    return method


def iterator_from_method(value: Value, method: Value) -> IteratorRecord:
    iterator = method.call(method, value)
    if not isinstance(iterator, JSObject):
        raise type_error("Result of the Symbol.iterator method is not an object")
    return direct_iterator(iterator)


def direct_iterator(iterator: JSObject) -> IteratorRecord:
    """GetIteratorDirect."""
    method = get_named(iterator, "next")
    is_native = type(method) is NextFunction and isinstance(iterator, method.serves)
    return (NativeRecord if is_native else IteratorRecord)(iterator, method)


def remaining_values(record: IteratorRecord) -> list[Value]:
    values: list[Value] = []
    while not record.done and (value := record.step()) is not EMPTY:
        values.append(value)
        if not len(values) & POLL_MASK:
            poll()
            reserve(32 * len(values))
            if len(values) > MAX_DENSE_LENGTH:
                raise range_error("Invalid array length")
    return values


def iterable_to_list(value: Value, realm: Realm, operand_text: str = "") -> list[Value]:
    if iterates_plainly(value, realm) and (items := dense_items(value)) is not None:
        reserve(8 * len(items))
        return [None if item is EMPTY else item for item in items]
    return remaining_values(get_iterator(value, realm, operand_text))
