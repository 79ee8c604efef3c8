"""Atomics (ECMA-262, "The Atomics Object"). There is one agent, so every operation is atomic as it stands."""

from __future__ import annotations

import operator
from collections.abc import Callable
from itertools import islice

from glassjs.record import record
from glassjs.runtime.agent import poll
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.conversions import to_bigint, to_index, to_integer_or_infinity, to_number
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.describe import describe
from glassjs.runtime.effects import sleep
from glassjs.runtime.element_kinds import BIGINT64, INT32, UINT8_CLAMPED
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.jobs import Job
from glassjs.runtime.numerals import from_integer
from glassjs.runtime.promises import Promise
from glassjs.runtime.typed_arrays import SharedArrayBuffer, TypedArray
from glassjs.runtime.values import INFINITY, Value, is_number

namespace = Intrinsic("Atomics")

_NAP = 20  # milliseconds that a wait sleeps between two polls


@namespace.method("load", 2)
def load(fn: NativeFunction, this: Value, array: Value = None, index: Value = None, *_: Value) -> Value:
    position = _integer_access(fn, array, index)
    return array.kind.to_value(_current(fn, array, position))


@namespace.method("store", 3)
def store(
    fn: NativeFunction, this: Value, array: Value = None, index: Value = None, value: Value = None, *_: Value
) -> Value:
    position = _integer_access(fn, array, index)
    value = to_bigint(value) if array.kind.is_bigint else to_integer_or_infinity(value)
    _current(fn, array, position)
    value = from_integer(value) if type(value) is int else value
    array.set(position, value)
    return value


def _read_modify_write(name: str, combine: Callable[[int, int], int]) -> None:
    @namespace.method(name, 3)
    def modify(
        fn: NativeFunction, this: Value, array: Value = None, index: Value = None, value: Value = None, *_: Value
    ) -> Value:
        position = _integer_access(fn, array, index)
        operand = array.kind.convert(value)
        old = _current(fn, array, position)
        array.write(position, [combine(old, operand)])
        return array.kind.to_value(old)


_read_modify_write("add", operator.add)
_read_modify_write("sub", operator.sub)
_read_modify_write("and", operator.and_)
_read_modify_write("or", operator.or_)
_read_modify_write("xor", operator.xor)
_read_modify_write("exchange", lambda old, new: new)


@namespace.method("compareExchange", 4)
def compare_exchange(
    fn: NativeFunction,
    this: Value,
    array: Value = None,
    index: Value = None,
    expected: Value = None,
    replacement: Value = None,
    *_: Value,
) -> Value:
    position = _integer_access(fn, array, index)
    expected, replacement = array.kind.convert(expected), array.kind.convert(replacement)
    old = _current(fn, array, position)
    if old == expected:
        array.write(position, [replacement])
    return array.kind.to_value(old)


@namespace.method("isLockFree", 1)
def is_lock_free(fn: NativeFunction, this: Value, size: Value = None, *_: Value) -> Value:
    return to_integer_or_infinity(size) in (1, 2, 4, 8)


@record
class _Waiter(Job):
    """A pending `waitAsync`. As a job, it is its own timeout."""

    queue: dict[_Waiter, None]
    promise: Promise

    def wake(self, outcome: str) -> None:
        del self.queue[self]
        self.promise.resolve(outcome)

    def run(self) -> None:
        if self in self.queue:
            self.wake("timed-out")


@namespace.method("wait", 4)
def wait(fn: NativeFunction, this: Value, *arguments: Value) -> Value:
    """No other agent can notify this one, so a wait lasts until its timeout, or until a limit ends the run."""
    queue, remaining = _prepare_wait(fn, *arguments[:4])
    host = fn.realm.agent.host
    if not host.can_block:
        raise type_error("Atomics.wait cannot be called in this context")
    if queue is None:
        return "not-equal"
    while remaining > 0:
        host.effect(sleep, min(remaining, _NAP) / 1000)
        remaining -= _NAP
        poll()
    return "timed-out"


@namespace.method("waitAsync", 4)
def wait_async(fn: NativeFunction, this: Value, *arguments: Value) -> Value:
    queue, timeout = _prepare_wait(fn, *arguments[:4])
    if queue is None or not timeout:
        return fn.realm.new_object({"async": False, "value": "not-equal" if queue is None else "timed-out"})
    waiter = _Waiter(queue, Promise(fn.realm))
    if timeout < INFINITY:
        fn.realm.agent.host.schedule(waiter, timeout)
    queue[waiter] = None
    return fn.realm.new_object({"async": True, "value": waiter.promise})


def _prepare_wait(
    fn: NativeFunction, array: Value = None, index: Value = None, value: Value = None, timeout: Value = None
) -> tuple[dict[_Waiter, None] | None, float]:
    """The queue to join, or None if the element does not hold the value; and the timeout in milliseconds."""
    length = _waitable_length(fn, array)
    if not array.buffer.is_shared:
        raise type_error(f"{describe(array)} is not a shared typed array.")
    position = _checked_index(index, length)
    expected, delay = array.kind.convert(value), to_number(timeout)
    queue = _queue_at(array, position) if _current(fn, array, position) == expected else None
    return queue, max(delay, 0) if delay == delay else INFINITY


@namespace.method("notify", 3)
def notify(
    fn: NativeFunction, this: Value, array: Value = None, index: Value = None, count: Value = None, *_: Value
) -> Value:
    position = _checked_index(index, _waitable_length(fn, array))
    most = INFINITY if count is None else max(to_integer_or_infinity(count), 0)
    queue = _queue_at(array, position)
    woken = list(islice(queue, int(min(most, len(queue)))))
    for waiter in woken:
        waiter.wake("ok")
    return len(woken)


@namespace.method("pause", 0)
def pause(fn: NativeFunction, this: Value, count: Value = None, *_: Value) -> None:
    if count is not None and not (is_number(count) and float(count).is_integer()):
        raise type_error("Atomics.pause argument must be undefined or an integer")


namespace.tag("Atomics")


def _queue_at(array: TypedArray, position: int) -> dict[_Waiter, None]:
    if not isinstance(array.buffer, SharedArrayBuffer):
        return {}
    write_barrier(array.buffer)
    return array.buffer.waiters.setdefault(array.offset + position * array.kind.size, {})


def _waitable_length(fn: NativeFunction, array: Value) -> int:
    if not isinstance(array, TypedArray) or array.kind not in (INT32, BIGINT64):
        raise type_error(f"{describe(array)} is not an int32 or BigInt64 typed array.")
    return array.checked_length(f"Atomics.{fn.name}")


def _integer_access(fn: NativeFunction, array: Value, index: Value) -> int:
    if not isinstance(array, TypedArray) or array.kind.is_float or array.kind is UINT8_CLAMPED:
        raise type_error(f"{describe(array)} is not an integer typed array.")
    return _checked_index(index, array.checked_length(f"Atomics.{fn.name}"))


def _checked_index(index: Value, length: int) -> int:
    position = to_index(index, "atomic access index")
    if position >= length:
        raise range_error("Invalid atomic access index")
    return position


def _current(fn: NativeFunction, array: TypedArray, position: int) -> int:
    """The element, if it is still there after the arguments were converted: RevalidateAtomicAccess."""
    _checked_index(position, array.checked_length(f"Atomics.{fn.name}"))
    number: int = array.read(position, position + 1)[0]
    return number
