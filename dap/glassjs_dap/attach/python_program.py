"""A Python program that the adapter has started, and whose output and end it reports."""

from __future__ import annotations

import codecs
import json
import os
import subprocess
import sys
from contextlib import suppress
from threading import Thread
from typing import IO

from glassjs.debug import DebuggerError
from glassjs_dap.arguments import Arguments
from glassjs_dap.session import Session
from glassjs_dap.wire import Json

_LAUNCHER = "-X", "frozen_modules=off", "-P", "-m", "glassjs_dap.attach.launcher"  # debugpy warns of frozen modules
_GRACE_SECONDS = 3


class PythonProgram:
    def __init__(self, session: Session, arguments: Arguments) -> None:
        self._events = session.events
        folder = os.path.abspath(session.dialect.path(arguments.text("cwd")))
        path = os.path.normpath(os.path.join(folder, session.dialect.path(arguments.need("program", str))))
        if not os.path.isfile(path):
            raise DebuggerError(f"cannot read {path}: No such file")
        self._python = arguments.text("python") or sys.executable
        command = [self._python, *(() if arguments.flag("noDebug") else _LAUNCHER), path, *arguments.each("args", str)]
        try:
            self._process = subprocess.Popen(
                command,
                cwd=folder,
                env=_environment(arguments.part("env")),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except (OSError, ValueError) as error:
            raise DebuggerError(f"Cannot start {self._python}: {error}") from None

    def address(self) -> Json:
        """The `port` and the `token` of the launcher's listener."""
        assert self._process.stdout and self._process.stderr
        for line in self._process.stdout:
            if line.startswith(b'{"port"'):
                found: Json = json.loads(line)
                return found
        complaint = self._process.stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
        raise DebuggerError(
            f'{self._python} cannot run the debugger; set "python" to one that has glassjs. {complaint}'
        )

    def report(self) -> None:
        Thread(target=self._report, name="program", daemon=True).start()

    def end(self) -> None:
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)
        self._process.kill()

    def _report(self) -> None:
        pipes = {"stdout": self._process.stdout, "stderr": self._process.stderr}
        copiers = [Thread(target=self._copy, args=pipe, daemon=True) for pipe in pipes.items()]
        for copier in copiers:
            copier.start()
        code = self._process.wait()
        for copier in copiers:
            copier.join(_GRACE_SECONDS)  # a process that it has started may keep the pipe open
        self._events.exited(code if code >= 0 else 128 - code)

    def _copy(self, stream: str, pipe: IO[bytes]) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        while chunk := pipe.read1():  # type: ignore[attr-defined]
            self._events.output(stream, decoder.decode(chunk))


def _environment(changes: Arguments) -> dict[str, str]:
    given = {name: changes.maybe(name, str) for name in changes.fields}
    merged = {**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8", **given}
    return {name: value for name, value in merged.items() if value is not None}
