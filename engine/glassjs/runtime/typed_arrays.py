"""Buffers and the objects that view them (ECMA-262, "TypedArray Exotic Objects").

Both tiers index a typed array through its `view`:

    len(view)     the length now; 0 if the buffer is detached or has become too short
    view[i]       a JavaScript value, for 0 <= i < len(view)
    view[i] = x   stores x rightly, or raises one of STORE_ERRORS and stores nothing: then `set` does it

A write needs `bytes_barrier` first, which `writable_memory` takes.
The slot gets a new view when the buffer changes its size, so a view is good only until JavaScript runs.
"""

from __future__ import annotations

import struct
from _weakref import ref
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

from glassjs.limits import MAX_BUFFER_BYTES, MAX_DENSE_LENGTH
from glassjs.runtime.agent import poll, reserve
from glassjs.runtime.barrier import bytes_barrier, open_logs, write_barrier
from glassjs.runtime.element_kinds import ElementKind
from glassjs.runtime.errors import Throw, range_error, type_error
from glassjs.runtime.numerals import number_to_string, string_to_number
from glassjs.runtime.objects import ExoticObject, JSObject
from glassjs.runtime.properties import Descriptor
from glassjs.runtime.values import EMPTY, BigInt, Key, Value

STORE_ERRORS = TypeError, ValueError, OverflowError
BATCH = 1 << 16  # elements that a built-in handles between two polls


