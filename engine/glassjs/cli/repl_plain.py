"""The REPL's input when there is no line editor: from a pipe, a file or a dumb terminal."""

from __future__ import annotations

import sys
from collections import deque
from itertools import islice
from queue import Empty, Queue
from threading import Thread

from glassjs.cli.repl_input import unfinished_statements
from glassjs.cli.repl_session import Session
from glassjs.syntax.source import SourceError

_READ_AHEAD = 50_000  # lines
_LONG_INPUT = 2_000  # characters


class PlainReader:
    """A thread waits for the lines, so that timers can fire meanwhile. An empty line is the end of them."""

    def __init__(self, session: Session, prompts: bool) -> None:
        self.session = session
        self.prompts = prompts
        self.arriving: Queue[str | SourceError] = Queue(_READ_AHEAD)
        self.arrived: deque[str | SourceError] = deque()
        Thread(target=self._fetch_lines, daemon=True).start()

    def read(self) -> str:
        text = ""
        while line := self._next_line("... " if text else "> "):
            text += line
            statements = unfinished_statements(text.rstrip("\r\n"))
            if not statements:
                break
            if len(text) > _LONG_INPUT:
                text = self._extended(text, statements)
        if not text:
            raise EOFError
        return text.rstrip("\r\n")

    def _extended(self, text: str, statements: int) -> str:
        """Gallop to the end of a long statement, and then bisect. A parse for each line would take quadratic time."""
        while more := self._lines_inside(text, statements, stride := text.count("\n")):
            text += more
        while stride := stride // 2:
            text += self._lines_inside(text, statements, stride)
        return text

    def _lines_inside(self, text: str, statements: int, count: int) -> str:
        """Take that many lines, if they are there and stay inside the open statement."""
        while len(self.arrived) < count and not self.arriving.empty():
            self.arrived.append(self.arriving.get())
        lines = [line for line in islice(self.arrived, count) if line and isinstance(line, str)]
        if len(lines) < count or unfinished_statements(text + "".join(lines)) != statements:
            return ""
        return "".join(self._next_line("") for _ in lines)

    def _next_line(self, prompt: str) -> str:
        if self.prompts:
            print(prompt, end="", file=sys.stderr, flush=True)
        while not self.arrived:
            try:
                self.arrived.append(self.arriving.get(timeout=self.session.idle_seconds()))
            except Empty:
                self.session.run_due_timers()
        line = self.arrived.popleft() if self.arrived[0] else ""
        if isinstance(line, SourceError):
            raise line
        return line

    def _fetch_lines(self) -> None:
        number = 1
        try:
            with open(sys.stdin.fileno(), "rb", closefd=False) as stream:  # Python cannot exit while sys.stdin is read
                for line in stream:
                    self.arriving.put(line.decode("utf-8-sig"))
                    number += 1
            self.arriving.put("")
        except (OSError, UnicodeDecodeError) as error:
            reason = error.strerror if isinstance(error, OSError) else "the input is not UTF-8"
            self.arriving.put(SourceError(f"[stdin]:{number}: {reason}"))
