"""Finding the user's Node, and having it compile a source in a process of its own."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

from glassjs.analysis.listing.lines import ListingError
from glassjs.analysis.v8.printout import V8Function, read_printout
from glassjs.record import record
from glassjs.syntax.excerpt import visible
from glassjs.syntax.goal import Goal

NODE_VARIABLE: Final = "GLASSJS_NODE"

_SCRIPT_NAME = "glassjs-source"
_OPTIONS = "--no-warnings --experimental-vm-modules --log-function-events --logfile=- --no-logfile-per-isolate"
_POLL_SECONDS = 0.05
_PATIENCE_SECONDS = 120


@record
class Compiled:
    node_version: str
    functions: list[V8Function]


def find_node(untrusted: Sequence[str] = ()) -> str:
    """The program that GLASSJS_NODE names, or the first on the PATH that lies in no untrusted folder.

    Not `shutil.which`, which also looks in the current folder on Windows, and follows relative entries of the PATH.
    """
    name = "node.exe" if os.name == "nt" else "node"
    named = os.environ.get(NODE_VARIABLE)
    on_path = [os.path.join(folder, name) for folder in os.get_exec_path() if os.path.isabs(folder)]
    candidates = [os.path.abspath(named)] if named else on_path
    found = [path for path in candidates if os.path.isfile(path) and os.access(path, os.X_OK)]
    for path in found:
        if not any(_lies_in(path, folder) for folder in untrusted):
            return path
    if found:
        raise ListingError(f"V8's bytecode needs Node, and {found[0]} lies in a workspace that is not trusted")
    if named:
        raise ListingError(f"{NODE_VARIABLE} names {named}, which is not a program")
    raise ListingError(
        f"V8's bytecode needs Node, and there is none on the PATH; install Node 20 or later, or set {NODE_VARIABLE}"
    )


def _lies_in(path: str, folder: str) -> bool:
    """A link counts both where it is and where it leads."""
    link = Path(path)
    return any(each.resolve().is_relative_to(Path(folder).resolve()) for each in (link, *link.parents))


def compile_with_node(node: str, text: str, goal: Goal, check: Callable[[], None]) -> Compiled:
    """`check` is called while Node works, and may raise to give up."""
    with tempfile.TemporaryDirectory(prefix="glassjs-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "source").write_bytes(text.encode("utf-16-le", "surrogatepass"))
        driver = str(Path(__file__).with_name("compile_only.cjs"))
        status = _run([node, *_OPTIONS.split(), driver, goal.value, _SCRIPT_NAME], folder, check)
        if status or not (folder / "answer.json").exists():
            said = (folder / "errors").read_text("utf-8", "replace").strip().partition("\n")[0] or f"status {status}"
            raise ListingError(f"{node} did not print V8's bytecode, which takes Node 20 or later: {visible(said)}")
        answer = json.loads((folder / "answer.json").read_bytes())
        if "error" in answer:
            raise ListingError(f"Node {answer['node']} cannot compile this: {visible(answer['error'])}")
        return Compiled(answer["node"], read_printout((folder / "output").read_text("utf-8", "replace"), _SCRIPT_NAME))


def _run(command: list[str], folder: Path, check: Callable[[], None]) -> int:
    """NODE_OPTIONS could load code, and a version manager's shim obeys the current folder, so neither is the user's.

    The output goes to a file, as V8 drops what does not fit in a pipe that Node has made non-blocking.
    """
    environment = {name: value for name, value in os.environ.items() if not name.upper().startswith("NODE_")}
    with open(folder / "source") as source, open(folder / "output", "w") as out, open(folder / "errors", "w") as errors:
        try:
            process = subprocess.Popen(command, stdin=source, stdout=out, stderr=errors, cwd=folder, env=environment)
        except OSError as error:
            raise ListingError(f"cannot start {command[0]}: {error.strerror}") from None
    try:
        for _ in range(int(_PATIENCE_SECONDS / _POLL_SECONDS)):
            check()
            with suppress(subprocess.TimeoutExpired):
                return process.wait(_POLL_SECONDS)
        raise ListingError(f"{command[0]} did not finish in {_PATIENCE_SECONDS} seconds")
    finally:
        process.kill()
        process.wait()
