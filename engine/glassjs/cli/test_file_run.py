"""One test file of `glassjs test`, run in a child process."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any


class FileRun:
    """`run` is for a worker thread, while another reads `lines`."""

    def __init__(self, file: str, settings: dict[str, Any], recording: str | None = None) -> None:
        self.file = file
        self.recording = recording
        self._settings = settings
        self._output: SimpleQueue[bytes | None] = SimpleQueue()
        self._lock = Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._is_stopped = False

    def run(self) -> tuple[int, list[dict[str, Any]]]:
        """The exit code, and the result of each test and suite."""
        try:
            with TemporaryDirectory(prefix="glassjs-test-") as folder:
                results = Path(folder, "results.jsonl")
                results.touch()
                exit_code = self._run_child({**self._settings, "results": str(results)})
                events = map(json.loads, results.read_bytes().split(b"\n")[:-1])  # the last may have been cut short
                return exit_code, [event for event in events if event["event"] == "end"]
        finally:
            self._output.put(None)

    def _run_child(self, settings: dict[str, Any]) -> int:
        recording = [] if self.recording is None else [f"--record={self.recording}"]
        command = [sys.executable, "-P", "-m", "glassjs", "run", *recording, "--", self.file]
        environment = {**os.environ, "GLASSJS_TEST": json.dumps(settings)}
        with self._lock:
            if self._is_stopped:
                return 1
            child = self._child = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=environment
            )
        with child:
            for line in child.stdout or ():
                self._output.put(line)
        return child.returncode

    def lines(self) -> Iterator[str]:
        while (line := self._output.get()) is not None:
            yield line.decode(errors="replace").rstrip("\r\n")

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True
            if self._child is not None:
                self._child.kill()
