from pathlib import Path

import pytest

import glassjs
from tests.host.running import write_tree

NODE_MODULES = Path(__file__).parents[1] / "node_modules"
SOURCES = {
    "lib/main.js": "import { n } from './n.js'; import data from '../data.json' with { type: 'json' };"
    "export default n + data.n; export let count = 0; export const bump = () => ++count",
    "lib/n.js": "export const n = await new Promise((resolve) => setTimeout(resolve, 1, 40))",
    "data.json": '{ "n": 2 }',
    "package.json": '{ "type": "module" }',
}


def test_an_artifact_runs_in_many_contexts():
    artifact = glassjs.compile("var n = (globalThis.n ?? 0) + 1; n", filename="count.js")
    assert isinstance(artifact, glassjs.ProgramArtifact)
    first, second = glassjs.Context(), glassjs.Context(translate=False)
    assert [first.run(artifact), first.run(artifact), second.run(artifact)] == [1, 2, 1]
    assert first.run(glassjs.compile("export const a: number = 1", "a.ts", module=True)) == {"a": 1}


def test_files_run_as_they_are_saved(tmp_path):
    (tmp_path / "é b.js").write_bytes("\ufeffvar s = '😀';\r\ns".encode())
    (tmp_path / "m.mjs").write_text("export const s2 = s + s")
    (tmp_path / "latin.js").write_bytes(b"'\xe9'")
    ctx = glassjs.Context()
    assert ctx.run_file(tmp_path / "é b.js") == "😀"
    assert ctx.run_file(tmp_path / "m.mjs") == {"s2": "😀😀"}
    with pytest.raises(ValueError, match="not UTF-8"):
        ctx.run_file(tmp_path / "latin.js")
    with pytest.raises(FileNotFoundError):
        ctx.run_file(tmp_path / "missing.js")


@pytest.mark.parametrize("kind", ["mapping", "function", "folder"])
def test_modules_come_from_what_the_host_grants(kind, tmp_path):
    write_tree(tmp_path, SOURCES)
    ctx = glassjs.Context(modules={"mapping": SOURCES, "function": SOURCES.get, "folder": tmp_path}[kind])
    exports = ctx.import_module("./lib/main.js")
    assert (exports["default"], exports["bump"](), exports["count"]) == (42, 1, 1)
    assert ctx.eval("import('./lib/main.js').then((m) => m.count)").wait() == 1
    assert ctx.eval_module("export { count } from './lib/main.js'") == {"count": 1}
    with pytest.raises(glassjs.JSError, match=r"missing\.js"):
        ctx.import_module("./missing.js")


def test_a_folder_serves_commonjs_packages():
    ctx = glassjs.Context(modules=NODE_MODULES.parent)
    assert ctx.import_module("lodash/camelCase.js")["default"]("two words") == "twoWords"


def test_an_error_in_a_module_names_it():
    ctx = glassjs.Context(modules={"bad.js": "\nexport const = 1"})
    with pytest.raises(glassjs.JSError) as caught:
        ctx.eval_module("import './bad.js'")
    assert (caught.value.name, caught.value.filename, caught.value.line) == ("SyntaxError", "bad.js", 2)


def test_a_loader_s_exception_is_the_cause():
    with pytest.raises(glassjs.JSError) as caught:
        glassjs.Context(modules={}.__getitem__).import_module("a.js")
    assert isinstance(caught.value.__cause__, KeyError)


@pytest.mark.parametrize(("name", "export"), [("a.mjs", "export default"), ("a.cjs", "module.exports =")])
def test_a_module_that_a_limit_has_stopped_loads_afresh(name, export, tmp_path):
    write_tree(tmp_path, {name: f"while (spin); {export} 'whole'"})
    ctx = glassjs.Context(modules=tmp_path, instruction_limit=50_000)
    ctx.globals["spin"] = True
    with pytest.raises(glassjs.LimitError):
        ctx.import_module(f"./{name}")
    ctx.globals["spin"] = False
    assert ctx.import_module(f"./{name}")["default"] == "whole"
