"""A JavaScript engine you can see through. docs/embedding.md describes the names that are here."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from glassjs.bytecode.artifact import ProgramArtifact
    from glassjs.embedding.context import Context

__version__ = "0.1.0"

__all__ = ["Context", "ProgramArtifact"]

# Each is imported on first use, so that the command line does not wait for them.
_HOMES = {"Context": "embedding.context", "ProgramArtifact": "bytecode.artifact"}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'glassjs' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"glassjs.{_HOMES[name]}"), name)
        return value
