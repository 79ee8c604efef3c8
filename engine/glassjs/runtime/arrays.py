"""Arrays, in three representations: dense, sparse and queue.

An array changes its representation by changing its class. Fast paths test `type(a) is JSArray`, the dense form.
"""

from __future__ import annotations

from _bisect import bisect_left

from glassjs.interruption import polled
from glassjs.limits import MAX_DENSE_LENGTH
from glassjs.runtime.agent import current_realm, reserve
from glassjs.runtime.barrier import element_barrier, open_logs, write_barrier
from glassjs.runtime.conversions import to_number, to_uint32
from glassjs.runtime.errors import range_error
from glassjs.runtime.inline_caches import has_free_elements
from glassjs.runtime.objects import MAX_ARRAY_INDEX, ExoticObject, JSObject
from glassjs.runtime.properties import ALL_ATTRIBUTES, NO_ATTRIBUTES, WRITABLE, Descriptor
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.shapes import ELEMENTS
from glassjs.runtime.values import EMPTY, Key, Value

_MAX_GAP = 4096  # holes that one write may add, beyond doubling the length, before the array turns sparse
_SMALL_GAP = 1024
_QUEUE_LENGTH = 1024  # from here on, moving all elements for a `shift` costs more than leaving the fast path

_SORTED_INDICES: StateKey[tuple[object, list[int]]] = StateKey("indices of a sparse array", is_incidental=True)


class JSArray(ExoticObject):
    """The dense form: extensible, with a writable length and plain elements in `items`, where EMPTY is a hole."""

    __slots__ = ("items", "extent", "version")
    value_slots = ("items",)

    inspected_as = "array"
    class_name = "Array"
    extent: int  # used by the sparse form and the queue
    version: object  # of the sparse form: a new object whenever an element may have been added

    def __init__(self, proto: JSObject | None, items: list[Value]) -> None:
        JSObject.__init__(self, proto)
        self.items = items

    @property
    def length(self) -> int:
        return len(self.items)

    @property
    def element_list(self) -> list[Value] | None:
        """For `element_barrier`: the list whose items may be saved one by one."""
        return self.items if type(self) is JSArray else None

    def truncate(self, length: int) -> None:
        """For an undo."""
        del self.items[length:]

    def is_exotic_key(self, key: object) -> bool:
        return key == "length" or (type(key) is int and key <= MAX_ARRAY_INDEX)

    def has_elements(self) -> bool:
        return self.length > 0 or JSObject.has_elements(self)

    def get(self, key: Key, receiver: Value = EMPTY) -> Value:
        if type(key) is int:
            if key < len(self.items) and (item := self.items[key]) is not EMPTY:
                return item
        elif key == "length":
            return len(self.items)
        return JSObject.get(self, key, receiver)

    def set(self, key: Key, value: Value, receiver: Value = EMPTY) -> bool:
        if type(key) is int and (receiver is EMPTY or receiver is self):
            items = self.items
            if open_logs:
                element_barrier(self, min(key, len(items)))
            if key < len(items):
                if items[key] is not EMPTY or has_free_elements(self):
                    items[key] = value
                    return True
            elif key == len(items) and has_free_elements(self):
                items.append(value)
                return True
            elif key < len(items) + _SMALL_GAP and key < MAX_DENSE_LENGTH and has_free_elements(self):
                items += [EMPTY] * (key - len(items))
                items.append(value)
                return True
        return ExoticObject.set(self, key, value, receiver)

    def has_own(self, key: Key) -> bool:
        if type(key) is int and key < len(self.items):
            return self.items[key] is not EMPTY
        return key == "length" or JSObject.has_own(self, key)

    def get_own(self, key: Key) -> Descriptor | None:
        if type(key) is int and key < len(self.items):
            item = self.items[key]
            return None if item is EMPTY else Descriptor.data(item)
        return Descriptor.data(len(self.items), WRITABLE) if key == "length" else JSObject.get_own(self, key)

    def define_own(self, key: Key, descriptor: Descriptor) -> bool:
        if key == "length":
            return self._define_length(descriptor)
        if type(key) is not int or key > MAX_ARRAY_INDEX:
            return JSObject.define_own(self, key, descriptor)
        result = descriptor.over(self.get_own(key))
        if result.flags != ALL_ATTRIBUTES or key > 2 * len(self.items) + _MAX_GAP:
            self._make_sparse()
            return self.define_own(key, descriptor)
        write_barrier(self)
        self.shape.invalidate(ELEMENTS)
        if key >= len(self.items):
            self._resize(key + 1)
        self.items[key] = result.value
        return True

    def create_data_property(self, key: Key, value: Value) -> bool:
        if type(self) is JSArray and type(key) is int and self.shape.shared is None:
            if open_logs:
                element_barrier(self, min(key, len(self.items)))
            if key == len(self.items):
                self.items.append(value)
                return True
            if key < len(self.items):
                self.items[key] = value
                return True
        return ExoticObject.create_data_property(self, key, value)

    def delete(self, key: Key) -> bool:
        if type(key) is int and key < len(self.items):
            if open_logs:
                element_barrier(self, key)
            self.items[key] = EMPTY
            return True
        return key != "length" and JSObject.delete(self, key)

    def own_keys(self) -> list[Key]:
        reserve(40 * (len(self.items) - self.items.count(EMPTY)))
        indices = [index for index, item in enumerate(polled(self.items)) if item is not EMPTY]
        return [*indices, "length", *JSObject.own_keys(self)]

    def prevent_extensions(self) -> bool:
        self._make_sparse()
        return self.prevent_extensions()

    def restrict_plain(self, flags: int) -> None:
        JSObject.restrict_plain(self._make_sparse(), flags)
        if not flags & WRITABLE and self.extent >= 0:
            self.extent = ~self.extent

    def shift(self) -> Value:
        """Remove and return the first item, which may be a hole. For a dense array or a queue that is not empty."""
        if open_logs:
            write_barrier(self)
        if len(self.items) < _QUEUE_LENGTH:
            return self.items.pop(0)
        self.__class__ = QueueArray
        self.extent = 0
        return self.shift()

    def _define_length(self, descriptor: Descriptor) -> bool:
        if descriptor.value is not EMPTY:
            length = to_uint32(descriptor.value)
            if length != to_number(descriptor.value):
                raise range_error("Invalid array length")
            descriptor = Descriptor(length, descriptor.writable, descriptor.enumerable, descriptor.configurable)
        current = self.get_own("length")  # read only now: the conversions may have changed the array, and its form
        if not descriptor.is_compatible(current, True):
            return False
        result = descriptor.over(current)
        if type(self) is JSArray and result.writable and result.value <= max(MAX_DENSE_LENGTH, len(self.items)):
            self._resize(result.value)
            return True
        return self._make_sparse().set_length(result.value, bool(result.writable))

    def _resize(self, length: int) -> None:
        write_barrier(self)
        missing = length - len(self.items)
        if missing > 0:
            reserve(8 * missing)
            self.items.extend([EMPTY] * missing)
        else:
            del self.items[length:]

    def _make_sparse(self) -> SparseArray:
        if not isinstance(self, SparseArray):
            reserve(64 * (len(self.items) - self.items.count(EMPTY)))
            elements = {index: item for index, item in enumerate(polled(self.items)) if item is not EMPTY}
            write_barrier(self)
            self.extent, self.version = len(self.items), object()
            self.props.update(elements)
            self.items.clear()
            self.__class__ = SparseArray
        assert isinstance(self, SparseArray)
        return self


