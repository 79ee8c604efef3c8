import json
from pathlib import Path

from glassjs.bundle.bundler import Bundler
from glassjs.bytecode.file.writer import write
from tests.host.running import run_here, run_node, write_tree

ORACLE = Path(__file__).resolve().parent / "run_with_tsc.js"


def tsconfig(**options):
    return {"tsconfig.json": json.dumps({"compilerOptions": options})}


def assert_runs_as_with_tsc(folder, files, entry, **options):
    """From the source, and from a stored file with no source or tsconfig.json beside it. Returns the output."""
    write_tree(folder, {**tsconfig(**{"target": "es2022", **options}), **files})
    expected = run_node(ORACLE, folder / entry)
    assert (expected.code, expected.stderr) == (0, "")
    assert run_here(folder / entry) == expected
    elsewhere = folder.with_name(f"{folder.name} stored") / "program.gjb"
    write_tree(elsewhere.parent, {elsewhere.name: write(Bundler(str(folder / entry)).contents)})
    assert run_here(elsewhere) == expected
    return expected.stdout
