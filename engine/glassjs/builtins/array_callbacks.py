"""The methods of Array.prototype that loop over a callback. They are JavaScript, so the interpreter runs the loop."""

from __future__ import annotations

from glassjs.builtins.array_copying import flatten_into
from glassjs.builtins.array_elements import count_holes, receiver
from glassjs.builtins.array_species import array_species, new_result
from glassjs.runtime.agent import POLL_MASK, poll
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_object
from glassjs.runtime.declare import Members, script_helper
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import create_data_property_or_throw, is_array, length_of, require_callable
from glassjs.runtime.values import Value

_UP = "for (let i = 0; i < length; i++)"
_DOWN = "for (let i = length - 1; i >= 0; i--)"
_ASK = "$call(callback, thisArg, array[i], i, array)"

methods = Members()


def _declare(name: str, body: str, second_parameter: str = "thisArg") -> None:
    source = f"""{name}(callback, {second_parameter}) {{
      const array = $arrayReceiver(this, "{name}"), length = $lengthOf(array);
      $requireCallable(callback);
      {body}
    }}"""
    methods.script_method(name, 1, source)


def _each(step: str, loop: str = _UP) -> str:
    """A loop that takes the step at each index `i` that is no hole."""
    skip = "i += $countHoles(array, i + 1, length, 1)" if loop is _UP else "i -= $countHoles(array, i - 1, -1, -1)"
    return f"{loop} if (i in array) {{ {step} }} else {skip};"


def _find(loop: str, found: str, otherwise: str) -> str:
    return f"""{loop} {{
      const value = array[i];
      if ($call(callback, thisArg, value, i, array)) return {found};
    }}
    return {otherwise};"""


def _reduce(loop: str) -> str:
    step = "if (started) total = $call(callback, undefined, total, array[i], i, array);"
    return f"""let started = total !== undefined || arguments.length > 1;
    {_each(step + " else { total = array[i]; started = true; }", loop)}
    if (!started) $refuseEmptyReduce();
    return total;"""


_declare("every", _each(f"if (!{_ASK}) return false;") + "return true;")
_declare(
    "filter",
    "const result = $speciesCreate(array, 0); let count = 0;"
    + _each("""const value = array[i];
      if ($call(callback, thisArg, value, i, array)) $defineElement(result, count++, value);""")
    + "return result;",
)
_declare("find", _find(_UP, "value", "undefined"))
_declare("findIndex", _find(_UP, "i", "-1"))
_declare("findLast", _find(_DOWN, "value", "undefined"))
_declare("findLastIndex", _find(_DOWN, "i", "-1"))
methods.script_method(
    "flatMap",
    1,
    f"""flatMap(callback, thisArg) {{
      const array = $toObject(this), length = $lengthOf(array);
      $requireMapper(callback);
      const result = $speciesCreate(array, 0);
      let count = 0;
      {_each(f"count = $appendFlat(result, count, {_ASK});")}
      return result;
    }}""",
)
_declare("forEach", _each(f"{_ASK};"))
_declare(
    "map",
    "const result = $speciesCreate(array, length);" + _each(f"$defineElement(result, i, {_ASK});") + "return result;",
)
_declare("reduce", _reduce(_UP), "total")
_declare("reduceRight", _reduce(_DOWN), "total")
_declare("some", _each(f"if ({_ASK}) return true;") + "return false;")

script_helper("toObject")(lambda fn, this, value: to_object(value))
script_helper("arrayReceiver")(lambda fn, this, value, method: receiver(value, method))
script_helper("lengthOf")(lambda fn, this, target: length_of(target))
script_helper("requireCallable")(lambda fn, this, value: require_callable(value))


@script_helper("requireMapper")
def _require_mapper(fn: NativeFunction, this: Value, mapper: Value) -> None:
    if not is_callable(mapper):
        raise type_error("flatMap mapper function is not callable")


@script_helper("refuseEmptyReduce")
def _refuse_empty_reduce(fn: NativeFunction, this: Value) -> None:
    raise type_error("Reduce of empty array with no initial value")


@script_helper("countHoles")
def _count_holes(fn: NativeFunction, this: Value, target: JSObject, start: int, stop: int, step: int) -> Value:
    holes = count_holes(target, range(start, stop, step))
    if holes > POLL_MASK:
        poll()
    return holes


@script_helper("speciesCreate")
def _species_create(fn: NativeFunction, this: Value, original: JSObject, length: int) -> Value:
    return new_result(fn.realm, array_species(fn.realm, original), length)


@script_helper("defineElement")
def _define_element(fn: NativeFunction, this: Value, target: JSObject, index: int, value: Value) -> None:
    if type(target) is JSArray and target.lineage.shared is None:
        items = target.items
        if index < len(items):
            items[index] = value
            return
        if index == len(items):
            items.append(value)
            return
    create_data_property_or_throw(target, index, value)


@script_helper("appendFlat")
def _append_flat(fn: NativeFunction, this: Value, result: JSObject, count: int, value: Value) -> Value:
    if is_array(value):
        return flatten_into(result, count, value, length_of(value), 0)
    create_data_property_or_throw(result, count, value)
    return count + 1
