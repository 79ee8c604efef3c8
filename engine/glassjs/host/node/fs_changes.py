"""The effects of `node:fs` that take more than one system call."""

from __future__ import annotations

import errno
import os
import shutil
import stat
import sys

from glassjs.host.node.files import open_file
from glassjs.runtime.effects import effect


@effect("fs.make_folders")
def make_folders(path: str, mode: int) -> str | None:
    """Each new folder gets the mode, where `os.makedirs` gives it only to the last. Returns the first new one."""
    missing = [path]
    while (parent := os.path.dirname(missing[-1])) not in ("", missing[-1]) and not os.path.exists(parent):
        missing.append(parent)
    made = []
    for folder in reversed(missing):
        try:
            os.mkdir(folder, mode)
            made.append(folder)
        except OSError:
            if not os.path.isdir(folder):
                raise
    return made[0] if made else None


@effect("fs.make_temporary_folder")
def make_temporary_folder(prefix: str) -> str:
    path = prefix + os.urandom(3).hex()
    os.mkdir(path, 0o700)
    return path


@effect("fs.copy")
def copy(source_path: str, target_path: str, is_exclusive: bool) -> None:
    """The copy has the mode of the source before it has any of its data."""
    with open_file(source_path, os.O_RDONLY) as source:
        status = os.fstat(source.fileno())
        mode, flags = stat.S_IMODE(status.st_mode), os.O_WRONLY | os.O_CREAT | os.O_EXCL * is_exclusive
        with open_file(target_path, flags, mode, "wb") as target:
            target_status = os.fstat(target.fileno())
            if os.path.samestat(status, target_status):
                return
            if stat.S_ISREG(target_status.st_mode):  # a device keeps its mode
                os.chmod(target_path, mode)
                target.truncate()
            shutil.copyfileobj(source, target)


@effect("fs.unlink")
def unlink(path: str) -> None:
    """Windows protects a read-only file from deletion. Node does not."""
    if sys.platform == "win32" and os.path.isfile(path) and not os.path.islink(path) and not os.access(path, os.W_OK):
        os.chmod(path, stat.S_IWRITE)
    os.unlink(path)


@effect("fs.remove_tree")
def remove_tree(path: str) -> None:
    if not stat.S_ISDIR(os.lstat(path).st_mode):
        raise OSError(errno.ENOTDIR, os.strerror(errno.ENOTDIR))
    if sys.platform == "win32":
        _remove_on_windows(path)
    else:
        shutil.rmtree(path)


if sys.platform == "win32":

    def _remove_on_windows(path: str) -> None:
        """`shutil.rmtree` stops at a read-only file. A junction is a link: what it leads to stays."""
        status = os.lstat(path)
        if not stat.S_ISDIR(status.st_mode) or status.st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT:
            unlink.perform(path)
            return
        for name in os.listdir(path):
            _remove_on_windows(os.path.join(path, name))
        os.chmod(path, stat.S_IWRITE)
        os.rmdir(path)
