"""The effects that take many system calls: making and removing trees of folders, and copying a file."""

from __future__ import annotations

import errno
import os
import stat
import sys
from functools import partial

from glassjs.host.node.bindings.fs.calls import Path, failure, name_as, step, system_call
from glassjs.host.node.bindings.fs.constants import COPYFILE_EXCL
from glassjs.host.node.bindings.fs.entries import unlink
from glassjs.host.node.files import open_file

_CHUNK_BYTES = 1 << 20


@system_call("makeFolders")
def make_folders(path: Path, mode: int) -> Path | None:
    """Each new folder gets the mode, where `os.makedirs` gives it only to the last. Returns the first new one."""
    missing = [path]
    while (parent := os.path.dirname(missing[-1])) and parent != missing[-1] and not os.path.exists(parent):
        missing.append(parent)
    made = []
    for folder in reversed(missing):
        try:
            os.mkdir(folder, mode & 0o7777)
            made.append(folder)
        except OSError as error:
            if not os.path.isdir(folder):
                raise failure(_why_no_folder(folder, error, folder is path), "mkdir", path) from None
    return name_as(made[0], False) if made else None


def _why_no_folder(path: Path, error: OSError, is_last: bool) -> OSError:
    """Where something is in the way, such as a link that leads nowhere."""
    try:
        if isinstance(error, FileExistsError):
            os.stat(path if is_last else os.path.join(os.fsdecode(path), os.curdir))
    except OSError as reason:
        return reason
    return error


@system_call("copyfile", 2)
def copy(source_path: Path, target_path: Path, copy_mode: int) -> None:
    """The copy has the mode of the source before it has any of its data."""
    if copy_mode & COPYFILE_EXCL and os.path.exists(source_path) and os.path.lexists(target_path):
        raise OSError(errno.EEXIST, "")  # also where the source is a folder
    with open_file(source_path, os.O_RDONLY) as source:
        status = os.fstat(source.fileno())
        mode, flags = stat.S_IMODE(status.st_mode), os.O_WRONLY | os.O_CREAT | os.O_EXCL * (copy_mode & COPYFILE_EXCL)
        with open_file(target_path, flags, mode, "wb") as target:
            target_status = os.fstat(target.fileno())
            if os.path.samestat(status, target_status):
                return
            if stat.S_ISREG(target_status.st_mode):  # a device keeps its mode
                os.chmod(target_path, mode)
                target.truncate()
            target.writelines(iter(partial(source.read, _CHUNK_BYTES), b""))


@system_call("removeTree")
def remove_tree(root: Path) -> None:
    """Depth first, with a stack of its own. A link or a junction is removed, and what it leads to stays."""
    waiting = [(os.fsdecode(root), False)]
    while waiting:
        path, is_emptied = waiting.pop()
        if is_emptied:
            if sys.platform == "win32":
                os.chmod(path, stat.S_IWRITE)
            step("rmdir", 1, os.rmdir, path)
        elif _is_folder(step("lstat", 1, os.lstat, path.rstrip("/" + os.sep) or path)):
            waiting.append((path, True))
            waiting += [(os.path.join(path, name), False) for name in step("scandir", 1, os.listdir, path)]
        else:
            step("unlink", 1, unlink, path)


def _is_folder(status: os.stat_result) -> bool:
    if sys.platform == "win32" and status.st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT:
        return False
    return stat.S_ISDIR(status.st_mode)
