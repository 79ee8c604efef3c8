"""What a context may have of the world, and of Node's API. Whatever is not listed here is refused.

There are two walls. A module that would reach the world is never loaded: a stand-in refuses each call. And behind the
modules that are loaded, the host performs only the effects below.
"""

from __future__ import annotations

from typing import Final

from glassjs.host.errors import coded_error
from glassjs.runtime.errors import Throw

# The effects on files are performed only through the `Files` of a granted folder, or for a compiled file.
GRANTED_EFFECTS: Final = frozenset(
    (
        "clock.monotonic", "clock.sleep", "clock.wait", "clock.wall", "clock.zone", "random.seed", "crypto.randomBytes",
        "modules.file_size", "modules.is_inside", "fs.kind", "fs.read_source", "fs.read_source_map", "fs.real_path",
    )
)  # fmt: skip

# Packages ask these as they load. The answers are the same on every machine.
INERT_ANSWERS: Final[dict[str, object]] = {
    "process.identity": {"platform": "linux", "arch": "x64", "pid": 1, "execPath": "/glassjs"},
    "system.getppid": 0,
    "terminal.isTerminal": False,
}

PURE_MODULES: Final = frozenset(
    (
        "assert", "assert/strict", "async_hooks", "buffer", "console", "constants", "crypto", "diagnostics_channel",
        "events", "path", "path/posix", "path/win32", "perf_hooks", "process", "punycode", "querystring", "readline",
        "readline/promises", "stream", "stream/consumers", "stream/promises", "stream/web", "string_decoder", "sys",
        "timers", "timers/promises", "tty", "url", "util", "util/types", "zlib",
    )
)  # fmt: skip

LONGEST_UNSTOPPABLE_SECONDS: Final = 0.25  # of one call into C, while limits are on


def access_denied(what: str) -> Throw:
    return coded_error("Error", "ERR_ACCESS_DENIED", f"A context may not use {what}")
