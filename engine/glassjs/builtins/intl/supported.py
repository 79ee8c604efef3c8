"""The values that the services accept (ECMA-402, "Intl.supportedValuesOf")."""

from __future__ import annotations

from collections.abc import Callable, Collection

from glassjs.builtins.date.zone_database import primary_names
from glassjs.builtins.intl.collation_tables import all_collations
from glassjs.builtins.intl.data import babel_data, supplemental
from glassjs.builtins.intl.units import UNITS


def calendars() -> Collection[str]:
    from glassjs.builtins.temporal.calendar_systems import CALENDARS

    return CALENDARS


VALUES: dict[str, Callable[[], Collection[str]]] = {
    "calendar": calendars,
    "collation": all_collations,
    "currency": lambda: babel_data("en")["currency_names"],
    "numberingSystem": lambda: supplemental("numbers")["digits"],
    "timeZone": lambda: set(primary_names().values()),
    "unit": lambda: UNITS,
}
