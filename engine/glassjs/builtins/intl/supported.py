"""The values that the services accept (ECMA-402, "Intl.supportedValuesOf")."""

from __future__ import annotations

from collections.abc import Callable, Collection

from glassjs.builtins.date.zone_database import primary_names
from glassjs.builtins.intl.data import babel_data, supplemental
from glassjs.builtins.intl.units import UNITS


def calendars() -> Collection[str]:
    from glassjs.builtins.temporal.calendar_systems import CALENDARS

    return CALENDARS


def collations_of(locale: str | None) -> list[str]:
    """Besides its standard one, in order. None is a locale that we have no data for."""
    return ["emoji", "eor"]


VALUES: dict[str, Callable[[], Collection[str]]] = {
    "calendar": calendars,
    "collation": lambda: collations_of(None),
    "currency": lambda: babel_data("en")["currency_names"],
    "numberingSystem": lambda: supplemental("numbers")["digits"],
    "timeZone": lambda: set(primary_names().values()),
    "unit": lambda: UNITS,
}
