"""The globals that are the host's and not the language's, in groups that can be installed separately.

Installing imports nothing: a global's module is loaded when a program first touches it, and has it in `exports`.
"""

from __future__ import annotations

from importlib import import_module

from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import ALL_ATTRIBUTES, WRITABLE, WRITABLE_CONFIGURABLE, Deferred
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Key, Value


def _from(module: str, names: str, flags: int = ALL_ATTRIBUTES) -> dict[Key, Deferred]:
    def defer(name: str) -> Deferred:
        def build(holder: JSObject) -> Value:
            return import_module(f"glassjs.host.{module}").exports.members[name].build(holder)

        return Deferred(build, flags)

    return {name: defer(name) for name in names.split()}


def _from_library(module: str, names: str, flags: int = WRITABLE_CONFIGURABLE) -> dict[Key, Deferred]:
    """Exports of a JavaScript file in `node/lib/`."""

    def defer(name: str) -> Deferred:
        def build(holder: JSObject) -> Value:
            from glassjs.host.node.lazy_exports import loading_accessor

            assert holder.shape.realm is not None
            return loading_accessor(holder.shape.realm, holder, module, name, flags & ~WRITABLE)

        return Deferred(build, flags & ~WRITABLE)

    return {name: defer(name) for name in names.split()}


CONSOLE = _from("web.console", "console", WRITABLE_CONFIGURABLE)
TIMERS = _from(
    "web.timers", "setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate queueMicrotask"
)
WEB = {
    **_from("web.structured_clone", "structuredClone"),
    **_from("web.base64", "atob btoa"),
    **_from("web.performance", "performance"),
    **_from("web.text_encoding", "TextEncoder TextDecoder", WRITABLE_CONFIGURABLE),
    **_from("web.dom_exception", "DOMException", WRITABLE_CONFIGURABLE),
}
# The web's classes that grant no authority, and are written in `node/lib/`.
_PURE_WEB = {
    **_from_library("internal/event_target", "Event CustomEvent EventTarget"),
    **_from_library("internal/abort_controller", "AbortController AbortSignal"),
    **_from_library("internal/url/url", "URL"),
    **_from_library("internal/url/search_params", "URLSearchParams"),
    **_from_library("internal/blob", "Blob File"),
    **_from_library("internal/crypto/web", "crypto Crypto SubtleCrypto"),
    **_from_library(
        "stream/web",
        """ReadableStream ReadableStreamDefaultReader ReadableStreamDefaultController ReadableByteStreamController
        ReadableStreamBYOBReader ReadableStreamBYOBRequest WritableStream WritableStreamDefaultWriter
        WritableStreamDefaultController TransformStream TransformStreamDefaultController ByteLengthQueuingStrategy
        CountQueuingStrategy TextEncoderStream TextDecoderStream CompressionStream DecompressionStream""",
    ),
}
# What packages expect beside Node's modules. A context has these if it is given `modules`.
NODE_BASICS = {
    "global": Deferred(lambda holder: holder, ALL_ATTRIBUTES),
    **_from_library("internal/process/global", "process"),
    **_from("node.buffer.constructor", "Buffer", WRITABLE_CONFIGURABLE),
}
NODE = {
    **NODE_BASICS,
    **_PURE_WEB,
    **_from("node.console", "console", WRITABLE_CONFIGURABLE),
    **_from("node.timers", "setTimeout setInterval setImmediate"),
    **_from_library("internal/message_channel", "MessageChannel MessageEvent MessagePort"),
    **_from_library("internal/performance/performance", "performance", ALL_ATTRIBUTES),
    **_from_library("internal/performance/performance", "Performance"),
    **_from_library(
        "internal/performance/timeline",
        "PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver PerformanceObserverEntryList",
    ),
    **_from("node.fetch", "fetch"),
    **_from_library("internal/fetch/headers", "Headers"),
    **_from_library("internal/fetch/messages", "Request Response"),
    **_from_library("internal/fetch/form_data", "FormData"),
}
CONTEXT = {**CONSOLE, **TIMERS, **WEB, **_PURE_WEB, "self": Deferred(lambda holder: holder, WRITABLE_CONFIGURABLE)}


def install(realm: Realm, *groups: dict[Key, Deferred]) -> None:
    """Such as `install(realm, CONSOLE, TIMERS)`. The timers need a `LoopHost`, and NODE a `Program`.

    NODE has a console of its own, in place of CONSOLE.
    """
    for group in groups:
        realm.global_object.define_deferred(group)
