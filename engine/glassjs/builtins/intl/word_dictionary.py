"""Finding words in Chinese, Japanese, Thai, Lao, Khmer and Burmese, which are written without spaces.

Each word in ICU's lists has a cost, which is low if the word is common. The cheapest division of a run of text is a
shortest path. scripts/generate_segmentation_tables.py writes the lists.
"""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any
from unicodedata import category, normalize

from glassjs.builtins.intl.data import read_table
from glassjs.interruption import poll
from glassjs.runtime.agent import reserve
from glassjs.runtime.errors import range_error
from glassjs.text import from_units, to_units

_KATAKANA = "\u30a1-\u30fa\u30fc-\u30fe"
_HAN = "\u2e80-\u2fdf\u3005\u3007\u3021-\u3029\u3038-\u303b\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
_RARE_HAN = "\ud840-\ud8bf\udc00-\udfff"  # as surrogate pairs
_KANA = f"\u3041-\u3096\u309d-\u309f{_KATAKANA}\u30ff\u31f0-\u31ff\uff66-\uff9f"
_THAI_AND_LAO = "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ece\u0edc-\u0edf"
_BURMESE_AND_KHMER = "\u1000-\u103f\u1050-\u108f\u1780-\u17d3\u17d7\u17dc\u17dd"
_RUN = re.compile(
    f"(?P<east>(?![\udc00-\udfff])[{_HAN}{_RARE_HAN}{_KANA}]{{2,}})|[{_THAI_AND_LAO}{_BURMESE_AND_KHMER}]{{2,}}"
)
_KATAKANA_RUN = re.compile(f"[{_KATAKANA}]+")

_THAI_SUFFIXES = "\u0e2f", "\u0e46"  # the signs of abbreviation and of repetition
_LEADING = "\u0e40\u0e41\u0e42\u0e43\u0e44\u0ec0\u0ec1\u0ec2\u0ec3\u0ec4\u17d2\u1039"  # a consonant must follow

_LONGEST_WORD = 20
_UNKNOWN_COST = 255  # of a character that is in no word
# Loanwords in katakana are seldom listed, so a whole run of it may be a word. The cost by its length, as in ICU.
_KATAKANA_COSTS = {1: 984, 2: 408, 3: 240, 4: 204, 5: 252, 6: 300, 7: 372, 8: 480}
_LONG_KATAKANA_COST = 8192
_BYTES_OF_A_STEP = 200


def word_ends(text: str, start: int, end: int) -> list[int]:
    """Divide a segment that the rules of UAX #29 left whole. The text is in code units."""
    ends = []
    for run in _RUN.finditer(text, start, end):
        reserve(_BYTES_OF_A_STEP * len(run[0]))
        letters = _letters(from_units(run[0]))
        offsets = list(accumulate((len(to_units(letter)) for letter in letters), initial=run.start()))
        divide = _divide_east_asian if run["east"] else _divide_southeast_asian
        ends += [offsets[index] for index in divide(letters)[:-1]]
    return [*ends, end]


def _letters(run: str) -> list[str]:
    """No word ends inside one of these: a character with its marks, or a vowel with the consonant that it precedes."""
    letters: list[str] = []
    for index, char in enumerate(run):
        if not index % 1024:
            poll()
        is_mark = category(char)[0] == "M" or char in "\uff9e\uff9f"
        if letters and (is_mark or letters[-1][-1] in _LEADING) and len(letters[-1]) < _LONGEST_WORD:
            letters[-1] += char
        else:
            letters.append(char)
    return letters


def _divide_east_asian(letters: list[str]) -> list[int]:
    letters = [normalize("NFKC", letter) for letter in letters]
    loanwords = {
        run.start(): (length, _KATAKANA_COSTS.get(length, _LONG_KATAKANA_COST))
        for run in _KATAKANA_RUN.finditer("".join([letter[0] for letter in letters]))
        if (length := len(run[0])) < _LONGEST_WORD
    }
    return [end for end, _ in _cheapest_path(letters, loanwords, 0)]


def _divide_southeast_asian(letters: list[str]) -> list[int]:
    """These lists have no costs, so the fewest words win. Unknown letters stay together, as a name would."""
    path = _cheapest_path(letters, {}, 1)
    ends = [end for (end, is_known), (_, next_is_known) in pairwise(path) if is_known or next_is_known]
    return [*(end for end in ends if letters[end] not in _THAI_SUFFIXES), len(letters)]


def _cheapest_path(letters: list[str], guesses: dict[int, tuple[int, int]], word_cost: int) -> list[tuple[int, bool]]:
    """The end of each word, and whether it is listed. `guesses` has a length and a cost for some starts."""
    best: dict[int, tuple[int, int, bool]] = {0: (0, 0, True)}  # by end: the cost, the last word's start, if listed
    for start in range(len(letters)):
        if not start % 256:
            poll()
        for length, cost, is_known in _candidates(letters[start : start + _LONGEST_WORD], guesses.get(start)):
            total = best[start][0] + cost + word_cost
            # Of two equal paths, the lists without costs prefer the one whose earlier word is longer.
            if start + length not in best or total < best[start + length][0] + word_cost:
                best[start + length] = total, start, is_known
    path, end = [], len(letters)
    while end:
        path.append((end, best[end][2]))
        end = best[end][1]
    return path[::-1]


def _candidates(letters: list[str], guess: tuple[int, int] | None) -> list[tuple[int, int, bool]]:
    costs = _words_beginning(letters[0][0])
    found = [(length, costs[word], True) for length, word in enumerate(accumulate(letters), 1) if word in costs]
    if letters[0] not in costs:
        found.append((1, _UNKNOWN_COST, False))
    return found if guess is None else [*found, (*guess, False)]


@lru_cache(maxsize=2048)
def _words_beginning(first: str) -> dict[str, int]:
    block = _block(ord(first) >> 8)
    if first not in block.get("rests", ()):
        return {}
    words = [first + rest for rest in block["rests"][first].split(" ")]
    return dict(zip(words, block["costs"][first], strict=True))


@lru_cache(maxsize=128)
def _block(number: int) -> Any:
    try:
        return read_table("dictionaries.zip", f"{number:x}")
    except OSError:
        raise range_error("This executable has no dictionary of words: its program never names Intl") from None
