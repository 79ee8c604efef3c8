import re

import pytest

import glassjs
from tests.embedding.capped import capped
from tests.host.running import write_tree

# Everything that a program can reach from some values, by properties, accessors and prototypes.
CRAWL = """(...roots) => {
  const seen = new Set(), texts = new Set();
  for (const todo = roots; todo.length; ) {
    const value = todo.pop();
    if (Object(value) !== value) { texts.add(String(value)); continue }
    if (seen.has(value)) continue;
    seen.add(value);
    if (typeof value === "function") texts.add(Function.prototype.toString.call(value));
    todo.push(Object.getPrototypeOf(value));
    for (const key of Reflect.ownKeys(value)) {
      todo.push(key, ...Object.values(Object.getOwnPropertyDescriptor(value, key)));
    }
  }
  return [...texts].join("\\n");
}"""


class Service:
    password = "secret-attribute"

    def __call__(self):
        """secret-docstring"""
        secret_local = "secret-local"
        error = OSError("refused")
        error.token = secret_local
        raise error from ValueError("secret-cause")


def reachable_text():
    ctx = glassjs.Context()
    ctx.globals.update(service=Service(), method=Service().__call__, data={"f": Service}, crawl=ctx.eval(CRAWL))
    return ctx.eval("""
      let error, sites;
      try { service() } catch (caught) { error = caught }
      Error.prepareStackTrace = (_, calls) => calls.map((call) => [call.getThis(), call.getFunction(), `${call}`]);
      try { method() } catch (caught) { sites = caught.stack }
      crawl(globalThis, error, sites, structuredClone(error))
    """)


def test_nothing_of_python_is_reachable():
    text = capped(reachable_text)[0]
    assert "refused" in text
    found = set(re.findall(r"secret|\.py\b|__\w+__|<class|glassjs\.", text))
    assert found == {"__proto__", "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__"}


@pytest.mark.parametrize("name", ["__class__", "__globals__", "__self__", "function", "sandbox", "exception", "frame"])
def test_python_s_attributes_are_no_properties(name):
    probe = glassjs.Context().eval("(f, name) => { try { f() } catch (e) { return name in f || name in e } }")
    assert probe(Service(), name) is False


@pytest.mark.parametrize("name", ["process", "require", "module", "fetch", "Buffer", "print", "$262", "Worker"])
def test_the_host_s_globals_are_absent(name):
    assert glassjs.Context().eval(f"[typeof {name}, Function('return typeof {name}')()]") == ["undefined"] * 2


def import_failure(modules, specifier):
    ctx = glassjs.Context(modules=modules)
    return ctx.eval("(name) => import(name).then(() => 'loaded', (error) => error.message)")(specifier).wait()


@pytest.mark.parametrize("specifier", ["node:fs", "fs", "./a.js", "data:text/javascript,1"])
def test_there_are_no_modules_by_default(specifier):
    assert "no module loader" in capped(import_failure, None, specifier)[0]


@pytest.mark.parametrize(
    "specifier",
    [
        "../outside.js",
        "{base}/outside.js",
        "file://{base}/outside.js",
        "./%2e%2e/outside.js",
        "./link.js",
        "../granted-too/a.js",
        "above",
        "escaping",
        "./requires-outside.cjs",
        "./requires-by-module.cjs",
        "./a\0.js",
    ],
)
def test_a_granted_folder_is_all_there_is(specifier, tmp_path):
    files = {
        "outside.js": "",
        "granted-too/a.js": "",
        "node_modules/above/index.js": "",
        "granted/inside.js": "",
        "granted/node_modules/escaping/package.json": '{ "main": "../../../outside.js" }',
        "granted/requires-outside.cjs": "require('../outside.js')",
        "granted/requires-by-module.cjs": "module.constructor.prototype.require.call(null, '../outside.js')",
    }
    write_tree(tmp_path, files)
    (tmp_path / "granted" / "link.js").symlink_to(tmp_path / "outside.js")
    assert import_failure(tmp_path / "granted", "./inside.js") == "loaded"
    assert capped(import_failure, tmp_path / "granted", specifier.format(base=tmp_path))[0].startswith("Cannot ")


@pytest.mark.parametrize("specifier", ["../a.js", "/etc/a.js", "x/../../a.js", "..\\a.js", "C:/a.js", "a\0"])
def test_a_loader_is_never_asked_for_a_name_that_leads_out(specifier):
    asked = []
    assert "lies outside" in import_failure(asked.append, specifier)
    assert asked == []


def test_a_program_cannot_put_the_thread_to_sleep():
    with pytest.raises(glassjs.JSError, match="TypeError"):
        glassjs.Context().eval("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1)")


def test_contexts_share_nothing():
    glassjs.Context().eval("Object.prototype.leak = Array.prototype.map.leak = console.log.leak = 1; /(x)/.test('x')")
    assert glassjs.Context().eval("[{}.leak, [].map.leak, console.log.leak, RegExp.$1]") == [None, None, None, ""]


def test_a_program_cannot_change_the_host_s_data():
    data = {"list": [1], "bytes": bytearray(1)}
    glassjs.Context().eval("(data) => { data.list.push(2); data.bytes[0] = 9 }")(data)
    assert data == {"list": [1], "bytes": bytearray(1)}
