"""`structuredClone`: a deep copy that keeps cycles and the built-in kinds, and drops classes."""

from __future__ import annotations

from collections.abc import Sequence

from glassjs.builtins.collections.map import MapObject
from glassjs.builtins.collections.set_object import SetObject
from glassjs.builtins.date.constructor import DateObject
from glassjs.builtins.typed_array.data_view import DataView
from glassjs.host.errors import coded_error, invalid_argument
from glassjs.host.web.dom_exception import dom_exception
from glassjs.interruption import polled
from glassjs.runtime.agent import poll, reserve_stack
from glassjs.runtime.arrays import JSArray, array_create
from glassjs.runtime.conversions import to_object, to_string
from glassjs.runtime.declare import Members
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import ErrorObject, Throw
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import iterable_to_list
from glassjs.runtime.objects import JSObject, is_ordinary
from glassjs.runtime.operations import call, enumerable_keys
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.regexps import RegExpObject
from glassjs.runtime.typed_arrays import ArrayBuffer, BufferView, TypedArray, allocate_bytes
from glassjs.runtime.values import EMPTY, Symbol, Value, flat, is_nullish
from glassjs.runtime.wrappers import Wrapper
from glassjs.vm.closures import Closure

_ERROR_KINDS = "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"

# The key of a method that copies an instance of a class in the host's own JavaScript, such as `Blob`.
CLONE = Symbol("clone")

exports = Members()


@exports.method("structuredClone", 1)
def structured_clone(fn: NativeFunction, this: Value, value: Value = EMPTY, options: Value = None, *_: Value) -> Value:
    if value is EMPTY:
        raise coded_error("TypeError", "ERR_MISSING_ARGS", 'The "value" argument must be specified')
    if not (is_nullish(options) or isinstance(options, JSObject)):
        raise invalid_argument("options", "of type object", options)
    listed = options.get("transfer") if isinstance(options, JSObject) else None
    transferred = [] if listed is None else iterable_to_list(listed, fn.realm)
    return clone(fn.realm, value, transferred)


def clone(realm: Realm, value: Value, transferred: list[Value], kept: Sequence[JSObject] = ()) -> Value:
    """The buffers in `transferred` are detached, and the copy has the very objects in `kept`."""
    if not all(type(buffer) is ArrayBuffer and not buffer.detached for buffer in transferred):
        raise dom_exception(realm, "DataCloneError", "Only an ArrayBuffer that is not detached can be transferred")
    if len(set(transferred)) < len(transferred):
        raise dom_exception(realm, "DataCloneError", "An ArrayBuffer cannot be transferred twice")
    copy = _Cloner(realm, kept).clone(value)
    for buffer in transferred:
        buffer.detach()
    return copy


class _Cloner:
    def __init__(self, realm: Realm, kept: Sequence[JSObject]) -> None:
        self.realm = realm
        self.copies = {target: target for target in kept}

    def clone(self, value: Value) -> Value:
        if type(value) is Symbol:
            raise self._refusal(value)
        if not isinstance(value, JSObject):
            return value
        if value not in self.copies:
            poll()
            reserve_stack()
            self.copies[value] = self._shell(value)
            self._fill(self.copies[value], value)
        return self.copies[value]

    def _shell(self, value: JSObject) -> JSObject:
        """The copy, but for the values in it, which may lead back to it."""
        intrinsic = self.realm.intrinsic
        match value:
            case JSArray():
                return array_create(intrinsic("Array.prototype"), value.length)
            case MapObject():
                return MapObject(intrinsic("Map.prototype"))
            case SetObject():
                return SetObject(intrinsic("Set.prototype"))
            case DateObject():
                return DateObject(intrinsic("Date.prototype"), value.time)
            case RegExpObject():
                return RegExpObject(intrinsic("RegExp.prototype"), value.pattern, self.realm)
            case Wrapper() if type(value.value) is not Symbol:
                return to_object(value.value, self.realm)
            case ErrorObject():
                return self._error(value)
            case ArrayBuffer() if value.is_shared:
                return value
            case ArrayBuffer() if not value.detached:
                data = allocate_bytes(len(value.data), value.data)
                return ArrayBuffer(intrinsic("ArrayBuffer.prototype"), data, value.max_length)
            case BufferView() if value.available_bytes() >= 0:
                return self._view(value)
        if not is_ordinary(value):
            raise self._refusal(value)
        copier = value.get(CLONE)
        return self.realm.new_object() if copier is None else call(copier, value)

    def _fill(self, copy: JSObject, value: Value) -> None:
        if isinstance(copy, MapObject):
            for key, item in polled(value.entries_list()):
                copy.put(self.clone(key), self.clone(item))
        elif isinstance(copy, SetObject):
            for key, _ in polled(value.entries_list()):
                copy.add(self.clone(key))
        elif isinstance(copy, ErrorObject) and value.has_own("cause"):
            copy.define("cause", self.clone(value.get("cause")), WRITABLE_CONFIGURABLE)
        elif isinstance(copy, JSArray) or is_ordinary(copy):
            for key in polled(enumerable_keys(value)):
                if value.has_own(key):
                    copy.create_data_property(key, self.clone(value.get(key)))

    def _error(self, error: ErrorObject) -> ErrorObject:
        name = flat(error.get("name"))
        proto = self.realm.intrinsic(f"{name if name in _ERROR_KINDS else 'Error'}.prototype")
        copy = ErrorObject(self.realm, proto, to_string(error.get("message")) if error.has_own("message") else None)
        stack = flat(error.get("stack"))
        copy.define("stack", stack if type(stack) is str else None, WRITABLE_CONFIGURABLE)
        return copy

    def _view(self, view: BufferView) -> BufferView:
        buffer = self.clone(view.buffer)
        if not isinstance(view, TypedArray):
            return DataView(self.realm.intrinsic("DataView.prototype"), buffer, view.offset, view.extent)
        length = None if view.extent is None else len(view.view)
        return TypedArray(self.realm.intrinsic(f"{view.kind.name}.prototype"), view.kind, buffer, view.offset, length)

    def _refusal(self, value: Value) -> Throw:
        shown = (value.source_text() if isinstance(value, Closure) else None) or describe(value)
        return dom_exception(self.realm, "DataCloneError", f"{shown} could not be cloned.")
