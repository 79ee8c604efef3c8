"""The file system as the loaders see it, each call one effect, and the descriptors that the program has opened."""

from __future__ import annotations

import errno
import os
import stat
import sys
from contextlib import suppress
from typing import IO, Any, Final, TypeVar

from glassjs.limits import MAX_BUFFER_BYTES
from glassjs.runtime.effects import Effect, effect
from glassjs.runtime.host import Host

T = TypeVar("T")

FILE: Final = "file"
FOLDER: Final = "folder"
_BINARY = getattr(os, "O_BINARY", 0)  # or Windows converts line breaks


class Files:
    """A failure is an OSError."""

    __slots__ = ("host", "descriptors")

    def __init__(self, host: Host) -> None:
        self.host = host
        # Each with its path, which only Windows needs. They are the world's: only effects use them.
        self.descriptors: dict[int, str] = {}

    def do(self, effect: Effect[..., T], *arguments: Any) -> T:
        try:
            return self.host.effect(effect, *arguments)
        except ValueError:  # a path with a null character or a lone surrogate
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL)) from None

    def kind(self, path: str) -> str | None:
        """FILE, FOLDER, or None if there is nothing."""
        return self.do(_kind, path)

    def is_file(self, path: str) -> bool:
        return self.kind(path) == FILE

    def real_path(self, path: str) -> str:
        return self.do(_real_path, path)

    def working_folder(self) -> str:
        return self.do(_working_folder)

    def read(self, path: str) -> bytes:
        data = self.do(_read, path)
        self.note_input(path)
        return data

    def note_input(self, path: str) -> None:
        """The run has read the file, or has opened it for reading."""

    def close_descriptors(self) -> None:
        """For a process that outlives the run."""
        while self.descriptors:
            with suppress(OSError):
                os.close(self.descriptors.popitem()[0])


def open_descriptor(path: str | bytes, flags: int, mode: int) -> int:
    """A new file has the mode from the start, so nobody else can open it meanwhile."""
    try:
        return os.open(path, flags | _BINARY, mode)
    except PermissionError:
        if sys.platform == "win32" and os.path.isdir(path):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), path) from None
        raise


def open_file(path: str | bytes, flags: int, mode: int = 0o666, direction: str = "rb") -> IO[bytes]:
    return open(path, direction, opener=lambda path, _: open_descriptor(path, flags, mode))


_working_folder = effect("process.working_folder", is_harmless=True)(os.getcwd)


@effect("fs.kind", is_harmless=True)
def _kind(path: str) -> str | None:
    try:
        return FOLDER if stat.S_ISDIR(os.stat(path).st_mode) else FILE
    except (OSError, ValueError):
        return None


@effect("fs.real_path", is_harmless=True)
def _real_path(path: str) -> str:
    real = os.path.realpath(path)
    return real if os.path.exists(real) else os.path.abspath(path)  # /dev/fd/3 links to a pipe, which has no path


@effect("fs.read_source", is_query=True)
def _read(path: str) -> bytes:
    with open_file(path, os.O_RDONLY) as file:
        if os.fstat(file.fileno()).st_size > MAX_BUFFER_BYTES:
            raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
        return file.read()
