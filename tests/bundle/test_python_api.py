"""A context runs .gjb files, and grants them nothing but their own modules."""

import pytest

import glassjs
from glassjs.cli.main import main
from tests.host.running import write_tree


@pytest.fixture
def build(tmp_path):
    def build(files, *options, name="out.gjb"):
        folder = tmp_path / f"sources of {name}"
        write_tree(folder, files)
        assert main(["compile", str(folder / next(iter(files))), "-o", str(tmp_path / name), *options]) == 0
        for source in files:
            (folder / source).unlink()
        return tmp_path / name

    return build


def test_a_module_gives_its_exports(build):
    files = {"a.mjs": "import b from './b.cjs'; export const f = async () => b + (await import('./c.mjs')).c"}
    path = build({**files, "b.cjs": "module.exports = require('./d.json')", "c.mjs": "export let c = 2", "d.json": "1"})
    assert glassjs.Context().run_file(path)["f"]().wait() == 3


def test_commonjs_gives_its_exports_and_a_script_its_value(build):
    context = glassjs.Context()
    assert context.run_file(build({"a.js": "exports.n = require('./b.mjs').n", "b.mjs": "export let n = 1"})) == {
        "n": 1
    }
    assert context.run_file(build({"a.js": "var shared = 6; shared * 7"}, "--script")) == 42
    assert context.globals["shared"] == 6


def test_one_bundle_serves_many_contexts_and_runs_afresh_each_time(build):
    path = build({"a.js": "module.exports = ++require('./b').count", "b.js": "exports.count = 0"})
    bundle, context = glassjs.load(path.read_bytes()), glassjs.Context()
    assert [context.run(bundle), context.run(bundle), glassjs.Context().run(bundle)] == [1, 1, 1]


def test_two_bundles_with_the_same_names_stay_apart(build):
    context, main = glassjs.Context(), {"app/a.js": "module.exports = () => require('../b')"}
    first, second = (
        context.run_file(build({**main, "b.js": f"module.exports = {n}"}, name=f"{n}.gjb")) for n in (1, 2)
    )
    assert (first(), second()) == (1, 2)


def test_a_bundle_gets_no_files_and_none_of_the_modules_of_node(build, tmp_path):
    secret = tmp_path / "secret.json"
    secret.write_text("1")
    exports = glassjs.Context().run_file(build({"a.js": "exports.get = require; exports.load = (n) => import(n)"}))
    for specifier in (str(secret), "../secret.json", "node:fs", "fs"):
        with pytest.raises(glassjs.JSError, match="only the modules compiled into it"):
            exports["get"](specifier)
        with pytest.raises(glassjs.JSError, match="no module loader"):
            exports["load"](specifier).wait()


def test_granted_modules_stay_within_reach(build):
    context = glassjs.Context(modules={"extra": "export default 5"})
    exports = context.run_file(build({"a.mjs": "export const load = (name) => import(name)"}))
    assert exports["load"]("extra").wait()["default"] == context.import_module("extra")["default"] == 5


def test_limits_hold(build):
    with pytest.raises(glassjs.LimitError):
        glassjs.Context(memory_limit=2_000_000).run_file(build({"a.js": "for (const a = []; ; ) a.push({})"}))


def test_an_error_has_its_line_unless_the_file_is_stripped(build):
    for options, line in ((), 2), (("--strip",), None):
        with pytest.raises(glassjs.JSError, match="reading 'x'") as caught:
            glassjs.Context().run_file(build({"a.js": "\nnull.x"}, *options))
        assert (caught.value.filename[-4:], caught.value.line) == ("a.js", line)


def test_a_bad_file_is_a_value_error(build):
    path = build({"a.js": "1"})
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(ValueError, match=r"out\.gjb is truncated"):
        glassjs.Context().run_file(path)
