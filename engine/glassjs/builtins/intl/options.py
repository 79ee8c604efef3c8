"""Reading an options object (ECMA-402, "GetOption" and its kin). The order of the reads is observable."""

from __future__ import annotations

from collections.abc import Container
from typing import TypeVar

from glassjs.builtins.intl.tags import KEYWORD_VALUE, matches
from glassjs.runtime.conversions import to_boolean, to_number, to_object, to_string
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import Throw, range_error, type_error
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import NULL, Value

T = TypeVar("T")

WIDTHS = "long", "short", "narrow"


class Options:
    def __init__(self, options: Value, owner: str, *, coerce: bool = False) -> None:
        """The older services coerce a primitive to an object. `owner` is for messages: "Intl.NumberFormat"."""
        if options is NULL and coerce:
            raise type_error(f"{owner} called on null or undefined")
        if not (options is None or coerce or isinstance(options, JSObject)):
            raise type_error("Incorrect options information provided")
        self._source = None if options is None else to_object(options)
        self.owner = owner

    def get(self, name: str) -> Value:
        return None if self._source is None else self._source.get(name)

    def text(self, name: str) -> str | None:
        value = self.get(name)
        return None if value is None else to_string(value)

    def choice(self, name: str, allowed: Container[str], default: T) -> str | T:
        value = self.get(name)
        if value is None:
            return default
        if (text := to_string(value)) not in allowed:
            raise self.out_of_range(name, text)
        return text

    def boolean(self, name: str) -> bool | None:
        value = self.get(name)
        return None if value is None else to_boolean(value)

    def integer(self, name: str, least: int, most: int, default: T) -> int | T:
        return integer_option(self.get(name), name, least, most, default)

    def keyword(self, name: str) -> str | None:
        """An option that may also be written in a tag's `u` extension, such as `calendar`."""
        value = self.text(name)
        if value is not None and not matches(KEYWORD_VALUE, value):
            raise range_error(f"Invalid {name} : {describe(value)}")
        return value

    def locale_matcher(self) -> None:
        """Check the option. "best fit" is the same as "lookup" here, which the specification allows."""
        self.choice("localeMatcher", ("lookup", "best fit"), None)

    def out_of_range(self, name: str, value: str) -> Throw:
        return range_error(f"Value {describe(value)} out of range for {self.owner} options property {name}")


def integer_option(value: Value, name: str, least: int, most: int, default: T) -> int | T:
    if value is None:
        return default
    number = to_number(value)
    if not least <= number <= most:
        raise range_error(f"{name} value is out of range.")
    return int(number)
