"""What a constant pool holds: plain, immutable data that no realm owns.

`None` is undefined; booleans, numbers and strings are themselves; the rest is `Tagged`.
"""

from __future__ import annotations

from typing import Any, Final, NamedTuple, TypeAlias


class Tagged(NamedTuple):
    """A constant from which the interpreter builds something on first use.

    | tag | data |
    |---|---|
    | null, empty | None |
    | bigint | the integer |
    | regexp | (pattern, flags) |
    | template | (cooked strings, raw strings, offset of the site) |
    | keys | the keys of an object literal: strings and numbers |
    | globals | `GlobalNames` |
    | site | `EvalSite` |
    """

    tag: str
    data: Any = None


Constant: TypeAlias = bool | int | float | str | Tagged | None

NULL: Final = Tagged("null")
EMPTY: Final = Tagged("empty")  # the dead zone, or a hole


class GlobalNames(NamedTuple):
    """What a classic script, or a sloppy `eval` at its top, declares."""

    functions: tuple[str, ...]
    variables: tuple[str, ...]
    hoisted: tuple[str, ...]  # functions in blocks, which become variables unless that clashes
    lets: tuple[str, ...]
    consts: tuple[str, ...]
    deletable: bool


class SiteScope(NamedTuple):
    kind: str
    binds_this: bool
    variables: tuple[tuple[str, str], ...]  # name and kind


class EvalSite(NamedTuple):
    """The scopes around a direct `eval`, outermost first. It runs with one cell for each variable, in this order."""

    strict: bool
    in_field_initializer: bool
    scopes: tuple[SiteScope, ...]


class ConstantPool:
    def __init__(self) -> None:
        self.constants: list[Constant] = []
        self._indices: dict[object, int] = {}

    def index_of(self, constant: Constant) -> int:
        # A dict would merge 1, 1.0 and True, and also 0.0 and -0.0, and would never find a NaN again.
        key = constant if type(constant) is str else (type(constant), _exact(constant))
        index = self._indices.setdefault(key, len(self.constants))
        if index == len(self.constants):
            self.constants.append(constant)
        return index


def _exact(constant: Constant) -> object:
    return constant.hex() if type(constant) is float else constant
