"""Open files. A program knows them by the system's own numbers, and reaches only those that it has opened."""

from __future__ import annotations

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from glassjs.host.node.binding import to_plain
from glassjs.host.node.bindings.fs.calls import Path, api, attempts, step, system_call
from glassjs.host.node.bindings.fs.entries import change_owner, nanoseconds, status_fields
from glassjs.host.node.files import Files, open_descriptor
from glassjs.host.node.host import host_of
from glassjs.limits import MAX_BUFFER_BYTES
from glassjs.runtime.effects import effect
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.values import Value

if TYPE_CHECKING:
    from glassjs.host.node.host import NodeHost

T = TypeVar("T")

_STANDARD = range(3)
_CHUNK_BYTES = 1 << 16


def _own(files: Files, descriptor: int) -> int:
    if descriptor not in files.descriptors:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))
    return descriptor


def _visible(files: Files, descriptor: int) -> int:
    """For a call that changes no content: the standard descriptors will do too."""
    if descriptor in _STANDARD:
        return cast("NodeHost", files.host).standard_io.descriptor(descriptor)
    return _own(files, descriptor)


def _handle(files: Files, descriptor: int) -> int | str:
    """For Python's calls that take a descriptor or a path. On Windows they take only the path."""
    return files.descriptors[_own(files, descriptor)] if sys.platform == "win32" else _own(files, descriptor)


@system_call("open", 1, uses_files=True)
def open_path(files: Files, path: Path, flags: int, mode: int) -> int:
    descriptor = open_descriptor(path, flags, mode & 0o7777)
    files.descriptors[descriptor] = os.path.abspath(os.fsdecode(path)) if sys.platform == "win32" else ""
    if not flags & os.O_WRONLY:
        files.note_input(os.fsdecode(path))
    return descriptor


@system_call("close", uses_files=True)
def close(files: Files, descriptor: int) -> None:
    """The standard descriptors are the host's, and stay open."""
    if descriptor not in _STANDARD:
        del files.descriptors[_own(files, descriptor)]
        os.close(descriptor)


def _at(descriptor: int, position: int, transfer: Callable[[], T]) -> T:
    """Windows has no pread and pwrite. A negative position is the current one."""
    if position < 0:
        return transfer()
    before = os.lseek(descriptor, 0, os.SEEK_CUR)
    os.lseek(descriptor, position, os.SEEK_SET)
    try:
        return transfer()
    finally:
        os.lseek(descriptor, before, os.SEEK_SET)


@system_call("read", uses_files=True)
def read(files: Files, descriptor: int, count: int, position: int) -> bytes:
    source = (
        cast("NodeHost", files.host).standard_io.descriptor_to_read(0) if descriptor == 0 else _own(files, descriptor)
    )
    return _at(source, position, partial(os.read, source, count))


@system_call("write", uses_files=True)
def write(files: Files, descriptor: int, data: bytes, position: int) -> int:
    return _at(_own(files, descriptor), position, partial(os.write, descriptor, data))


@api.method("writeOutput", 2)
def write_output(fn: NativeFunction, this: Value, descriptor: int, data: Value) -> None:
    host_of(fn.realm).write_bytes("stdout" if descriptor == 1 else "stderr", to_plain(data))


@contextmanager
def _opened(files: Files, file: Path | int, flags: int, mode: int) -> Iterator[int]:
    if isinstance(file, int):
        yield file
        return
    descriptor = step("open", 1, partial(open_path, files), file, flags, mode)
    try:
        yield descriptor
    finally:
        step("close", 0, close, files, descriptor)


@system_call("readFile", uses_files=True)
def read_file(files: Files, file: Path | int, flags: int) -> bytes | int:
    """Of a file that is too large, its size."""
    with _opened(files, file, flags, 0o666) as descriptor:
        expected: int = step("fstat", 0, lambda: os.fstat(_visible(files, descriptor)).st_size)
        chunks, size = [], 0
        while max(size, expected) <= MAX_BUFFER_BYTES:
            chunks.append(step("read", 0, read, files, descriptor, max(expected - size, _CHUNK_BYTES), -1))
            size += len(chunks[-1])
            if not chunks[-1]:
                return b"".join(chunks)
        return max(size, expected)


@system_call("writeFile", uses_files=True)
def write_file(files: Files, file: Path | int, data: bytes, flags: int, mode: int, is_flushed: bool) -> None:
    with _opened(files, file, flags, mode) as descriptor:
        rest = memoryview(data)
        while rest:
            rest = rest[step("write", 0, write, files, descriptor, rest, -1) :]
        if is_flushed:
            step("fsync", 0, flush, files, descriptor)


@system_call("fdatasync", uses_files=True)
@system_call("fsync", uses_files=True)
def flush(files: Files, descriptor: int) -> None:
    os.fsync(_visible(files, descriptor))


@system_call("fstat", is_harmless=True, uses_files=True)
def status(files: Files, descriptor: int, uses_bigints: bool) -> list[Any]:
    return status_fields(os.fstat(_visible(files, descriptor)), uses_bigints)


@system_call("ftruncate", uses_files=True)
def truncate(files: Files, descriptor: int, length: int) -> None:
    os.ftruncate(_own(files, descriptor), length)


@system_call("fchmod", uses_files=True)
def set_mode(files: Files, descriptor: int, mode: int) -> None:
    os.chmod(_handle(files, descriptor), mode & 0o7777)


@system_call("fchown", uses_files=True)
def set_owner(files: Files, descriptor: int, user: int, group: int) -> None:
    change_owner(_handle(files, descriptor), user, group)


@system_call("futime", uses_files=True)
def set_times(files: Files, descriptor: int, accessed: float, modified: float) -> None:
    os.utime(_handle(files, descriptor), ns=nanoseconds(accessed, modified))


@system_call("mayBlock", is_harmless=True, uses_files=True)
def may_block(files: Files, file: Path | int) -> bool:
    try:
        mode = os.stat(_visible(files, file) if isinstance(file, int) else file).st_mode
    except (OSError, ValueError):
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


@effect("fs.start_in_thread")
def _start_in_thread(host: NodeHost, handle: int, name: str, *arguments: Any) -> None:
    host.reactor.run_in_thread(handle, name, partial(attempts[name], host.files, *arguments))


@api.method("startInThread", 2)
def start_in_thread(fn: NativeFunction, this: Value, *values: Value) -> None:
    """`startInThread(handle, name, ...arguments)`. The handle's event has the call's `Outcome` as its result."""
    host = host_of(fn.realm)
    host.effect(_start_in_thread.__get__(host), *map(to_plain, values))
