"""`glassjs run --coverage`, `--profile`, `--profile-json`, `--jit-report` and `--jit-json`."""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Callable
from typing import Generic, TypeVar

from glassjs.atomic_files import is_same_file, write_atomically
from glassjs.cli.output_files import (
    SOURCE_EXTENSIONS,
    OutputKind,
    check_writable,
    file_version,
    may_replace,
    write_beside,
)
from glassjs.cli.terminal import report_failure
from glassjs.host.node.files import Files
from glassjs.instrumentation.counter import Counter
from glassjs.instrumentation.coverage import coverage, is_file
from glassjs.instrumentation.lcov import lcov
from glassjs.instrumentation.profile import Profile, instruction_counts
from glassjs.program import Program
from glassjs.standard_streams import is_closed_pipe

T = TypeVar("T")

_CODE_EXTENSIONS = ".gjb", *SOURCE_EXTENSIONS
_LCOV_START = re.compile(rb"(TN:.*\n)?SF:")
_COUNTS_START = re.compile(rb'\{"version": 1, "files": \[(\]\}\n|\{"path": ".*?", "goal": ")')
_HEAD_BYTES = 1 << 16

_LCOV = OutputKind("an lcov file", lambda file: bool(_LCOV_START.match(file.read(_HEAD_BYTES))))
_COUNTS = OutputKind("a report of --profile-json", lambda file: bool(_COUNTS_START.match(file.read(_HEAD_BYTES))))
_JIT = OutputKind("a report of --jit-json", lambda file: file.read(_HEAD_BYTES).startswith(b'{"version": 1, "jit": ['))


class _Report(Generic[T]):
    def __init__(self, path: str, make: Callable[[T], str]) -> None:
        self.path = os.path.abspath(path)  # the program may change folder
        self.make = make
        self.version_before = file_version(self.path)

    def save(self, facts: T, inputs: set[str]) -> bool:
        """A run may have been long, so a report that cannot go to its path is kept under another name."""
        data = self.make(facts).encode()
        if any(is_same_file(self.path, other) for other in inputs):
            problem = f"will not write a report over {self.path}, which the program has read"
        elif file_version(self.path) not in (None, self.version_before):
            problem = f"will not write a report over {self.path}, which was written during the run"
        else:
            try:
                check_writable(self.path)
                write_atomically(self.path, data)
                return True
            except OSError as error:
                if is_closed_pipe(error):
                    raise
                problem = f"cannot write {self.path}: {error.strerror}"
        report_failure(f"{problem}; the report is in {write_beside(self.path, data)}")
        return False


class _WatchedFiles(Files):
    """Remembers what the run has read, so that no report is written over it."""

    __slots__ = ("inputs",)

    inputs: set[str]

    def note_input(self, path: str) -> None:
        self.inputs.add(os.path.abspath(path))


def run_counted(program: Program, options: argparse.Namespace, run: Callable[[], int]) -> int:
    """The reports are made however the run ends."""
    reports = _reports(
        program, options, (options.coverage, _LCOV, _lcov), (options.profile_json, _COUNTS, instruction_counts)
    )
    wants_all = options.profile or options.profile_json is not None
    counter = Counter(program.agent) if wants_all else Counter(program.agent, is_file)
    inputs, folder = _watch_inputs(program), os.getcwd()
    try:
        code = run()
    finally:
        written = [report.save(counter, inputs) for report in reports if counter.has_started]
        if options.profile and counter.has_started:
            program.host.output("stderr", "".join(f"{line}\n" for line in Profile(counter, folder).report()))
    return code or int(not all(written))


def run_with_jit_report(program: Program, options: argparse.Namespace, run: Callable[[], int]) -> int:
    from glassjs.instrumentation.jit_log import JitLog  # counting does without the JIT
    from glassjs.instrumentation.jit_report import JitReport

    reports = _reports(program, options, (options.jit_json, _JIT, JitReport.json))
    log, inputs, folder = JitLog(program.agent), _watch_inputs(program), os.getcwd()
    try:
        code = run()
    finally:
        facts = JitReport(log)
        written = [report.save(facts, inputs) for report in reports]
        if options.jit_report:
            program.host.output("stderr", "".join(f"{line}\n" for line in facts.text(folder)))
    return code or int(not all(written))


def _watch_inputs(program: Program) -> set[str]:
    files = program.host.files = program.host.finder.files = _WatchedFiles(program.host)
    files.inputs = set()
    return files.inputs


def _reports(
    program: Program, options: argparse.Namespace, *wanted: tuple[str | None, OutputKind, Callable[[T], str]]
) -> list[_Report[T]]:
    """The reports that were asked for. An unusable path is refused here, before the program runs."""
    reports: list[_Report[T]] = []
    inputs = [path for path in (program.entry, *program.includes) if isinstance(path, str)]
    for path, kind, make in wanted:
        if path is None:
            continue
        if path.endswith(_CODE_EXTENSIONS) or any(is_same_file(path, other) for other in inputs):
            options.usage_error(f"will not write a report over the code in {path}; name the report before the program")
        if path == "-":
            options.usage_error("standard output is the program's; give the report a file")
        if any(os.path.realpath(path) == os.path.realpath(other.path) for other in reports):
            options.usage_error(f"two reports cannot both go to {path}")
        check_writable(path)
        if not may_replace(path, kind):
            options.usage_error(f"will not write a report over {path}: it is not {kind.description}")
        reports.append(_Report(path, make))
    return reports


def _lcov(counter: Counter) -> str:
    files = coverage(counter)
    if not files:
        report_failure("the coverage report is empty: it leaves out -e, standard input and stripped .gjb files")
    return lcov(files)
