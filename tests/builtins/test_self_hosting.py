"""Self-hosted built-ins: their files are sound, are compiled once, and travel with the engine."""

import re
import sys
from importlib import import_module
from pathlib import Path

import pytest

import glassjs
from glassjs.compiler.pipeline import Compilation
from glassjs.runtime.declare import SELF_HOSTED_INTRINSICS
from glassjs.syntax.source import Source
from tests.host.running import GLASSJS, run_process
from tests.jit.engines import Engine

ENGINE = Path(glassjs.__file__).parent
DECLARATION = re.compile(r'self_hosted\(\s*__name__,\s*"(.+?)"')
MODULE_OF = {
    module.parent / file: module
    for module in sorted(ENGINE.rglob("*.py"))
    for file in DECLARATION.findall(module.read_text("utf-8"))
}


def test_each_file_among_the_built_ins_is_declared():
    files = set((ENGINE / "builtins").rglob("*.js"))
    assert files and files <= MODULE_OF.keys()


@pytest.mark.parametrize("file", MODULE_OF, ids=lambda file: file.relative_to(ENGINE).as_posix())
def test_a_file_is_one_strict_method_that_uses_only_declared_intrinsics(file):
    import_module(".".join(MODULE_OF[file].relative_to(ENGINE.parent).with_suffix("").parts))
    glassjs.Context().eval("[].map")  # which declares the intrinsics that the files about arrays share
    artifact = Compilation(Source.read(str(file)), is_builtin=True).checked()
    assert [(info.kind, info.strict) for info in artifact.functions if info.parent == 0] == [("method", True)]
    loads = [each for code in artifact.all_code() for each in code.instructions() if each.opcode.name == "load_helper"]
    used = set(re.findall(r"\$(\w+)\(", file.read_text("utf-8"))) - {"call"}
    assert len(loads) == len(re.findall(r"\$(?!call\()\w+\(", file.read_text("utf-8"))), "it reads a global"
    assert used <= SELF_HOSTED_INTRINSICS.keys()


def test_realms_share_the_compiled_code_but_not_the_function():
    first, second = (Engine(None).eval("Array.prototype.map") for _ in range(2))
    assert first is not second
    assert first.loaded.artifact is second.loaded.artifact


def test_an_executable_reads_them_from_its_own_archive(tmp_path):
    program = "require('assert').throws(() => null.x); new Set([1, 2].map((n) => n * 2)).forEach((n) => console.log(n))"
    (tmp_path / "a.js").write_text(program)
    assert run_process([*GLASSJS, "compile", "a.js", "--exe", "-o", "a.pyz"], cwd=tmp_path).code == 0
    assert run_process([sys.executable, "-I", "-S", tmp_path / "a.pyz"]) == (0, "2\n4\n", "")
