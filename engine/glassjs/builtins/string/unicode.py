"""The methods of String.prototype that need to know Unicode: case, normal forms, well-formedness and order."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from glassjs.builtins.string.values import join_strings, reserve_string, this_string
from glassjs.runtime.agent import POLL_MASK, poll, reserve
from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import Members
from glassjs.runtime.errors import range_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value
from glassjs.text import from_units, to_units, to_well_formed

methods = Members()

_SHORT = 1000
_PIECE_LENGTH = 1 << 16  # characters converted between two polls


@methods.method("isWellFormed", 0)
def is_well_formed(fn: NativeFunction, this: Value, *_: Value) -> Value:
    text = this_string(fn, this)
    return to_well_formed(text) == from_units(text)


@methods.method("toWellFormed", 0)
def make_well_formed(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return _convert(to_well_formed(this_string(fn, this)), {})


@methods.method("localeCompare", 1)
def locale_compare(
    fn: NativeFunction, this: Value, that: Value = None, locales: Value = None, options: Value = None, *_: Value
) -> Value:
    if type(this) is not str or type(that) is not str:
        this, that = this_string(fn, this), to_string(that)
    return _collator()(fn.realm, this, that, locales, options)


@cache
def _collator() -> Callable[[Realm, str, str, Value, Value], int]:
    """Imports Intl on first use, and not again on each of a sort's comparisons."""
    from glassjs.builtins.intl.collator import locale_compare

    return locale_compare


@methods.method("normalize", 0)
def normalize(fn: NativeFunction, this: Value, form: Value = None, *_: Value) -> Value:
    """It follows the Unicode version of the running Python."""
    from glassjs.builtins.string.normalization import normalized

    text = this_string(fn, this)
    name: Value = "NFC" if form is None else to_string(form)
    if name not in ("NFC", "NFD", "NFKC", "NFKD"):
        raise range_error("The normalization form should be one of NFC, NFD, NFKC, NFKD.")
    if text.isascii():
        return text
    reserve(8 * len(text))
    return _convert(normalized(name, from_units(text)), {})


@methods.method("toLocaleLowerCase", 0)
def to_locale_lower_case(fn: NativeFunction, this: Value, locales: Value = None, *_: Value) -> Value:
    from glassjs.builtins.intl.casing import prepared_for_case

    return to_lower_case(fn, prepared_for_case(fn.realm, this_string(fn, this), locales, "lower"))


@methods.method("toLowerCase", 0)
def to_lower_case(fn: NativeFunction, this: Value, *_: Value) -> Value:
    text = this_string(fn, this)
    return text.lower() if text.isascii() else _change_case(_with_final_sigmas(from_units(text)), "lower")


@methods.method("toLocaleUpperCase", 0)
def to_locale_upper_case(fn: NativeFunction, this: Value, locales: Value = None, *_: Value) -> Value:
    from glassjs.builtins.intl.casing import prepared_for_case

    return to_upper_case(fn, prepared_for_case(fn.realm, this_string(fn, this), locales, "upper"))


@methods.method("toUpperCase", 0)
def to_upper_case(fn: NativeFunction, this: Value, *_: Value) -> Value:
    text = this_string(fn, this)
    return text.upper() if text.isascii() else _change_case(from_units(text), "upper")


def _change_case(text: str, case: str) -> str:
    return _convert(text, _case_table(case))


@cache
def _case_table(case: str) -> dict[int, str]:
    """Python's own `lower` and `upper` would follow its Unicode version, not ours."""
    from glassjs.regexp.unicode import case_mapping

    return case_mapping(case)


def _convert(text: str, table: dict[int, str]) -> str:
    """From code points, through a table, to code units."""
    if len(text) < _SHORT:
        return to_units(text.translate(table) if table else text)
    reserve_string(len(text))
    pieces = []
    for start in range(0, len(text), _PIECE_LENGTH):
        poll()
        piece = text[start : start + _PIECE_LENGTH]
        pieces.append(to_units(piece.translate(table) if table else piece))
    return join_strings(pieces)


def _with_final_sigmas(text: str) -> str:
    """A capital sigma that ends a word has a lower case of its own."""
    pieces, start, index = [], 0, text.find("Σ")
    while index >= 0:
        if meets_cased(text, range(index - 1, -1, -1)) and not meets_cased(text, range(index + 1, len(text))):
            pieces.append(text[start:index])
            start = index + 1
        index = text.find("Σ", index + 1)
    return "ς".join([*pieces, text[start:]])


def meets_cased(text: str, indices: range) -> bool:
    """Whether the first of these characters that is not case-ignorable has case."""
    from glassjs.regexp.charset import contains
    from glassjs.regexp.unicode import property_members

    for index in indices:
        if not index & POLL_MASK:
            poll()
        if not contains(property_members("Case_Ignorable"), ord(text[index])):
            return contains(property_members("Cased"), ord(text[index]))
    return False
