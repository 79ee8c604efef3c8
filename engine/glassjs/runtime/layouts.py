"""Fast mode: objects whose properties are Python attributes, so that CPython's own inline caches serve them.

A `Layout` is a hidden class, made as a Python class. Its objects have no dict: the nth property is in the nth slot,
and the slots that are set always form a prefix, which keeps the order of the keys. For a key `x` the class may have

    js_value_x     an alias of the property's slot, or else the value that the prototype chain has
    js_before_x    an alias of the slot before it, while no prototype intercepts a write
    js_getter_x    the getter that the prototype chain has

so a read is `o.js_value_x`, a write is `o.js_before_x; o.js_value_x = v`, and the guard of both is AttributeError.

Only named reads and writes know of fast mode. All other code reads `props`, which moves the object to dictionary mode
for good. A layout whose objects keep being moved is retired, and its constructor or literal makes dicts from then on.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from operator import attrgetter
from sys import intern
from typing import TYPE_CHECKING, Any, ClassVar, Final

from glassjs.runtime.barrier import mark_new, open_logs, write_barrier
from glassjs.runtime.inline_caches import fill_cache, get_named, set_named
from glassjs.runtime.objects import JSObject, SlottedObject
from glassjs.runtime.shapes import NOTHING, UNDECIDED, Shape, shape_for
from glassjs.runtime.values import EMPTY, Key, Value

if TYPE_CHECKING:
    from glassjs.runtime.agent import Agent
    from glassjs.runtime.realm import Realm

VALUE, BEFORE, GETTER = "js_value_", "js_before_", "js_getter_"  # no attribute of the engine starts with `js_`

MOST_SLOTS: Final = 64
_MOST_MISSES = 9  # before a layout is retired; an invalidation counts as one
_MOVE = 3  # the misses that a move to dictionary mode counts as
_MOST_ABSENCES = 64  # reads of a slot that is not set, which are slow, before each of them moves its object
SLOTS: Final = tuple(intern(f"slot{index}") for index in range(MOST_SLOTS))
_OF_CONSTRUCTOR = ()  # in `Shape.layouts`, where the other keys are those of a literal

_set_props = vars(JSObject)["props"].__set__


@lru_cache(maxsize=8192)
def attribute_name(role: str, key: str) -> str:
    """A Python identifier that stands for this key alone. A key that is not one itself is spelt in hexadecimal."""
    if key.isascii() and key.isidentifier():
        return intern(role + key)
    return intern(f"{role}0{key.encode('utf-8', 'surrogatepass').hex()}")


class FastObject(SlottedObject):
    """An object in fast mode. It is extensible, has a shared shape, and has only plain properties with names."""

    __slots__ = ()

    is_fast = True
    layout: ClassVar[Layout]
    __init__ = object.__init__  # so that calling the class runs no Python code

    @property
    def props(self) -> dict[Any, Value]:  # type: ignore[override]
        self.leave_fast_mode()
        return self.props

    def slot_values(self) -> dict[Any, Value]:
        """A copy of the properties. Unlike `props`, it keeps the object in fast mode."""
        values = {}
        for key, slot in self.layout.slots.items():
            if (value := getattr(self, slot, EMPTY)) is EMPTY:
                break
            values[key] = value
        return values

    def leave_fast_mode(self) -> None:
        layout, props = self.layout, self.slot_values()
        _set_props(self, props)
        self.__class__ = layout.storage  # type: ignore[assignment]
        for slot in SLOTS[: len(props)]:
            delattr(self, slot)
        layout.note_misses(_MOVE if props else _MOST_MISSES)  # its constructor will do the same to every object


@cache
def _storage(capacity: int) -> type[SlottedObject]:
    """The class of an object that has left fast mode. Python lets an object change only to a class of equal slots."""
    return type(f"Slots{capacity}", (SlottedObject,), {"__slots__": SLOTS[:capacity], "__module__": __name__})


class Layout:
    """The keys of some fast objects, in order. It learns each new key from the first object that gains it."""

    __slots__ = (
        "shape", "capacity", "storage", "cls", "fast_class", "slots", "cached", "may_cache", "misses", "absences",
        "_read", "__weakref__",
    )  # fmt: skip
    is_program_state = False

    def __init__(self, shape: Shape, size: int, agent: Agent) -> None:
        self.shape = shape
        self.capacity = min(max(2, 1 << (size - 1).bit_length()), MOST_SLOTS)
        self.storage = _storage(self.capacity)
        members = {"__slots__": (), "__module__": __name__, "layout": self}
        self.cls: Any = type("Fast", (FastObject, self.storage), members)
        self.fast_class: Any = self.cls  # None once the layout is retired
        self.slots: dict[str, str] = {}  # the name of each key's slot
        self.cached: set[str] = set()  # the keys for which the class holds something about the prototype chain
        self.may_cache = True
        self.misses = self.absences = 0
        self._read: Callable[[Any], tuple[Value, ...]] | None = None
        agent.layout_budget -= 1

    def add_key(self, key: str) -> None:
        self._uncache(key)
        slot = SLOTS[len(self.slots)]
        setattr(self.cls, attribute_name(VALUE, key), getattr(self.storage, slot))
        self.slots[key] = slot
        self._read = None

    def values_of(self, target: FastObject) -> tuple[Value, ...]:
        """The values of an object's properties, in order."""
        if self._read is None:
            self._read = attrgetter("shape", "shape", *self.slots.values())  # two names or more give a tuple
        try:
            return self._read(target)[2:]
        except AttributeError:
            return tuple([getattr(target, slot) for slot in self.slots.values() if hasattr(target, slot)])

    def cache(self, role: str, key: str, value: object) -> None:
        """Copy an entry of the shape's inline caches into the class. `Shape.invalidate` takes both out."""
        self.shape.add_copy(key, self)
        self.cached.add(key)
        setattr(self.cls, attribute_name(role, key), value)

    def invalidate(self, key: str) -> None:
        self._uncache(key)
        self.note_misses(1)
        if self.fast_class is None:
            self.stop_caching()

    def stop_caching(self) -> None:
        """From now on, an object that needs its prototype chain moves to dictionary mode."""
        self.may_cache = False
        for key in list(self.cached):
            self._uncache(key)

    def _uncache(self, key: str) -> None:
        if key in self.cached:
            for role in (BEFORE,) if key in self.slots else (VALUE, GETTER):
                if (name := attribute_name(role, key)) in vars(self.cls):
                    delattr(self.cls, name)
            self.cached.discard(key)

    def note_misses(self, count: int) -> None:
        self.misses += count
        if self.misses >= _MOST_MISSES:
            self.retire()

    def retire(self) -> None:
        """Make no more fast objects. Those that exist stay as they are."""
        if self.shape.layouts.get(_OF_CONSTRUCTOR) is self:
            self.shape.fast_class = None
        self.fast_class = None


