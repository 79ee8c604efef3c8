"""`glassjs run --coverage`, `--profile` and `--profile-json`."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable

from glassjs.cli.output_files import check_writable, is_same_file, write_atomically
from glassjs.cli.terminal import report_failure
from glassjs.compiler.goals import TYPESCRIPT_EXTENSIONS
from glassjs.counting.counter import Counter
from glassjs.counting.coverage import coverage, is_file
from glassjs.counting.lcov import lcov
from glassjs.counting.profile import Profile, instruction_counts
from glassjs.host.node.files import Files
from glassjs.host.program import Program

_CODE_EXTENSIONS = ".js", ".mjs", ".cjs", ".jsx", ".gjb", ".map", *TYPESCRIPT_EXTENSIONS


class _WatchedFiles(Files):
    """Remembers what the run has read, so that no report is written over it."""

    __slots__ = ("inputs",)

    inputs: set[str]

    def read(self, path: str) -> bytes:
        data = super().read(path)
        self.inputs.add(os.path.abspath(path))
        return data


def run_counted(program: Program, options: argparse.Namespace, run: Callable[[], int]) -> int:
    """The reports are made however the run ends."""
    reports = _reports(program, options)
    wants_all = options.profile or options.profile_json is not None
    counter = Counter(program.agent) if wants_all else Counter(program.agent, is_file)
    files = program.host.files = program.host.finder.files = _WatchedFiles(program.host)
    files.inputs = set()
    folder = os.getcwd()
    try:
        code = run()
    finally:
        inputs = files.inputs | _mapped_inputs(counter)
        written = [_write(path, make(counter), inputs) for path, make in reports.items() if counter.has_started]
        if options.profile and counter.has_started:
            program.host.output("stderr", "".join(f"{line}\n" for line in Profile(counter, folder).report()))
    return code or int(not all(written))


def _reports(program: Program, options: argparse.Namespace) -> dict[str, Callable[[Counter], str]]:
    """By absolute path, since the program may change folder. What can be refused is, before anything runs."""
    reports: dict[str, Callable[[Counter], str]] = {}
    inputs = [path for path in (program.entry, *program.includes) if isinstance(path, str)]
    for path, make in (options.coverage, _lcov), (options.profile_json, instruction_counts):
        if path is None:
            continue
        if path.endswith(_CODE_EXTENSIONS) or any(is_same_file(path, other) for other in inputs):
            options.usage_error(f"will not write a report over the code in {path}; name the report before the program")
        if path == "-":
            options.usage_error("standard output is the program's; give the report a file")
        if os.path.abspath(path) in reports:
            options.usage_error(f"two reports cannot both go to {path}")
        check_writable(path)
        reports[os.path.abspath(path)] = make
    return reports


def _lcov(counter: Counter) -> str:
    files = coverage(counter)
    if not files:
        report_failure("the coverage report is empty: it leaves out -e, standard input and stripped .gjb files")
    return lcov(files)


def _mapped_inputs(counter: Counter) -> set[str]:
    maps = [artifact.source.map for artifact in counter.programs if artifact.source.map]
    return {each.path for each in maps if each.path} | {file.name for each in maps for file in each.originals}


def _write(path: str, report: str, inputs: set[str]) -> bool:
    if any(is_same_file(path, other) for other in inputs):
        report_failure(f"will not write a report over {path}, which the program has read")
        return False
    write_atomically(path, report.encode())
    return True
