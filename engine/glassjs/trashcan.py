"""Freeing long chains of objects without recursion, where CPython's own *trashcan* does not do so.

That mechanism watches the C stack. Under WebAssembly it sees only the part in linear memory, so a chain of a few
thousand links overflows the browser's own stack, which ends Python. A class whose instances can form such a chain
takes `defer_parts` as its `__del__`, if `IS_NEEDED`.
"""

from __future__ import annotations

import sys
from functools import lru_cache
from gc import get_referents
from types import MemberDescriptorType

IS_NEEDED = sys.platform == "emscripten"

_deferred: list[object] = []
_is_emptying: list[bool] = []


def defer_parts(dying: object) -> None:
    """Take an object's slots from it, and free them in a loop.

    To hold them would not do: in garbage with a cycle, every finalizer runs first, and then the chain is freed.
    """
    _deferred.append(get_referents(dying))
    cls: type = type(dying)
    for slot in _slots_of(cls):
        try:
            slot.__delete__(dying)
        except AttributeError:
            pass
    if not _is_emptying:
        try:
            _is_emptying.append(True)
            while _deferred:
                _deferred.pop()
        finally:
            _is_emptying.clear()


@lru_cache(maxsize=256)
def _slots_of(cls: type) -> set[MemberDescriptorType]:
    return {member for base in cls.__mro__ for member in vars(base).values() if type(member) is MemberDescriptorType}
