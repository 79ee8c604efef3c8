"""Array.from and Array.fromAsync, in JavaScript. They also use the script helpers of `array_callbacks`."""

from __future__ import annotations

from glassjs.builtins.array_elements import read_elements, reserve_list
from glassjs.builtins.array_species import new_result
from glassjs.runtime import symbols
from glassjs.runtime.arrays import dense_items
from glassjs.runtime.declare import Members, script_helper
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import iterates_plainly, iterator_from_method, remaining_values
from glassjs.runtime.objects import JSObject, is_constructor
from glassjs.runtime.operations import get_method
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value, is_nullish

methods = Members()

# The method of iteration is read only once, so each loop runs over a stand-in that calls it.
methods.script_method(
    "from",
    1,
    """from(items, mapper, thisArg) {
      if (mapper !== undefined) $requireCallable(mapper);
      const key = $iteratorKey(false), method = $iteratorMethod(items, key);
      let result, i = 0;
      if (method === undefined) {
        const source = $toObject(items), length = $lengthOf(source);
        for (result = $arrayFor(this, length); i < length; i++)
          $defineElement(result, i, mapper === undefined ? source[i] : $call(mapper, thisArg, source[i], i));
      } else if (mapper === undefined && $makesPlainArrays(this)) {
        return $collect(items, method);
      } else {
        result = $arrayFor(this, undefined);
        for (const value of { [key]: () => $call(method, items) }) {
          $defineElement(result, i, mapper === undefined ? value : $call(mapper, thisArg, value, i));
          i++;
        }
      }
      result.length = i;
      return result;
    }""",
)

methods.script_method(
    "fromAsync",
    1,
    """async fromAsync(items, mapper, thisArg) {
      if (mapper !== undefined) $requireCallable(mapper);
      let key = $iteratorKey(true), method = $iteratorMethod(items, key);
      if (method === undefined) method = $iteratorMethod(items, key = $iteratorKey(false));
      let result, i = 0;
      if (method === undefined) {
        const source = $toObject(items), length = $lengthOf(source);
        for (result = $arrayFor(this, length); i < length; i++) {
          const value = await source[i];
          $defineElement(result, i, mapper === undefined ? value : await $call(mapper, thisArg, value, i));
        }
      } else {
        result = $arrayFor(this, undefined);
        for await (const value of { __proto__: null, [key]: () => $call(method, items) }) {
          $defineElement(result, i, mapper === undefined ? value : await $call(mapper, thisArg, value, i));
          i++;
        }
      }
      result.length = i;
      return result;
    }""",
)

script_helper("iteratorKey")(lambda fn, this, is_async: symbols.ASYNC_ITERATOR if is_async else symbols.ITERATOR)
script_helper("makesPlainArrays")(lambda fn, this, constructor: _makes_plain_arrays(fn.realm, constructor))


def _makes_plain_arrays(realm: Realm, constructor: Value) -> bool:
    return constructor is realm.intrinsic("Array") or not is_constructor(constructor)


@script_helper("iteratorMethod")
def _iterator_method(fn: NativeFunction, this: Value, items: Value, key: Value) -> Value:
    if is_nullish(items):
        raise type_error(f"{describe(items)} is not iterable")
    return get_method(items, key)


@script_helper("arrayFor")
def _array_for(fn: NativeFunction, this: Value, constructor: Value, length: int | None) -> Value:
    """The object to fill. An iterable has no length to announce."""
    if _makes_plain_arrays(fn.realm, constructor):
        reserve_list(length or 0)
        return new_result(fn.realm, None, length or 0)
    if length is None:
        return constructor.construct(constructor, constructor)
    return new_result(fn.realm, constructor, length)


@script_helper("collect")
def _collect(fn: NativeFunction, this: Value, items: Value, method: JSObject) -> Value:
    realm = fn.realm
    is_plain = iterates_plainly(items, realm) and method is realm.builtin("Array.prototype", "values")
    if is_plain and dense_items(items) is not None:
        return realm.new_array(read_elements(items, items.length, range(items.length)))
    return realm.new_array(remaining_values(iterator_from_method(items, method)))
