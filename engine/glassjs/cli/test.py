"""`glassjs test`: find `node:test` files as Node does, run each in a process of its own, and sum up."""

from __future__ import annotations

import argparse
import os
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from glassjs.cli.source_files import expand_pattern, source_files_in
from glassjs.cli.terminal import paint, report_failure, wants_colour, write_lines
from glassjs.cli.test_file_run import FileRun
from glassjs.recording import EXTENSION as RECORDING_EXTENSION
from glassjs.regexp.parser import check_pattern
from glassjs.syntax.excerpt import visible
from glassjs.syntax.file_types import is_declaration_file, is_source_file
from glassjs.text import to_units

EXAMPLES = """examples:
  glassjs test                        every test file below this folder
  glassjs test test/cart.test.ts
  glassjs test --name 'empty cart'
  glassjs test --record runs          a recording of each file, in that folder

The exit code is 1 if a test or a file fails, or if no file is found."""

_RECORDINGS = "recordings"
_TEST_NAME = re.compile(r"test|test-.+|.+[._-]test")
_TOTALS = {"pass": "passed", "fail": "failed", "cancelled": "cancelled", "skipped": "skipped", "todo": "todo"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a test file, a pattern like *.spec.js, or a folder to search")
    about = "run only the tests whose name matches this regular expression; may be repeated"
    add("--name", "--test-name-pattern", action="append", type=_pattern, metavar="PATTERN", help=about)
    add("--only", "--test-only", action="store_true", help="run only the tests that are marked `only`")
    add("--reporter", "--test-reporter", choices=["spec", "tap"], default="spec", help="the form of the report")
    add("--test-timeout", type=_whole_number, metavar="MS", help="the time that a test may take, unless it has its own")
    about = "save each file's run in this folder (default: recordings), or that of a single file as OUT.gjr"
    add("--record", nargs="?", const=_RECORDINGS, metavar="OUT", help=about)
    spare = max((os.cpu_count() or 1) - 1, 1)
    add("--jobs", "--test-concurrency", type=_whole_number, default=spare, metavar="N", help="files to run at once")


def _pattern(text: str) -> tuple[str, str]:
    """The source and the flags of a regular expression, which may be written as a literal such as `/name/i`."""
    literal = re.fullmatch(r"/(.*)/([a-z]*)", text, re.DOTALL)
    source, flags = (literal[1], literal[2]) if literal else (text, "")
    if (complaint := check_pattern(to_units(source), flags)) is not None:
        raise argparse.ArgumentTypeError(visible(complaint))
    return source, flags


def _whole_number(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**31:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def execute(options: argparse.Namespace) -> int:
    if options.record is not None and is_source_file(options.record):  # a bare --record, before a test file
        options.paths, options.record = [options.record, *options.paths], _RECORDINGS
    paths = [match for path in options.paths or ["."] for match in expand_pattern(path)]
    if missing := [path for path in paths if not os.path.exists(path)]:
        report_failure(f"there is no file or folder {missing[0]}")
        return 1
    files = {os.path.realpath(file): os.path.normpath(file) for path in paths for file in _test_files(path)}
    if not files:
        report_failure("no test file was found: name one, or call it like cart.test.js, or put it in a folder `test`")
        return 1
    recordings = _recordings(list(files.values()), options)
    report = _Report(options.reporter == "tap", bool(options.only or options.name))
    settings = {
        "reporter": options.reporter,
        "summary": False,
        "colour": report.colour,
        "only": options.only,
        "patterns": options.name,
        "timeout": options.test_timeout,
    }
    _run_all([FileRun(file, settings, recordings.get(file)) for file in files.values()], options.jobs, report)
    return report.conclude()


def _recordings(files: list[str], options: argparse.Namespace) -> dict[str, str]:
    """Where each file's recording goes. In a folder, they lie as the files do below the folder that they share."""
    place: str | None = options.record
    if place is None:
        return {}
    if place.endswith(RECORDING_EXTENSION) and not os.path.isdir(place):
        if len(files) > 1:
            options.usage_error(f"{len(files)} test files cannot share {place}; give --record a folder")
        return {files[0]: place}
    if not place or (os.path.exists(place) and not os.path.isdir(place)):
        options.usage_error(f"--record takes a folder or NAME.gjr, not {place!r}; name the test files before it")
    root = os.path.commonpath([os.path.dirname(os.path.abspath(file)) for file in files])
    paths = {file: os.path.join(place, os.path.relpath(file, root) + RECORDING_EXTENSION) for file in files}
    for path in paths.values():
        os.makedirs(os.path.dirname(path), exist_ok=True)
    return paths


def _test_files(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    outside = os.path.dirname(os.path.abspath(path))

    def is_test(file: Path) -> bool:
        return "test" in file.parent.parts or _TEST_NAME.fullmatch(file.stem) is not None

    files = [file for file in source_files_in(path) if not is_declaration_file(file)]
    return sorted(file for file in files if is_test(Path(os.path.relpath(file, outside))))


def _run_all(processes: list[FileRun], jobs: int, report: _Report) -> None:
    """The files are reported in order, each as its output comes."""
    with ThreadPoolExecutor(jobs) as pool:
        try:
            for process, run in [(process, pool.submit(process.run)) for process in processes]:
                report.show_output(process.file, process.lines())
                report.add(process.file, *run.result(), process.recording)
        finally:
            for process in processes:
                process.stop()


class _Report:
    def __init__(self, is_tap: bool, is_filtered: bool) -> None:
        self.is_filtered = is_filtered
        self.is_tap = is_tap
        self.colour = not is_tap and wants_colour(sys.stdout)
        self.totals: Counter[str] = Counter()
        self.failures: list[str] = []
        self.started = time.monotonic()
        write_lines(["TAP version 13"] if is_tap else [])

    def show_output(self, file: str, lines: Iterator[str]) -> None:
        write_lines([f"# Subtest: {_tap_name(file)}" if self.is_tap else paint(visible(file), "bold", self.colour)])
        for line in lines:
            write_lines([("    " if self.is_tap else "  ") + line if line else ""])

    def add(self, file: str, exit_code: int, results: list[dict[str, Any]], recording: str | None) -> None:
        """As in Node, a file counts as a test itself if it has none, or if it fails although its tests do not."""
        self.totals["files"] += 1
        self.totals.update("suites" if result.get("isSuite") else result["outcome"] for result in results)
        failed = [result for result in results if result["outcome"] in ("failed", "cancelled")]
        self.failures += [_failure_line(file, result) for result in failed if "error" in result]
        if exit_code and not failed:
            self.totals["failed"] += 1
            self.failures.append(f"{file}: it has ended with exit code {exit_code}")
        elif not results and not self.is_filtered:
            self.totals["passed"] += 1
        if recording is not None and (exit_code or failed):
            self.failures.append(f"{file}: recorded in {recording}")
        verdict = "not ok" if exit_code or failed else "ok"
        write_lines([f"{verdict} {self.totals['files']} - {_tap_name(file)}" if self.is_tap else ""])

    def conclude(self) -> int:
        totals = self.totals
        counts = {"tests": sum(totals[key] for key in _TOTALS.values()), "suites": totals["suites"]}
        counts |= {label: totals[key] for label, key in _TOTALS.items()}
        counts["duration_ms"] = round((time.monotonic() - self.started) * 1000)
        mark = "#" if self.is_tap else "\N{INFORMATION SOURCE}"
        write_lines([f"1..{totals['files']}"] if self.is_tap else [])
        write_lines(paint(f"{mark} {label} {count}", "blue", self.colour) for label, count in counts.items())
        if self.failures and not self.is_tap:
            heading = paint("✖ failing tests:", "red", self.colour)
            write_lines(["", heading, *(f"  {visible(line)}" for line in self.failures)])
        return 1 if self.failures else 0


def _tap_name(file: str) -> str:
    return re.sub(r"[\\#]", r"\\\g<0>", visible(file))


def _failure_line(file: str, result: dict[str, Any]) -> str:
    place = result.get("place")
    line = f":{place['line']}" if place and place["file"] == os.path.realpath(file) else ""
    return f"{file}{line}: {' > '.join(result['path'])}"
