"""`DOMException`, which the web's functions throw."""

from __future__ import annotations

from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import Constructor, Intrinsic, Members
from glassjs.runtime.errors import ErrorObject, Throw
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value

_CODES = {
    "IndexSizeError": 1, "HierarchyRequestError": 3, "WrongDocumentError": 4, "InvalidCharacterError": 5,
    "NoModificationAllowedError": 7, "NotFoundError": 8, "NotSupportedError": 9, "InUseAttributeError": 10,
    "InvalidStateError": 11, "SyntaxError": 12, "InvalidModificationError": 13, "NamespaceError": 14,
    "InvalidAccessError": 15, "TypeMismatchError": 17, "SecurityError": 18, "NetworkError": 19, "AbortError": 20,
    "URLMismatchError": 21, "QuotaExceededError": 22, "TimeoutError": 23, "InvalidNodeTypeError": 24,
    "DataCloneError": 25,
}  # fmt: skip

constructor = Constructor("DOMException", 0, prototype=Intrinsic("DOMException.prototype", "Error.prototype"))
constructor.prototype.tag("DOMException")

exports = Members()
exports.lazy("DOMException", constructor.of)


def _make(realm: Realm, proto: JSObject, message: str, name: str) -> ErrorObject:
    error = ErrorObject(realm, proto, message)
    error.define("name", name, WRITABLE_CONFIGURABLE)
    error.define("code", _CODES.get(name, 0), WRITABLE_CONFIGURABLE)
    return error


@constructor.construct
def construct(fn: NativeFunction, new_target: JSObject, message: Value = None, name: Value = None, *_: Value) -> Value:
    proto = prototype_from_constructor(new_target, "DOMException.prototype")
    text = "" if message is None else to_string(message)
    return _make(fn.realm, proto, text, "Error" if name is None else to_string(name))


def dom_exception(realm: Realm, name: str, message: str) -> Throw:
    return Throw(_make(realm, constructor.prototype.of(realm), message, name))
