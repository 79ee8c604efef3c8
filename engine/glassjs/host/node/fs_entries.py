"""What `fs.statSync` and `fs.readdirSync` tell of a file."""

from __future__ import annotations

import os
import stat

from glassjs.runtime.conversions import to_uint32
from glassjs.runtime.declare import Constructor
from glassjs.runtime.effects import effect
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import construct
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import BigInt, Value
from glassjs.text import to_units

_TESTS = {
    "isFile": stat.S_ISREG, "isDirectory": stat.S_ISDIR, "isSymbolicLink": stat.S_ISLNK, "isFIFO": stat.S_ISFIFO,
    "isSocket": stat.S_ISSOCK, "isBlockDevice": stat.S_ISBLK, "isCharacterDevice": stat.S_ISCHR,
}  # fmt: skip

_stats = Constructor("Stats", 0).prototype
_bigint_stats = Constructor("BigIntStats", 0).prototype
_dirent = Constructor("Dirent", 0).prototype


@effect("fs.status", is_harmless=True)
def file_status(path: str, follows_links: bool = True) -> os.stat_result:
    return os.stat(path, follow_symlinks=follows_links)


@effect("fs.list_folder", is_harmless=True)
def list_folder(path: str) -> tuple[tuple[str, int], ...]:
    """Names, each with its mode."""
    with os.scandir(path) as entries:
        return tuple(sorted((entry.name, entry.stat(follow_symlinks=False).st_mode) for entry in entries))


def stats_object(realm: Realm, status: os.stat_result, uses_bigints: bool) -> JSObject:
    counts = {name: getattr(status, f"st_{name}") for name in ("dev", "mode", "nlink", "uid", "gid", "ino", "size")}
    times = {name: getattr(status, f"st_{name}_ns") for name in ("atime", "mtime", "ctime")}
    fields: dict[str, Value]
    if uses_bigints:
        counts |= {f"{name}Ms": time // 10**6 for name, time in times.items()}
        counts |= {f"{name}Ns": time for name, time in times.items()}
        fields = {name: BigInt(count) for name, count in counts.items()}
    else:
        fields = {name: count if count < 2**53 else float(count) for name, count in counts.items()}
        fields |= {f"{name}Ms": time / 10**6 for name, time in times.items()}
    for name, time in times.items():
        fields[name] = construct(realm.intrinsic("Date"), time // 10**6 if uses_bigints else time / 10**6 + 0.5)
    return JSObject((_bigint_stats if uses_bigints else _stats).of(realm), fields)


def directory_entry(realm: Realm, folder: str, name: Value, mode: int) -> JSObject:
    parent = to_units(folder)
    entry = JSObject(_dirent.of(realm), {"name": name, "parentPath": parent, "path": parent})
    entry.define("mode", mode, WRITABLE_CONFIGURABLE)
    return entry


def _is_kind(fn: NativeFunction, this: Value, *_: Value) -> bool:
    mode = this.get("mode") if isinstance(this, JSObject) else None
    return _TESTS[fn.name]((mode.value if type(mode) is BigInt else to_uint32(mode)) & 0xFFFF)


for _name in _TESTS:
    for _prototype in _stats, _bigint_stats, _dirent:
        _prototype.method(_name, 0)(_is_kind)
