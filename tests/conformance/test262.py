"""Run test262, and hold the results against the list of known failures.

    python -m tests.conformance.test262 SUITE [PREFIX...]

SUITE is a clone of tc39/test262 or an archive of one. A prefix, such as `built-ins/Array`, picks a part of it.
"""

import argparse
import os
import re
import sys
import tarfile
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from tests.conformance.case import Case
from tests.conformance.undoing import UndoneCase

HERE = Path(__file__).parent
PARTS = "language", "built-ins", "annexB", "intl402"
OUTSIDE_CORE = {"tail-call-optimization", "IsHTMLDDA"}
IMPLEMENTED_PROPOSALS = {"decorators", "Intl.Era-monthcode", "Intl.Locale-info", "Intl.NumberFormat-v3"}


def read_list(name):
    """Lines of `path  # reason`."""
    lines = (line.partition("#") for line in (HERE / name).read_text().splitlines())
    return {path.strip(): reason.strip() for path, _, reason in lines if path.strip()}


def core_files(root, prefixes):
    """All but the proposals that we lack, tail calls, `document.all` and what needs several agents."""
    features = root / "features.txt"
    proposals = features.read_text().partition("## Standard language features")[0] if features.exists() else ""
    excluded = OUTSIDE_CORE | set(re.findall(r"^[^#\s]+", proposals, re.MULTILINE)) - IMPLEMENTED_PROPOSALS
    paths = (path for part in PARTS for path in (root / "test" / part).rglob("*.js") if "_FIXTURE" not in path.name)
    names = sorted(name for path in paths if (name := path.relative_to(root / "test").as_posix()).startswith(prefixes))
    return [name for name in names if _is_core((root / "test" / name).read_text("utf-8"), excluded)]


def _is_core(text, excluded):
    listed = re.search(r"^features:\s*\[(.*?)\]", text, re.MULTILINE | re.DOTALL)
    return "$262.agent" not in text and not (listed and excluded & set(re.findall(r"[^,\s]+", listed[1])))


def run_file(kind, root, translate, cache, name):
    start = time.process_time()
    return name, kind(root, name, translate, cache).failure(), time.process_time() - start


def run_all(kind, root, names, jobs, translate, cache):
    results = []
    with ProcessPoolExecutor(jobs) as pool:
        for result in pool.map(partial(run_file, kind, root, translate, cache), names, chunksize=8):
            results.append(result)
            if len(results) % 2000 == 0:
                print(f"{len(results)}/{len(names)}, {sum(bool(r[1]) for r in results)} failed", flush=True)
    return results


def report(results, known):
    """Print what differs from the known failures, and the pass rates. Returns whether nothing differs."""
    surprises = [(name, failure) for name, failure, _ in results if bool(failure) != (name in known)]
    for name, failure in surprises:
        line = f"FAIL {name}: {failure}" if failure else f"FIXED {name}: take it off known_failures.txt"
        print(line.encode(errors="replace").decode()[:300])
    totals = Counter(name.partition("/")[0] for name, _, _ in results)
    passes = Counter(name.partition("/")[0] for name, failure, _ in results if not failure)
    for part, total in totals.items():
        print(f"{part}: {passes[part]} of {total} passed ({passes[part] / total:.2%})")
    return bool(results) and not surprises


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite", type=Path)
    parser.add_argument("prefixes", nargs="*", default=[""])
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--every", type=int, default=1, metavar="N", help="run only every Nth file")
    parser.add_argument("--skip-slow", action="store_true", help="leave out the files listed in slow.txt")
    parser.add_argument("--slowest", type=int, default=0, metavar="N", help="list the N slowest files")
    parser.add_argument("--translate", action="store_true", help="translate every function at its first call")
    parser.add_argument("--undo", action="store_true", help="check that undoing each file equals heap snapshots")
    parser.add_argument("--cache", metavar="FOLDER", help="use this code cache; a second run finds it filled")
    options = parser.parse_args()
    if not options.suite.exists():
        parser.error(f"{options.suite} does not exist; name a clone of tc39/test262, or an archive of one")
    with tempfile.TemporaryDirectory() as scratch:
        root = options.suite
        if root.is_file():
            with tarfile.open(root) as archive:
                archive.extractall(scratch, filter="data")
            root = next(Path(scratch).iterdir())
        slow = read_list("slow.txt") if options.skip_slow else {}
        names = core_files(root, tuple(options.prefixes))[:: options.every]
        names = [name for name in names if not any(fnmatch(name, pattern) for pattern in slow)]
        kind = UndoneCase if options.undo else Case
        results = run_all(kind, root, names, options.jobs, options.translate, options.cache)
    for name, _, seconds in sorted(results, key=lambda result: -result[2])[: options.slowest]:
        print(f"{seconds:6.2f} s  {name}")
    return 0 if report(results, read_list("known_failures.txt")) else 1


if __name__ == "__main__":
    sys.exit(main())
