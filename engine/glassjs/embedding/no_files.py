"""The file system of a context that has been granted no folder."""

from __future__ import annotations

import errno
import os

from glassjs.host.node.files import Files
from glassjs.host.node.loading.builtin_modules import builtin_name
from glassjs.host.node.loading.finder import Finder, NotResolved


class NoFiles(Files):
    __slots__ = ()

    def kind(self, path: str) -> None:
        return None

    def working_folder(self) -> str:
        return os.sep

    def read(self, path: str) -> bytes:
        raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))


class NoFinder(Finder):
    def __init__(self, files: Files, has_builtins: bool = False) -> None:
        super().__init__(files)
        self.has_builtins = has_builtins  # Node's modules come with `modules=`

    def resolve(self, specifier: str, referrer: str, how: str) -> str:
        if self.has_builtins and (name := builtin_name(specifier)):
            return name
        code = "MODULE_NOT_FOUND" if how == "require" else "ERR_MODULE_NOT_FOUND"
        raise NotResolved(code, f"Cannot load '{specifier}': this context has only the modules compiled into it")
