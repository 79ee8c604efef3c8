"""`process.env`: a copy of the environment, whose values are always strings."""

from __future__ import annotations

import os
import sys

from glassjs.runtime.conversions import to_key, to_string
from glassjs.runtime.effects import effect
from glassjs.runtime.objects import ExoticObject, JSObject
from glassjs.runtime.properties import Descriptor
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Key, Symbol
from glassjs.text import to_units


@effect("process.environment", is_harmless=True)
def _variables() -> tuple[tuple[str, str], ...]:
    if sys.platform == "win32":
        import nt

        spellings = {name.upper(): name for name in nt.environ}  # `os.environ` has `Path` as `PATH`
        return tuple((spellings.get(name, name), value) for name, value in os.environ.items())
    return tuple(os.environ.items())


def _fold(key: Key) -> Key:
    """On Windows, names that differ only in case are one variable."""
    if sys.platform == "win32" and isinstance(key, str):
        return key.upper()
    return key


class Environment(ExoticObject):
    __slots__ = ("realm", "variables")

    def __init__(self, realm: Realm) -> None:
        JSObject.__init__(self, realm.object_prototype)
        self.realm = realm
        self.variables: dict[Key, tuple[Key, str]] = {}  # the name as it was first spelt, and the value
        for name, value in realm.agent.host.effect(_variables):
            self._store(to_key(to_units(name)), to_units(value))

    def _store(self, key: Key, value: str) -> None:
        name, _ = self.variables.get(_fold(key), (key, None))
        self.variables[_fold(key)] = name, value

    def is_exotic_key(self, key: object) -> bool:
        return type(key) is not Symbol

    def get_own(self, key: Key) -> Descriptor | None:
        variable = self.variables.get(_fold(key))
        return None if variable is None else Descriptor.data(variable[1])

    def define_own(self, key: Key, descriptor: Descriptor) -> bool:
        if descriptor.value is EMPTY or type(key) is Symbol:
            return False
        self._store(key, to_string(descriptor.value))
        self._follow_time_zone(key)
        return True

    def delete(self, key: Key) -> bool:
        self.variables.pop(_fold(key), None)
        self._follow_time_zone(key)
        return True

    def _follow_time_zone(self, key: Key) -> None:
        if _fold(key) == "TZ":
            from glassjs.builtins.date.constructor import TIME_ZONE
            from glassjs.builtins.date.zones import system_zone_setting

            _, setting = self.variables.get("TZ", (None, "/"))
            self.realm.state[TIME_ZONE] = self.realm.agent.host.effect(system_zone_setting, setting)

    def own_keys(self) -> list[Key]:
        return [name for name, _ in self.variables.values()]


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
