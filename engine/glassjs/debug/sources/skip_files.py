"""`skipFiles` (blackboxing): the files in which a step never ends."""

from __future__ import annotations

import os
import re

from glassjs.debug.reports import DebuggerError

_CHOICES = re.compile(r"\{([^{},]*,[^{}]*)\}")
_MOST_EXPANSIONS = 2000
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


class SkipList:
    """Glob patterns, of which the last that matches decides. One that starts with `!` takes files back."""

    def __init__(self, patterns: list[str]) -> None:
        self._rules = [
            (_compile(each), not glob.startswith("!"))
            for glob in reversed(patterns)
            for each in _expand(glob.removeprefix("!"))
        ]

    def covers(self, path: str, by_default: bool = False) -> bool:
        return next((skips for pattern, skips in self._rules if pattern.fullmatch(_with_slashes(path))), by_default)


def _expand(glob: str) -> set[str]:
    """One pattern for each way to choose from the `{a,b}` groups, which may be nested."""
    done: set[str] = set()
    pending = {glob}
    for _ in range(_MOST_EXPANSIONS):
        if not pending:
            return done
        pattern = pending.pop()
        if group := _CHOICES.search(pattern):
            pending.update(pattern[: group.start()] + each + pattern[group.end() :] for each in group[1].split(","))
        else:
            done.add(pattern)
    raise DebuggerError(f'The pattern {glob} in "skipFiles" has too many alternatives')


def _with_slashes(path: str) -> str:
    return os.path.normcase(path).replace(os.sep, "/")


def _compile(glob: str) -> re.Pattern[str]:
    """Files are known by their real paths. A relative pattern may match at any depth."""
    glob = _with_slashes(os.path.realpath(glob) if os.path.isabs(glob) else f"**/{glob.removeprefix('./')}")
    parts = re.split(r"(\*\*/|\*\*|\*|\?)", glob)
    return re.compile("".join(_WILDCARDS.get(part) or re.escape(part) for part in parts) + "(?:/.*)?", re.DOTALL)
