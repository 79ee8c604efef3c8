"""`glassjs check`: the language server's diagnostics, for files and folders."""

from __future__ import annotations

import argparse
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

from glassjs.analysis import Analysis, Diagnostic, Goal, Neighbours, Source, diagnose
from glassjs.analysis.listing.lines import count
from glassjs.cli.source_files import expand_pattern, source_files_in
from glassjs.cli.terminal import add_goal_options, paint, read_source, wants_colour, write_lines
from glassjs.compiler.goals import compile_file
from glassjs.compiler.project import DISK, project_options
from glassjs.syntax.excerpt import excerpt, visible
from glassjs.syntax.source import SourceError

EXAMPLES = """examples:
  glassjs check app.js
  glassjs check src tests --json

The exit code is 1 if there is an error or a warning, which marks code that is certain to throw. Hints do not count."""

_COLOURS = {"error": "red", "warning": "yellow", "hint": "cyan"}


def configure(parser: argparse.ArgumentParser) -> None:
    about = "a file, a pattern like *.js, - for standard input, or a folder (without node_modules and hidden folders)"
    parser.add_argument("paths", nargs="+", metavar="PATH", help=about)
    parser.add_argument("--json", action="store_true", help="print a JSON array of diagnostics")
    add_goal_options(parser)


def execute(options: argparse.Namespace) -> int:
    colour, neighbours = wants_colour(sys.stdout), Neighbours()
    totals: Counter[str] = Counter()
    described = []
    for source, diagnostics in _check_all(options.paths, options.goal, neighbours):
        totals.update(["file", *(diagnostic.severity for diagnostic in diagnostics)])
        if options.json:
            described += [_as_data(source, diagnostic) for diagnostic in diagnostics]
        else:
            write_lines(_as_text(source, diagnostic, colour) for diagnostic in diagnostics)
    write_lines([json.dumps(described, indent=2) if options.json else _summary(totals)])
    return 1 if totals["error"] or totals["warning"] else 0


def _check_all(
    paths: list[str], goal: Goal | None, neighbours: Neighbours
) -> Iterator[tuple[Source, list[Diagnostic]]]:
    seen: set[str] = set()
    for given in (match for path in paths for match in expand_pattern(path)):
        files = source_files_in(given) if os.path.isdir(given) else [given]
        if not files:
            yield _unreadable(given, f"there is no JavaScript or TypeScript file in {given}")
        for path in files:
            if os.path.realpath(path) not in seen:
                seen.add(os.path.realpath(path))
                yield _check(path, goal, neighbours)


def _check(path: str, goal: Goal | None, neighbours: Neighbours) -> tuple[Source, list[Diagnostic]]:
    try:
        source = read_source(path)
        _check_project(source, goal)
    except SourceError as error:
        return _unreadable(path, str(error))
    return source, diagnose(Analysis(source, goal), neighbours)


def _check_project(source: Source, goal: Goal | None) -> None:
    """An editor bears with a broken package.json or tsconfig.json, but the file would not run."""
    options = project_options(DISK, source.name)
    if options.config_error:
        diagnostics = compile_file(source, goal, options=options).diagnostics
        if any(each.code == "unreadable" for each in diagnostics):
            raise SourceError(options.config_error)


def _unreadable(path: str, message: str) -> tuple[Source, list[Diagnostic]]:
    return Source("", path), [Diagnostic(0, 0, "unreadable", message)]


def _as_text(source: Source, diagnostic: Diagnostic, colour: bool) -> str:
    style = _COLOURS[diagnostic.severity]
    verdict = f"{paint(diagnostic.severity, style, colour)}: {visible(diagnostic.message)}"
    headline = f"{verdict} {paint(f'[{diagnostic.code}]', 'dim', colour)}"
    if diagnostic.code == "unreadable":
        return f"{headline}\n"
    parts = [_located(source, diagnostic.start, diagnostic.end, headline, style, colour)]
    for related in diagnostic.related:
        note = f"{paint('note', 'blue', colour)}: {visible(related.message)}"
        parts.append(_located(source, related.start, related.end, note, "blue", colour))
    return "".join(parts)


def _located(source: Source, start: int, end: int, headline: str, style: str, colour: bool) -> str:
    line, column = source.position(start)
    text, carets = excerpt(source, start, end).split("\n")
    where = paint(f"{visible(source.name)}:{line}:{column}", "bold", colour)
    gutter, below = paint(f"{line:>5} |", "dim", colour), paint(f"{' ' * len(str(line)):>5} |", "dim", colour)
    return f"{where}: {headline}\n{gutter} {text}\n{below} {paint(carets, style, colour)}\n"


def _as_data(source: Source, diagnostic: Diagnostic) -> dict[str, Any]:
    related = [{**_range(source, each.start, each.end), "message": each.message} for each in diagnostic.related]
    about = {"severity": diagnostic.severity, "code": diagnostic.code, "message": diagnostic.message}
    return {"file": source.name, **_range(source, diagnostic.start, diagnostic.end), **about, "related": related}


def _range(source: Source, start: int, end: int) -> dict[str, int]:
    values = *source.position(start), *source.position(end)
    return dict(zip(("line", "column", "endLine", "endColumn"), values, strict=True))


def _summary(totals: Counter[str]) -> str:
    found = ", ".join(count(totals[severity], severity) for severity in _COLOURS if totals[severity])
    return f"{found or 'No problems'} in {count(totals['file'], 'file')}"
