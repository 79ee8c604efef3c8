"""The JIT, the second tier: compiles hot bytecode to Python functions. docs/internals/jit.md explains how."""

from __future__ import annotations

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.runtime.library import Library


def python_source(artifact: ProgramArtifact, index: int, library: Library) -> str:
    """The JIT's Python source for a function, for display. Nothing is run."""
    from glassjs.vm.jit.listing import listing

    return listing(artifact, index, library)