def _new_layout(shape: Shape, keys: tuple[Key, ...], size: int, agent: Agent) -> Layout | None:
    """Only JIT code gains from fast mode, and a Python class costs as much as a hundred objects."""
    if agent.threshold is None or agent.layout_budget <= 0:
        return None
    if shape.layouts is NOTHING:
        shape.layouts = {}
    layout = shape.layouts[keys] = Layout(shape, size, agent)
    return layout


# Allocation


def new_instance(proto: JSObject, agent: Agent) -> JSObject:
    """The empty object that a constructor starts with."""
    shape = proto.shape.child_shapes.get(JSObject) or shape_for(proto, JSObject, JSObject.preset)
    cls = _choose_class(shape, agent) if shape.fast_class is UNDECIDED else shape.fast_class
    if cls is None:
        return JSObject(proto)
    made: JSObject = cls()
    made.shape = shape
    if open_logs:
        mark_new(made)
    return made


def _choose_class(shape: Shape, agent: Agent) -> Any:
    """Slack tracking: the first instance has all the room it may need, and shows how much the others get."""
    previous = shape.layouts.get(_OF_CONSTRUCTOR)
    size = MOST_SLOTS if previous is None else len(previous.slots) + (len(previous.slots) == previous.capacity)
    layout = _new_layout(shape, _OF_CONSTRUCTOR, size, agent) if size <= MOST_SLOTS else None
    if layout is None or previous is not None:
        shape.fast_class = layout and layout.cls
    return layout and layout.cls


