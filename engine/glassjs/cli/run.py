"""`glassjs run`: run a program as Node would."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from functools import partial

from glassjs.cache.store import open_cache
from glassjs.cli.limit_options import add_limit_options, run_limited
from glassjs.cli.terminal import add_goal_options, coloured_streams, read_program
from glassjs.host.limits.interrupts import Interrupts
from glassjs.program import Entry, Program
from glassjs.syntax.source import Source, SourceError

EXAMPLES = """examples:
  glassjs run app.js --name Ada       everything after the file goes to the program
  glassjs run -e 'console.log(1 + 2)'
  glassjs run - < app.js
  glassjs run --trace app.js          each instruction, with the registers that it changed
  glassjs run --coverage app.lcov --profile app.js
  glassjs run --jit-report app.js
  glassjs run --record crash.gjr app.js
  glassjs run --timeout 2 --memory-limit 64M app.js
  glassjs run -I base.js --script richards.js"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] (FILE | - | -e CODE) [ARGUMENT ...]"
    parser.add_argument(
        "words", nargs=argparse.REMAINDER, metavar="FILE", help="the program (- for standard input) and its arguments"
    )
    parser.add_argument("-e", "--eval", dest="code", metavar="CODE", help="run this code instead of a file")
    parser.add_argument(
        "-I",
        "--include",
        action="append",
        default=[],
        metavar="FILE",
        help="run this classic script first; may be repeated",
    )
    add_goal_options(parser)
    parser.add_argument("--trace", action="store_true", help="print each instruction, and the registers it changed")
    parser.add_argument("--coverage", metavar="OUT", help="write line, function and branch counts, as lcov")
    parser.add_argument("--profile", action="store_true", help="print instruction counts by function, line and opcode")
    parser.add_argument("--profile-json", metavar="OUT", help="write the count of each instruction, as JSON")
    parser.add_argument(
        "--record", metavar="OUT", help="save the run as a .gjr file, for `glassjs replay` and the debugger"
    )
    parser.add_argument(
        "--jit-report", action="store_true", help="print what got hot, its types and its deoptimisations"
    )
    parser.add_argument("--jit-json", metavar="OUT", help="write that report as JSON, with the JIT's Python")
    parser.add_argument("--stop-when", metavar="FILE", help="stop as on Ctrl+C once this file exists")
    parser.add_argument("--interpret", action="store_true", help="turn off the JIT")
    add_limit_options(parser)
    parser.add_argument("--test262", action="store_true", help="be the conformance suite's host, with $262 and print")


def execute(options: argparse.Namespace) -> int:
    entry, arguments = _entry(options)
    program = Program(
        entry, arguments, goal=options.goal, includes=options.include, test262=options.test262, cache=open_cache()
    )
    program.host.coloured = coloured_streams()
    if options.interpret:
        program.agent.jit_threshold = None
    if options.trace:
        from glassjs.cli.trace import trace

        trace(program)
    if options.stop_when is not None:
        from glassjs.cli.stop_file import interrupt_when_exists

        interrupt_when_exists(options.stop_when)
    is_counted = options.coverage is not None or options.profile_json is not None or options.profile
    if options.jit_report or options.jit_json is not None:
        if is_counted or options.interpret or options.trace:
            options.usage_error("there is no JIT to report on with --interpret, --trace, --coverage or a profile")
        from glassjs.cli.counts import run_with_jit_report

        return run_with_jit_report(program, options, lambda: _run(program, options))
    if not is_counted:
        return _run(program, options)
    from glassjs.cli.counts import run_counted

    return run_counted(program, options, lambda: _run(program, options))


def _run(program: Program, options: argparse.Namespace) -> int:
    if options.record is None:
        return _run_within_limits(program, options)
    from glassjs.cli.recorded_run import run_recorded

    return run_recorded(program, options, partial(_run_within_limits, program, options))


def _run_within_limits(
    program: Program, options: argparse.Namespace, on_breach: Callable[[str], None] | None = None
) -> int:
    interrupts = Interrupts(program.agent)
    if options.timeout is None and options.memory_limit is None:
        return interrupts.deferring(program.run)
    return interrupts.deferring(lambda: run_limited(program, options.timeout, options.memory_limit, on_breach))


def _entry(options: argparse.Namespace) -> tuple[Entry, list[str]]:
    words: list[str] = options.words[1:] if options.words[:1] == ["--"] else options.words
    if options.code is not None:
        return Source(options.code, "[eval]"), words
    if not words:
        options.usage_error("give a file, - for standard input, or -e CODE")
    if words[0].endswith(".gjr"):
        raise SourceError(f"{words[0]} is a recording; use `glassjs replay {words[0]}`")
    return read_program("-") if words[0] == "-" else words[0], words[1:]
