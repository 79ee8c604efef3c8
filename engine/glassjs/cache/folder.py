"""The cache's folder: a private, bounded store of bytes by key, in which any failure is only a miss.

An entry is one file, named for its key: a checksum of the key and the payload, and then the payload. A file appears
by renaming, so that no process reads half of one, and processes need no lock.
"""

from __future__ import annotations

import os
import re
import stat
import sys
import time
from _blake2 import blake2b  # `hashlib` would load OpenSSL, which takes longer than all that a short run hashes
from contextlib import suppress

MAX_BYTES = 256 << 20
KEY_BYTES = 20

_BLOCK = 4096  # the least that a file takes
_TALLY = "written"  # has a byte for each block that has been written since the last pruning
_OWN_NAME = r"[0-9a-f]{40}(\.[0-9a-f]{16}\.tmp)?"
_USE_PRECISION = 3600  # seconds; a file's time of modification says when it was last used
_FLAGS = sum(getattr(os, name, 0) for name in ("O_BINARY", "O_NOFOLLOW", "O_NONBLOCK"))


def digest(*parts: bytes | memoryview) -> bytes:
    state = blake2b(digest_size=KEY_BYTES)
    for part in parts:
        state.update(len(part).to_bytes(8))
        state.update(part)
    return state.digest()


def default_path() -> str:
    """Empty if there is to be no cache."""
    if "GLASSJS_CACHE" in os.environ:
        return os.environ["GLASSJS_CACHE"]
    usual = {"win32": r"~\AppData\Local", "darwin": "~/Library/Caches"}.get(sys.platform, "~/.cache")
    named = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME", "")
    parent = named if os.path.isabs(named) else os.path.expanduser(usual)
    return os.path.join(parent, "glassjs") if os.path.isabs(parent) and _is_in_own_folder(parent) else ""


def _is_in_own_folder(path: str) -> bool:
    """Under `sudo` the home may be another user's, who must not be left with a folder that they cannot write to."""
    while not os.path.exists(path) and os.path.dirname(path) != path:
        path = os.path.dirname(path)
    with suppress(OSError):
        return sys.platform == "win32" or os.stat(path).st_uid == os.geteuid()
    return False


def _is_private(status: os.stat_result) -> bool:
    """Whether only this user can have written it. On Windows that is left to the access list of the user's folder."""
    return sys.platform == "win32" or (status.st_uid == os.geteuid() and not status.st_mode & 0o022)


class Folder:
    def __init__(self, path: str, max_bytes: int = MAX_BYTES) -> None:
        """Raises `OSError` if the folder cannot be made, or if others may write to it."""
        self.path = os.path.abspath(path)
        self.max_bytes = max_bytes
        os.makedirs(self.path, 0o700, exist_ok=True)
        if not _is_private(os.stat(self.path)):
            raise PermissionError(f"{self.path} is not private")

    def read(self, key: bytes) -> memoryview | None:
        path = os.path.join(self.path, key.hex())
        try:
            with open(path, "rb", buffering=0, opener=_open) as file:
                status = os.fstat(file.fileno())
                if not (stat.S_ISREG(status.st_mode) and _is_private(status) and status.st_size <= self.max_bytes):
                    return None
                data = memoryview(file.readall())
        except OSError:
            return None
        if time.time() - status.st_mtime > _USE_PRECISION:
            with suppress(OSError):
                os.utime(path)
        return data[KEY_BYTES:] if data[:KEY_BYTES] == digest(key, data[KEY_BYTES:]) else None

    def write(self, key: bytes, payload: bytes) -> None:
        size = KEY_BYTES + len(payload)
        if size > self.max_bytes // 4:
            return
        path = os.path.join(self.path, key.hex())
        temporary = f"{path}.{os.urandom(8).hex()}.tmp"
        try:
            self._make_room(size)
            with open(temporary, "xb", opener=_open) as file:
                file.writelines((digest(key, payload), payload))
            os.replace(temporary, path)
        except OSError:
            with suppress(OSError):
                os.unlink(temporary)

    def _make_room(self, size: int) -> None:
        """Listing the folder is slow, so each pruning frees a quarter of it, and the next waits until that is used."""
        with open(os.path.join(self.path, _TALLY), "ab", buffering=0, opener=_open) as tally:
            tally.write(bytes(_blocks(size)))
            if os.fstat(tally.fileno()).st_size * _BLOCK > self.max_bytes // 4:
                tally.truncate(_blocks(size))
                self._prune(self.max_bytes * 3 // 4)

    def _prune(self, most: int) -> None:
        """Delete the entries that were used least recently, and no file that is not the cache's."""
        found = []
        for name in filter(re.compile(_OWN_NAME).fullmatch, os.listdir(self.path)):
            with suppress(OSError):
                status = os.lstat(path := os.path.join(self.path, name))
                found.append((status.st_mtime, status.st_size, path))
        for _, size, path in sorted(found, reverse=True):
            most -= _blocks(size) * _BLOCK
            if most < 0:
                with suppress(OSError):
                    os.unlink(path)


def _open(path: str, flags: int) -> int:
    return os.open(path, flags | _FLAGS, 0o600)


def _blocks(size: int) -> int:
    return -(-size // _BLOCK)
