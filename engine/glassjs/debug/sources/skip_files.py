"""`skipFiles` (blackboxing): the files in which a step never ends."""

from __future__ import annotations

import os
import re

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


class SkipList:
    """Glob patterns, of which the last that matches decides. One that starts with `!` takes files back."""

    def __init__(self, patterns: list[str]) -> None:
        self._rules = [(_compile(glob.removeprefix("!")), not glob.startswith("!")) for glob in reversed(patterns)]

    def covers(self, path: str) -> bool:
        return next((skips for pattern, skips in self._rules if pattern.fullmatch(_with_slashes(path))), False)


def _with_slashes(path: str) -> str:
    return os.path.normcase(path).replace(os.sep, "/")


def _compile(glob: str) -> re.Pattern[str]:
    """Files are known by their real paths. A relative pattern may match at any depth."""
    glob = _with_slashes(os.path.realpath(glob) if os.path.isabs(glob) else f"**/{glob.removeprefix('./')}")
    parts = re.split(r"(\*\*/|\*\*|\*|\?)", glob)
    return re.compile("".join(_WILDCARDS.get(part) or re.escape(part) for part in parts) + "(?:/.*)?", re.DOTALL)
