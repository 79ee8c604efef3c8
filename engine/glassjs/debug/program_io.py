"""A launched program's standard streams: input from a file, a terminal or nowhere, and output to match."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Protocol

from glassjs.debug.inspect.actions import CONSOLE
from glassjs.debug.questions.journal import Journal
from glassjs.debug.reports import DebuggerError, Location
from glassjs.debug.workspace import Workspace
from glassjs.host.node.standard_io import StandardIO
from glassjs.runtime.agent import Agent, running_agent
from glassjs.runtime.stack import call_sites
from glassjs.runtime.values import Value
from glassjs.text import to_well_formed

_NO_INPUT = (
    "glassjs: the program reads its standard input, which is empty. In the launch configuration, "
    'set "console" to "integratedTerminal" to type it, or name a file in "stdin".\n'
)


class Terminal(Protocol):
    """One that the editor has opened for the program."""

    size: tuple[int, int] | None  # columns and rows; None if it has turned out to be no real terminal

    def input_descriptor(self) -> int:
        """Of a pipe through which what is typed arrives."""

    def end_input(self) -> None: ...

    def write(self, text: str) -> bool:
        """False if the terminal has been closed."""

    def set_raw_mode(self, is_raw: bool) -> None: ...

    def close(self) -> None: ...


OpenTerminal = Callable[[Callable[[str], None]], Terminal]  # is given what to call with the name of a signal


class ProgramIO(StandardIO):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._listener = workspace.listener
        self._agent: Agent | None = None
        self._logged: tuple[str, Sequence[Value]] = "", ()
        self._file: int | None = None
        self._owes_notice = False
        self.terminal: Terminal | None = None
        self.journal: Journal | None = None

    def open(self, path: str | None, open_terminal: OpenTerminal | None, on_signal: Callable[[str], None]) -> None:
        """With both a file and a terminal, the terminal has only the output."""
        if path is not None or open_terminal is None:
            self._file, self._owes_notice = _open_input(os.devnull if path is None else path), path is None
        try:
            self.terminal = open_terminal and open_terminal(on_signal)
        except DebuggerError:
            self.close()
            raise

    def link_output_of(self, agent: Agent) -> None:
        """From now on, output leads to the line that wrote it, and to the objects that were logged."""
        self._agent, agent.host.on_log = agent, self._note_logged

    def _note_logged(self, text: str, values: Sequence[Value]) -> None:
        self._logged = to_well_formed(text), values

    def write(self, stream: str, text: str) -> None:
        (logged, values), self._logged = self._logged, ("", ())
        location = self._writer()
        if self.journal is not None and running_agent() is self._agent:
            self.journal.output(stream, text, location)
        if self.terminal is None or not self.terminal.write(text):
            handle = self._workspace.lasting.logged(text, values) if text == logged else 0
            self._listener.output(stream, text, location, handle)

    def _writer(self) -> Location | None:
        """The call that is writing, in the nearest frame that is not skipped."""
        if self._agent is None or running_agent() is not self._agent:
            return None
        scripts = self._workspace.scripts
        sites = takewhile(lambda site: site.loaded.artifact.source.name != CONSOLE, call_sites(self._agent))
        site = next(filter(scripts.is_visible, sites), None)
        if site is None:
            return None
        return self._workspace.locations.of_stop(scripts.code_location(site, site.pc), has_started=True)

    def descriptor(self, number: int) -> int:
        if number != 0:
            return number
        if self._file is not None:
            return self._file
        if self.terminal is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        return self.terminal.input_descriptor()

    def descriptor_to_read(self, number: int) -> int:
        if number == 0 and self._owes_notice:
            self._owes_notice = False
            self._listener.output("console", _NO_INPUT)
        return self.descriptor(number)

    def is_terminal(self, number: int) -> bool:
        if number > 2:
            return super().is_terminal(number)
        return self.terminal is not None and self.terminal.size is not None and (number != 0 or self._file is None)

    def size(self, number: int) -> tuple[int, int]:
        return (number <= 2 and self.terminal and self.terminal.size) or super().size(number)

    def set_raw_mode(self, number: int, is_raw: bool) -> None:
        if number <= 2 and self.terminal is not None:
            self.terminal.set_raw_mode(is_raw)
        else:
            super().set_raw_mode(number, is_raw)

    def close(self) -> None:
        super().close()
        file, self._file = self._file, None
        if file is not None:
            with suppress(OSError):
                os.close(file)
        if self.terminal is not None:
            self.terminal.close()


def _open_input(path: str) -> int:
    if os.path.isdir(path):
        raise DebuggerError(f'Cannot read {path}, which "stdin" names: it is a folder')
    try:
        return os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    except OSError as error:
        raise DebuggerError(f'Cannot read {path}, which "stdin" names: {error.strerror}') from None
