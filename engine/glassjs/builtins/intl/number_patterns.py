"""A locale's symbols for numbers, and the patterns that place them (UTS #35, "Number Format Patterns")."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from glassjs.builtins.intl.data import extra_data, supplemental
from glassjs.builtins.intl.negotiation import Resolution, match_locale
from glassjs.builtins.intl.options import Options
from glassjs.builtins.intl.service import Part
from glassjs.builtins.intl.tags import Tag
from glassjs.interruption import polled
from glassjs.runtime.realm import Realm
from glassjs.text import to_units

Affixes: TypeAlias = tuple[tuple[Part, ...], tuple[Part, ...]]  # what comes before a number, and after it

# Spaces and marks of direction, which `formatToParts` gives as literals even at the edge of a symbol.
_BLANKS = " \t\xa0\u2009\u202f\u061c\u200e\u200f\u202a\u202b\u202c"
_SUBPATTERN = re.compile(r"((?:'[^']*'|[^#0'])*)([#0,.]*)(.*)")
_AFFIX_TOKEN = re.compile(r"'[^']*'|[-+~%¤]|[^-+~%¤']+")


def resolve_for_numbers(realm: Realm, requested: list[Tag], options: Options) -> tuple[Resolution, str]:
    """For a service whose only keyword is the numbering system, which is the second result."""
    options.locale_matcher()
    asked = options.keyword("numberingSystem")
    resolution = Resolution(match_locale(realm, requested))
    return resolution, numbering_system(resolution, asked)


def numbering_system(resolution: Resolution, option: str | None) -> str:
    chosen = resolution.keyword("nu", supplemental("numbers")["digits"], option)
    return chosen or default_numbering_system(resolution.locale)


def default_numbering_system(locale: str) -> str:
    return str(extra_data(locale)["NumberElements"]["default"])


@lru_cache(maxsize=16)
def digit_translation(system: str) -> dict[int, str]:
    """For `str.translate`. Empty for ASCII's own digits."""
    digits = "" if system == "latn" else supplemental("numbers")["digits"][system]
    return {ord("0") + value: to_units(digit) for value, digit in enumerate(digits)}


def number_element(locale: str, system: str, group: str, name: str) -> Any:
    """Such as the "decimal" of the "symbols"; None if there is none."""
    elements = extra_data(locale)["NumberElements"]
    return elements.at(system, group, name) or elements.at("latn", group, name)


class Pattern(NamedTuple):
    positive: tuple[str, str]  # the prefix and the suffix
    negative: tuple[str, str] | None
    number: str  # such as "#,##0.00"

    @property
    def group_sizes(self) -> tuple[int, int]:
        """Of the last group, and of the others."""
        groups = [len(group) for group in self.number.partition(".")[0].split(",")[1:]] or [3]
        return groups[-1], groups[-2:][0]

    def affixes(self, sign: str, symbols: Mapping[str, Part], text_type: str) -> Affixes:
        """The sign is "", "-" or "+", perhaps after "~". `symbols` has a part for each special character."""
        has_place = self.negative is not None and "-" in "".join(self.negative)
        if self.negative is not None and ("-" in sign or (sign and has_place)):
            prefix, suffix = self.negative
            prefix = prefix if has_place else sign.removesuffix("-") + prefix
        else:
            prefix, suffix = ("-" if sign else "") + self.positive[0], self.positive[1]
        return _affix(prefix, sign, symbols, text_type), _affix(suffix, sign, symbols, text_type)


@lru_cache(maxsize=256)
def parse_pattern(text: str) -> Pattern:
    positive, *negative = (_SUBPATTERN.findall(each)[0] for each in text.split(";"))
    return Pattern(positive[::2], negative[0][::2] if negative else None, positive[1])


def _affix(text: str, sign: str, symbols: Mapping[str, Part], text_type: str) -> tuple[Part, ...]:
    parts: list[Part] = []
    for token in _AFFIX_TOKEN.findall(text):
        if token in symbols:
            parts += [symbols[each] for each in (sign if token == "-" and sign else token)]
        else:
            before = parts.pop()[1] if parts and parts[-1][0] == text_type else ""
            parts.append((text_type, before + (token.strip("'") or "'")))
    return tuple(parts)


def tidied(parts: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Move the blanks at the edges of symbols into literals, and join neighbouring literals."""
    result: list[tuple[str, ...]] = []
    for kind, text, *rest in polled(list(parts)):
        core = text if kind in ("group", "literal") else text.strip(_BLANKS)
        before, _, after = text.partition(core) if core else (text, "", "")
        for piece_kind, piece in ("literal", before), (kind, core), ("literal", after):
            if piece and piece_kind == "literal" and result and [result[-1][0], *result[-1][2:]] == ["literal", *rest]:
                result[-1] = ("literal", result[-1][1] + piece, *rest)
            elif piece:
                result.append((piece_kind, piece, *rest))
    return result
