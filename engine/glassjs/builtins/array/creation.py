"""The self-hosted Array.from and Array.fromAsync. They also call the intrinsics of the callback methods."""

from __future__ import annotations

from glassjs.builtins.array.elements import read_elements, reserve_list
from glassjs.builtins.array.species import new_result
from glassjs.runtime import symbols
from glassjs.runtime.arrays import dense_items
from glassjs.runtime.declare import Members, self_hosted_intrinsic
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import iterates_plainly, iterator_from_method, remaining_values
from glassjs.runtime.objects import JSObject, is_constructor
from glassjs.runtime.operations import get_method
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value, is_nullish
from glassjs.vm.self_hosting import self_hosted

methods = Members()
methods.lazy("from", self_hosted(__name__, "from.js", length=1))
methods.lazy("fromAsync", self_hosted(__name__, "from_async.js", length=1))

self_hosted_intrinsic("iteratorKey")(
    lambda fn, this, is_async: symbols.ASYNC_ITERATOR if is_async else symbols.ITERATOR
)
self_hosted_intrinsic("makesPlainArrays")(lambda fn, this, constructor: _makes_plain_arrays(fn.realm, constructor))


def _makes_plain_arrays(realm: Realm, constructor: Value) -> bool:
    return constructor is realm.intrinsic("Array") or not is_constructor(constructor)


@self_hosted_intrinsic("iteratorMethod")
def _iterator_method(fn: NativeFunction, this: Value, items: Value, key: Value) -> Value:
    if is_nullish(items):
        raise type_error(f"{describe(items)} is not iterable")
    return get_method(items, key)


@self_hosted_intrinsic("arrayFor")
def _array_for(fn: NativeFunction, this: Value, constructor: Value, length: int | None) -> Value:
    """The object that `from` fills. For an iterable, no length is passed to the constructor."""
    if _makes_plain_arrays(fn.realm, constructor):
        reserve_list(length or 0)
        return new_result(fn.realm, None, length or 0)
    if length is None:
        return constructor.construct(constructor, constructor)
    return new_result(fn.realm, constructor, length)


@self_hosted_intrinsic("collect")
def _collect(fn: NativeFunction, this: Value, items: Value, method: JSObject) -> Value:
    realm = fn.realm
    is_plain = iterates_plainly(items, realm) and method is realm.builtin("Array.prototype", "values")
    if is_plain and dense_items(items) is not None:
        return realm.new_array(read_elements(items, items.length, range(items.length)))
    return realm.new_array(remaining_values(iterator_from_method(items, method)))
