"""Writing a command's result to a file: all of it, or nothing."""

from __future__ import annotations

import errno
import os
import stat


def is_same_file(first: str, second: str) -> bool:
    """However they are spelled or linked."""
    try:
        return os.path.samefile(first, second)
    except (OSError, ValueError):
        return False


def check_writable(path: str) -> None:
    """Raise the OSError that writing would, before the work is done."""
    real = os.path.realpath(path)
    folder = os.path.dirname(real)
    if os.path.isdir(real) or path.endswith(os.sep):
        failure = errno.EISDIR
    elif _is_device(path):
        return
    elif not os.path.isdir(folder):
        failure = errno.ENOENT
    elif not all(os.access(each, os.W_OK) for each in (folder, real) if os.path.exists(each)):
        failure = errno.EACCES
    else:
        return
    raise OSError(failure, os.strerror(failure), path)


def write_atomically(path: str, data: bytes) -> None:
    """A file that is replaced keeps its permissions, and a link to it stays a link."""
    if _is_device(path):
        with open(path, "ab") as device:
            device.write(data)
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


def _is_device(path: str) -> bool:
    """Such as /dev/null or a pipe, which must not be replaced by a file."""
    return os.path.exists(path) and not os.path.isfile(path)
