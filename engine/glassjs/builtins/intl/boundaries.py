"""Where graphemes, words and sentences end (Unicode's UAX #29, "Text Segmentation"; the comments name its rules).

Each kind of segment has a finite automaton over classes of characters: a function from a state and a class to the next
state, or to None at a boundary. A segment is the longest match, so the time is linear.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from glassjs.builtins.intl.data import read_table
from glassjs.interruption import STRIDE, poll
from glassjs.text import from_units


class State(NamedTuple):
    name: str  # mostly the class of the last character that counts
    is_tentative: bool = False  # the segment ends before this state, unless a later character confirms it
    last_ignored: str = ""  # the class of the last character, if the rules look through it


_START = State("Start")
_CONJUNCT_EXTENDERS = "ConjunctExtend", "ConjunctLinker", "ZWJ"
_NEXT_IN_HANGUL = {"L": ("L", "V", "LV", "LVT"), "V": ("V", "T"), "LV": ("V", "T"), "T": ("T",), "LVT": ("T",)}


@cache
def _in_grapheme(state: State, kind: str) -> State | None:
    last = state.name
    if last == "Start" or (last, kind) == ("CR", "LF"):  # GB3
        return State(kind)
    if {last, kind} & {"CR", "LF", "Control"}:  # GB4, GB5
        return None
    if last == "Pictograph" and kind in ("Extend", *_CONJUNCT_EXTENDERS):
        return State("PictographZWJ") if kind == "ZWJ" else state
    if last in ("ConjunctConsonant", "Linked") and kind in _CONJUNCT_EXTENDERS:
        return State("Linked") if kind == "ConjunctLinker" else state
    if last == kind == "Regional_Indicator":  # GB12, GB13
        return State("Flag")
    joins = (
        kind in _NEXT_IN_HANGUL.get(last, ())  # GB6 to GB8
        or kind in ("Extend", "SpacingMark", *_CONJUNCT_EXTENDERS)  # GB9, GB9a
        or last == "Prepend"  # GB9b
        or (last, kind) in (("Linked", "ConjunctConsonant"), ("PictographZWJ", "Pictograph"))  # GB9c, GB11
    )
    return State(kind) if joins else None


_LETTERS = "ALetter", "Hebrew_Letter", "PictographLetter"
_CONNECTORS = "ExtendNumLet", "Connected"
_KANA_AND_HAN = "Katakana", "Han", "HanSign", "HanRun"
_WORD_LIKE = *_LETTERS, "Numeric", "Connected", "HebrewQuote", "Katakana", "Han", "HanRun", "Hangul", "Ideograph"
_CONFIRMED_BY = {"InWord": _LETTERS, "InAcronym": ("Hebrew_Letter",), "InNumber": ("Numeric",)}


@cache
def _in_word(state: State, kind: str) -> State | None:
    last = state.name
    if last == "Start" or (last, kind) == ("CR", "LF"):  # WB3
        return State(kind, last_ignored=kind if kind == "ZWJ" else "")
    if {last, kind} & {"CR", "LF", "Newline"}:  # WB3a, WB3b
        return None
    if kind in ("Extend", "Format", "ZWJ"):  # WB4
        return state._replace(last_ignored=kind)
    if state.is_tentative:  # WB7, WB7c, WB11
        return State(kind) if kind in _CONFIRMED_BY[last] else None
    if state.last_ignored == "ZWJ" and kind in ("Pictograph", "PictographLetter"):  # WB3c
        return State(kind)
    if not state.last_ignored and last == kind and kind in ("WSegSpace", "Hangul"):  # WB3d
        return state
    if not state.last_ignored and last in _KANA_AND_HAN and kind in _KANA_AND_HAN:  # a dictionary divides the run
        return State("HanRun" if kind == "HanSign" else kind)
    if last == kind == "Regional_Indicator":  # WB15, WB16
        return State("Flag")
    return _at_punctuation(last, kind) or _in_name(last, kind)


def _at_punctuation(last: str, kind: str) -> State | None:
    if last == "Hebrew_Letter" and kind in ("Single_Quote", "Double_Quote"):  # WB7a, WB7b
        return State("HebrewQuote") if kind == "Single_Quote" else State("InAcronym", is_tentative=True)
    if last in _LETTERS and kind in ("MidLetter", "MidNumLet", "Single_Quote"):  # WB6
        return State("InWord", is_tentative=True)
    if last == "Numeric" and kind in ("MidNum", "MidNumLet", "Single_Quote"):  # WB12
        return State("InNumber", is_tentative=True)
    return State(kind) if last == "HebrewQuote" and kind in _LETTERS else None


def _in_name(last: str, kind: str) -> State | None:
    for members in (*_LETTERS, "Numeric"), ("Katakana",):  # WB5, WB8 to WB10; WB13
        if last in (*members, *_CONNECTORS) and kind in (*members, "ExtendNumLet"):  # WB13a, WB13b
            return State("Connected" if kind == "ExtendNumLet" else kind)
    return None


_AFTER_FULL_STOP = "ATerm", "LetterATerm", "ATermClose", "ATermSp"
_AFTER_TERMINATOR = *_AFTER_FULL_STOP, "STerm", "STermSp"
_STOPS_SEARCH = "OLetter", "Upper", "Sep", "CR", "LF", "STerm", "ATerm"


@cache
def _in_sentence(state: State, kind: str) -> State | None:
    last = state.name
    if last in ("CR", "LF", "Sep"):  # SB3, SB4
        return State(kind) if (last, kind) == ("CR", "LF") else None
    if kind in ("Extend", "Format"):  # SB5
        return state
    if not state.is_tentative:
        if last not in _AFTER_TERMINATOR:
            return State("LetterATerm" if last in ("Upper", "Lower") and kind == "ATerm" else kind)
        if (last, kind) in (("ATerm", "Numeric"), ("LetterATerm", "Numeric"), ("LetterATerm", "Upper")):  # SB6, SB7
            return State(kind)
        if kind in ("SContinue", "STerm", "ATerm", "Sep", "CR", "LF"):  # SB8a to SB10
            return State(kind)
        if kind == "Sp":
            return State("ATermSp" if last in _AFTER_FULL_STOP else "STermSp")
        if kind == "Close" and last not in ("ATermSp", "STermSp"):
            return State("ATermClose" if last in _AFTER_FULL_STOP else "STerm")
        if last not in _AFTER_FULL_STOP:
            return None
    # SB8: a full stop does not end the sentence if the next letter is a small one.
    return State(kind) if kind == "Lower" else None if kind in _STOPS_SEARCH else State("Search", is_tentative=True)


_AUTOMATA: dict[str, Callable[[State, str], State | None]] = {
    "grapheme": _in_grapheme,
    "word": _in_word,
    "sentence": _in_sentence,
}
GRANULARITIES = tuple(_AUTOMATA)


class Scanner:
    def __init__(self, granularity: str, language: str) -> None:
        self.granularity = granularity
        self._next_state = _AUTOMATA[granularity]
        self._class_of = _classifier(granularity, is_greek=language == "el")

    def scan(self, text: str, start: int) -> tuple[int, bool]:
        """The end of the segment that begins at `start`, and whether it is like a word. The text is in code units."""
        next_state, class_of = self._next_state, self._class_of
        state = accepted = _START
        index = end = start
        length, next_poll = len(text), start + STRIDE
        while index < length:
            char = text[index]
            if "\ud800" <= char < "\udc00" and "\udc00" <= text[index + 1 : index + 2] < "\ue000":
                char = text[index : index + 2]
            if (following := next_state(state, class_of(char))) is None:
                break
            state = following
            index += len(char)
            if not state.is_tentative:
                end, accepted = index, state
            if index > next_poll:
                poll()
                next_poll += STRIDE
        return end, accepted.name in _WORD_LIKE


@cache
def _classifier(granularity: str, *, is_greek: bool) -> Callable[[str], str]:
    table = read_table("segmentation.zip", granularity)

    @lru_cache(maxsize=8192)
    def class_of(char: str) -> str:
        if is_greek and granularity == "sentence" and char in ";\u037e":  # the Greek question mark
            return "STerm"
        return str(table["classes"][bisect_right(table["starts"], ord(from_units(char))) - 1])

    return class_of
