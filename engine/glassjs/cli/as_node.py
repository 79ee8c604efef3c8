"""`glassjs FILE`: Node's own command line, which programs use when they start `process.execPath`."""

from __future__ import annotations

import json
import signal
import sys

from glassjs.cache.store import open_cache
from glassjs.cli.main import guarded
from glassjs.cli.node_options import take_options
from glassjs.cli.terminal import coloured_streams, read_program
from glassjs.host.node.process_state import process_of
from glassjs.program import Entry, Program
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source, SourceError

_GOALS = {"module": Goal.MODULE, "commonjs": Goal.COMMONJS}


def main() -> int:
    return guarded(lambda: execute(sys.argv[1:]))


def execute(words: list[str]) -> int:
    rest = list(words)
    options = take_options(rest)
    given = dict(options)
    if "--version" in given:
        from glassjs.host.node.bindings.process import NODE_VERSION

        print(f"v{NODE_VERSION}")
        return 0
    own_words = [word for word in words[: len(words) - len(rest)] if word != "--"]
    if given.get("--input-type", "module") not in _GOALS:
        raise SourceError('--input-type must be "module" or "commonjs"')
    program = Program(
        _take_entry(given, rest), rest, goal=_GOALS.get(given.get("--input-type", "")), cache=open_cache()
    )
    program.preloads = [value for name, value in options if name == "--require"]
    program.host.coloured = coloured_streams()
    process_of(program.realm).options = own_words
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # so that a parent sees which signal has ended its child
    return program.run()


def _take_entry(options: dict[str, str], words: list[str]) -> Entry:
    if "--print" in options:
        return Source(f"console.log(eval({json.dumps(options['--print'])}))", "[eval]")
    if "--eval" in options:
        return Source(options["--eval"], "[eval]")
    path = words.pop(0) if words else "-"
    return read_program(path) if path == "-" else path
