"""The entry point of the files that `glassjs compile --exe` and `--py` write.

Users keep those, so `launch` must stay.
"""

from __future__ import annotations

import os
import sys

from glassjs.bundle.opened import Bundle
from glassjs.cache.store import open_cache
from glassjs.cli.main import guarded
from glassjs.cli.terminal import coloured_streams
from glassjs.program import Program


def launch(data: bytes, path: str) -> int:
    """Run the bytes of a .gjb file that is at that path as `glassjs run` would, and give it all the arguments."""

    def run() -> int:
        program = Program(Bundle(data, os.path.realpath(path)), sys.argv[1:], cache=open_cache())
        program.host.coloured = coloured_streams()
        return program.run()

    return guarded(run)
