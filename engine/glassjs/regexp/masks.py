"""First sets: approximations of what comes next in the subject, as bit masks.

Each ASCII character has a bit. All other characters share three, and the end of the subject has one.
"""

from __future__ import annotations

from functools import lru_cache

from glassjs.regexp import charset
from glassjs.regexp.charset import CharSet

Mask = int

_KINDS_BEYOND_ASCII = (
    charset.difference(charset.LINE_TERMINATORS, charset.ASCII),
    charset.difference(charset.WHITE_SPACE, charset.union([charset.ASCII, charset.LINE_TERMINATORS])),
    charset.difference(charset.EVERYTHING, charset.union([charset.ASCII, charset.WHITE_SPACE])),
)
END: Mask = 1 << 131
ANYTHING: Mask = (END << 1) - 1


@lru_cache(maxsize=1024)
def mask_of(chars: CharSet) -> Mask:
    mask = sum((1 << stop) - (1 << start) for start, stop in charset.ranges(charset.intersection(chars, charset.ASCII)))
    for bit, kind in enumerate(_KINDS_BEYOND_ASCII, 128):
        if charset.intersection(chars, kind):
            mask |= 1 << bit
    return mask


def allowed_by(mask: Mask) -> CharSet:
    """Every character that the mask does not rule out."""
    kinds = [kind for bit, kind in enumerate(_KINDS_BEYOND_ASCII, 128) if mask >> bit & 1]
    return charset.union([charset.from_codes(code for code in range(128) if mask >> code & 1), *kinds])


@lru_cache(maxsize=1024)
def ruled_out_by(mask: Mask) -> frozenset[str]:
    """The ASCII characters that the mask rules out, and "" if it rules out the end."""
    return frozenset([chr(code) for code in range(128) if not mask >> code & 1] + ([] if mask & END else [""]))
