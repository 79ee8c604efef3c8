"""What the generated Python may hold, and how it is shown."""

import ast
import json
import re
import subprocess
import sys

import pytest

import glassjs
from glassjs.builtins import STANDARD_LIBRARY
from glassjs.vm.jit.listing import listing
from tests.jit.engines import Engine
from tests.packages.workloads import LIBRARIES, NODE_MODULES

TEXTS = "marked'); marked(('", 'marked"""\\', "marked\n\r\0\u2028\ud800", "{marked}", "r0", "marked" * 50


@pytest.mark.parametrize("threshold", [0, 5])
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_text_of_the_program_is_only_ever_a_constant_or_a_prefixed_attribute(text, threshold):
    literal, engine = json.dumps(text), Engine(threshold)
    engine.eval(f"""
      var markedGlobal = 1;
      function marked(markedParameter) {{
        const object = {{ {literal}: markedParameter, markedKey: /marked'/, markedMethod() {{}} }};
        try {{ object[{literal}](); }} catch (markedError) {{ object.markedMethod(markedGlobal); }}
        return object[{literal}] + {literal};
      }}
      for (let i = 0; i < 20; i++) marked("");
    """)
    assert engine.eval("marked('')") == text
    versions = engine.jit_versions("marked")
    assert versions
    for jit_code in versions:
        tree = ast.parse(jit_code.source)
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant):
                node.value = None
            elif isinstance(node, ast.Attribute) and re.fullmatch("js_(value|before|getter)_[A-Za-z0-9_]+", node.attr):
                node.attr = ""
        assert "marked" not in ast.dump(tree)


def python_source(artifact, index, library):
    return "\n".join(text for text, _ in listing(artifact, index, library))


def test_every_function_of_a_real_package_has_jit_code_that_compiles():
    artifact = glassjs.compile((NODE_MODULES / LIBRARIES["marked"]).read_text("utf-8"))
    for index in range(len(artifact.functions)):
        source = python_source(artifact, index, STANDARD_LIBRARY)
        compile(source, "jit_code", "exec")
        assert "\ndef " in f"\n{source}"


def test_a_listing_shows_real_loops():
    source = python_source(
        glassjs.compile("function f(n) { let s = 0; while (n > 0) s += n--; return s; }"), 1, STANDARD_LIBRARY
    )
    assert [type(node) for node in ast.walk(ast.parse(source))].count(ast.While) == 1


@pytest.mark.parametrize(
    ("script", "is_imported"), [("[1, 2].map((x) => x)", False), ("for (let i = 0; i < 999; i++);", True)]
)
def test_the_jit_is_imported_only_for_hot_code(script, is_imported):
    code = f"import glassjs, sys; glassjs.Context().eval({script!r}); print('glassjs.vm.jit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == str(is_imported)
