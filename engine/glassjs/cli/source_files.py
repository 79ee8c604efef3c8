"""The source files that the paths on a command line stand for."""

from __future__ import annotations

import glob
import os

from glassjs.syntax.file_types import is_source_file


def expand_pattern(path: str) -> list[str]:
    """The shells of Windows leave wildcards to the program. Brackets are plain there, as in `[id].js`."""
    if os.path.lexists(path) or not {*"*?"} & {*path}:
        return [path]
    return sorted(glob.glob(path.replace("[", "[[]"), recursive=True)) or [path]


def source_files_in(folder: str) -> list[str]:
    """A folder that cannot be listed is among them, so that reading it says why."""
    found: list[str] = []
    for parent, folders, names in os.walk(folder, onerror=lambda error: found.append(error.filename)):
        folders[:] = sorted(name for name in folders if name != "node_modules" and not name.startswith("."))
        paths = [os.path.join(parent, name) for name in sorted(names) if is_source_file(name)]
        found.extend(filter(os.path.isfile, paths))
    return found