class SparseArray(JSArray):
    """Dictionary mode: elements are ordinary properties. `extent` is the length, or `~length` if that is read-only."""

    __slots__ = ()

    @property
    def length(self) -> int:
        return self.extent if self.extent >= 0 else ~self.extent

    def get(self, key: Key, receiver: Value = EMPTY) -> Value:
        return self.length if key == "length" else JSObject.get(self, key, receiver)

    def set(self, key: Key, value: Value, receiver: Value = EMPTY) -> bool:
        if receiver is not EMPTY and receiver is not self:
            return ExoticObject.set(self, key, value, receiver)
        if type(key) is int and key <= MAX_ARRAY_INDEX:
            if self.extent >= 0 and has_free_elements(self):
                if open_logs:
                    write_barrier(self)
                is_new = key not in self.props
                self.props[key] = value
                if is_new:
                    self._note_element(key)
                return True
            if isinstance(flags := self.find_own(key), int) and flags & WRITABLE:
                write_barrier(self)
                self.props[key] = value
                return True
        elif key == "length" and type(value) is int and 0 <= value <= self.extent:
            return value == self.extent or self.set_length(value, True)
        return ExoticObject.set(self, key, value, receiver)

    def get_own(self, key: Key) -> Descriptor | None:
        if key == "length":
            return Descriptor.data(self.length, WRITABLE if self.extent >= 0 else NO_ATTRIBUTES)
        return JSObject.get_own(self, key)

    def define_own(self, key: Key, descriptor: Descriptor) -> bool:
        if key == "length":
            return self._define_length(descriptor)
        if type(key) is not int or key > MAX_ARRAY_INDEX:
            return JSObject.define_own(self, key, descriptor)
        if (key >= self.length and self.extent < 0) or not JSObject.define_own(self, key, descriptor):
            return False
        self._note_element(key)
        return True

    def _note_element(self, index: int) -> None:
        self.version = object()
        if 0 <= self.extent <= index:
            self.extent = index + 1
        if 0 < self.extent < 4 * len(self.props) and self.shape.shared is None:
            self._make_dense()

    def own_keys(self) -> list[Key]:
        keys = JSObject.own_keys(self)
        keys.insert(sum(type(key) is int and key <= MAX_ARRAY_INDEX for key in keys), "length")
        return keys

    def sorted_indices(self) -> list[int]:
        """The indices of all elements, and maybe of some deleted ones. The realm caches the last such list."""
        state = current_realm().state
        cached = state.get(_SORTED_INDICES)
        if cached is None or cached[0] is not self.version:
            keys = polled([*(self.shape.attributes | self.props)])
            cached = state[_SORTED_INDICES] = self.version, sorted([key for key in keys if type(key) is int])
        return cached[1]

    def prevent_extensions(self) -> bool:
        return JSObject.prevent_extensions(self)

    def set_length(self, length: int, writable: bool) -> bool:
        """Shortening stops at the last element that cannot be deleted."""
        doomed: range | list[int] = range(self.length - 1, length - 1, -1)
        if len(doomed) > len(self.props):
            indices = self.sorted_indices()
            doomed = indices[bisect_left(indices, length) : bisect_left(indices, self.length)][::-1]
        reached = next((index + 1 for index in doomed if not self.delete(index)), length)
        write_barrier(self)
        self.extent = reached if writable else ~reached
        if self.extent == 0 and self.shape.shared is None:
            self._make_dense()
        return reached == length

    def _make_dense(self) -> None:
        self.items.extend([self.props.pop(index, EMPTY) for index in range(self.extent)])
        self.__class__ = JSArray  # type: ignore[assignment]


