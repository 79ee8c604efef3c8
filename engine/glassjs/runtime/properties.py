"""Property attributes and descriptors."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, TypeAlias

from glassjs.runtime.values import EMPTY, Value, same_value

WRITABLE: Final = 1
ENUMERABLE: Final = 2
CONFIGURABLE: Final = 4

NO_ATTRIBUTES: Final = 0
WRITABLE_CONFIGURABLE: Final = WRITABLE | CONFIGURABLE  # as a method of a class or of the standard library
ALL_ATTRIBUTES: Final = WRITABLE | ENUMERABLE | CONFIGURABLE  # as made by assignment


class Accessor:
    """Never changed once made. A missing getter or setter is None."""

    __slots__ = ("getter", "setter", "flags")
    is_undone = False

    def __init__(self, getter: Value, setter: Value, flags: int) -> None:
        self.getter = getter
        self.setter = setter
        self.flags = flags


class Deferred:
    """A lazy property, built on first touch: `build(owner)` gives its value, or its `Accessor`.

    A *timeless* one gives the same whenever it is built, so that an undo can leave it built; see `barrier.timeless`.
    """

    __slots__ = ("build", "flags", "is_timeless")
    is_undone = False

    def __init__(self, build: Callable[[Any], Value], flags: int, is_timeless: bool = True) -> None:
        self.is_timeless = is_timeless
        self.build = build
        self.flags = flags


Attributes: TypeAlias = dict[Any, int | Accessor | Deferred]


class Descriptor:
    """The specification's Property Descriptor. An absent value, getter or setter is EMPTY; an absent flag is None."""

    __slots__ = ("value", "writable", "enumerable", "configurable", "getter", "setter")

    def __init__(
        self,
        value: Value = EMPTY,
        writable: bool | None = None,
        enumerable: bool | None = None,
        configurable: bool | None = None,
        getter: Value = EMPTY,
        setter: Value = EMPTY,
    ) -> None:
        self.value = value
        self.writable = writable
        self.enumerable = enumerable
        self.configurable = configurable
        self.getter = getter
        self.setter = setter

    @staticmethod
    def data(value: Value, flags: int = ALL_ATTRIBUTES) -> Descriptor:
        return Descriptor(value, bool(flags & WRITABLE), bool(flags & ENUMERABLE), bool(flags & CONFIGURABLE))

    @property
    def is_accessor(self) -> bool:
        return self.getter is not EMPTY or self.setter is not EMPTY

    @property
    def is_data(self) -> bool:
        return self.value is not EMPTY or self.writable is not None

    @property
    def flags(self) -> int:
        flags = (WRITABLE if self.writable else 0) | (ENUMERABLE if self.enumerable else 0)
        return flags | CONFIGURABLE if self.configurable else flags

    def over(self, current: Descriptor | None) -> Descriptor:
        """The complete descriptor that results from applying this one to a property, or to none."""
        old = current or Descriptor()
        result = Descriptor(
            enumerable=bool(old.enumerable if self.enumerable is None else self.enumerable),
            configurable=bool(old.configurable if self.configurable is None else self.configurable),
        )
        if self.is_accessor or (old.is_accessor and not self.is_data):
            result.getter = _first_present(self.getter, old.getter)
            result.setter = _first_present(self.setter, old.setter)
        else:
            result.value = _first_present(self.value, old.value)
            result.writable = bool(old.writable if self.writable is None else self.writable)
        return result

    def is_compatible(self, current: Descriptor | None, extensible: bool) -> bool:
        """Whether this may be applied to a property: IsCompatiblePropertyDescriptor."""
        if current is None:
            return extensible
        if current.configurable:
            return True
        if self.configurable or self.enumerable not in (None, current.enumerable):
            return False
        if current.is_accessor:
            return (
                not self.is_data
                and (self.getter is EMPTY or self.getter is current.getter)
                and (self.setter is EMPTY or self.setter is current.setter)
            )
        if self.is_accessor:
            return False
        if current.writable:
            return True
        return not self.writable and (self.value is EMPTY or same_value(self.value, current.value))


def _first_present(new: Value, old: Value) -> Value:
    return new if new is not EMPTY else old if old is not EMPTY else None
