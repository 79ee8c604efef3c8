"""Node's built-in modules: which there are, and which of them we provide."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from glassjs.host.node.finder import NotResolved

if TYPE_CHECKING:
    from glassjs.runtime.objects import JSObject
    from glassjs.runtime.realm import Realm

# The Python module under `glassjs.host`, and the intrinsic in it.
PROVIDED = {
    "assert": ("node.assertions", "api"),
    "assert/strict": ("node.assertions", "strict"),
    "console": ("console", "console"),
    "fs": ("node.fs", "api"),
    "module": ("node.module_api", "api"),
    "path": ("node.path", "native"),
    "path/posix": ("node.path", "posix"),
    "path/win32": ("node.path", "win32"),
    "process": ("node.process", "api"),
    "url": ("node.url", "api"),
    "util": ("node.util", "api"),
}
_OTHERS = (
    "async_hooks buffer child_process cluster constants crypto dgram diagnostics_channel dns dns/promises domain "
    "events fs/promises http http2 https inspector inspector/promises net os perf_hooks punycode querystring "
    "readline readline/promises repl stream stream/consumers stream/promises stream/web string_decoder sys timers "
    "timers/promises tls trace_events tty util/types v8 vm wasi worker_threads zlib"
)


def builtin_name(specifier: str) -> str | None:
    """Such as `node:fs`, if the specifier means a built-in module."""
    if specifier.startswith("node:"):
        return specifier
    return f"node:{specifier}" if specifier in PROVIDED or specifier in _OTHERS.split() else None


def builtin_exports(realm: Realm, name: str) -> JSObject:
    place = PROVIDED.get(name.removeprefix("node:"))
    if place is None:
        provided = ", ".join(name for name in PROVIDED if "/" not in name)
        message = f"glassjs does not provide the Node module '{name}'. It has: {provided}"
        raise NotResolved("ERR_UNKNOWN_BUILTIN_MODULE", message)
    exports: JSObject = getattr(import_module(f"glassjs.host.{place[0]}"), place[1]).of(realm)
    return exports
