"""Key enumeration for `for-in`."""

from __future__ import annotations

from glassjs.runtime.agent import poll
from glassjs.runtime.conversions import to_object
from glassjs.runtime.iteration import IteratorRecord
from glassjs.runtime.objects import JSObject, is_ordinary
from glassjs.runtime.operations import enumerable_keys, plain_names
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, NULL, Key, Symbol, Value


class KeyRecord(IteratorRecord):
    """The keys are listed when the loop starts. `iterator` is the object; `next` has the remaining keys, last first."""

    __slots__ = ()

    def step(self) -> Value:
        target, keys = self.iterator, self.next
        while keys:
            key = keys.pop()
            if key in target.props or target.class_name == "Proxy" or target.has(key):  # unless deleted meanwhile
                return key if type(key) is str else str(key)
        self.done = True
        return EMPTY


def enumerate_keys(subject: Value, realm: Realm) -> KeyRecord:
    if subject is None or subject is NULL:
        return KeyRecord(None, [])
    target = subject if isinstance(subject, JSObject) else to_object(subject, realm)
    ancestor = target.shape.proto
    while ancestor is not None and (ancestor.shape.has_no_enumerable_keys or _has_no_enumerable_keys(ancestor, realm)):
        ancestor = ancestor.shape.proto
    keys = plain_names(target) if ancestor is None else None
    if keys is None:
        keys = enumerable_keys(target) if ancestor is None and target.class_name != "Proxy" else _keys_of_chain(target)
    keys.reverse()
    return KeyRecord(target, keys)


def _has_no_enumerable_keys(proto: JSObject, realm: Realm) -> bool:
    """Most prototypes have no enumerable key. One whose shape sees every change caches that result in the shape."""
    shape = proto.shape
    if is_ordinary(proto) or proto is realm.object_prototype or proto.class_name in ("Array", "Function", "String"):
        shape.has_no_enumerable_keys = not enumerable_keys(proto)
    return shape.has_no_enumerable_keys


def _keys_of_chain(target: JSObject) -> list[Key]:
    seen: dict[Key, bool] = {}  # a key that is not enumerable still hides those further up
    holder: JSObject | None = target
    while holder is not None:
        poll()
        for key in holder.own_keys():
            if type(key) is not Symbol and key not in seen:
                seen[key] = holder.is_enumerable(key)
        holder = holder.get_prototype()
    return [key for key, is_enumerable in seen.items() if is_enumerable]
