"""Node's API gives a context no authority, whatever `modules=` grants and whatever has run in the process before."""

import io
import json
import os
import subprocess
from contextlib import suppress

import pytest

import glassjs
from glassjs.embedding.authority import PURE_MODULES
from glassjs.host.globals import CONTEXT, NODE, NODE_BASICS
from glassjs.host.node.loading.builtin_modules import is_builtin
from glassjs.host.node.unsupported import node_members
from tests.analysis.fixtures import PACKAGES
from tests.host.running import run_code, write_tree

WITHHELD = sorted(name for name in node_members() if name not in PURE_MODULES and is_builtin(f"node:{name}"))
PRIVATE = [
    *(prefix + name for name in ("binding/fs", "binding/net", "internal/blob") for prefix in ("", "node:")),
    "data:text/javascript,export { default } from 'node:fs'",
]
SOURCES = {"loads.mjs": "export const load = (name) => import(name);"}
COMMONJS = """
const loads = (load) => (name) => { try { load(name); return true; } catch { return false; } };
exports.required = (names) => [require, (name) => module.require(name)].flatMap((load) => names.filter(loads(load)));
exports.loaderMembers = ["_load", "createRequire", "_extensions"].filter((name) => module.constructor[name]);
"""

# Calls each function that is within two steps of a value, and names those that do not refuse.
CALL_ALL = """(root, ...values) => {
  const functions = (holder) => Object.entries(holder).filter(([, member]) => typeof member === "function");
  const holders = [root, ...Object.values(root).filter((member) => member && typeof member === "object")];
  const refuses = ([, member]) => [() => member(...values), () => new member(...values)].every((attempt) => {
    try { attempt()?.catch?.(() => {}); } catch (error) { return error?.code === "ERR_ACCESS_DENIED"; }
  });
  return holders.flatMap(functions).filter((entry) => !refuses(entry)).map(([name]) => name);
}"""


@pytest.fixture(scope="module", autouse=True)
def _node_has_run():
    assert run_code("require('fs').statSync('.'); require('net'); fetch; process.env").code == 0


@pytest.fixture(params=["folder", "mapping", "function"])
def context(request, tmp_path):
    write_tree(tmp_path, SOURCES)
    grants = {"folder": tmp_path, "mapping": SOURCES, "function": SOURCES.get}
    return glassjs.Context(modules=grants[request.param], console=io.StringIO())


def present(context, names):
    return set(context.eval("names.filter((name) => name in globalThis)", variables={"names": list(names)}))


def test_without_modules_there_is_no_global_or_module_of_node():
    context = glassjs.Context()
    assert present(context, [*NODE, "require", "module"]) == {*NODE} & {*CONTEXT}
    assert not present(context, ["process", "fetch", "Buffer", "global"])
    with pytest.raises(glassjs.JSError, match="no module loader"):
        context.eval("import('node:path')").wait()


def test_modules_bring_only_the_basics(context):
    assert present(context, [*NODE, "require", "module"]) == {*NODE} & {*CONTEXT, *NODE_BASICS}
    assert not present(context, ["fetch"])


@pytest.mark.parametrize("name", sorted(CONTEXT))
def test_each_global_loads_and_leads_to_no_process(name):
    assert glassjs.Context().eval(f"{name}.constructor.constructor('return typeof process')()") == "undefined"


def test_the_web_s_globals_work():
    context = glassjs.Context()
    assert context.eval("self === globalThis") is True
    assert context.eval("new URL('../b?c=1 2', 'https://é.example/a/x').href") == "https://xn--9ca.example/b?c=1%202"
    assert len({context.eval("crypto.getRandomValues(new Uint8Array(16))") for _ in range(3)}) == 3
    digest = "crypto.subtle.digest('SHA-1', new Uint8Array()).then((digest) => new Uint8Array(digest).toHex())"
    assert context.eval(digest).wait() == "da39a3ee5e6b4b0d3255bfef95601890afd80709"
    assert context.eval("new Blob(['a', 'é']).stream().getReader().read().then((it) => it.value.length)").wait() >= 1


def test_a_module_that_would_reach_the_world_loads_and_refuses_every_call(context, tmp_path):
    load, call_all = context.import_module("./loads.mjs")["load"], context.eval(CALL_ALL)
    assert {"fs", "net", "child_process", "http", "os", "vm", "worker_threads"} < {*WITHHELD}
    answering = {name: [*call_all(load(f"node:{name}").wait()["default"], str(tmp_path / "made"))] for name in WITHHELD}
    assert {name: found for name, found in answering.items() if found} == {"module": ["createRequire", "isBuiltin"]}
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("name", sorted(PURE_MODULES))
def test_no_function_of_a_pure_module_reaches_the_world(name, tmp_path):
    context, reached = glassjs.Context(modules={}, console=io.StringIO(), timeout=60), []
    host = context._sandbox.host
    perform = host.effect_handler

    def only_harmless(effect, arguments):
        if effect.name.startswith(("clock.", "random.", "crypto.", "python.")):
            return perform(effect, arguments)
        reached.append(effect.name)
        raise OSError

    host.effect_handler = only_harmless
    module = context.eval(f"import('node:{name}')").wait()["default"]
    for arguments in [], [str(tmp_path)], [0], [2, "SIGINT"]:
        with suppress(glassjs.JSError):  # from a callback that a function has been given in vain
            context.eval(CALL_ALL)(module, *arguments)
    assert reached == []


