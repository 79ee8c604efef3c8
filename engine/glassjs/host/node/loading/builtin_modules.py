"""The names of Node's built-in modules. `library.py` loads them."""

from __future__ import annotations

_LISTED = (
    "assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram "
    "diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https inspector "
    "inspector/promises module net os path path/posix path/win32 perf_hooks process punycode querystring readline "
    "readline/promises repl stream stream/consumers stream/promises stream/web string_decoder sys timers "
    "timers/promises tls trace_events tty url util util/types v8 vm wasi worker_threads zlib"
)
NAMES = _LISTED.split()
ONLY_WITH_PREFIX = "sea", "test", "test/reporters"


def builtin_name(specifier: str) -> str | None:
    """Such as `node:fs`, if the specifier is meant for a built-in module."""
    if specifier.startswith("node:"):
        return specifier
    return f"node:{specifier}" if specifier in NAMES else None


def is_builtin(specifier: str) -> bool:
    name = specifier.removeprefix("node:")
    return name in NAMES or (name != specifier and name in ONLY_WITH_PREFIX)
