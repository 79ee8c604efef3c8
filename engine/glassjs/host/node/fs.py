"""`node:fs`: the synchronous calls for text files and their folders."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import Any, TypeVar

from glassjs.host.errors import coded_error, integer_argument, invalid_argument, not_supported
from glassjs.host.node import fs_changes
from glassjs.host.node.buffers import decode, make_buffer, to_bytes
from glassjs.host.node.exports import Exports
from glassjs.host.node.files import Files
from glassjs.host.node.fs_entries import directory_entry, file_status, list_folder, stats_object
from glassjs.host.node.fs_options import (
    boolean_option,
    count_option,
    encoded_path,
    encoding_option,
    mode_bits,
    open_flags,
    option,
    permissions,
)
from glassjs.host.node.host import host_of
from glassjs.runtime.agent import poll
from glassjs.runtime.conversions import to_boolean
from glassjs.runtime.effects import Effect, effect, sleep
from glassjs.runtime.errors import Throw, make_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value, flat, is_nullish, is_number, is_string
from glassjs.text import to_units, to_well_formed

T = TypeVar("T")

_STREAMS = {1: "stdout", 2: "stderr"}
_COPY_MODES = {"COPYFILE_EXCL": 1, "COPYFILE_FICLONE": 2, "COPYFILE_FICLONE_FORCE": 4}
_WINDOWS_ERRORS = {5: errno.EPERM, 32: errno.EBUSY, 33: errno.EBUSY, 123: errno.ENOENT}  # where Python's differ
_TRANSIENT_ERRORS = errno.EBUSY, errno.EMFILE, errno.ENFILE, errno.ENOTEMPTY, errno.EPERM
_REASONS = {  # where Node's words are not the system's
    errno.EEXIST: "file already exists",
    errno.EISDIR: "illegal operation on a directory",
}

_access = effect("fs.access", is_harmless=True)(os.access)
_make_folder = effect("fs.make_folder")(os.mkdir)
_remove_folder = effect("fs.remove_folder")(os.rmdir)
_rename = effect("fs.rename")(os.replace)

api = Exports("fs")
api.lazy(
    "constants",
    lambda realm: realm.new_object({"F_OK": 0, "R_OK": 4, "W_OK": 2, "X_OK": 1, **_COPY_MODES}),
)


def _files(fn: NativeFunction) -> Files:
    return host_of(fn.realm).files


def _path(value: Value, name: str = "path") -> str:
    if not is_string(value):
        raise invalid_argument(name, "of type string", value)
    if "\0" in flat(value):
        raise coded_error("TypeError", "ERR_INVALID_ARG_VALUE", f"The argument '{name}' must have no null bytes")
    return to_well_formed(flat(value))


def _error_number(error: OSError) -> int | None:
    return _WINDOWS_ERRORS.get(getattr(error, "winerror", 0), error.errno)


def _system_error(number: int | None, call: str, *paths: str) -> Throw:
    number = number or errno.EIO
    code, names = errno.errorcode.get(number, "UNKNOWN"), [to_units(path) for path in paths]
    reason = _REASONS.get(number) or os.strerror(number).lower()
    where = " -> ".join(f"'{name}'" for name in names)
    error = make_error("Error", f"{code}: {reason}, {call} {where}".rstrip())
    for key, value in zip(("errno", "code", "syscall", "path", "dest"), (-number, code, call, *names), strict=False):
        error.define(key, value)
    return Throw(error)


def _attempt(call: str, paths: list[str], action: Callable[..., T], *arguments: Any) -> T:
    """`call` and the paths are for the error."""
    try:
        return action(*arguments)
    except OSError as error:
        raise _system_error(_error_number(error), call, *paths) from None


def _on_paths(fn: NativeFunction, call: str, effect: Effect[..., T], *paths: str) -> T:
    return _attempt(call, [*paths], lambda: _files(fn).do(effect, *paths))


@api.method("readFileSync", 2)
def read_file(fn: NativeFunction, this: Value, file: Value = None, options: Value = None, *_: Value) -> Value:
    encoding, flags = encoding_option(options), open_flags(options, "r")
    if is_number(file) and file != 0:
        raise _system_error(errno.EBADF, "read")
    if is_number(file) or file == "/dev/stdin":
        data = _attempt("read", [], _files(fn).read_input)
    else:
        data = _attempt("open", [_path(file)], _files(fn).read_with, _path(file), flags)
    return make_buffer(fn.realm, data) if is_nullish(encoding) else decode(data, encoding)


@api.method("appendFileSync", 3)
@api.method("writeFileSync", 3)
def write_file(
    fn: NativeFunction, this: Value, file: Value = None, data: Value = None, options: Value = None, *_: Value
) -> None:
    content = to_bytes("data", data, encoding_option(options))
    flags = open_flags(options, "a" if fn.name == "appendFileSync" else "w")
    mode, is_flushed = permissions(option(options, "mode"), 0o666), boolean_option(options, "flush")
    descriptor = {"/dev/stdout": 1, "/dev/stderr": 2}.get(flat(file), file)
    if not is_number(descriptor):
        _attempt("open", [_path(file)], _files(fn).write, _path(file), content, flags, mode, is_flushed)
    elif is_flushed:
        raise not_supported("the flush option for a standard stream")
    else:
        host_of(fn.realm).write_bytes(_stream(descriptor), content)


def _stream(descriptor: Value) -> str:
    if not is_number(descriptor) or descriptor not in _STREAMS:
        raise _system_error(errno.EBADF, "write")
    return _STREAMS[descriptor]


@api.method("writeSync", 2)
def write(fn: NativeFunction, this: Value, descriptor: Value = None, data: Value = None, *rest: Value) -> int:
    """After text come a position and an encoding. After bytes, an offset, a length and a position, or an object."""
    stream, (first, second, third) = _stream(descriptor), (*rest, None, None, None)[:3]
    if is_string(data):
        content, position = to_bytes("buffer", data, second), first
    else:
        if isinstance(first, JSObject):
            first, second, third = (first.get(name) for name in ("offset", "length", "position"))
        content, position = _part(to_bytes("buffer", data, None), first, second), third
    if isinstance(position, int | float) and position >= 0:
        raise not_supported("writing at a position in a standard stream")
    host_of(fn.realm).write_bytes(stream, content)
    return len(content)


def _part(data: bytes, offset: Value, length: Value) -> bytes:
    rest = data if is_nullish(offset) else data[integer_argument("offset", offset, 0, len(data)) :]
    return rest[: integer_argument("length", length, 0, len(rest))] if is_number(length) else rest


@api.method("existsSync", 1)
def exists(fn: NativeFunction, this: Value, path: Value = None, *_: Value) -> bool:
    return is_string(path) and _files(fn).kind(to_well_formed(flat(path))) is not None


@api.method("accessSync", 2)
def access(fn: NativeFunction, this: Value, path: Value = None, mode: Value = None, *_: Value) -> None:
    wanted = mode_bits(mode)
    _on_paths(fn, "access", file_status, _path(path))
    if not _files(fn).do(_access, _path(path), wanted):
        raise _system_error(errno.EACCES, "access", _path(path))


@api.method("lstatSync", 1)
@api.method("statSync", 1)
def status(fn: NativeFunction, this: Value, path: Value = None, options: Value = None, *_: Value) -> Value:
    try:
        found = _files(fn).do(file_status, _path(path), fn.name == "statSync")
    except OSError as error:
        if _error_number(error) in (errno.ENOENT, errno.ENOTDIR) and option(options, "throwIfNoEntry") is False:
            return None
        raise _system_error(_error_number(error), fn.name.removesuffix("Sync"), _path(path)) from None
    return stats_object(fn.realm, found, option(options, "bigint") is True)


@api.method("realpathSync", 1)
def real_path(fn: NativeFunction, this: Value, path: Value = None, options: Value = None, *_: Value) -> Value:
    encoding = encoding_option(options)
    _on_paths(fn, "lstat", file_status, _path(path))
    return encoded_path(fn.realm, _files(fn).real_path(_path(path)), encoding)


@api.method("readdirSync", 2)
def read_folder(fn: NativeFunction, this: Value, path: Value = None, options: Value = None, *_: Value) -> Value:
    encoding, is_recursive = encoding_option(options), boolean_option(options, "recursive")
    has_types = to_boolean(option(options, "withFileTypes"))
    root, folders = _path(path), [""]
    entries: list[Value] = []
    for folder in folders:
        place = os.path.join(root, folder) if folder else root
        for name, mode in _on_paths(fn, "scandir", list_folder, place):
            if stat.S_ISDIR(mode) and is_recursive:
                folders.append(os.path.join(folder, name))
            shown = encoded_path(fn.realm, name if has_types else os.path.join(folder, name), encoding)
            entries.append(directory_entry(fn.realm, place, shown, mode) if has_types else shown)
    return fn.realm.new_array(entries)


@api.method("mkdirSync", 2)
def make_folder(fn: NativeFunction, this: Value, path: Value = None, options: Value = None, *_: Value) -> Value:
    """The mode may stand in place of the options."""
    mode = permissions(options if is_number(options) or is_string(options) else option(options, "mode"), 0o777)
    action = fs_changes.make_folders if boolean_option(options, "recursive") else _make_folder
    first = _attempt("mkdir", [_path(path)], _files(fn).do, action, _path(path), mode)
    return to_units(first) if type(first) is str else None


@api.method("mkdtempSync", 1)
def make_temporary_folder(
    fn: NativeFunction, this: Value, prefix: Value = None, options: Value = None, *_: Value
) -> Value:
    encoding = encoding_option(options)
    path = _on_paths(fn, "mkdtemp", fs_changes.make_temporary_folder, _path(prefix, "prefix"))
    return encoded_path(fn.realm, path, encoding)


@api.method("rmSync", 2)
def remove(fn: NativeFunction, this: Value, path: Value = None, options: Value = None, *_: Value) -> None:
    is_forced, is_recursive = boolean_option(options, "force"), boolean_option(options, "recursive")
    delays = _retry_delays(options)
    try:
        is_folder = stat.S_ISDIR(_files(fn).do(file_status, _path(path), False).st_mode)
    except OSError as error:
        if _error_number(error) == errno.ENOENT and is_forced:
            return
        raise _system_error(_error_number(error), "lstat", _path(path)) from None
    if is_folder and not is_recursive:
        raise coded_error(
            "Error", "ERR_FS_EISDIR", f"Path is a directory: rm returned EISDIR (is a directory) {flat(path)}"
        )
    action = fs_changes.remove_tree if is_folder else fs_changes.unlink
    _attempt("rm", [_path(path)], _with_retries, fn, action, _path(path), delays)


@api.method("rmdirSync", 1)
def remove_folder(fn: NativeFunction, this: Value, path: Value = None, options: Value = None, *_: Value) -> None:
    delays = _retry_delays(options)
    action = fs_changes.remove_tree if boolean_option(options, "recursive") else _remove_folder
    _attempt("rmdir", [_path(path)], _with_retries, fn, action, _path(path), delays)


def _retry_delays(options: Value) -> Iterator[int]:
    """Milliseconds, growing linearly. As in Node, only a recursive removal is tried again."""
    if options is not None and not isinstance(options, JSObject):
        raise invalid_argument("options", "of type object", options)
    retries, delay = count_option(options, "maxRetries", 0), count_option(options, "retryDelay", 100)
    return islice(count(delay, delay), retries if boolean_option(options, "recursive") else 0)


def _with_retries(fn: NativeFunction, action: Effect[..., None], path: str, delays: Iterator[int]) -> None:
    while True:
        try:
            return _files(fn).do(action, path)
        except OSError as error:
            if _error_number(error) not in _TRANSIENT_ERRORS or (delay := next(delays, None)) is None:
                raise
        _files(fn).do(sleep, delay / 1000)
        poll()


@api.method("unlinkSync", 1)
def unlink(fn: NativeFunction, this: Value, path: Value = None, *_: Value) -> None:
    _on_paths(fn, "unlink", fs_changes.unlink, _path(path))


@api.method("renameSync", 2)
def rename(fn: NativeFunction, this: Value, old: Value = None, new: Value = None, *_: Value) -> None:
    _on_paths(fn, "rename", _rename, _path(old, "oldPath"), _path(new, "newPath"))


@api.method("copyFileSync", 2)
def copy_file(
    fn: NativeFunction, this: Value, source: Value = None, target: Value = None, flags: Value = None, *_: Value
) -> None:
    """COPYFILE_FICLONE asks for a copy-on-write clone only where one can be had."""
    paths, bits = [_path(source, "src"), _path(target, "dest")], mode_bits(flags)
    if bits & _COPY_MODES["COPYFILE_FICLONE_FORCE"]:
        raise not_supported("COPYFILE_FICLONE_FORCE")
    _attempt("copyfile", paths, _files(fn).do, fs_changes.copy, *paths, bool(bits & _COPY_MODES["COPYFILE_EXCL"]))


def _asynchronous(fn: NativeFunction, this: Value, *_: Value) -> Value:
    message = f"fs.{fn.name} is not supported: glassjs has only the synchronous calls, such as fs.readFileSync"
    raise coded_error("Error", "ERR_METHOD_NOT_IMPLEMENTED", message)


for _name in "readFile", "writeFile", "appendFile", "readdir", "mkdir", "stat", "createReadStream", "createWriteStream":
    api.method(_name, 0)(_asynchronous)
