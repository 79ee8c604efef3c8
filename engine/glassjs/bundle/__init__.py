"""Bundles: compiling a program with its modules to a .gjb file, and running that file with no source beside it.

Every run asks `is_stored`, so this module imports none of the others.
"""

from __future__ import annotations

import os

EXTENSION = ".gjb"
SIGNATURE = b"\x89GJB"


def is_stored(name: str, data: bytes) -> bool:
    """Whether a file is a bundle, by its contents or its name, so a corrupt one is not taken for JavaScript."""
    return name.endswith(EXTENSION) or data.startswith(SIGNATURE)


def is_stored_file(path: str) -> bool:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # what is read from a pipe is gone
        return is_stored(path, b"")
    with open(path, "rb") as file:
        return is_stored(path, file.read(len(SIGNATURE)))
