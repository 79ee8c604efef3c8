"""`node:fs`: the synchronous calls for text files and their folders."""

from __future__ import annotations

import errno
import os
import shutil
import stat
from collections.abc import Callable
from typing import Any, TypeVar

from glassjs.host.errors import coded_error, invalid_argument
from glassjs.host.node.buffers import decode, encoding_name, make_buffer, to_bytes
from glassjs.host.node.exports import Exports
from glassjs.host.node.files import FOLDER, Files
from glassjs.host.node.fs_entries import directory_entry, file_status, list_folder, stats_object
from glassjs.host.node.host import host_of
from glassjs.runtime.conversions import to_boolean, to_string, to_uint32
from glassjs.runtime.effects import Effect, effect
from glassjs.runtime.errors import Throw, make_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value, flat, is_nullish, is_number, is_string
from glassjs.text import to_units, to_well_formed

T = TypeVar("T")

_STREAMS = {1: "stdout", 2: "stderr"}
_COPY_EXCLUSIVELY = 1
_WRITE_MODES = {"w": "w", "a": "a", "wx": "x", "ax": "x", "r": "r+"}
_REASONS = {  # where Node's words are not the system's
    errno.EEXIST: "file already exists",
    errno.EISDIR: "illegal operation on a directory",
}

_access = effect("fs.access", is_harmless=True)(os.access)
_make_folder = effect("fs.make_folder")(os.mkdir)
_make_folders = effect("fs.make_folders")(os.makedirs)
_remove_folder = effect("fs.remove_folder")(os.rmdir)
_remove_tree: Effect[[str], None] = effect("fs.remove_tree")(shutil.rmtree)
_rename = effect("fs.rename")(os.replace)
_unlink = effect("fs.unlink")(os.unlink)

api = Exports("fs")
api.lazy(
    "constants",
    lambda realm: realm.new_object({"F_OK": 0, "R_OK": 4, "W_OK": 2, "X_OK": 1, "COPYFILE_EXCL": _COPY_EXCLUSIVELY}),
)


def _files(fn: NativeFunction) -> Files:
    return host_of(fn.realm).files


def _path(value: Value, name: str = "path") -> str:
    if not is_string(value):
        raise invalid_argument(name, "of type string", value)
    if "\0" in flat(value):
        raise coded_error("TypeError", "ERR_INVALID_ARG_VALUE", f"The argument '{name}' must have no null bytes")
    return to_well_formed(flat(value))


def _option(options: Value, name: str) -> Value:
    """A string in place of the options is the encoding."""
    if isinstance(options, JSObject):
        return options.get(name)
    return options if name == "encoding" else None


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
        raise _system_error(error.errno, call, *paths) from None


def _on_paths(fn: NativeFunction, call: str, effect: Effect[..., T], *paths: str) -> T:
    return _attempt(call, [*paths], lambda: _files(fn).do(effect, *paths))


@api.method("readFileSync", 2)
def read_file(fn: NativeFunction, this: Value, file: Value = None, options: Value = None, *_: Value) -> Value:
    encoding = _option(options, "encoding")
    encoding_name(encoding)
    if is_number(file) and file != 0:
        raise _system_error(errno.EBADF, "read")
    if is_number(file) or file == "/dev/stdin":
        data = _attempt("read", [], _files(fn).read_input)
    else:
        data = _attempt("open", [_path(file)], _files(fn).read, _path(file))
    return make_buffer(fn.realm, data) if is_nullish(encoding) else decode(data, encoding)


@api.method("appendFileSync", 3)
@api.method("writeFileSync", 3)
def write_file(
    fn: NativeFunction, this: Value, file: Value = None, data: Value = None, options: Value = None, *_: Value
) -> None:
    encoding, flag = _option(options, "encoding"), _option(options, "flag")
    descriptor = {"/dev/stdout": 1, "/dev/stderr": 2}.get(flat(file), file)
    if is_number(descriptor):
        write(fn, this, descriptor, data, None, encoding)
        return
    mode = _WRITE_MODES.get(fn.name[0] if flag is None else to_string(flag).replace("+", ""))
    if mode is None:
        raise coded_error("TypeError", "ERR_INVALID_ARG_VALUE", f"The argument 'flags' is invalid: {to_string(flag)}")
    _attempt("open", [_path(file)], _files(fn).write, _path(file), to_bytes("data", data, encoding), mode)


@api.method("writeSync", 2)
def write(
    fn: NativeFunction,
    this: Value,
    descriptor: Value = None,
    data: Value = None,
    position: Value = None,
    last: Value = None,
    *_: Value,
) -> int:
    """The last two are a position and an encoding for text; for bytes, the offset and length of the part to write."""
    if not is_number(descriptor) or descriptor not in _STREAMS:
        raise _system_error(errno.EBADF, "write")
    if is_string(data):
        content = to_bytes("buffer", data, last)
    else:
        content = to_bytes("buffer", data, None)[to_uint32(position) :][: to_uint32(last) if is_number(last) else None]
    host_of(fn.realm).write_bytes(_STREAMS[descriptor], content)
    return len(content)


@api.method("existsSync", 1)
def exists(fn: NativeFunction, this: Value, path: Value = None, *_: Value) -> bool:
    return is_string(path) and _files(fn).kind(to_well_formed(flat(path))) is not None