def literal_layout(keys: tuple[Key, ...], realm: Realm) -> Layout | None:
    """The layout of the object literals that have these keys, or None if they are to be dicts."""
    shape = shape_for(realm.object_prototype, JSObject, JSObject.preset)
    if not 0 < len(set(keys)) == len(keys) <= MOST_SLOTS or any(type(key) is not str for key in keys):
        return None
    layout = shape.layouts.get(keys)
    if layout is None and (layout := _new_layout(shape, keys, len(keys), realm.agent)):
        for key in keys:
            layout.add_key(str(key))
    return layout if layout and layout.fast_class else None


def new_literal(layout: Layout, values: Sequence[Value]) -> JSObject:
    made: JSObject = layout.cls()
    made.shape = layout.shape
    if open_logs:
        mark_new(made)
    for slot, value in zip(SLOTS, values):  # noqa: B905  (the keyword makes it twice as slow)
        setattr(made, slot, value)
    return made


# The miss handlers


def get_fast(target: Any, key: str) -> Value:
    """The same as `get_named`, for an object in fast mode."""
    layout, shape = target.layout, target.shape
    if key in layout.slots:
        value = getattr(target, layout.slots[key], EMPTY)
        return _get_unset(target, key) if value is EMPTY else value
    if not (layout.may_cache and (key in shape.inherited or key in shape.accessors or fill_cache(target, key))):
        return get_named(target, key)
    is_data = key in shape.inherited
    value = shape.inherited[key] if is_data else shape.accessors[key].getter
    if not is_data and value is None:
        return get_named(target, key)
    if key not in layout.cached:
        layout.cache(VALUE if is_data else GETTER, key, value)
    return value if is_data else value.call(value, target)


def _get_unset(target: Any, key: str) -> Value:
    """Read a key that only other objects of the layout have so far, as in `if (!this.cache) this.cache = []`."""
    layout, shape = target.layout, target.shape
    layout.absences += 1
    if layout.absences > _MOST_ABSENCES or not (key in shape.inherited or fill_cache(target, key)):
        return get_named(target, key)
    return shape.inherited[key] if key in shape.inherited else get_named(target, key)


def set_fast(target: Any, key: str, value: Value) -> bool:
    """The same as `set_named`, for an object in fast mode."""
    if key not in target.shape.accessors and store_in_slot(target, key, value):
        return True
    accessor = None if key in target.layout.slots else target.shape.accessors.get(key)
    if accessor is None or accessor.setter is None:
        return set_named(target, key, value)
    accessor.setter.call(accessor.setter, target, value)
    return True


def store_in_slot(target: Any, key: str, value: Value) -> bool:
    """Write or add a property, unless a prototype intercepts the key or the object would not fit its layout."""
    layout, shape = target.layout, target.shape
    if key not in shape.settable and key not in shape.accessors:
        fill_cache(target, key)
    if key not in shape.settable or not layout.may_cache:
        return False
    slots = layout.slots
    index = SLOTS.index(slots[key]) if key in slots else len(slots)
    before = SLOTS[index - 1] if index else "shape"  # which is always set
    if not hasattr(target, before):
        return False
    if index == layout.capacity:
        if shape.fast_class is layout.cls:
            shape.fast_class = UNDECIDED  # the next instance gets more room
        return False
    if key not in slots:
        layout.add_key(key)
    if key not in layout.cached:
        layout.cache(BEFORE, key, getattr(layout.storage, before))
    if open_logs:
        write_barrier(target, key)
    setattr(target, slots[key], value)
    return True
