"""The standard library. This index lets a realm import only the modules that a program touches."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glassjs.runtime.library import Library
from glassjs.runtime.realm import DECLARED

if TYPE_CHECKING:
    from glassjs.runtime.declare import Intrinsic
    from glassjs.runtime.errors import ErrorObject
    from glassjs.runtime.values import Value

_TYPED_ARRAYS = (
    "Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array "
    "Float16Array Float32Array Float64Array BigInt64Array BigUint64Array"
)
_ERRORS = "Error AggregateError EvalError RangeError ReferenceError SuppressedError SyntaxError TypeError URIError"

# For each module: the intrinsics that are global properties, and those that are not. `X` also stands for `X.prototype`.
_INDEX = {
    "object": ("Object", ""),
    "object_prototype": ("", "Object.prototype"),
    "function": ("Function", "ThrowTypeError"),
    "array": ("Array", ""),
    "array_iterator": ("", "ArrayIteratorPrototype"),
    "number": ("Number", ""),
    "boolean": ("Boolean", ""),
    "string": ("String", "StringIteratorPrototype"),
    "symbol": ("Symbol", ""),
    "date": ("Date", ""),
    "promise": ("Promise", ""),
    "regexp": ("RegExp", "RegExpStringIteratorPrototype"),
    "error": (_ERRORS, ""),
    "json": ("JSON", ""),
    "math": ("Math", ""),
    "array_buffer": ("ArrayBuffer SharedArrayBuffer", ""),
    "atomics": ("Atomics", ""),
    "typed_array": (_TYPED_ARRAYS, "TypedArray"),
    "data_view": ("DataView", ""),
    "map": ("Map", "MapIteratorPrototype"),
    "bigint": ("BigInt", ""),
    "set": ("Set", "SetIteratorPrototype"),
    "weak_collections": ("WeakMap WeakSet", ""),
    "weak_references": ("WeakRef FinalizationRegistry", ""),
    "proxy": ("Proxy", ""),
    "reflect": ("Reflect", ""),
    "iterator": ("Iterator", "IteratorHelperPrototype WrapForValidIteratorPrototype"),
    "disposable_stack": ("DisposableStack AsyncDisposableStack", ""),
    "generator": ("", "GeneratorFunction GeneratorPrototype"),
    "async_function": ("", "AsyncFunction"),
    "async_generator": ("", "AsyncGeneratorFunction AsyncGeneratorPrototype AsyncIteratorPrototype"),
    "global_functions": ("", "GlobalFunctions"),
    "uri": ("", "URIFunctions"),
}
_FUNCTIONS = {
    "GlobalFunctions": "eval isFinite isNaN parseFloat parseInt",
    "URIFunctions": "decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape",
}

_MODULES = {name: module for module, groups in _INDEX.items() for group in groups for name in group.split()}

# Each global property, and the intrinsic that it is a member of, unless it is one itself.
_GLOBALS: dict[str, str | None] = {
    **{name: None for exposed, _ in _INDEX.values() for name in exposed.split()},
    **{name: owner for owner, names in _FUNCTIONS.items() for name in names.split()},
}


class _StandardLibrary(Library):
    def declaration(self, name: str) -> Intrinsic:
        module = _MODULES.get(name) or _MODULES.get(name.partition(".")[0])
        if module is not None:
            __import__(f"{__name__}.{module}")  # every time: another thread may be half-way through the import
        return DECLARED[name]

    def prepare_stack(self, error: ErrorObject) -> Value:
        from glassjs.builtins.error_stack import prepare_stack

        return prepare_stack(error.realm, error, error.trace)


STANDARD_LIBRARY = _StandardLibrary(_GLOBALS)
