"""Replacing a file atomically, so that a failure never leaves half of one."""

from __future__ import annotations

import os
import stat


def write_atomically(path: str, data: bytes) -> None:
    """A file that is replaced keeps its permissions, and a link to it stays a link."""
    if is_stream(path):
        with open(path, "ab") as stream:
            stream.write(data)
        return
    real = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(real), f".glassjs-{os.urandom(6).hex()}")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(real):
                os.chmod(draft, stat.S_IMODE(os.stat(real).st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, real)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        if os.path.lexists(draft):
            os.unlink(draft)


def is_same_file(first: str, second: str | int) -> bool:
    """Whether two paths name one file, however they are spelled or linked."""
    try:
        return os.path.samestat(os.stat(first), os.stat(second))
    except (OSError, ValueError):
        return False


def is_stream(path: str) -> bool:
    """A device, a pipe, or the file that our own output is redirected to. It is appended to, never replaced."""
    if not os.path.isfile(path):
        return os.path.exists(path)
    return any(is_same_file(path, descriptor) for descriptor in (1, 2))
