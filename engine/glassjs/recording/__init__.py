"""Recordings: a run saved as a .gjr file, which replays elsewhere and in later releases. See docs/recording-file.md.

`recorder.py` and `playback.py` are the effect handlers; `frames.py`, `plain_data.py` and `contents.py` the format.
"""

from __future__ import annotations

import os

from glassjs.syntax.source import SourceError

EXTENSION = ".gjr"
SIGNATURE = b"\x89GJR\r\n\x1a\n"


class RecordingError(SourceError):
    """A recording cannot be made or read. The message names the file and the cause."""


def is_recording(path: str) -> bool:
    """By its name or its contents, so that a damaged one is not taken for JavaScript."""
    return path.endswith(EXTENSION) or has_signature(path)


def has_signature(path: str) -> bool:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE
