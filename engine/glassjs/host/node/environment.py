"""`process.env`: the program's changes, over the variables that the process has inherited.

An inherited value is asked of the host only when the program reads it, so a recording holds no others.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable

from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.conversions import to_key, to_string
from glassjs.runtime.effects import Constant, effect
from glassjs.runtime.objects import ExoticObject, JSObject
from glassjs.runtime.properties import Descriptor
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Key, Symbol, Value
from glassjs.text import from_units, to_units


def _names() -> tuple[str, ...]:
    if sys.platform == "win32":
        import nt

        spellings = {name.upper(): name for name in nt.environ}  # `os.environ` has `Path` as `PATH`
        return tuple(spellings.get(name, name) for name in os.environ)
    return tuple(os.environ)


def _value(name: str) -> str | None:
    try:
        return os.environ.get(name)
    except ValueError:  # a lone surrogate
        return None


VALUE = Constant("environment", _value)
NAMES: Constant[tuple[str, ...] | None] = Constant("environment.names", lambda _: _names())
_IS_SET = Constant("environment.is_set", lambda name: _value(name) is not None)


def _fold(key: Key) -> str:
    """On Windows, names that differ only in case are one variable."""
    return str(key).upper() if sys.platform == "win32" else str(key)


def inherited_with(changes: Iterable[tuple[str, str | None]]) -> dict[str, str]:
    """The environment for a child, inside an effect. A value of None removes a variable."""
    inherited = [(name, _value(name)) for name in _names()]
    latest = {_fold(name): (name, value) for name, value in (*inherited, *changes)}
    return {name: value for name, value in latest.values() if value is not None}


class Environment(ExoticObject):
    __slots__ = ("realm", "changes")

    def __init__(self, realm: Realm) -> None:
        JSObject.__init__(self, realm.object_prototype)
        self.realm = realm
        self.changes: dict[str, tuple[Key, str | None]] = {}  # the name as it was first spelt; None if it is deleted

    def _read(self, key: Key) -> str | None:
        name = _fold(key)
        if name in self.changes:
            return self.changes[name][1]
        value = self.realm.agent.host.constant(VALUE, from_units(name))
        return value and to_units(value)

    def _store(self, key: Key, value: str | None) -> None:
        name, old = self.changes.get(_fold(key), (key, None))
        write_barrier(self)
        self.changes[_fold(key)] = key if old is None else name, value
        if _fold(key) == "TZ":
            self._follow_time_zone("/" if value is None else value)

    def _follow_time_zone(self, setting: str) -> None:
        from glassjs.builtins.date.constructor import TIME_ZONE
        from glassjs.builtins.date.zones import system_zone_setting

        self.realm.state[TIME_ZONE] = self.realm.agent.host.effect(system_zone_setting, setting)

    def is_exotic_key(self, key: object) -> bool:
        return type(key) is not Symbol

    def get_own(self, key: Key) -> Descriptor | None:
        value = self._read(key) if self.is_exotic_key(key) else None
        return None if value is None else Descriptor.data(value)

    def has_own(self, key: Key) -> bool:
        if not self.is_exotic_key(key):
            return False
        name = _fold(key)
        if name in self.changes:
            return self.changes[name][1] is not None
        return bool(self.realm.agent.host.constant(_IS_SET, from_units(name)))

    def is_enumerable(self, key: Key) -> bool:
        return self.has_own(key)

    def set(self, key: Key, value: Value, receiver: Value = EMPTY) -> bool:
        """To overwrite a variable is not to read it."""
        if (receiver is EMPTY or receiver is self) and self.has_own(key):
            return self.define_own(key, Descriptor(value))
        return ExoticObject.set(self, key, value, receiver)

    def define_own(self, key: Key, descriptor: Descriptor) -> bool:
        if descriptor.value is EMPTY or type(key) is Symbol:
            return False
        self._store(key, to_string(descriptor.value))
        return True

    def delete(self, key: Key) -> bool:
        if self.is_exotic_key(key):
            self._store(key, None)
        return True

    def own_keys(self) -> list[Key]:
        names = self.realm.agent.host.constant(NAMES)
        inherited = map(to_units, names or ())
        keys = {_fold(name): to_key(name) for name in inherited}
        for folded, (name, value) in self.changes.items():
            keys.setdefault(folded, name)
            if value is None:
                del keys[folded]
        return list(keys.values())


@effect("system.locale", is_harmless=True)
def system_locale() -> str:
    """The user's language, as a language tag: `de_AT.UTF-8` gives `de-AT`."""
    if sys.platform == "win32":
        import ctypes

        name = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetUserDefaultLocaleName(name, len(name))
        return name.value
    setting = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or "C"
    return setting.partition(".")[0].partition("@")[0].replace("_", "-")
