"""The arguments of a request, checked as they are read."""

from __future__ import annotations

from typing import Any, TypeVar

from glassjs.debug import DebuggerError

T = TypeVar("T")

_KINDS = {str: "a string", int: "a whole number", bool: "true or false", list: "an array", dict: "an object"}


class Arguments:
    def __init__(self, fields: object, name: str = "arguments") -> None:
        self.fields: dict[str, Any] = _checked(fields, dict, name)

    def need(self, name: str, kind: type[T]) -> T:
        if self.fields.get(name) is None:
            raise DebuggerError(f'"{name}" is missing')
        return _checked(self.fields[name], kind, name)

    def maybe(self, name: str, kind: type[T]) -> T | None:
        return None if self.fields.get(name) is None else self.need(name, kind)

    def text(self, name: str) -> str:
        return self.maybe(name, str) or ""

    def flag(self, name: str, default: bool = False) -> bool:
        given = self.maybe(name, bool)
        return default if given is None else given

    def amount(self, name: str) -> int:
        """A non-negative integer; 0 if the argument is missing."""
        number = self.maybe(name, int) or 0
        if number < 0:
            raise DebuggerError(f'"{name}" must not be negative')
        return number

    def part(self, name: str) -> Arguments:
        return Arguments(self.maybe(name, dict) or {}, name)

    def each(self, name: str, kind: type[T]) -> list[T]:
        return [_checked(item, kind, f"{name}[{index}]") for index, item in enumerate(self.maybe(name, list) or ())]

    def parts(self, name: str) -> list[Arguments]:
        return [Arguments(item) for item in self.each(name, dict)]

    def address(self, name: str) -> int:
        """A memory reference plus the `offset` argument."""
        reference = self.need(name, str)
        try:
            return int(reference, 0) + (self.maybe("offset", int) or 0)
        except ValueError:
            raise DebuggerError(f'"{name}" is not an address: {reference[:40]}') from None


def _checked(value: object, kind: type[T], name: str) -> T:
    if type(value) is not kind:
        raise DebuggerError(f'"{name}" must be {_KINDS[kind]}')
    return value
