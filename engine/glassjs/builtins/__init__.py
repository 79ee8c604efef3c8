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
    "object.constructor": ("Object", ""),
    "object.prototype": ("", "Object.prototype"),
    "function.constructor": ("Function", "ThrowTypeError"),
    "array.constructor": ("Array", ""),
    "array.iterator": ("", "ArrayIteratorPrototype"),
    "number.constructor": ("Number", ""),
    "boolean": ("Boolean", ""),
    "string.constructor": ("String", "StringIteratorPrototype"),
    "symbol": ("Symbol", ""),
    "date.constructor": ("Date", ""),
    "temporal.namespace": ("Temporal", ""),
    "promise.constructor": ("Promise", ""),
    "regexp.constructor": ("RegExp", "RegExpStringIteratorPrototype"),
    "error.constructor": (_ERRORS, ""),
    "json.namespace": ("JSON", ""),
    "math": ("Math", ""),
    "typed_array.array_buffer": ("ArrayBuffer SharedArrayBuffer", ""),
    "typed_array.atomics": ("Atomics", ""),
    "typed_array.constructor": (_TYPED_ARRAYS, "TypedArray"),
    "typed_array.data_view": ("DataView", ""),
    "collections.map": ("Map", "MapIteratorPrototype"),
    "bigint": ("BigInt", ""),
    "collections.set": ("Set", "SetIteratorPrototype"),
    "collections.weak_collections": ("WeakMap WeakSet", ""),
    "collections.weak_references": ("WeakRef FinalizationRegistry", ""),
    "proxy.constructor": ("Proxy", ""),
    "reflect": ("Reflect", ""),
    "iterator.constructor": ("Iterator", "IteratorHelperPrototype WrapForValidIteratorPrototype"),
    "disposable_stack": ("DisposableStack AsyncDisposableStack", ""),
    "function.generator": ("", "GeneratorFunction GeneratorPrototype"),
    "function.async_function": ("", "AsyncFunction"),
    "function.async_generator": ("", "AsyncGeneratorFunction AsyncGeneratorPrototype AsyncIteratorPrototype"),
    "intl.namespace": ("Intl", ""),
    "intl.collator": ("", "Collator"),
    "intl.date_time_format": ("", "DateTimeFormat"),
    "intl.display_names": ("", "DisplayNames"),
    "intl.duration_format": ("", "DurationFormat"),
    "intl.list_format": ("", "ListFormat"),
    "intl.locale": ("", "Locale"),
    "intl.number_format": ("", "NumberFormat"),
    "intl.plural_rules": ("", "PluralRules"),
    "intl.relative_time_format": ("", "RelativeTimeFormat"),
    "intl.segmenter": ("", "Segmenter"),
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
        from glassjs.builtins.error.stack_trace import prepare_stack

        return prepare_stack(error.realm, error, error.trace)


STANDARD_LIBRARY = _StandardLibrary(_GLOBALS)
