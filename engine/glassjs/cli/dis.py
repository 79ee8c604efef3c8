"""`glassjs dis`: a file's bytecode, or any other stage of compiling it."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterable

from glassjs.analysis.artifact_data import artifact_data
from glassjs.analysis.control_flow import as_dot, control_flow
from glassjs.analysis.listing.lines import Line, ListingError
from glassjs.analysis.listing.stages import STAGES, find_functions, source_listing
from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.cli.terminal import add_goal_options, paint, read_source, report_failure, wants_colour, write_lines
from glassjs.compiler.goals import TYPESCRIPT_EXTENSIONS, compile_file
from glassjs.syntax.source import Source

EXAMPLES = """examples:
  glassjs dis app.js
  glassjs dis app.js --function main --explain
  glassjs dis --script --no-optimise -e '1 + 2'
  glassjs dis app.js --stage scopes
  glassjs dis app.js --stage cfg --function main | dot -Tsvg > main.svg"""

_STYLES = {
    "heading": "bold",
    "source": "bold",
    "comment": "dim",
    "opcode": "blue",
    "register": "cyan",
    "temporary": "cyan",
    "slot": "magenta",
    "function": "magenta",
    "label": "red",
    "string": "green",
    "constant": "yellow",
}


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("file", nargs="?", metavar="FILE", help="JavaScript or TypeScript; - is standard input")
    what.add_argument("-e", "--eval", dest="code", metavar="CODE", help="show this code instead of a file")
    stages = (*STAGES, "cfg")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--stage", choices=stages, metavar="STAGE", help=f"{', '.join(stages)} (default: bytecode)")
    form.add_argument("--raw", dest="stage", action="store_const", const="raw", help="the numbers, and the debugInfo")
    form.add_argument("--json", dest="stage", action="store_const", const="json", help="the artifact, as JSON")
    parser.set_defaults(stage="bytecode")
    parser.add_argument("--function", metavar="NAME", help="only the functions of this name, or with this number")
    parser.add_argument("--explain", action="store_true", help="say in words what each instruction does")
    parser.add_argument("--no-optimise", "--no-optimize", action="store_true", help="leave out the optimiser")
    add_goal_options(parser)


def execute(options: argparse.Namespace) -> int:
    try:
        _show_source(read_source(options.file) if options.code is None else Source(options.code, "[eval]"), options)
    except ListingError as error:
        report_failure(str(error))
        return 1
    return 0


def _show_source(source: Source, options: argparse.Namespace) -> None:
    compilation = compile_file(source, options.goal, optimised=not options.no_optimise)
    if options.stage not in ("tokens", "ast"):  # these two help to understand a syntax error
        compilation.checked()
    artifact = compilation.artifact
    indices = _chosen(artifact, options.function)
    if options.stage in STAGES:
        typescript = source.name.endswith(TYPESCRIPT_EXTENSIONS)
        _print(source_listing(compilation, options.stage, indices, typescript=typescript, explain=options.explain))
    else:
        _print_data(artifact, options.stage, indices)
    compilation.checked()


def _chosen(artifact: ProgramArtifact, function: str | None) -> list[int]:
    return [*range(len(artifact.functions))] if function is None else find_functions(artifact, function)


def _print_data(artifact: ProgramArtifact, stage: str, indices: list[int]) -> None:
    if stage == "cfg":
        write_lines([as_dot([control_flow(artifact, index) for index in indices])])
    else:
        write_lines([json.dumps(artifact_data(artifact, indices), allow_nan=False)])


def _print(lines: Iterable[Line]) -> None:
    write_lines(map(coloured, lines) if wants_colour(sys.stdout) else (line.text for line in lines))


def coloured(line: Line) -> str:
    return "".join(paint(piece.text, _STYLES[piece.role], True) if piece.role else piece.text for piece in line.pieces)