class ArrayBuffer(JSObject):
    """`data` has the bytes. After a resize, it is a view of the start of `storage`, whose spare bytes are zeros.

    `storage` itself is never resized, which Python forbids while it is viewed.
    """

    __slots__ = ("data", "storage", "max_length", "detached", "_viewers", "_sweep_at")
    undone_slots: ClassVar[tuple[str, ...]] = "data", "storage", "detached"

    inspected_as = "buffer"
    is_shared: ClassVar[bool] = False

    def __init__(self, proto: JSObject | None, data: bytearray, max_length: int | None = None) -> None:
        JSObject.__init__(self, proto)
        self.data: bytearray | memoryview = data
        self.storage = data
        self.max_length = max_length  # None unless it is resizable
        self.detached = False
        self._viewers: list[ref[TypedArray]] = []
        self._sweep_at = 64

    def resize(self, length: int) -> None:
        """The capacity grows geometrically, so that growing by small steps takes linear time."""
        write_barrier(self)
        storage, current = self.storage, len(self.data)
        if length > len(storage):
            storage = allocate_bytes(max(length, min(len(storage) * 3 // 2, self.max_length or 0)), self.data)
        elif length < len(storage) // 2:
            storage = allocate_bytes(length, self.data)
        elif length < current:
            reserve(current - length)
            storage[length:current] = bytes(current - length)
        self._replace(storage, memoryview(storage)[:length])

    def detach(self) -> None:
        write_barrier(self)
        self.detached = True
        self._replace(empty := bytearray(), empty)

    def register(self, array: TypedArray) -> None:
        if len(self._viewers) >= self._sweep_at:
            self._sweep()
        self._viewers.append(ref(array))

    def _replace(self, storage: bytearray, data: bytearray | memoryview) -> None:
        self.storage, self.data = storage, data
        for viewer in self._viewers:
            if (array := viewer()) is not None:
                write_barrier(array)
                array.refresh()
            else:
                self._sweep_at = 0
        if not self._sweep_at:
            self._sweep()

    def _sweep(self) -> None:
        """Forget the arrays on this buffer that are dead."""
        self._viewers[:] = [viewer for viewer in self._viewers if viewer() is not None]
        self._sweep_at = 2 * len(self._viewers) + 64


class SharedArrayBuffer(ArrayBuffer):
    __slots__ = ("waiters",)
    undone_slots = *ArrayBuffer.undone_slots, "waiters"

    is_shared = True

    def __init__(self, proto: JSObject | None, data: bytearray, max_length: int | None = None) -> None:
        ArrayBuffer.__init__(self, proto, data, max_length)
        self.waiters: dict[int, dict[Any, None]] = {}  # of `Atomics.waitAsync`: by byte position, oldest first


def allocate_bytes(length: int, start: bytearray | memoryview | None = None) -> bytearray:
    """Zeros, after as much of `start` as fits."""
    if length > MAX_BUFFER_BYTES:
        raise allocation_failed()
    reserve(length)
    try:
        data = bytearray(length)
    except MemoryError:
        raise allocation_failed() from None
    if start:
        kept = min(length, len(start))
        memoryview(data)[:kept] = memoryview(start)[:kept]
    return data


def allocation_failed() -> Throw:
    return range_error("Array buffer allocation failed")


def detached_error(operation: str) -> Throw:
    return type_error(f"Cannot perform {operation} on a detached ArrayBuffer")


class BufferView(JSObject):
    """A typed array or a DataView: `extent` bytes from `offset`, or all from there on if `extent` is None."""

    __slots__ = ("buffer", "offset", "extent")

    def __init__(self, proto: JSObject | None, buffer: ArrayBuffer, offset: int, extent: int | None) -> None:
        JSObject.__init__(self, proto)
        self.buffer = buffer
        self.offset = offset
        self.extent = extent

    def available_bytes(self) -> int:
        """Negative if the view is out of bounds, as it is when its buffer is detached."""
        room = -1 if self.buffer.detached else len(self.buffer.data) - self.offset
        return room if self.extent is None else self.extent if self.extent <= room else -1

    def bounds_error(self, operation: str) -> Throw:
        if self.buffer.detached:
            return detached_error(operation)
        return type_error(f"Cannot perform {operation} on a view that is out of bounds")


class TypedArray(BufferView, ExoticObject):
    __slots__ = ("kind", "view")

    inspected_as = "typed array"
    class_name = "TypedArray"
    view: Any

    def __init__(
        self, proto: JSObject | None, kind: ElementKind, buffer: ArrayBuffer, offset: int = 0, length: int | None = None
    ) -> None:
        JSObject.__init__(self, proto)
        self.buffer, self.offset, self.kind = buffer, offset, kind
        self.extent = None if length is None else length * kind.size
        self.refresh()
        buffer.register(self)

    def refresh(self) -> None:
        kind, size = self.kind, self.available_bytes()
        stop = self.offset + size - size % kind.size if size > 0 else 0
        memory = memoryview(self.buffer.data)[self.offset : stop]
        self.view = memory if kind.code == "B" else kind.view_of(memory)

    def checked_length(self, operation: str = "Array Iterator.prototype.next") -> int:
        """ValidateTypedArray."""
        length = len(self.view)
        if not length and self.available_bytes() < 0:
            raise self.bounds_error(operation)
        return length

    # Bulk access. The caller knows that the elements exist.

    def memory(self, start: int, stop: int) -> memoryview:
        size = self.kind.size
        return memoryview(self.buffer.data)[self.offset + start * size : self.offset + stop * size]

    def writable_memory(self, start: int, stop: int) -> memoryview:
        """`memory`, behind the write barrier."""
        if open_logs:
            bytes_barrier(self.buffer, self.offset + start * self.kind.size, self.offset + stop * self.kind.size)
        return self.memory(start, stop)

    def read(self, start: int, stop: int) -> tuple[Any, ...]:
        return struct.unpack(f"={stop - start}{self.kind.code}", self.memory(start, stop))

    def write(self, start: int, numbers: Sequence[Any]) -> None:
        layout = f"={len(numbers)}{self.kind.code}"
        try:
            packed = struct.pack(layout, *numbers)
        except (struct.error, OverflowError):
            packed = struct.pack(layout, *map(self.kind.narrow, numbers))
        self.writable_memory(start, start + len(numbers))[:] = packed

    # The internal methods. Any key that is the text of a number is the array's, whether it is an index or not.

    def is_exotic_key(self, key: object) -> bool:
        if type(key) is str:
            return key[:1] in "-0123456789IN" and (key == "-0" or number_to_string(string_to_number(key)) == key)
        return type(key) is int

    def get(self, key: Key, receiver: Value = EMPTY) -> Value:
        if type(key) is int:
            return self.view[key] if key < len(self.view) else None
        return None if self.is_exotic_key(key) else JSObject.get(self, key, receiver)

    def set(self, key: Key, value: Value, receiver: Value = EMPTY) -> bool:
        if type(key) is not int and not self.is_exotic_key(key):
            return JSObject.set(self, key, value, receiver)
        if receiver is not EMPTY and receiver is not self:
            return not self.has_own(key) or ExoticObject.set(self, key, value, receiver)
        kind = self.kind
        number = kind.convert(value)
        if type(key) is int and key < len(self.view):
            if open_logs:
                bytes_barrier(self.buffer, start := self.offset + key * kind.size, start + kind.size)
            self.view[key] = BigInt(number) if kind.is_bigint else number
        return True

    def has(self, key: Key) -> bool:
        return self.has_own(key) if self.is_exotic_key(key) else JSObject.has(self, key)

    def has_own(self, key: Key) -> bool:
        return key < len(self.view) if type(key) is int else JSObject.has_own(self, key)

    def get_own(self, key: Key) -> Descriptor | None:
        if type(key) is int:
            return Descriptor.data(self.view[key]) if key < len(self.view) else None
        return JSObject.get_own(self, key)

    def define_own(self, key: Key, descriptor: Descriptor) -> bool:
        if not self.is_exotic_key(key):
            return JSObject.define_own(self, key, descriptor)
        flags = descriptor.writable, descriptor.enumerable, descriptor.configurable
        if not self.has_own(key) or descriptor.is_accessor or False in flags:
            return False
        return descriptor.value is EMPTY or self.set(key, descriptor.value)

    def delete(self, key: Key) -> bool:
        return key >= len(self.view) if type(key) is int else JSObject.delete(self, key)

    def own_keys(self) -> list[Key]:
        if len(self.view) > MAX_DENSE_LENGTH:
            raise range_error("Too many properties to enumerate")
        reserve(40 * len(self.view))
        return [*range(len(self.view)), *JSObject.own_keys(self)]

    def prevent_extensions(self) -> bool:
        """An array whose length can change cannot promise to get no new elements."""
        buffer = self.buffer
        is_fixed = buffer.max_length is None or (buffer.is_shared and self.extent is not None)
        return is_fixed and JSObject.prevent_extensions(self)


def batches(start: int, stop: int) -> Iterable[tuple[int, int]]:
    """Split a range of elements into parts that are each quick to handle, and poll between them."""
    return ((start, stop),) if 0 < stop - start <= BATCH else _polled_batches(start, stop)


def _polled_batches(start: int, stop: int) -> Iterator[tuple[int, int]]:
    for first in range(start, stop, BATCH):
        if first > start:
            poll()
        yield first, min(first + BATCH, stop)
