"""The cache as the engine sees it: entries of plain data, found by all that they depend on, and saved in batches."""

from __future__ import annotations

import atexit
import marshal
import os
import sys
from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import Any, TypeVar, cast

import glassjs
from glassjs.cache.folder import KEY_BYTES, Folder, default_path, digest

T = TypeVar("T")

_COMPILING_PACKAGES = "syntax", "compiler", "bytecode", "regexp", "cache"
_RUNNING_PACKAGES = "runtime", "vm", "builtins"
_MOST_UNSAVED = 2000
_MOST_GENERATED = 300  # new entries
_GROWTH_WORTH_SAVING = 1.25

_unsaved: dict[Entry, None] = {}  # of all caches; a dict, which threads can share without a lock


class Entry:
    """A table of plain data that only grows. It refers to no program, so an unsaved one keeps none alive.

    Without a folder it stays in memory, for the contexts that share an artifact.
    """

    __slots__ = ("folder", "key", "items", "_saved_count")

    is_program_state = False

    def __init__(self, folder: Folder | None = None, key: bytes = b"") -> None:
        self.folder = folder
        self.key = key or os.urandom(KEY_BYTES)
        payload = None if folder is None else folder.read(key)
        self.items: dict[Any, Any] = {} if payload is None else marshal.loads(payload)
        self._saved_count = len(self.items)

    def add(self, name: object, value: object) -> None:
        self.items[name] = value
        if self.folder is not None:
            _unsaved[self] = None
        if len(_unsaved) > _MOST_UNSAVED:
            save_all()

    def add_part(self, name: object, part: object, value: object) -> None:
        """Add to an item that is a table itself."""
        self.add(name, {**self.items.get(name, {}), part: value})

    def recall(self, name: object, compute: Callable[[], T]) -> T:
        if name not in self.items:
            self.add(name, compute())
        return cast("T", self.items[name])

    def recall_python(self, name: object, source: str, compile_: Callable[[], CodeType]) -> CodeType:
        """The code object for some Python. Under each name only the latest is kept."""
        wanted = digest(source.encode(errors="surrogatepass"))
        found, packed = self.items.get(name, (None, b""))
        if found == wanted:
            return cast("CodeType", marshal.loads(packed))
        code = compile_()
        self.add(name, (wanted, marshal.dumps(code)))
        return code

    def runtime_digest(self) -> bytes:
        """For JIT code, which depends on more of the engine than the key covers."""
        return b"" if self.folder is None else _engine_digest(_RUNNING_PACKAGES)

    def has_grown(self) -> bool:
        return len(self.items) > _GROWTH_WORTH_SAVING * self._saved_count

    def save(self) -> None:
        _unsaved.pop(self, None)
        items = self.items.copy()
        self._saved_count = len(items)
        assert self.folder is not None
        self.folder.write(self.key, marshal.dumps(items))


class CodeCache:
    is_program_state = False

    def __init__(self, path: str) -> None:
        self.engine = _engine_digest(_COMPILING_PACKAGES)
        self.folder = Folder(path)
        self.snippets = 0  # how many short texts, which are no files, it has been asked for
        self._generated = 0

    def entry(self, text: str, recipe: tuple[object, ...]) -> Entry:
        """The entry for a text. The `repr` of the recipe says all else that the entry's content depends on."""
        return Entry(self.folder, digest(self.engine, ascii(recipe).encode(), text.encode(errors="surrogatepass")))

    def generated_entry(self, text: str, recipe: tuple[object, ...]) -> Entry | None:
        """The same for a text that the program may have made up. It gets none once it has made up very many."""
        if self._generated >= _MOST_GENERATED:
            return None
        entry = self.entry(text, recipe)
        self._generated += not entry.items
        return entry

    def save(self) -> None:
        for entry in [*_unsaved]:
            if entry.folder is self.folder:
                entry.save()

    def save_grown(self) -> None:
        """Save what is new or has grown much. Saving rewrites an entry, so smaller additions wait for the end."""
        for entry in [*_unsaved]:
            if entry.folder is self.folder and entry.has_grown():
                entry.save()


def open_cache(path: str | None = None) -> CodeCache | None:
    """The cache in a folder, by default the user's. None if it is turned off or cannot be used."""
    path = default_path() if path is None else path
    try:
        return CodeCache(path) if path else None
    except OSError:
        return None


@atexit.register
def save_all() -> None:
    for entry in [*_unsaved]:
        entry.save()


@cache
def _engine_digest(packages: tuple[str, ...]) -> bytes:
    """It covers the size and time of each file in these packages, so an edited engine starts afresh."""
    root = os.path.dirname(glassjs.__file__)
    facts: list[object] = [glassjs.__version__, sys.version, root]
    pending = [root]
    while pending:
        for item in sorted(os.scandir(folder := pending.pop()), key=lambda item: item.name):
            if not item.is_dir():
                status = item.stat()
                facts.append((item.name, status.st_size, status.st_mtime_ns))
            elif item.name in packages or (folder != root and item.name != "__pycache__"):
                pending.append(item.path)
    return digest(ascii(facts).encode())
