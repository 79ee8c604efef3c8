"""Marshalling of bytes, dates, sets and maps. Their modules are slow to import, and most programs need none."""

from __future__ import annotations

from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING, Any

from glassjs.builtins.collections.map import MapObject
from glassjs.builtins.collections.set_object import SetObject
from glassjs.builtins.date.constructor import DateObject
from glassjs.builtins.typed_array.creation import allocate
from glassjs.embedding import collection_views, views
from glassjs.embedding.conversion import make_room
from glassjs.embedding.iterable_views import view_class
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.element_kinds import UINT8
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.typed_arrays import ArrayBuffer, TypedArray
from glassjs.runtime.values import EMPTY, Value

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def standard_to_python(sandbox: Sandbox, value: JSObject) -> Any:
    if isinstance(value, ArrayBuffer):
        return _bytes_of(memoryview(value.data))
    if isinstance(value, TypedArray):
        return _bytes_of(value.memory(0, len(value.view))) if value.kind is UINT8 else views.JSArray(sandbox, value)
    if isinstance(value, DateObject) and (moment := _datetime_of(value)) is not None:
        return moment
    if isinstance(value, MapObject):
        return collection_views.JSMap(sandbox, value)
    if isinstance(value, SetObject):
        return collection_views.JSSet(sandbox, value)
    target: Any = value
    while target is not None and target.class_name == "Proxy":
        target = target.target
    return (views.JSArray if isinstance(target, JSArray) else view_class(value if target is None else target))(
        sandbox, value
    )


def _bytes_of(memory: memoryview) -> bytes:
    make_room(len(memory))
    return bytes(memory)


def _datetime_of(value: DateObject) -> datetime | None:
    try:
        return _EPOCH + timedelta(milliseconds=value.time)
    except (ValueError, OverflowError):  # an invalid date, or one outside Python's years
        return None


def standard_to_javascript(realm: Realm, value: object) -> Value:
    """EMPTY for a value of another type."""
    if isinstance(value, bytes | bytearray | memoryview):
        data = bytes(value)
        array = allocate(realm, UINT8, len(data))
        array.memory(0, len(data))[:] = data
        return array
    if isinstance(value, date):
        moment = value if isinstance(value, datetime) else datetime(value.year, value.month, value.day, tzinfo=UTC)
        aware = moment if moment.utcoffset() is not None else moment.astimezone()
        return DateObject(realm.intrinsic("Date.prototype"), (aware - _EPOCH) // _MILLISECOND)
    return EMPTY


def new_set(realm: Realm, items: list[Value]) -> SetObject:
    result = SetObject(realm.intrinsic("Set.prototype"))
    for item in items:
        result.add(item)
    return result
