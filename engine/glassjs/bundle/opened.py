"""A program that has been read from a .gjb file, with a path for each of its modules."""

from __future__ import annotations

import os
from zlib import crc32

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.file.contents import Contents, FormatError, source_of
from glassjs.bytecode.file.reader import read
from glassjs.syntax.source import Source, SourceError


class Bundle:
    """A verified program with the modules that it imports, for any number of contexts to run."""

    __slots__ = ("entry", "units", "links", "folder", "data", "path")

    def __init__(self, data: bytes, path: str, *, apart: bool = False) -> None:
        """The modules lie as if the program's source were beside the file. Raises `SourceError`.

        `apart` puts them inside the file instead, as in a folder, so that two bundles never share a path.
        """
        contents = read_contents(data, path)
        sources = [source_of(unit) for unit in contents.units]
        names, path = [source.name for source in sources], os.path.abspath(path)
        self.data, self.path = data, path
        self.folder = os.path.dirname(path)
        if apart or len({*self._paths(names)}) < len(names):  # or too near the root for all its `..`
            self.folder = os.path.join(path, *"_" * max(name.count("../") for name in names))
        paths = self._paths(names)
        if len({*paths}) < len(paths):
            raise SourceError(f"{path} is damaged: two of its modules have one path")
        for source, place in zip(sources, paths, strict=True):
            source.name = place
        entry = contents.units[0]
        assert isinstance(entry, ProgramArtifact)
        self.entry = entry
        self.units: dict[str, ProgramArtifact | Source] = dict(zip(paths, contents.units, strict=True))
        self.links = {(paths[unit], how, name): paths[target] for (unit, how, name), target in contents.links.items()}

    def _paths(self, names: list[str]) -> list[str]:
        return [os.path.normpath(os.path.join(self.folder, name)) for name in names]

    def __repr__(self) -> str:
        return f"<Bundle {self.entry.source.name!r}>"


def read_contents(data: bytes, path: str) -> Contents:
    try:
        return read(data)
    except FormatError as error:
        raise SourceError(f"{path} {error}") from None


def load(file: str | os.PathLike[str] | bytes) -> Bundle:
    """Read and verify a .gjb file, or the bytes of one, for `Context.run`. A file that is refused is a ValueError."""
    if isinstance(file, bytes):
        data, path = file, f"{os.sep}program-{crc32(file):08x}.gjb"
    else:
        path = os.path.realpath(file)
        with open(path, "rb") as stream:
            data = stream.read()
    try:
        return Bundle(data, path, apart=True)
    except SourceError as error:
        raise ValueError(str(error)) from None
