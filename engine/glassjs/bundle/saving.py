"""`glassjs.save`: writing what `glassjs.compile` or `glassjs.load` gives as a .gjb file."""

from __future__ import annotations

import os

from glassjs.atomic_files import write_atomically
from glassjs.bundle import SIGNATURE
from glassjs.bundle.opened import Bundle, read_contents
from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.file.contents import Contents
from glassjs.bytecode.file.writer import write
from glassjs.syntax.source import Source


def save(artifact: ProgramArtifact | Bundle, path: str | os.PathLike[str]) -> None:
    """Write a file for `glassjs.load` or `glassjs run`, atomically. It replaces only another compiled file."""
    if isinstance(artifact, Bundle):
        data = artifact.data
    elif isinstance(artifact, ProgramArtifact):
        data = write(Contents([_without_folder(artifact)], {}))
        read_contents(data, "the result")  # never write what could not be loaded
    else:
        raise TypeError(f"save() takes what glassjs.compile() or load() gives, not a {type(artifact).__name__}")
    name = os.fsdecode(path)
    if os.path.isfile(name):
        with open(name, "rb") as file:
            if file.read(len(SIGNATURE)) not in (SIGNATURE, b""):
                raise FileExistsError(f"Will not write over {name}: it is not a compiled program")
    write_atomically(name, data)


def _without_folder(artifact: ProgramArtifact) -> ProgramArtifact:
    """A file names its modules by their paths from its own folder."""
    source = Source(artifact.source.text, os.path.basename(artifact.source.name) or "program")
    return ProgramArtifact(source, artifact.goal, artifact.functions, artifact.code, artifact.module)
