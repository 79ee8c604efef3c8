"""How many bytes of primitive values and buffers a snapshot keeps alive, should the program drop them."""

from __future__ import annotations

from collections import Counter
from itertools import compress
from sys import getsizeof
from typing import Any

from glassjs.runtime.values import BigInt, Rope

_LARGE = 512  # from this size on a value is known by its id, so that snapshots which share it count it once
_NUMBER = 32
_ROPE_NODE = 120  # with the header of the string at its side
_SAMPLED_NODES = 32


def _rope_size(rope: Rope) -> int:
    """A rope may have millions of nodes. Their number is estimated from the pieces that were added last."""
    if not rope.right:
        return getsizeof(rope.left)
    node: str | Rope = rope
    nodes = 0
    while type(node) is Rope and node.right and nodes < _SAMPLED_NODES:
        node, nodes = max(node.left, node.right, key=_length), nodes + 1
    if nodes == _SAMPLED_NODES:
        nodes = nodes * rope.length // max(rope.length - _length(node), 1)
    return 2 * rope.length + nodes * _ROPE_NODE


def _length(text: str | Rope) -> int:
    return text.length if isinstance(text, Rope) else len(text)


_MEASURES: dict[type, Any] = {
    str: str.__sizeof__,
    bytes: bytes.__sizeof__,
    bytearray: bytearray.__sizeof__,
    BigInt: lambda big: _NUMBER + getsizeof(big.value),
    Rope: _rope_size,
}


class RetainedSize:
    """`values` come as often as they are referred to. A small one counts each time, which errs on the safe side."""

    def __init__(self, values: list[Any]) -> None:
        types = list(map(type, values))
        counts = Counter(types)
        self.small = _NUMBER * (counts[int] + counts[float])
        self.large: dict[int, int] = {}  # by id
        for cls in counts.keys() & _MEASURES.keys():
            group = list(compress(values, map({cls}.__contains__, types)))
            sizes = list(map(_MEASURES[cls], group))
            self.small += sum(sizes)
            if max(sizes) >= _LARGE:
                large = [(id(value), size) for value, size in zip(group, sizes, strict=True) if size >= _LARGE]
                self.small += sum(_ROPE_NODE - size for _, size in large)  # what remembering one takes
                self.large.update(large)
