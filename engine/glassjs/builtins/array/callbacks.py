"""The self-hosted methods of Array.prototype, which loop over a callback, and the intrinsics that they call."""

from __future__ import annotations

from glassjs.builtins.array.copying import flatten_into
from glassjs.builtins.array.elements import STRIDE, count_holes, receiver
from glassjs.builtins.array.species import array_species, has_plain_species, new_result
from glassjs.runtime.agent import POLL_MASK, poll
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.barrier import element_barrier, open_logs
from glassjs.runtime.conversions import to_object
from glassjs.runtime.declare import Members, self_hosted_intrinsic
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import create_data_property_or_throw, is_array, length_of, require_callable
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm.self_hosting import self_hosted

methods = Members()
methods.lazy("every", self_hosted(__name__, "every.js", length=1))
methods.lazy("filter", self_hosted(__name__, "filter.js", length=1))
methods.lazy("find", self_hosted(__name__, "find.js", length=1))
methods.lazy("findIndex", self_hosted(__name__, "find_index.js", length=1))
methods.lazy("findLast", self_hosted(__name__, "find_last.js", length=1))
methods.lazy("findLastIndex", self_hosted(__name__, "find_last_index.js", length=1))
methods.lazy("flatMap", self_hosted(__name__, "flat_map.js", length=1))
methods.lazy("forEach", self_hosted(__name__, "for_each.js", length=1))
methods.lazy("map", self_hosted(__name__, "map.js", length=1))
methods.lazy("reduce", self_hosted(__name__, "reduce.js", length=1))
methods.lazy("reduceRight", self_hosted(__name__, "reduce_right.js", length=1))
methods.lazy("some", self_hosted(__name__, "some.js", length=1))

self_hosted_intrinsic("toObject")(lambda fn, this, value: to_object(value))
self_hosted_intrinsic("arrayReceiver")(lambda fn, this, value, method: receiver(value, method))
self_hosted_intrinsic("lengthOf")(lambda fn, this, target: length_of(target))
self_hosted_intrinsic("requireCallable")(lambda fn, this, value: require_callable(value))


@self_hosted_intrinsic("requireMapper")
def _require_mapper(fn: NativeFunction, this: Value, mapper: Value) -> None:
    if not is_callable(mapper):
        raise type_error("flatMap mapper function is not callable")


@self_hosted_intrinsic("refuseEmptyReduce")
def _refuse_empty_reduce(fn: NativeFunction, this: Value) -> None:
    raise type_error("Reduce of empty array with no initial value")


@self_hosted_intrinsic("countHoles")
def _count_holes(fn: NativeFunction, this: Value, target: JSObject, start: int, stop: int, step: int) -> Value:
    holes = count_holes(target, range(start, stop, step))
    if holes > POLL_MASK:
        poll()
    return holes


@self_hosted_intrinsic("speciesCreate")
def _species_create(fn: NativeFunction, this: Value, original: JSObject, length: int) -> Value:
    if length <= STRIDE and type(original) is JSArray and has_plain_species(fn.realm, original):
        return fn.realm.new_array([EMPTY] * length)
    return new_result(fn.realm, array_species(fn.realm, original), length)


@self_hosted_intrinsic("defineElement")
def _define_element(fn: NativeFunction, this: Value, target: JSObject, index: int, value: Value) -> None:
    if type(target) is JSArray and target.shape.shared is None:
        items = target.items
        if open_logs:
            element_barrier(target, min(index, len(items)))
        if index < len(items):
            items[index] = value
            return
        if index == len(items):
            items.append(value)
            return
    create_data_property_or_throw(target, index, value)


@self_hosted_intrinsic("appendFlat")
def _append_flat(fn: NativeFunction, this: Value, result: JSObject, count: int, value: Value) -> Value:
    if is_array(value):
        return flatten_into(result, count, value, length_of(value), 0)
    create_data_property_or_throw(result, count, value)
    return count + 1
