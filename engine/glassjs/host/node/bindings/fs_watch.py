"""`fs.watch`, by polling: a thread compares snapshots of a file or a folder, and posts the differences as events."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from threading import Event, Thread
from typing import NamedTuple

from glassjs.host.node.binding import Binding
from glassjs.host.node.reactor import Reactor

_SHORTEST_PAUSE = 0.05  # seconds
_PAUSE_PER_SCAN = 20  # so that a large tree takes a small share of a core

api = Binding("fs_watch")


class _Version(NamedTuple):
    inode: int
    mode: int
    size: int = 0
    modified: int = 0
    changed: int = 0


def _version(status: os.stat_result) -> _Version:
    """A folder's times change with its entries, which are reported on their own."""
    times = () if stat.S_ISDIR(status.st_mode) else (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return _Version(status.st_ino, status.st_mode, *times)


class _Watcher:
    def __init__(self, reactor: Reactor, handle: int, path: str, is_recursive: bool) -> None:
        self._path, self._is_recursive, self._closed = path, is_recursive, Event()
        Thread(target=self._poll, args=(reactor, handle, self._scan()), name="glassjs watch", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _scan(self) -> dict[str, _Version]:
        """By relative path. The watched file itself is the empty one."""
        versions, waiting = {}, [""]
        for name in waiting:
            with suppress(OSError):  # it is gone
                path = os.path.join(self._path, name) if name else self._path
                version = versions[name] = _version(os.stat(path, follow_symlinks=not name))
                if stat.S_ISDIR(version.mode) and (self._is_recursive or not name):
                    waiting += [os.path.join(name, entry) for entry in sorted(os.listdir(path))]
        return versions

    def _poll(self, reactor: Reactor, handle: int, before: dict[str, _Version]) -> None:
        pause = _SHORTEST_PAUSE
        while not self._closed.wait(pause):
            started = time.thread_time()
            after = self._scan()
            for event, name in _differences(before, after):
                reactor.post_and_wake(handle, event, os.fsencode(name or os.path.basename(self._path)))
            before, pause = after, max(_SHORTEST_PAUSE, _PAUSE_PER_SCAN * (time.thread_time() - started))


def _differences(before: dict[str, _Version], after: dict[str, _Version]) -> Iterator[tuple[str, str]]:
    for name in before | after:
        old, new = before.get(name), after.get(name)
        if old is None or new is None or old.inode != new.inode:
            yield "rename", name
            if new is not None and new.size:
                yield "change", name
        elif old != new:
            yield "change", name


@api.effect("watch", on_reactor=True)
def watch(reactor: Reactor, handle: int, path: str | bytes, is_recursive: bool) -> None:
    os.stat(path)
    reactor.resources[handle] = _Watcher(reactor, handle, os.path.abspath(os.fsdecode(path)), is_recursive)
