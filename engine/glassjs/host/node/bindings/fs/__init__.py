"""The system calls under `node:fs`. Each module declares its own on the shared `api`."""

from glassjs.host.node.bindings.fs import constants, descriptors, entries, trees
from glassjs.host.node.bindings.fs.calls import api

__all__ = ["api", "constants", "descriptors", "entries", "trees"]
