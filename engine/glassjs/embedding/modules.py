"""Module loaders for a context: the files of one granted folder, or sources by name."""

from __future__ import annotations

import errno
import os
import posixpath
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias

from glassjs.embedding.compiling import compile_limited
from glassjs.embedding.no_files import NoFinder
from glassjs.host.errors import coded_error
from glassjs.host.globals import NODE_BASICS, install
from glassjs.host.loader import ModuleLoader, json_module
from glassjs.host.loop_host import MODULE_LOADER
from glassjs.host.node.files import Files
from glassjs.host.node.loading.builtin_modules import builtin_name
from glassjs.host.node.loading.finder import Finder
from glassjs.runtime.agent import reserve
from glassjs.runtime.effects import effect
from glassjs.runtime.errors import Throw
from glassjs.runtime.host import Host
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import perform
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from glassjs.text import to_units
from glassjs.vm.modules.records import EVALUATING, EVALUATING_ASYNC, LINKED, UNLINKED, Module, SourceModule

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox

Read: TypeAlias = Callable[[str], str | None]
Modules: TypeAlias = str | os.PathLike[str] | Mapping[str, str] | Read


def grant(sandbox: Sandbox, modules: Modules | None, conditions: Sequence[str] | None = None) -> ModuleLoader:
    if modules is not None:
        install(sandbox.realm, NODE_BASICS)
    if isinstance(modules, str | os.PathLike):
        if not os.path.isdir(modules):
            raise NotADirectoryError(errno.ENOTDIR, "modules must name a folder", os.fspath(modules))
        return _grant_folder(sandbox, os.path.realpath(modules), conditions)
    if isinstance(modules, Mapping):
        return _NamedSources(sandbox, lambda name: modules.get(name, modules.get(f"./{name}")))
    if modules is not None and not callable(modules):
        raise TypeError(f"modules must be a folder, a mapping or a function, not {type(modules).__name__}")
    return _NamedSources(sandbox, modules)


def recorded_grant(sandbox: Sandbox) -> str | bool:
    """What a recording keeps of `modules`: a folder's path, or whether there are sources by name."""
    loader = sandbox.host.loader(sandbox.realm)
    return sandbox.host.files.working_folder() if loader and not isinstance(loader, _NamedSources) else bool(loader)


def grant_as_recorded(sandbox: Sandbox, modules: object, conditions: object) -> None:
    """For a replay, in which every file and source comes from the recording."""
    if isinstance(modules, str):
        install(sandbox.realm, NODE_BASICS)
        _grant_folder(sandbox, modules, [*map(str, conditions)] if isinstance(conditions, list | tuple) else None)
    elif modules:
        grant(sandbox, lambda name: None)


def _grant_folder(sandbox: Sandbox, root: str, conditions: Sequence[str] | None) -> ModuleLoader:
    from glassjs.host.node.loading.es_modules import NodeLoader

    host = sandbox.host
    host.files = _FolderFiles(host, root)
    host.finder = Finder(host.files)
    if conditions is not None:
        host.finder.conditions = conditions
    return NodeLoader(sandbox.realm)


def forget_unfinished(realm: Realm) -> None:
    """After a limit or Ctrl+C, a module that was stopped half-way is loaded afresh by the next import."""
    from glassjs.host.node.loading.commonjs import REGISTRY

    modules = realm.state[MODULE_LOADER].modules if MODULE_LOADER in realm.state else {}
    for key, module in [*modules.items()]:
        if module.status in (UNLINKED, LINKED, EVALUATING, EVALUATING_ASYNC):
            del modules[key]
    if REGISTRY in realm.state:
        cache = realm.state[REGISTRY].cache
        for key, entry in [*cache.props.items()]:
            if getattr(entry, "props", {}).get("loaded") is False:
                cache.delete(key)


class _NamedSources(ModuleLoader):
    """A name is like a relative path, and never leads upwards, so a function can join it to a folder."""

    __slots__ = ("sandbox", "read")

    unwalked = ("read",)

    def __init__(self, sandbox: Sandbox, read: Read | None) -> None:
        super().__init__(sandbox.realm)
        self.sandbox = sandbox
        self.read = read
        if read is not None:
            sandbox.host.finder = NoFinder(sandbox.host.files, has_builtins=True)

    def resolve(self, specifier: str, referrer: str) -> str:
        if self.read is None:
            raise _not_found(specifier, "this context has no module loader")
        folder = posixpath.dirname(referrer) if (referrer, None) in self.modules and not os.path.isabs(referrer) else ""
        is_relative = specifier.split("/")[0] in (".", "..")
        name = posixpath.normpath(posixpath.join(folder, specifier) if is_relative else specifier)
        if name.split("/")[0] in ("", ".", "..") or "\\" in name or "\0" in name or name[1:2] == ":":
            raise _not_found(specifier, "it lies outside the modules of this context")
        builtin = builtin_name(specifier)  # the host's own module of that name comes first
        return builtin if builtin and self.sandbox.ask_python(self._text_of, name) is None else name

    def fetch(self, key: str, is_json: bool) -> Module:
        text = self.sandbox.ask_python(self._text_of, key)
        if text is None and key.startswith("node:") and not is_json:
            from glassjs.host.node.library import require_builtin
            from glassjs.host.node.loading.es_modules import BuiltinModule

            return BuiltinModule(self.realm, key, perform(require_builtin(self.realm, key)))
        if text is None:
            raise _not_found(key, "the host has no such module")
        source = Source(text.removeprefix("\ufeff"), key)
        if is_json:
            return json_module(self.realm, source)
        return SourceModule(self.realm, key, compile_limited(source, Goal.MODULE, self.realm.agent.host.cache))

    def _text_of(self, name: str) -> str | None:
        text = self.read(name) if self.read else None
        if text is not None and not isinstance(text, str):
            raise TypeError(f"The source of module {name!r} must be a str or None, not {type(text).__name__}")
        return text


def _not_found(specifier: str, reason: str) -> Throw:
    return coded_error("TypeError", "ERR_MODULE_NOT_FOUND", to_units(f"Cannot import '{specifier}': {reason}"))


@effect("modules.is_inside", is_harmless=True)
def _is_inside(folder: str, path: str) -> bool:
    try:
        real = os.path.realpath(path)
    except (OSError, ValueError):
        return False
    return os.path.join(real, "").startswith(os.path.join(folder, ""))


@effect("modules.file_size", is_harmless=True)
def _file_size(path: str) -> int | None:
    """None unless the path names a regular file."""
    return os.path.getsize(path) if os.path.isfile(path) else None


class _FolderFiles(Files):
    """A file system confined to one folder, wherever `..` or a link leads."""

    __slots__ = ("root",)

    def __init__(self, host: Host, root: str) -> None:
        super().__init__(host)
        self.root = root

    def _holds(self, path: str) -> bool:
        return self.host.effect(_is_inside, self.root, path)

    def kind(self, path: str) -> str | None:
        return super().kind(path) if self._holds(path) else None

    def working_folder(self) -> str:
        return self.root

    def read(self, path: str) -> bytes:
        size = self.host.effect(_file_size, path) if self._holds(path) else None
        if size is None:
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
        reserve(size)
        return super().read(path)
