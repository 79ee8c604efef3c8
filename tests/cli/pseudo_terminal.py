"""A command on a terminal of its own, to be typed at."""

import os
import re
import select
import subprocess
import sys
import time

import pytest

TIMEOUT = 120
_ESCAPE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]|\r")
_TAKE_TERMINAL = "import os, sys; os.login_tty(os.dup(0)); os.execv(sys.executable, [sys.executable, *sys.argv[1:]])"


class Terminal:
    def __init__(self, *words, module="glassjs", cwd=None, **variables):
        termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")
        self.descriptor, other_end = os.openpty()
        termios.tcsetwinsize(self.descriptor, (40, 100))
        environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        environment.update({"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "GLASSJS_HISTORY": "", **variables})
        command = [sys.executable, "-c", _TAKE_TERMINAL, "-m", module, *map(str, words)]
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), other_end)
        self.process = subprocess.Popen(command, cwd=cwd, env=environment, **streams)
        os.close(other_end)
        self.raw = b""
        self.seen = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.descriptor)
        assert "Traceback" not in self.text, self.text

    @property
    def text(self):
        return _ESCAPE.sub("", self.raw.decode(errors="replace"))

    def type(self, keys):
        os.write(self.descriptor, keys.encode())

    def expect(self, wanted):
        """Wait for this text, and give what came before it since the last wait."""
        deadline = time.monotonic() + TIMEOUT
        while (at := self.text.find(wanted, self.seen)) < 0:
            assert self._read(deadline), f"{wanted!r} did not come after {self.text[self.seen :]!r}"
        before, self.seen = self.text[self.seen : at], at + len(wanted)
        return before

    def finish(self):
        """The exit code as a shell reports it. Python ends by the signal if Ctrl+C has passed through an `exec`."""
        deadline = time.monotonic() + TIMEOUT
        while self._read(deadline):
            pass
        code = self.process.wait(TIMEOUT)
        return code if code >= 0 else 128 - code

    def _read(self, deadline):
        if not select.select([self.descriptor], [], [], max(deadline - time.monotonic(), 0))[0]:
            return False
        try:
            data = os.read(self.descriptor, 65536)
        except OSError:  # how Linux says that the other end is closed
            return False
        self.raw += data
        return bool(data)
