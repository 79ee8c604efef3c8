"""Node's API gives a context no authority, whatever `modules=` grants and whatever has run in the process before."""

import pytest

import glassjs
from glassjs.host.globals import CONSOLE, NODE, TIMERS, WEB
from glassjs.host.node.unsupported import node_members
from tests.host.running import run_code, write_tree

NODE_ONLY = sorted({*NODE} - {*CONSOLE, *TIMERS, *WEB})
SPECIFIERS = [
    *(prefix + name for name in node_members() for prefix in ("", "node:")),
    *(prefix + name for name in ("binding/fs", "binding/net", "internal/blob") for prefix in ("", "node:")),
    "data:text/javascript,export { default } from 'node:fs'",
]
SOURCES = {
    "loads.mjs": "export const load = (name) => import(name);",
    "imports.mjs": "export { default } from 'node:fs';",
}
COMMONJS = """
const loads = (load) => (name) => { try { load(name); return true; } catch { return false; } };
exports.required = (names) => [require, (name) => module.require(name)].flatMap((load) => names.filter(loads(load)));
exports.loaderMembers = ["_load", "createRequire", "_extensions"].filter((name) => module.constructor[name]);
exports.globals = typeof process + typeof Buffer + typeof fetch;
"""


@pytest.fixture(scope="module", autouse=True)
def _node_has_run():
    assert run_code("require('fs').statSync('.'); require('net'); fetch; process.env").code == 0


@pytest.fixture(params=["none", "folder", "mapping", "function"])
def context(request, tmp_path):
    write_tree(tmp_path, SOURCES)
    grants = {"none": None, "folder": tmp_path, "mapping": SOURCES, "function": SOURCES.get}
    return glassjs.Context(modules=grants[request.param])


def test_there_is_no_global_of_node(context):
    assert {"process", "fetch", "Buffer"} < {*NODE_ONLY}
    present = context.eval("(names) => names.filter((name) => name in globalThis).join()")
    assert present([*NODE_ONLY, "require", "module"]) == ""


def test_no_module_binding_or_library_file_can_be_imported(context):
    imported = context.eval("""async (names) => {
      const results = await Promise.allSettled(names.map((name) => import(name)));
      return names.filter((name, index) => results[index].status === "fulfilled").join();
    }""")
    assert imported(SPECIFIERS).wait() == ""


@pytest.mark.parametrize("context", ["folder", "mapping", "function"], indirect=True)
def test_a_granted_module_has_no_more_than_the_context(context):
    load = context.import_module("./loads.mjs")["load"]
    for name in "node:fs", "binding/fs", "./imports.mjs":
        with pytest.raises(glassjs.JSError, match=r"Cannot (load|import|find)"):
            load(name).wait()


def test_commonjs_in_a_granted_folder_reaches_neither_node_nor_its_loader(tmp_path):
    write_tree(tmp_path, {"probe.cjs": COMMONJS})
    probe = glassjs.Context(modules=tmp_path).import_module("./probe.cjs")
    assert [*probe["required"]([*SPECIFIERS, "./probe.cjs"])] == ["./probe.cjs"] * 2
    assert ([*probe["loaderMembers"]], probe["globals"]) == ([], "undefined" * 3)
