"""What tools do to the loader, and the rarer kinds of specifier, have the same results as in Node."""

import os

import pytest

import glassjs
from glassjs.host.node.library import loaded_exports
from glassjs.program import Program
from glassjs.syntax.source import Source
from tests.host.running import run_here, run_node, write_tree

SHOW = """
  async function show(action) {
    try { console.log(await action()); } catch (error) { console.log(error.code ?? error.message); }
  }"""
FILES = {
    "app/a.js": "module.exports = 'a';",
    "app/b.txt": "text",
    "app/uses.js": "module.exports = [require('./a'), require('fs')];",
    "app/wrapped.js": "module.exports = added;",
    "app/c d.mjs": "export default import.meta.url.split('/').pop();",
    "app/node_modules/hidden/package.json": '{"main": "gone.js"}',
    "app/node_modules/spaced/a b.js": "module.exports = 'spaced';",
    "node_modules/hidden/index.js": "module.exports = 'outer';",
    "node_modules/hidden/inner.js": "module.exports = 'outer';",
    "global/far/package.json": '{"exports": "./x.js"}',
    "global/far/x.js": "module.exports = 'far';",
    "extra/more.js": "module.exports = 'more';",
}
HOOKS = """
  const Module = require('module'), path = require('path'), fs = require('fs');
  const near = (file) => path.relative(__dirname, file);
  show(() => [Module === module.constructor, Module.Module === Module, require.extensions === Module._extensions]);
  show(() => [Object.keys(require.extensions), Module._cache === require.cache, Module.wrap('x')]);
  show(() => [require('far'), require('hidden/inner'), Module.builtinModules.includes('fs/promises')]);
  show(() => Object.assign(class extends Module {}, Module).globalPaths.some((f) => f.endsWith('global')));
  show(() => require('hidden'));
  show(() => require('more'));
  module.paths.push(path.resolve('extra'));
  show(() => require('more'));
  show(() => [require.resolve.paths('./a').map(near), require.resolve.paths('fs'), require.resolve('fs')]);
  const parent = { id: 'x', filename: path.resolve('x.js'), paths: Module._nodeModulePaths('.') };
  show(() => [Module._resolveFilename('hidden', parent), Module._findPath('more', ['extra'])].map(near));
  try { require('./none'); } catch (error) { console.log(error.message, error.requireStack); }

  require.extensions['.txt'] = (module, file) => module._compile(`exports.text = "${fs.readFileSync(file)}"`, file);
  show(() => require('./b'));
  const loadCode = Module._extensions['.js'];
  Module._extensions['.js'] = (module, file) => {
    const compile = module._compile;
    module._compile = (code) => compile.call(module, code.replace("'a'", "'patched'"), file);
    loadCode(module, file);
  };
  const load = Module._load;
  Module._load = function (request, parent) {
    return request === 'fs' ? near(parent.filename) : load.apply(this, arguments);
  };
  const resolve = Module._resolveFilename;
  Module._resolveFilename = (request, ...rest) => resolve(request.replace('@', '.'), ...rest);
  show(() => require('@/uses'));
  Module.wrapper[0] += 'const added = 1;';
  show(() => require('./wrapped'));
  Module.prototype.require = (request) => `stub of ${request}`;
  show(() => require('anything'));

  const made = new Module('made', module);
  made._compile('module.exports = [__filename, require("x")]', 'made.js');
  show(() => [made.exports, made.filename, made.loaded, module.children.at(-1) === made]);"""
SPECIFIERS = """
  import { createRequire, syncBuiltinESMExports } from 'module';
  import util, { inherits } from 'util';
  for (const specifier of [
    './c%20d.mjs', './c d.mjs?x=1', './c d.mjs#y', './c%2Fd.mjs', 'hidden', 'hidden/inner.js', 'spaced/a%20b.js', 'far',
    'data:text/javascript,export default import.meta.url', 'data:text/javascript;base64,ZXhwb3J0IGRlZmF1bHQgMQ',
    'data:text/javascript,export { sep as default } from "node:path"', 'data:text/javascript,import "./a.js"',
    'data:text/plain,1',
  ]) await show(async () => (await import(specifier)).default);
  await show(() => ['./x y?z', './lib/', 'fs'].map((name) => import.meta.resolve(name).split('/app/').pop()));
  await show(() => createRequire(new URL(import.meta.url))('./a'));
  await show(() => createRequire('a'));
  util.inherits = 1;
  await show(() => typeof inherits);
  syncBuiltinESMExports();
  await show(() => inherits);"""


@pytest.mark.parametrize(("name", "code"), [("main.cjs", HOOKS), ("main.mjs", SPECIFIERS)], ids=["hooks", "specifiers"])
def test_loading_is_as_in_node(name, code, tmp_path, monkeypatch):
    folder = tmp_path.resolve()
    write_tree(folder, {**FILES, f"app/{name}": SHOW + code})
    monkeypatch.chdir(folder)
    monkeypatch.setenv("NODE_PATH", f"nowhere{os.pathsep}global")
    expected, result = run_node(f"app/{name}"), run_here(f"app/{name}")
    assert expected.code == 0, expected.stderr
    assert result.stdout.split("\n") == expected.stdout.split("\n"), result.stderr


def test_an_import_of_a_built_in_module_loads_only_what_it_names():
    program = Program(Source("import util, { promisify } from 'node:util'; util.inherits", "[eval]"))
    assert program.run() == 0
    assert loaded_exports(program.realm, "internal/util/promises") is not None
    assert loaded_exports(program.realm, "internal/util/parse_args") is None


def test_a_sandbox_cannot_reach_the_steps_of_require(tmp_path):
    steps = "module.load, module._compile, require.extensions, require.resolve.paths, module.constructor._load"
    write_tree(tmp_path, {"a.cjs": f"exports.steps = [{steps}].filter(Boolean).length; exports.load = require;"})
    context = glassjs.Context(modules=tmp_path)
    exports = context.import_module("./a.cjs")
    assert exports["steps"] == 0
    for name in "fs", "node:fs":
        with pytest.raises(glassjs.JSError) as refusal:
            exports["load"](name)["readFileSync"](str(tmp_path / "a.cjs"))
        assert refusal.value.value["code"] == "ERR_ACCESS_DENIED"
