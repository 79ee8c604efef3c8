"""The calls on one path: status, listing, links, modes, owners and times."""

from __future__ import annotations

import errno
import math
import os
import stat
import sys
from functools import partial
from typing import Any

from glassjs.host.node.bindings.fs.calls import Failure, Path, name_as, step, system_call
from glassjs.runtime.effects import sleep

_ENTRY_TYPES = stat.S_IFREG, stat.S_IFDIR, stat.S_IFLNK, stat.S_IFIFO, stat.S_IFSOCK, stat.S_IFCHR, stat.S_IFBLK
_NAME_LETTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

system_call("rename", 2)(os.replace)
system_call("rmdir", 1)(os.rmdir)
system_call("mkdir", 1)(lambda path, mode: os.mkdir(path, mode & 0o7777))
system_call("link", 2)(lambda old, new: os.link(old, new, follow_symlinks=sys.platform != "linux"))
system_call("chmod", 1)(lambda path, mode: os.chmod(path, mode & 0o7777))
system_call("pause")(sleep.perform)


def status_fields(status: os.stat_result, uses_bigints: bool) -> list[Any]:
    """In the order of the fields of `Stats`. Bigints are digits, and their times nanoseconds."""
    counts = [
        status.st_dev, status.st_mode, status.st_nlink, status.st_uid, status.st_gid, getattr(status, "st_rdev", 0),
        getattr(status, "st_blksize", 4096), status.st_ino, status.st_size,
        getattr(status, "st_blocks", -(-status.st_size // 512)),
    ]  # fmt: skip
    born = getattr(status, "st_birthtime", None)
    times = status.st_atime_ns, status.st_mtime_ns, status.st_ctime_ns, int(born * 1e9) if born else status.st_ctime_ns
    if uses_bigints:
        return [str(number) for number in (*counts, *times)]
    return counts + [time // 10**9 * 1000 + time % 10**9 / 10**6 for time in times]


@system_call("stat", 1, is_harmless=True)
def status(path: Path, uses_bigints: bool, may_be_missing: bool, follows_links: bool = True) -> list[Any] | None:
    try:
        return status_fields(os.stat(path, follow_symlinks=follows_links), uses_bigints)
    except FileNotFoundError:
        if may_be_missing:
            return None
        raise


system_call("lstat", 1, is_harmless=True)(partial(status, follows_links=False))
system_call("exists", is_harmless=True)(os.path.exists)


@system_call("access", 1, is_harmless=True)
def access(path: Path, mode: int) -> None:
    os.stat(path)
    if not os.access(path, mode):
        raise OSError(errno.EPERM if sys.platform == "win32" else errno.EACCES, "")


@system_call("statfs", 1, is_harmless=True)
def file_system_status(path: Path) -> list[int]:
    if sys.platform == "win32":
        from shutil import disk_usage

        total, _, free = (size // 4096 for size in disk_usage(path))
        return [0, 4096, total, free, free, 0, 0]
    found = os.statvfs(path)
    return [_file_system_type(path), found.f_frsize, *found[2:7]]


def _file_system_type(path: Path) -> int:
    """Python's statvfs lacks it. On Linux it is the first field of `struct statfs`."""
    if sys.platform != "linux":
        return 0
    import ctypes

    fields = (ctypes.c_ulong * 64)()
    ctypes.CDLL(None).statfs(os.fsencode(path), fields)
    return int(fields[0])


def _entry_type(entry: os.DirEntry[Any]) -> int:
    """A UV_DIRENT constant. The usual kinds take no further system call."""
    for number, is_kind in (3, entry.is_symlink), (2, entry.is_dir), (1, entry.is_file):
        if is_kind():
            return number
    kind = stat.S_IFMT(entry.stat().st_mode)
    return _ENTRY_TYPES.index(kind) + 1 if kind in _ENTRY_TYPES else 0


@system_call("opendir", is_harmless=True)
@system_call("scandir", 1, is_harmless=True)
def list_folder(path: Path, wants_bytes: bool) -> tuple[list[Path], list[int]]:
    """The names, and their types."""
    with os.scandir(path) as entries:
        found = sorted((os.fsencode(entry.name), _entry_type(entry)) for entry in entries)
    return [name_as(name, wants_bytes) for name, _ in found], [kind for _, kind in found]


@system_call("readlink", 1, is_harmless=True)
def read_link(path: Path, wants_bytes: bool) -> Path:
    target = os.readlink(os.fsdecode(path))
    if sys.platform == "win32":
        target = target.replace("\\\\?\\UNC\\", "\\\\", 1).removeprefix("\\\\?\\")
    return name_as(target, wants_bytes)


@system_call("realpath", 1, is_harmless=True)
def real_path(path: Path, wants_bytes: bool) -> Path:
    os.stat(path)
    return name_as(os.path.realpath(path), wants_bytes)


@system_call("resolveLinks", is_harmless=True)
def resolve_links(path: Path, wants_bytes: bool) -> Path:
    """Unlike realpath, this works out `..` first, and its error names the first part that is missing."""
    parts = [os.path.abspath(path)]
    if not os.path.exists(parts[0]):
        while (parent := os.path.dirname(parts[-1])) != parts[-1]:
            parts.append(parent)
        for part in reversed(parts):
            place = os.path.join(
                os.fsdecode(os.path.realpath(os.path.dirname(part))), os.fsdecode(os.path.basename(part))
            )
            step("lstat", 1, os.lstat, place)
            step("stat", 1, os.stat, place)
    return real_path(parts[0], wants_bytes)


@system_call("symlink", 2)
def make_link(target: Path, path: Path, kind: str | None) -> None:
    """Only Windows has kinds of links."""
    if sys.platform == "win32":
        target, path = os.fsdecode(target).replace("/", "\\"), os.fsdecode(path)
        if kind == "junction":
            import _winapi

            return _winapi.CreateJunction(os.path.abspath(os.path.join(os.path.dirname(path), target)), path)
    return os.symlink(target, path, kind == "dir")


@system_call("unlink", 1)
def unlink(path: Path) -> None:
    """Windows protects a read-only file from deletion. Node does not."""
    if sys.platform == "win32" and os.path.isfile(path) and not os.path.islink(path) and not os.access(path, os.W_OK):
        os.chmod(path, stat.S_IWRITE)
    os.unlink(path)


@system_call("mkdtemp")
def make_temporary_folder(prefix: Path, wants_bytes: bool) -> Path:
    while True:
        path = os.fsencode(prefix) + bytes(_NAME_LETTERS[byte % len(_NAME_LETTERS)] for byte in os.urandom(6))
        try:
            step("mkdtemp", 0, os.mkdir, path, 0o700)
            return name_as(path, wants_bytes)
        except Failure as failed:
            if failed.args[0] != "EEXIST":
                raise Failure(*failed.args, f"{name_as(prefix, False)!s}XXXXXX") from None


@system_call("chown", 1)
def change_owner(file: Path | int, user: int, group: int, follows_links: bool = True) -> None:
    """As in Node, it does nothing on Windows."""
    if sys.platform != "win32":
        os.chown(file, *(-1 if owner == 2**32 - 1 else owner for owner in (user, group)), follow_symlinks=follows_links)


system_call("lchown", 1)(partial(change_owner, follows_links=False))


def nanoseconds(accessed: float, modified: float) -> tuple[int, int]:
    """Of times in seconds, which Node cuts to microseconds."""
    first, second = (math.floor(time) * 10**9 + int(time % 1 * 1e9) // 1000 * 1000 for time in (accessed, modified))
    return first, second


@system_call("utime", 1)
def change_times(path: Path, accessed: float, modified: float) -> None:
    os.utime(path, ns=nanoseconds(accessed, modified))


@system_call("lutime", 1)
def change_link_times(path: Path, accessed: float, modified: float) -> None:
    is_link = os.path.islink(path)
    if is_link and os.utime not in os.supports_follow_symlinks:
        raise OSError(errno.ENOSYS, "")
    os.utime(path, ns=nanoseconds(accessed, modified), follow_symlinks=not is_link)


@system_call("lchmod", 1)
def change_link_mode(path: Path, mode: int) -> None:
    """Only macOS has it."""
    os.chmod(path, mode & 0o7777, follow_symlinks=False)
