"""V8's stack trace API: what `stack` holds, `Error.prepareStackTrace` and the CallSite objects that it is given."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.builtins.error.constructor import name_and_message
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.errors import ErrorObject, error_header, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import define_or_throw
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE, Deferred, Descriptor
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.stack import CallSite, capture_stack, constructor_name, format_stack
from glassjs.runtime.values import NULL, Value
from glassjs.text import to_units

_PREPARING: StateKey[bool] = StateKey("preparing a stack trace")


class CapturedStack(Deferred):
    """The `stack` of an object that is not an error. Its first line waits for the name and message to be set."""

    __slots__ = ("trace",)

    def __init__(self, trace: tuple[CallSite, ...]) -> None:
        super().__init__(_format_captured, WRITABLE_CONFIGURABLE, is_timeless=False)
        self.trace = trace


def _format_captured(owner: JSObject) -> str:
    captured = owner.shape.attributes["stack"]
    assert isinstance(captured, CapturedStack)
    return format_stack(error_header(owner), captured.trace)


def attach_stack(realm: Realm, target: JSObject, below: Value) -> None:
    trace = capture_stack(realm, below if is_callable(below) else None)
    if isinstance(target, ErrorObject) and target.has_unread_stack and target.is_extensible():
        write_barrier(target)
        target.trace = trace
    elif target.is_exotic_key("stack") or is_callable(_hook(realm)):
        define_or_throw(target, "stack", Descriptor.data(prepare_stack(realm, target, trace), WRITABLE_CONFIGURABLE))
    else:
        define_or_throw(target, "stack", Descriptor.data(None, WRITABLE_CONFIGURABLE))
        target.define_absent("stack", CapturedStack(trace))


def prepare_stack(realm: Realm, error: JSObject, trace: tuple[CallSite, ...]) -> Value:
    """The value of `stack`. This may run JavaScript, and a `stack` read meanwhile gets the plain form."""
    if _PREPARING in realm.state:
        return format_stack(error_header(error), trace)
    realm.state[_PREPARING] = True
    try:
        hook = _hook(realm)
        if not is_callable(hook):
            return format_stack(to_string(name_and_message(error)), trace)
        sites = realm.new_array([CallSiteObject(prototype.of(realm), site) for site in trace])
        return hook.call(hook, realm.intrinsic("Error"), error, sites)
    finally:
        del realm.state[_PREPARING]


def _hook(realm: Realm) -> Value:
    return realm.intrinsic("Error").get("prepareStackTrace")


class CallSiteObject(JSObject):
    __slots__ = ("site",)

    def __init__(self, proto: JSObject, site: CallSite) -> None:
        super().__init__(proto)
        self.site = site


def _is_global(site: CallSite) -> bool:
    return site.this is None or site.this is NULL or site.this is site.function.realm.global_object


def _reveal(site: CallSite, value: Value) -> Value:
    """A call site does not reveal the receiver or the function of strict code."""
    return None if site.function.loaded.info.strict else value


def _type_name(site: CallSite) -> Value:
    is_method = isinstance(site.this, JSObject) and not _is_global(site) and not site.is_construct
    return constructor_name(site.this) if is_method else NULL


def _file_name(site: CallSite) -> Value:
    return NULL if site.is_native else to_units(site.function.loaded.artifact.source.name)


def _url(site: CallSite) -> Value:
    return NULL if site.is_native else to_units(site.function.loaded.artifact.source.url)


def _method_name(site: CallSite) -> Value:
    """The key under which the receiver has the function."""
    holder = site.this if isinstance(site.this, JSObject) and not site.is_construct else None
    while holder is not None:
        for key, value in holder.props.items():
            if value is site.function and type(key) is str:
                return key
        holder = holder.shape.proto
    return NULL


def _position(site: CallSite, offset: int) -> tuple[Value, Value]:
    return (NULL, NULL) if site.is_native else site.function.loaded.artifact.source.shifted_position(offset)


def _unmapped_text(site: CallSite) -> str:
    """Like a CallSite's other methods, this describes the generated code: some libraries apply the source map."""
    line, column = _position(site, site.offset)
    return site.text_with(site.location if site.is_native else f"{_url(site)}:{line}:{column}")


_ANSWERS: dict[str, Callable[[CallSite], Value]] = {
    "getColumnNumber": lambda site: _position(site, site.offset)[1],
    "getEnclosingColumnNumber": lambda site: _position(site, site.function.loaded.info.start)[1],
    "getEnclosingLineNumber": lambda site: _position(site, site.function.loaded.info.start)[0],
    "getEvalOrigin": lambda site: None,
    "getFileName": _file_name,
    "getFunction": lambda site: _reveal(site, site.function),
    "getFunctionName": lambda site: site.name or NULL,
    "getLineNumber": lambda site: _position(site, site.offset)[0],
    "getMethodName": _method_name,
    "getPosition": lambda site: site.offset,
    "getPromiseIndex": lambda site: NULL,
    "getScriptNameOrSourceURL": _url,
    "getThis": lambda site: _reveal(site, site.this),
    "getTypeName": _type_name,
    "isAsync": lambda site: site.is_async,
    "isConstructor": lambda site: site.is_construct,
    "isEval": lambda site: site.function.loaded.info.kind == "eval",
    "isNative": lambda site: False,
    "isPromiseAll": lambda site: False,
    "isToplevel": lambda site: _is_global(site) and not site.is_construct,
    "toString": _unmapped_text,
}


def _answer(fn: NativeFunction, this: Value, *_: Value) -> Value:
    if not isinstance(this, CallSiteObject):
        raise type_error(f"CallSite method {fn.name} expects CallSite as receiver")
    return _ANSWERS[fn.name](this.site)


prototype = Intrinsic("CallSite.prototype")
for _name in _ANSWERS:
    prototype.method(_name, 0)(_answer)
