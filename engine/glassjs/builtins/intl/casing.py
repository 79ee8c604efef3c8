"""The case mappings that depend on the language (Unicode's SpecialCasing.txt, and CLDR's rules for Greek capitals).

Each rule rewrites a string of code points so that the usual mapping, applied next, gives the language's result.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from unicodedata import combining, normalize

from glassjs.builtins.intl.negotiation import default_locale, requested_locales
from glassjs.builtins.string.normalization import normalized
from glassjs.builtins.string.unicode import meets_cased
from glassjs.interruption import STRIDE, poll
from glassjs.regexp.charset import contains
from glassjs.regexp.unicode import property_members
from glassjs.runtime.agent import reserve
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value
from glassjs.text import from_units, to_units

_DOT_ABOVE, _DIALYTIKA, _ACUTE, _IOTA_SUBSCRIPT = "\u0307", "\u0308", "\u0301", "\u0345"
_GREEK_ACCENTS = "\u0300\u0301\u0302\u0303\u0311\u0342"
_GREEK_DROPPED_MARKS = dict.fromkeys(map(ord, f"{_GREEK_ACCENTS}{_DIALYTIKA}\u0304\u0306\u0313\u0314"))
_ABOVE = 230  # a combining class
_BYTES_OF_A_CLUSTER = 80


def prepared_for_case(realm: Realm, text: str, locales: Value, case: str) -> str:
    """`case` is "lower" or "upper". Only the first locale counts."""
    requested = requested_locales(locales)
    language = requested[0].language if requested else default_locale(realm).partition("-")[0]
    if (rule := _RULES.get((language, case))) is None:
        return text
    reserve(_BYTES_OF_A_CLUSTER * len(text))
    return to_units("".join(rule(from_units(text))))


def _clusters(text: str) -> Iterator[tuple[int, str, str]]:
    """Each character with its index and the combining marks after it."""
    start = 0
    for end in range(1, len(text) + 1):
        if not end % STRIDE:
            poll()
        if end == len(text) or not combining(text[end]):
            yield start, text[start], text[start + 1 : end]
            start = end


def _first_above(marks: str) -> str:
    for index, mark in enumerate(marks, 1):
        if combining(mark) == _ABOVE:
            return mark
        if not index % STRIDE:
            poll()
    return ""


def _turkic_lower(text: str) -> Iterator[str]:
    for _, char, marks in _clusters(text):
        if char == "I" and _first_above(marks) == _DOT_ABOVE:
            yield "i" + marks.replace(_DOT_ABOVE, "", 1)
        else:
            yield {"I": "ı", "İ": "i"}.get(char, char) + marks


def _lithuanian_lower(text: str) -> Iterator[str]:
    """An i keeps its dot under an accent."""
    for _, char, marks in _clusters(text):
        if char in "ÌÍĨ":
            yield f"i{_DOT_ABOVE}{normalize('NFD', char)[1]}{marks}"
        else:
            yield char + (_DOT_ABOVE if char in "IJĮ" and _first_above(marks) else "") + marks


def _lithuanian_upper(text: str) -> Iterator[str]:
    for _, char, marks in _clusters(text):
        has_own_dot = _first_above(marks) == _DOT_ABOVE and contains(property_members("Soft_Dotted"), ord(char))
        yield char + (marks.replace(_DOT_ABOVE, "", 1) if has_own_dot else marks)


def _greek_upper(text: str) -> Iterator[str]:
    """Capitals have no accents. But the word "or" keeps its own, and a dialytika shows what a lost accent showed."""
    follows_accent = False
    for index, char, marks in _clusters(text):
        if not ("\u0370" <= char < "\u0400" or "\u1f00" <= char < "\u2000") or not char.isalpha():
            follows_accent = False
            yield char + marks
            continue
        decomposed = normalized("NFD", char + marks)
        letter, own = decomposed[0].upper(), decomposed[1:]
        is_vowel, has_accent = letter in "ΑΕΗΙΟΥΩ", any(accent in own for accent in _GREEK_ACCENTS)
        has_dialytika = _DIALYTIKA in own or (follows_accent and letter in "ΙΥ")
        follows_accent = is_vowel and has_accent and not has_dialytika
        before, after = range(index - 1, -1, -1), range(index + 1 + len(marks), len(text))
        is_accented_eta = letter == "Η" and has_accent and _IOTA_SUBSCRIPT not in own
        if is_accented_eta and not meets_cased(text, before) and not meets_cased(text, after):
            letter = letter + _ACUTE if marks else "Ή"
        yield (normalize("NFC", letter + _DIALYTIKA) if has_dialytika else letter) + own.translate(_GREEK_DROPPED_MARKS)


_RULES: dict[tuple[str, str], Callable[[str], Iterable[str]]] = {
    **{(language, "lower"): _turkic_lower for language in ("tr", "az")},
    **{(language, "upper"): lambda text: [text.replace("i", "İ")] for language in ("tr", "az")},
    ("lt", "lower"): _lithuanian_lower,
    ("lt", "upper"): _lithuanian_upper,
    ("el", "upper"): _greek_upper,
}