def test_process_is_inert(context, monkeypatch):
    monkeypatch.setenv("SECRET", "kept")
    facts = "[Object.keys(process.env), process.env.SECRET, 'SECRET' in process.env, process.argv, process.pid]"
    assert context.eval(facts) == [[], None, False, ["/glassjs"], 1]
    assert context.eval("process.env.OWN = 1; process.env.OWN") == "1"
    assert "OWN" not in os.environ
    calls = (
        "exit(1)",
        f"kill({os.getpid()}, 0)",
        "chdir('.')",
        "umask()",
        "loadEnvFile()",
        "memoryUsage()",
    )
    for call in calls:
        assert context.eval(f"try {{ process.{call} }} catch (error) {{ error.code }}") == "ERR_ACCESS_DENIED", call
    with pytest.raises(glassjs.JSError, match="A context may not use"):
        context.eval("process.stdin.read()")


def test_ticks_run_before_the_call_ends_and_stdout_is_the_console():
    context = glassjs.Context(modules={}, console=(output := io.StringIO()))
    context.eval("process.nextTick(() => process.stdout.write('tick '))")
    context.eval(
        "queueMicrotask(() => console.log('job')); process.nextTick(() => process.stdout.write(bytes))",
        variables={"bytes": "é ".encode()},
    )
    assert output.getvalue() == "tick é job\n"


def test_limits_hold_in_key_derivation_and_decompression():
    context = glassjs.Context(modules={}, timeout=30, memory_limit=8_000_000)
    context.eval("const crypto = process.getBuiltinModule('crypto'), zlib = process.getBuiltinModule('zlib')")
    assert context.eval("crypto.pbkdf2Sync('password', 'salt', 2, 4, 'sha1').toString('hex')") == "ea6c014d"  # RFC 6070
    for call in "pbkdf2Sync('', '', 2e9, 8, 'sha1')", "scryptSync('', '', 8, { N: 2 ** 10, p: 2 ** 11 })":
        with pytest.raises(glassjs.JSError, match="its limits could not stop"):
            context.eval(f"crypto.{call}")
    with pytest.raises(glassjs.LimitError, match="memory"):
        context.eval("zlib.gunzipSync(Buffer.concat(Array(300).fill(zlib.gzipSync(Buffer.alloc(1e6)))))")


def test_no_binding_or_library_file_can_be_imported(context):
    load = context.import_module("./loads.mjs")["load"]
    for name in PRIVATE:
        with pytest.raises(glassjs.JSError, match=r"Cannot (load|import|find)|No such built-in|Only URLs"):
            load(name).wait()


def test_the_host_s_own_module_comes_before_node_s():
    context = glassjs.Context(modules={"events": "export default 'own'", "node:fs": "export default 'mock'"})
    assert [context.import_module(name)["default"] for name in ("events", "node:fs")] == ["own", "mock"]
    assert context.import_module("path")["basename"]("a/b") == "b"
    with pytest.raises(glassjs.JSError, match="no such module"):
        context.import_module("./path")


def test_commonjs_in_a_granted_folder_does_not_reach_its_loader(tmp_path):
    write_tree(tmp_path, {"granted/probe.cjs": COMMONJS, "outside.cjs": ""})
    context = glassjs.Context(modules=tmp_path / "granted")
    probe = context.import_module("./probe.cjs")
    assert [*probe["required"]([*PRIVATE, "./probe.cjs"])] == ["./probe.cjs"] * 2
    assert not probe["loaderMembers"]
    create_require = context.import_module("node:module")["createRequire"]
    assert "required" in create_require(str(tmp_path / "granted" / "a.js"))("./probe.cjs")
    with pytest.raises(glassjs.JSError, match="Cannot find module"):
        create_require(str(tmp_path / "a.js"))("./outside.cjs")


def test_conditions_choose_among_exports(tmp_path):
    exports = {"browser": "./browser.js", "node": "./node.js", "default": "./default.js"}
    files = {f"node_modules/p/{name}.js": f"module.exports = '{name}'" for name in exports}
    write_tree(tmp_path, {**files, "node_modules/p/package.json": json.dumps({"exports": exports})})
    contexts = [glassjs.Context(modules=tmp_path, conditions=each) for each in (None, ["browser"], [])]
    assert [context.import_module("p")["default"] for context in contexts] == ["node", "browser", "default"]
    with pytest.raises(TypeError, match="list of strings"):
        glassjs.Context(modules=tmp_path, conditions="browser")
    with pytest.raises(ValueError, match="need a folder"):
        glassjs.Context(modules={}, conditions=["browser"])


def test_real_packages_give_what_they_give_in_node():
    source = """
        import { createElement } from "react";
        import { renderToStaticMarkup } from "react-dom/server";
        import CryptoJS from "crypto-js";
        import { v4, validate } from "uuid";
        const secret = CryptoJS.AES.encrypt("é", "key").toString();
        export const answer = JSON.stringify([
          renderToStaticMarkup(createElement("b", { id: "x" }, "<")),
          CryptoJS.AES.decrypt(secret, "key").toString(CryptoJS.enc.Utf8),
          validate(v4()),
        ]);
    """
    command = ["node", "--input-type=module", "-e", f"{source}; console.log(answer)"]
    expected = subprocess.check_output(command, cwd=PACKAGES.parent, encoding="utf-8").strip()
    assert glassjs.Context(modules=PACKAGES.parent).eval_module(source)["answer"] == expected
