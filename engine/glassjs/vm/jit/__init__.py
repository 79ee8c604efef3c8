"""The second tier: hot bytecode becomes Python functions. docs/jit.md explains how."""

from __future__ import annotations

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.runtime.library import Library


def python_source(artifact: ProgramArtifact, index: int, library: Library) -> str:
    """The translation of a function, to be read. Nothing is run."""
    from glassjs.vm.jit.listing import listing

    return listing(artifact, index, library)
