"""`process.execPath`, and how a child that is started by that name comes to run in glassjs."""

from __future__ import annotations

import os
import sys

_COMMAND = "glassjs.exe" if sys.platform == "win32" else "glassjs"


def executable_path() -> str:
    """The `glassjs` command. Where it is not installed, as under an archive, the place that it would have."""
    beside_python = os.path.dirname(sys.executable or "")
    folders = beside_python, os.path.join(beside_python, "Scripts"), os.path.dirname(sys.argv[0] if sys.argv else "")
    paths = [os.path.join(folder, _COMMAND) for folder in folders if os.path.isabs(folder)]
    return next(filter(os.path.isfile, paths), os.path.join(beside_python, _COMMAND))


def own_command() -> list[str]:
    """Starts this very engine with Node's command line, whatever the child's environment and folder are."""
    paths = [os.path.abspath(path) for path in sys.path if path]
    start = f"import sys; sys.path[:] = {paths!a}; from glassjs.cli.as_node import main; sys.exit(main())"
    return [sys.executable, "-c", start]