@api.method("accessSync", 2)
def access(fn: NativeFunction, this: Value, path: Value = None, mode: Value = None, *_: Value) -> None:
    _on_paths(fn, "access", file_status, _path(path))
    if not _files(fn).do(_access, _path(path), to_uint32(mode) & 7):
        raise _system_error(errno.EACCES, "access", _path(path))


@api.method("lstatSync", 1)
@api.method("statSync", 1)
def status(fn: NativeFunction, this: Value, path: Value = None, options: Value = None, *_: Value) -> Value:
    try:
        return stats_object(fn.realm, _files(fn).do(file_status, _path(path), fn.name == "statSync"))
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ENOTDIR) and _option(options, "throwIfNoEntry") is False:
            return None
        raise _system_error(error.errno, fn.name.removesuffix("Sync"), _path(path)) from None


@api.method("realpathSync", 1)
def real_path(fn: NativeFunction, this: Value, path: Value = None, *_: Value) -> str:
    _on_paths(fn, "lstat", file_status, _path(path))
    return to_units(_files(fn).real_path(_path(path)))


@api.method("readdirSync", 2)
def read_folder(fn: NativeFunction, this: Value, path: Value = None, options: Value = None, *_: Value) -> Value:
    root, folders = _path(path), [""]
    entries: list[Value] = []
    for folder in folders:
        place = os.path.join(root, folder) if folder else root
        for name, mode in _on_paths(fn, "scandir", list_folder, place):
            if stat.S_ISDIR(mode) and to_boolean(_option(options, "recursive")):
                folders.append(os.path.join(folder, name))
            if to_boolean(_option(options, "withFileTypes")):
                entries.append(directory_entry(fn.realm, place, name, mode))
            else:
                entries.append(to_units(os.path.join(folder, name)))
    return fn.realm.new_array(entries)


@api.method("mkdirSync", 2)
def make_folder(fn: NativeFunction, this: Value, path: Value = None, options: Value = None, *_: Value) -> None:
    if not to_boolean(_option(options, "recursive")):
        _on_paths(fn, "mkdir", _make_folder, _path(path))
    elif _files(fn).kind(_path(path)) != FOLDER:
        _on_paths(fn, "mkdir", _make_folders, _path(path))


@api.method("mkdtempSync", 1)
def make_temporary_folder(fn: NativeFunction, this: Value, prefix: Value = None, *_: Value) -> str:
    return to_units(_on_paths(fn, "mkdtemp", _make_temporary, _path(prefix, "prefix")))


@effect("fs.make_temporary_folder")
def _make_temporary(prefix: str) -> str:
    path = prefix + os.urandom(3).hex()
    os.mkdir(path, 0o700)
    return path


@api.method("rmSync", 2)
def remove(fn: NativeFunction, this: Value, path: Value = None, options: Value = None, *_: Value) -> None:
    try:
        mode = _files(fn).do(file_status, _path(path), False).st_mode
    except OSError as error:
        if error.errno == errno.ENOENT and to_boolean(_option(options, "force")):
            return
        raise _system_error(error.errno, "lstat", _path(path)) from None
    if stat.S_ISDIR(mode) and not to_boolean(_option(options, "recursive")):
        raise coded_error(
            "Error", "ERR_FS_EISDIR", f"Path is a directory: rm returned EISDIR (is a directory) {flat(path)}"
        )
    _on_paths(fn, "rm", _remove_tree if stat.S_ISDIR(mode) else _unlink, _path(path))


@api.method("rmdirSync", 1)
def remove_folder(fn: NativeFunction, this: Value, path: Value = None, options: Value = None, *_: Value) -> None:
    _on_paths(fn, "rmdir", _remove_tree if to_boolean(_option(options, "recursive")) else _remove_folder, _path(path))


@api.method("unlinkSync", 1)
def unlink(fn: NativeFunction, this: Value, path: Value = None, *_: Value) -> None:
    _on_paths(fn, "unlink", _unlink, _path(path))


@api.method("renameSync", 2)
def rename(fn: NativeFunction, this: Value, old: Value = None, new: Value = None, *_: Value) -> None:
    _on_paths(fn, "rename", _rename, _path(old, "oldPath"), _path(new, "newPath"))


@api.method("copyFileSync", 2)
def copy_file(
    fn: NativeFunction, this: Value, source: Value = None, target: Value = None, flags: Value = None, *_: Value
) -> None:
    paths, files = [_path(source, "src"), _path(target, "dest")], _files(fn)
    data = _attempt("copyfile", paths, files.read, paths[0])
    _attempt("copyfile", paths, files.write, paths[1], data, "x" if to_uint32(flags) & _COPY_EXCLUSIVELY else "w")


def _asynchronous(fn: NativeFunction, this: Value, *_: Value) -> Value:
    message = f"fs.{fn.name} is not supported: glassjs has only the synchronous calls, such as fs.readFileSync"
    raise coded_error("Error", "ERR_METHOD_NOT_IMPLEMENTED", message)


for _name in "readFile", "writeFile", "appendFile", "readdir", "mkdir", "stat", "createReadStream", "createWriteStream":
    api.method(_name, 0)(_asynchronous)
