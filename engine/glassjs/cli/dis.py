"""`glassjs dis`: a file's bytecode, or any other stage of compiling it."""

from __future__ import annotations

import argparse
import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress

from glassjs.analysis.artifact_data import artifact_data
from glassjs.analysis.control_flow import as_dot, control_flow
from glassjs.analysis.listing.bytecode import bytecode_listing
from glassjs.analysis.listing.lines import Line, ListingError, blank
from glassjs.analysis.listing.passes import PASSES, SIDES
from glassjs.analysis.listing.python import read_run
from glassjs.analysis.listing.stages import (
    ARTIFACT_STAGES,
    STAGES,
    ListingOptions,
    artifact_listing,
    find_functions,
    source_listing,
)
from glassjs.bundle.opened import Bundle
from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.disassembler import Piece, Row, printable
from glassjs.bytecode.file.packing import pack
from glassjs.cli.terminal import add_goal_options, paint, read_program, report_failure, wants_colour, write_lines
from glassjs.compiler.goals import compile_file
from glassjs.syntax.source import Source
from glassjs.syntax.source_map import link_map
from glassjs.syntax.source_map_link import read_regular_file

EXAMPLES = """examples:
  glassjs dis app.js
  glassjs dis app.js --function main --explain
  glassjs dis --script --no-optimise -e '1 + 2'
  glassjs dis app.js --stage scopes
  glassjs dis app.js --stage passes --function main
  glassjs dis app.js --stage v8 --explain
  glassjs dis app.gjb --bytes --in lib/cart.js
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
    "added": "green",
    "removed": "red",
}


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("file", nargs="?", metavar="FILE", help="JavaScript, TypeScript or .gjb; - is standard input")
    what.add_argument("-e", "--eval", dest="code", metavar="CODE", help="show this code instead of a file")
    stages = (*STAGES, "cfg")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--stage", choices=stages, metavar="STAGE", help=f"{', '.join(stages)} (default: bytecode)")
    form.add_argument("--raw", dest="stage", action="store_const", const="raw", help="the numbers, and the debugInfo")
    form.add_argument("--json", dest="stage", action="store_const", const="json", help="the artifact, as JSON")
    form.add_argument("--bytes", dest="stage", action="store_const", const="bytes", help="as a .gjb file packs them")
    parser.set_defaults(stage="bytecode")
    parser.add_argument("--function", metavar="NAME", help="only the functions of this name, or with this number")
    parser.add_argument(
        "--pass", dest="pass_name", choices=PASSES, metavar="PASS", help=f"only one of {', '.join(PASSES)}"
    )
    parser.add_argument("--side", choices=SIDES, help="the whole IR before or after that pass, in place of the diff")
    parser.add_argument("--jit-json", metavar="REPORT", help="show the Python of the run that wrote this report")
    parser.add_argument("--in", dest="unit", metavar="PATH", help="only this module of a .gjb file")
    parser.add_argument("--explain", action="store_true", help="say in words what each instruction does")
    parser.add_argument("--no-optimise", "--no-optimize", action="store_true", help="leave out the optimiser")
    parser.add_argument("--no-source-map", action="store_true", help="show the generated code, not its original")
    add_goal_options(parser)


def execute(options: argparse.Namespace) -> int:
    program = read_program(options.file) if options.code is None else Source(options.code, "[eval]")
    if options.pass_name and options.stage != "passes":
        options.usage_error("--pass is for --stage passes")
    if options.side and not options.pass_name:
        options.usage_error("--side needs --pass")
    if options.jit_json is not None and (options.stage != "python" or options.no_optimise):
        options.usage_error("--jit-json is for --stage python, with the optimiser on")
    if isinstance(program, Source) and options.unit:
        options.usage_error("--in is for a .gjb file")
    if isinstance(program, Bundle) and (options.goal or options.no_optimise):
        options.usage_error("a .gjb file is compiled already")
    try:
        if isinstance(program, Source):
            _show_source(program, options)
        else:
            _show_bundle(program, options)
    except ListingError as error:
        report_failure(str(error))
        return 1
    return 0


def _show_source(source: Source, options: argparse.Namespace) -> None:
    if options.stage == "bytecode" and not options.no_source_map:
        link_map(source, read_regular_file, report_failure)
    compilation = compile_file(source, options.goal, optimised=not options.no_optimise)
    if options.stage not in ("tokens", "ast"):  # these two help to understand a syntax error
        compilation.checked()
    artifact = compilation.artifact
    indices = _chosen(artifact, options.function)
    if options.stage in STAGES:
        _print(source_listing(compilation, options.stage, indices, _listing_options(artifact, options)))
    else:
        _show_artifact(artifact, indices, options)
    compilation.checked()


def _show_bundle(bundle: Bundle, options: argparse.Namespace) -> None:
    if options.stage in STAGES and options.stage not in ARTIFACT_STAGES:
        raise ListingError(f"{options.file} holds bytecode; the stage '{options.stage}' needs the source file")
    units = {os.path.relpath(path, bundle.folder).replace(os.sep, "/"): unit for path, unit in bundle.units.items()}
    modules = {name: unit for name, unit in units.items() if isinstance(unit, ProgramArtifact)}
    if options.unit is not None and options.unit not in modules:
        raise ListingError(f"{options.file} has no module '{options.unit}'; it has {', '.join(modules)}")
    chosen = {}
    for name in [options.unit] if options.unit else modules:
        with suppress(ListingError):
            chosen[name] = _chosen(modules[name], options.function)
    if not chosen:
        _chosen(modules[options.unit] if options.unit else bundle.entry, options.function)  # for its error
    is_data = options.stage in ("json", "cfg")
    for number, name in enumerate([*chosen][:1] if is_data else chosen):
        if len(modules) > 1 and not is_data:
            _print([*[blank()] * bool(number), Line("header", [Piece(f"; {printable(name)}", "heading")], 0), blank()])
        _show_artifact(modules[name], chosen[name], options)


def _listing_options(artifact: ProgramArtifact, options: argparse.Namespace) -> ListingOptions:
    run = None if options.jit_json is None else read_run(options.jit_json, artifact)
    return ListingOptions(options.explain, options.pass_name, options.side, run)


def _chosen(artifact: ProgramArtifact, function: str | None) -> list[int]:
    return [*range(len(artifact.functions))] if function is None else find_functions(artifact, function)


def _show_artifact(artifact: ProgramArtifact, indices: list[int], options: argparse.Namespace) -> None:
    if options.stage in STAGES:
        _print(artifact_listing(artifact, options.stage, indices, _listing_options(artifact, options)))
    elif options.stage == "bytes":
        _print(bytecode_listing(artifact, indices, explain=options.explain, beside=lambda _, row: _packed(row)))
    elif options.stage == "cfg":
        write_lines([as_dot([control_flow(artifact, index) for index in indices])])
    else:
        write_lines([json.dumps(artifact_data(artifact, indices), allow_nan=False)])


def _packed(row: Row) -> str:
    return pack(row.instruction).hex(" ")


def _print(lines: Iterable[Line]) -> None:
    write_lines(map(coloured, lines) if wants_colour(sys.stdout) else (line.text for line in lines))


def coloured(line: Line) -> str:
    return "".join(paint(piece.text, _STYLES[piece.role], True) if piece.role else piece.text for piece in line.pieces)
