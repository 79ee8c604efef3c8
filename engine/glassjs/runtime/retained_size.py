"""Retained size: the bytes of primitives and buffers that a snapshot keeps alive if the program drops them."""

from __future__ import annotations

from collections.abc import Callable
from itertools import compress
from sys import getsizeof
from typing import Any

from glassjs.runtime.values import BigInt, Rope

_LARGE = 512  # from this size on a value is known by its id, so that snapshots which share it count it once
_ENTRY = 100  # bytes that it takes to remember one large value
_NUMBER = 32
_NUMBER_STRIDE = 31  # numbers are sampled: there are too many to count one by one
_STRING_HEADER = 56
_ROPE_NODE = 120  # bytes, including the header of the node's string
_SAMPLED_NODES = 32


def _rope_size(rope: Rope) -> int:
    """A rope may have millions of nodes. Their number is estimated from the pieces that were added last."""
    if not rope.right:
        return getsizeof(rope.left)
    node: Any = rope
    nodes = 0
    while type(node) is Rope and node.right and nodes < _SAMPLED_NODES:
        node, nodes = max(node.left, node.right, key=_length), nodes + 1
    if nodes == _SAMPLED_NODES:
        nodes = nodes * rope.length // max(rope.length - _length(node), 1)
    return 2 * rope.length + nodes * _ROPE_NODE


def _length(text: str | Rope | range) -> int:
    return text.length if isinstance(text, Rope) else len(text)


_MEASURES: dict[type, Callable[[Any], int]] = {
    bytes: getsizeof,
    bytearray: getsizeof,
    BigInt: lambda big: _NUMBER + getsizeof(big.value),
    Rope: _rope_size,
}
_MEASURED = frozenset((str, *_MEASURES))


class RetainedSize:
    """`values` has a value once for each reference. A small value counts each time, which errs on the safe side."""

    def __init__(self, values: list[Any]) -> None:
        sample = list(map(type, values[::_NUMBER_STRIDE]))
        self.small = _NUMBER * _NUMBER_STRIDE * (sample.count(int) + sample.count(float))
        self.large: dict[int, int] = {}  # by id
        measured = list(compress(values, map(_MEASURED.__contains__, map(type, values))))
        texts = [value for value in measured if type(value) is str]
        if len(texts) < len(measured):
            for value in (value for value in measured if type(value) is not str):
                self._add(value, _MEASURES[type(value)](value))
        self.small += _STRING_HEADER * len(texts) + 2 * sum(map(len, texts))
        for text in [text for text in texts if len(text) >= _LARGE]:
            self.small -= 2 * len(text)
            self._add(text, getsizeof(text))

    def _add(self, value: object, size: int) -> None:
        self.small += size if size < _LARGE else _ENTRY
        if size >= _LARGE:
            self.large[id(value)] = size
