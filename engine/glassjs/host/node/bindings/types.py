"""`util.types`: which built-in kind a value is, whatever its prototype or its realm."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any

from glassjs.host.node.binding import Binding
from glassjs.runtime.errors import ErrorObject
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.promises import Promise
from glassjs.runtime.properties import ALL_ATTRIBUTES
from glassjs.runtime.realm import Realm
from glassjs.runtime.regexps import RegExpObject
from glassjs.runtime.typed_arrays import ArrayBuffer, BufferView, TypedArray
from glassjs.runtime.values import BigInt, Symbol, Value
from glassjs.runtime.wrappers import BooleanObject, NumberObject, StringObject, Wrapper
from glassjs.vm.closures import Closure, function_class

api = Binding("types")

_ELEMENTS = "Uint8 Uint8Clamped Uint16 Uint32 Int8 Int16 Int32 Float32 Float64 BigInt64 BigUint64"


def _test(kind: str, holds: Callable[[Any], bool]) -> None:
    api.method(f"is{kind}", 1, ALL_ATTRIBUTES)(lambda fn, this, value=None, *_: holds(value))


def _instance_test(kind: str, *classes: type) -> None:
    _test(kind, lambda value: isinstance(value, classes))


def _deferred_test(kind: str, module: str, *names: str) -> None:
    """For classes whose module is imported only if the test is used."""

    def make(realm: Realm) -> Value:
        classes = tuple(getattr(import_module(f"glassjs.{module}"), name) for name in names)
        return NativeFunction(realm, lambda fn, this, value=None, *_: isinstance(value, classes), f"is{kind}", 1)

    api.lazy(f"is{kind}", make, ALL_ATTRIBUTES)


def _function_test(kind: str) -> None:
    classes = kind, "AsyncGeneratorFunction"
    _test(kind, lambda value: isinstance(value, Closure) and function_class(value.loaded.info) in classes)


def _typed_array_test(kind: str) -> None:
    _test(kind, lambda value: isinstance(value, TypedArray) and value.kind.name == kind)


def _is_generator(value: Value) -> bool:
    from glassjs.vm.async_generators import AsyncGenerator
    from glassjs.vm.generators import Generator

    return isinstance(value, Generator | AsyncGenerator)


_test("External", lambda value: False)  # only a native addon can make one
_deferred_test("Date", "builtins.date.constructor", "DateObject")
_deferred_test("ArgumentsObject", "vm.arguments", "Arguments")
_test("BigIntObject", lambda value: isinstance(value, Wrapper) and type(value.value) is BigInt)
_instance_test("BooleanObject", BooleanObject)
_instance_test("NumberObject", NumberObject)
_instance_test("StringObject", StringObject)
_test("SymbolObject", lambda value: isinstance(value, Wrapper) and type(value.value) is Symbol)
_instance_test("NativeError", ErrorObject)
_instance_test("RegExp", RegExpObject)
_function_test("AsyncFunction")
_function_test("GeneratorFunction")
_test("GeneratorObject", _is_generator)
_instance_test("Promise", Promise)
_deferred_test("Map", "builtins.collections.map", "MapObject")
_deferred_test("Set", "builtins.collections.set_object", "SetObject")
_deferred_test("MapIterator", "builtins.collections.map", "MapIterator")
_deferred_test("SetIterator", "builtins.collections.set", "SetIterator")
_deferred_test("WeakMap", "builtins.collections.weak_collections", "WeakMapObject")
_deferred_test("WeakSet", "builtins.collections.weak_collections", "WeakSetObject")
_test("ArrayBuffer", lambda value: isinstance(value, ArrayBuffer) and not value.is_shared)
_deferred_test("DataView", "builtins.typed_array.data_view", "DataView")
_test("SharedArrayBuffer", lambda value: isinstance(value, ArrayBuffer) and value.is_shared)
_deferred_test("Proxy", "builtins.proxy.traps", "Proxy")
_deferred_test("ModuleNamespaceObject", "vm.modules.namespace", "Namespace")
_instance_test("AnyArrayBuffer", ArrayBuffer)
_instance_test("BoxedPrimitive", Wrapper)
_instance_test("ArrayBufferView", BufferView)
_instance_test("TypedArray", TypedArray)
for _element in _ELEMENTS.split():
    _typed_array_test(f"{_element}Array")
