"""Python values that go to JavaScript as a simpler Python value: dataclasses, enums, numpy's types and iterables.

No class is imported to be recognised: if its module is not loaded, there is no such value.
"""

from __future__ import annotations

import os
import sys
from collections import UserString
from collections.abc import Iterable, Iterator, MappingView, Sequence, Sized
from enum import Enum
from io import IOBase
from itertools import islice
from typing import TYPE_CHECKING, Any

from glassjs.embedding.copying import Refusal
from glassjs.embedding.views import View
from glassjs.limits import MAX_DENSE_LENGTH
from glassjs.runtime.agent import poll, reserve
from glassjs.runtime.values import EMPTY

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox

_BATCH = 64  # items taken from an iterator between two polls
_ADVICE = "Hand over plain data, or give the Context a `convert` function"


def _is_a(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def simpler_form(value: Any) -> Any:
    """EMPTY if it has none. A Decimal is a string, since a number would lose digits."""
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, UserString) or _is_a(value, "decimal", "Decimal") or _is_a(value, "uuid", "UUID"):
        return str(value)
    if _is_a(value, "numpy", "generic") or _is_a(value, "numpy", "ndarray"):
        return _from_numpy(value)
    return EMPTY


def _from_numpy(value: Any) -> Any:
    """`tolist` gives a bare count of nanoseconds for a time, and numpy's own scalar for a long double."""
    kind = value.dtype.kind
    if kind in "mc":
        return EMPTY
    _check_length(value.size)
    if value.dtype.names and value.ndim == 0:
        return {name: value[name] for name in value.dtype.names}
    if value.dtype.names:
        return [*value]
    if kind == "M" and not value.dtype.str.endswith(("[D]", "[W]", "[M]", "[Y]")):
        return _in_utc(value.astype("datetime64[ms]").tolist())
    return (value.astype(float) if kind == "f" and value.dtype.itemsize > 8 else value).tolist()


def _in_utc(moments: Any) -> Any:
    """numpy counts from midnight in UTC, but a naive datetime would be taken for local time."""
    from datetime import UTC, datetime

    if type(moments) is list:
        return [*map(_in_utc, moments)]
    if moments is not None and not isinstance(moments, datetime):
        raise Refusal("A datetime64 outside the years 1 to 9999 has no JavaScript form")
    return moments and moments.replace(tzinfo=UTC)


def fields_of(value: object) -> dict[str, Any] | None:
    """Of a dataclass: what it declares, and no other attribute."""
    dataclasses = sys.modules.get("dataclasses")
    if dataclasses is None or not dataclasses.is_dataclass(value):
        return None
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}


def other_form(sandbox: Sandbox, value: Any) -> Any:
    """The items of a sequence or an iterator; else what the host's `convert` gives; else the items of an iterable."""
    if isinstance(value, View):
        raise Refusal(f"A {type(value).__name__} of another context has no JavaScript form")
    is_series = _is_series(value)
    if is_series and isinstance(value, Sequence | Iterator | MappingView):
        return _items_of(sandbox, value)
    cause = None
    if sandbox.convert is not None:
        try:
            form = sandbox.run_host_code(sandbox.convert, value)
            if form is not value and form is not NotImplemented:
                return form
        except Exception as error:
            if not isinstance(error, TypeError | AttributeError):
                raise
            cause = error
    if is_series:
        return _items_of(sandbox, value)
    raise Refusal(f"A Python {type(value).__name__} has no JavaScript form", _ADVICE) from cause


def _is_series(value: Any) -> bool:
    """Iterating would use up a file, and gives only the names of a table's columns, or a model's fields as pairs."""
    if not isinstance(value, Iterable) or isinstance(value, IOBase) or _is_a(value, "numpy", "ndarray"):
        return False
    is_model = _is_a(value, "pydantic.main", "BaseModel") or _is_a(value, "pydantic.v1.main", "BaseModel")
    return not is_model and (isinstance(value, Sequence) or not hasattr(type(value), "keys"))


def _items_of(sandbox: Sandbox, iterable: Any) -> list[Any]:
    if isinstance(iterable, Sized):
        _check_length(len(iterable))
    items, iterator = list[Any](), sandbox.run_host_code(iter, iterable)
    batch: list[Any]
    while batch := sandbox.run_host_code(list, islice(iterator, _BATCH)):
        items += batch
        poll()
        if not len(items) & len(items) - 1 or len(items) > MAX_DENSE_LENGTH:  # each time that it has doubled
            _check_length(len(items))
    return items


def _check_length(length: int) -> None:
    if length > MAX_DENSE_LENGTH:
        raise ValueError(f"More than {MAX_DENSE_LENGTH:,} items cannot go to JavaScript as one array")
    reserve(8 * length)
