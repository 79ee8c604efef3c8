"""Unicode normalisation in linear time, and in pieces with a poll between them.

Python puts combining marks in order by insertion sort, which is quadratic. So it decomposes only short pieces here, and
a run of marks that crosses pieces is ordered by a bucket sort.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, groupby, takewhile
from typing import Literal, TypeAlias
from unicodedata import combining, normalize

from glassjs.builtins.string.values import reserve_string
from glassjs.interruption import poll

Form: TypeAlias = Literal["NFC", "NFD", "NFKC", "NFKD"]

PIECE_LENGTH = 512


def normalized(form: Form, text: str) -> str:
    """Normalise a string of code points."""
    if len(text) <= PIECE_LENGTH:
        return normalize(form, text)
    pieces: list[str] = []
    last, length = "", 0  # only the last character can combine with a starter that follows it
    for piece in _decomposed("NFKD" if form in ("NFKC", "NFKD") else "NFD", text):
        piece = normalize("NFC", last + piece) if form in ("NFC", "NFKC") else last + piece
        pieces.append(piece[:-1])
        last, length = piece[-1:], length + len(piece)
        if not len(pieces) % 64:
            reserve_string(length)
    return "".join([*pieces, last])


def _decomposed(form: Form, text: str) -> Iterator[str]:
    """Each piece but the first begins with a starter, which is a character of combining class 0."""
    head, run = "", _Marks()
    for start in range(0, len(text), PIECE_LENGTH):
        poll()
        piece = normalize(form, text[start : start + PIECE_LENGTH])
        leading = "".join(takewhile(combining, piece))
        run.add(leading)
        if len(leading) < len(piece):
            yield head + run.take()
            end = len(piece) - len([*takewhile(combining, reversed(piece))])
            head = piece[len(leading) : end]
            run.add(piece[end:])
    yield head + run.take()


class _Marks:
    """A run of combining marks, by their combining class."""

    def __init__(self) -> None:
        self.buckets: defaultdict[int, list[str]] = defaultdict(list)

    def add(self, marks: str) -> None:
        for rank, group in groupby(marks, combining):
            self.buckets[rank].append("".join(group))

    def take(self) -> str:
        return "".join(chain.from_iterable(self.buckets.pop(rank) for rank in sorted(self.buckets)))
