"""The order of `localeCompare`, for every locale: an approximation of Unicode's root collation.

Strings are compared by their base letters first, then by accents, then by case. White space comes before punctuation,
symbols, digits and letters. Beyond Latin, letters follow the order of their code points.
"""

from __future__ import annotations

import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from glassjs.builtins.locale_options import LocaleOptions
from glassjs.builtins.string.normalization import normalized
from glassjs.interruption import polled
from glassjs.runtime.agent import POLL_MASK, poll, reserve
from glassjs.runtime.conversions import to_boolean
from glassjs.runtime.values import Value
from glassjs.text import from_units

_SPACE, _PUNCTUATION, _SYMBOL, _CURRENCY, _DIGIT, _LETTER = (group << 24 for group in range(1, 7))
_KNOWN_ORDER = {
    _SPACE: "\t\n\v\f\r\x85\u2028\u2029 ",
    _PUNCTUATION: "_-‐–—,;:!¡?¿.·'‘’\"“”«»()[]{}§¶@*/\\&#%•",
    _SYMBOL: "`´^¯¨¸°©®+±÷×<=>¬|¦~⁄",
    _CURRENCY: "¤¢$£¥€",
    _LETTER: "abcdefghiıjklmnŋopqrstuvwxyzþ",
}
_KNOWN_WEIGHTS = {char: group + rank for group, chars in _KNOWN_ORDER.items() for rank, char in enumerate(chars)}
_GROUP_OF_CATEGORY = {"Z": _SPACE, "P": _PUNCTUATION, "S": _SYMBOL}
_ACCENTS = "\u0313\u0314\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304\u0335"
# Letters that sort as others with an accent, though Unicode does not decompose them. U+036F is the last accent of all.
_SPELLINGS = {"æ": "a\u036fe", "œ": "o\u036fe", "ß": "s\u036fs", "ð": "d\u036f", "ø": "o\u0338", "ς": "σ"}
_SPELLINGS |= {"đ": "d\u0335", "ħ": "h\u0335", "ł": "l\u0335"}
_KATAKANA = range(0x30A1, 0x30F7)
_LONGEST_CACHED = 200


class Options(NamedTuple):
    numeric: bool = False
    upper_first: bool = False
    sensitivity: str = ""
    ignore_punctuation: bool = False


class Element(NamedTuple):
    base: int  # 0 for an accent
    accent: int
    is_upper: bool
    is_variant: bool  # such as a superscript or a ligature


_DEFAULTS = Options()


def compare(left: str, right: str, options: Value) -> int:
    chosen = _DEFAULTS if options is None else _read_options(options)
    key = _cached_sort_key if len(left) + len(right) <= _LONGEST_CACHED else _sort_key
    first, second = key(left, chosen), key(right, chosen)
    return (first > second) - (first < second)


def _read_options(value: Value) -> Options:
    options = LocaleOptions(value, "String.prototype.localeCompare")
    return Options(
        to_boolean(options.get("numeric")),
        options.choice("caseFirst", ("upper", "lower", "false")) == "upper",
        options.choice("sensitivity", ("base", "accent", "case", "variant")),
        to_boolean(options.get("ignorePunctuation")),
    )


def _sort_key(units: str, options: Options) -> tuple[list[int], list[int], list[int]]:
    reserve(32 * len(units))
    elements: list[Element] = []
    for index, char in enumerate(normalized("NFD", from_units(units)), 1):
        if not index & POLL_MASK:
            poll()
        elements += _elements_of(char)
    if options.ignore_punctuation:
        elements = [element for element in polled(elements) if not _SPACE <= element.base < _SYMBOL]
    if options.numeric:
        elements = _with_numbers(elements)
    bases = [element.base for element in polled(elements) if element.base]
    accents = [] if options.sensitivity in ("base", "case") else [element.accent for element in polled(elements)]
    if options.sensitivity in ("base", "accent"):
        return bases, accents, []
    variants = options.sensitivity != "case"
    cases = [
        2 * (each.is_upper != options.upper_first) + (variants and each.is_variant)
        for each in polled(elements)
        if each.base
    ]
    return bases, accents, cases


_cached_sort_key = lru_cache(maxsize=4096)(_sort_key)


def _with_numbers(elements: list[Element]) -> list[Element]:
    """A run of digits loses its leading zeros and is preceded by its length."""
    result: list[Element] = []
    for is_number, group in groupby(polled(elements), lambda element: _DIGIT <= element.base < _DIGIT + 10):
        run = list(group)
        if is_number:
            zeros = next((index for index, digit in enumerate(polled(run)) if digit.base != _DIGIT), len(run))
            run = [Element(_DIGIT + len(run) - zeros, 0, False, False), *run[zeros:]]
        result += run
    return result


@lru_cache(maxsize=4096)
def _elements_of(char: str) -> tuple[Element, ...]:
    plain = char if char in _KNOWN_WEIGHTS else unicodedata.normalize("NFKD", char)
    if ord(char) in _KATAKANA:
        plain = chr(ord(char) - 0x60)  # the same sound in hiragana
    elements = []
    for part in "".join(_SPELLINGS.get(each, each) for each in plain.lower()):
        category = unicodedata.category(part)
        if unicodedata.combining(part):
            elements.append(Element(0, _ACCENTS.find(part) + 1 or ord(part), False, False))
        elif part in _KNOWN_WEIGHTS or category not in ("Cc", "Cf"):
            elements.append(Element(_base_weight(part, category), 0, plain != plain.lower(), plain != char))
    return tuple(elements)


def _base_weight(char: str, category: str) -> int:
    if category == "Nd":
        return _DIGIT + unicodedata.digit(char)
    group = _CURRENCY if category == "Sc" else _GROUP_OF_CATEGORY.get(category[0], _LETTER)
    return _KNOWN_WEIGHTS.get(char) or group + ord(char)
