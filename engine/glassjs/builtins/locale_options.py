"""Reading the options of a `toLocale…` method, with the checks of ECMA-402."""

from __future__ import annotations

from collections.abc import Container

from glassjs.runtime.conversions import to_number, to_object, to_string
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error
from glassjs.runtime.values import Value


class LocaleOptions:
    def __init__(self, options: Value, method: str) -> None:
        self._source = None if options is None else to_object(options)
        self._method = method

    def get(self, name: str) -> Value:
        return None if self._source is None else self._source.get(name)

    def text(self, name: str) -> str | None:
        value = self.get(name)
        return None if value is None else to_string(value)

    def choice(self, name: str, allowed: Container[str]) -> str:
        """Empty if the option is absent."""
        value = self.text(name)
        if value is not None and value not in allowed:
            raise range_error(f"Value {describe(value)} out of range for {self._method} options property {name}")
        return value or ""

    def count(self, name: str, least: int, most: int) -> int | None:
        value = self.get(name)
        if value is None:
            return None
        number = to_number(value)
        if not least <= number <= most:
            raise range_error(f"{name} value is out of range.")
        return int(number)