class QueueArray(JSArray):
    """A long dense array that is being shifted: the first `extent` items are gone.

    Only `shift` and reading and writing elements work on this form. For any other operation, and once half of the items
    are gone, the array becomes a dense array again.
    """

    __slots__ = ()

    @property
    def length(self) -> int:
        return len(self.items) - self.extent

    def settle(self) -> JSArray:
        write_barrier(self)
        del self.items[: self.extent]
        self.__class__ = JSArray  # type: ignore[assignment]
        return self

    def shift(self) -> Value:
        if open_logs:
            write_barrier(self)
        first, self.items[self.extent] = self.items[self.extent], EMPTY
        self.extent += 1
        if 2 * self.extent >= len(self.items):
            self.settle()
        return first

    def get(self, key: Key, receiver: Value = EMPTY) -> Value:
        if type(key) is int and key < self.length and (item := self.items[key + self.extent]) is not EMPTY:
            return item
        return self.length if key == "length" else JSObject.get(self, key, receiver)

    def set(self, key: Key, value: Value, receiver: Value = EMPTY) -> bool:
        if type(key) is int and key <= self.length and receiver in (EMPTY, self) and has_free_elements(self):
            return JSArray.set(self, key + self.extent, value)
        return self.settle().set(key, value, receiver)

    def has_own(self, key: Key) -> bool:
        if type(key) is int and key < self.length:
            return self.items[key + self.extent] is not EMPTY
        return key == "length" or JSObject.has_own(self, key)

    def get_own(self, key: Key) -> Descriptor | None:
        return self.settle().get_own(key)

    def define_own(self, key: Key, descriptor: Descriptor) -> bool:
        return self.settle().define_own(key, descriptor)

    def delete(self, key: Key) -> bool:
        return self.settle().delete(key)

    def own_keys(self) -> list[Key]:
        return self.settle().own_keys()

    def _make_sparse(self) -> SparseArray:
        return self.settle()._make_sparse()


def array_create(proto: JSObject | None, length: int) -> JSArray:
    """An array of holes: ArrayCreate."""
    array = JSArray(proto, [])
    if length:
        array.define_own("length", Descriptor(length))
    return array


def dense_items(value: Value) -> list[Value] | None:
    """The list behind an array, if using it directly is the same as going through the internal methods.

    A hole in the list is a property that does not exist. The list is valid only until any JavaScript runs.
    """
    if type(value) is QueueArray:
        value.settle()
    if type(value) is JSArray and (ELEMENTS in value.shape.settable or has_free_elements(value)):
        return value.items
    return None
