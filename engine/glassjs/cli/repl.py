"""`glassjs repl`: read an input, evaluate it, print its value."""

from __future__ import annotations

import argparse
import os
import sys
from typing import Protocol

from glassjs import __version__
from glassjs.cli.repl_input import split_command
from glassjs.cli.repl_plain import PlainReader
from glassjs.cli.repl_session import Session
from glassjs.cli.terminal import on_terminal
from glassjs.host.node.process_state import ProgramExit

EXAMPLES = """examples:
  glassjs repl                 or just `glassjs`, on a terminal
  glassjs repl --dis           show the bytecode of each input
  echo '1 + 2' | glassjs repl"""

_HELP = """\
.dis          show the bytecode of each input, or stop showing it
.dis NAME     show the bytecode of a function, such as `.dis total` or `.dis Cart.prototype.add`
.dis CODE     show the bytecode of some code, without running it
.help         show this
.exit         leave; so does Ctrl+D

`_` is the last value. `await`, `require()` and `import()` work at the top level.
Tab completes, Alt+Enter adds a line, and Ctrl+C stops what is running or drops what you have typed."""


class Reader(Protocol):
    def read(self) -> str:
        """One whole input, with timers firing meanwhile. Raises EOFError, or KeyboardInterrupt for Ctrl+C."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dis", action="store_true", help="show the bytecode of each input")


def execute(options: argparse.Namespace) -> int:
    session, is_typed = Session(options.dis), on_terminal(sys.stdin)
    if is_typed:
        session.say(f"glassjs {__version__}. Type .help for help, and .exit or Ctrl+D to leave.")
    reader = _reader(session, is_typed)
    try:
        _converse(session, reader, is_typed)
        return session.close()
    except ProgramExit as ending:
        return ending.code


def _reader(session: Session, is_typed: bool) -> Reader:
    if not (is_typed and on_terminal(sys.stdout)) or os.environ.get("TERM") == "dumb":
        return PlainReader(session, is_typed)
    from glassjs.cli.repl_terminal import TerminalReader

    return TerminalReader(session)


def _converse(session: Session, reader: Reader, is_typed: bool) -> None:
    while True:
        try:
            command, code = split_command(reader.read())
            if command == ".exit":
                return
            _obey(session, command, code)
        except KeyboardInterrupt:
            if not is_typed:
                raise
        except EOFError:
            if not is_typed:
                session.finish_timers()
            return


def _obey(session: Session, command: str, code: str) -> None:
    if not command:
        session.evaluate(code)
    elif command == ".help":
        session.say(_HELP)
    elif command != ".dis":
        session.say(f"There is no command {command}. Type .help for a list.", "stderr")
    elif code:
        session.disassemble(code)
    else:
        session.shows_bytecode = not session.shows_bytecode
        session.say(f"The bytecode of each input is now {'shown' if session.shows_bytecode else 'hidden'}.")
