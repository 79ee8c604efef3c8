"""Writing a command's result to a file: only over an earlier output of the same kind."""

from __future__ import annotations

import errno
import os
import tempfile
from collections.abc import Callable
from typing import BinaryIO

from glassjs.atomic_files import is_stream
from glassjs.record import record
from glassjs.syntax import file_types

SOURCE_EXTENSIONS = *file_types.SOURCE_EXTENSIONS, ".map"


@record
class OutputKind:
    description: str
    recognises: Callable[[BinaryIO], bool]  # by the contents


def starting_with(signature: bytes) -> Callable[[BinaryIO], bool]:
    return lambda file: file.read(len(signature)) == signature


def may_replace(path: str, kind: OutputKind) -> bool:
    """An empty file, such as mktemp makes, has nothing to lose, unless it is an empty source."""
    if is_stream(path) or not os.path.exists(path):
        return True
    if os.path.getsize(path) == 0:
        return not os.path.realpath(path).lower().endswith(SOURCE_EXTENSIONS)
    with open(path, "rb") as file:
        return kind.recognises(file)


def file_version(path: str) -> tuple[int, ...] | None:
    """A stamp that changes when the file is made, written or replaced. None where there is no file to lose."""
    if is_stream(path) or not os.path.exists(path):
        return None
    status = os.stat(path)
    return status.st_ino, status.st_size, status.st_mtime_ns


def check_writable(path: str) -> None:
    """Raise the OSError that writing would, before the work is done."""
    real = os.path.realpath(path)
    folder = os.path.dirname(real)
    if os.path.isdir(real) or path.endswith(os.sep):
        failure = errno.EISDIR
    elif is_stream(path):
        return
    elif not os.path.isdir(folder):
        failure = errno.ENOENT
    elif not all(os.access(each, os.W_OK) for each in (folder, real) if os.path.exists(each)):
        failure = errno.EACCES
    else:
        return
    raise OSError(failure, os.strerror(failure), path)


def write_beside(path: str, data: bytes) -> str:
    """Write a new file with a similar name, in the temporary folder if the path's own is gone. Returns its path."""
    folder, name = os.path.split(path)
    stem, extension = os.path.splitext(name)
    is_usable = os.path.isdir(folder) and os.access(folder, os.W_OK)
    descriptor, beside = tempfile.mkstemp(extension, f"{stem[:40]}-", folder if is_usable else None)
    with open(descriptor, "wb") as file:
        file.write(data)
    return beside
