"""`require` and `import` find and run the same files as in Node."""

import json

import pytest

from tests.host.running import run_here, run_node, write_tree


def package(**fields):
    return json.dumps(fields)


def commonjs(*names):
    return {name: f"module.exports = {json.dumps(name)};" for name in names}


TREE = {
    "package.json": package(
        name="app",
        exports={".": "./lib/plain.js", "./own/*": "./lib/*.js"},
        imports={"#plain": "./lib/plain.js", "#dep": {"node": "old"}, "#lib/*": "./lib/*.js", "#gone": None},
    ),
    **commonjs("lib/plain.js", "lib/both.js", "lib/both/index.js", "lib/folder/index.js", "lib/with space é.js"),
    "lib/data.json": '\ufeff{"data": true}',
    "lib/style.css": "a {}",
    "lib/main/package.json": package(main="start"),
    "lib/stale/package.json": package(main="missing.js"),
    **commonjs("lib/main/start.js", "lib/stale/index.js", "node_modules/loose.js"),
    "node_modules/old/package.json": package(main="./src"),
    **commonjs("node_modules/old/src/index.js", "node_modules/old/extra.js", "node_modules/@scope/pkg/index.js"),
    "node_modules/nested/index.js": "module.exports = require('old');",
    **commonjs("node_modules/nested/node_modules/old/index.js", "node_modules/fs/index.js"),
    "node_modules/sugar/package.json": package(exports="./only.js", main="ignored.js"),
    **commonjs("node_modules/sugar/only.js", "node_modules/sugar/hidden.js"),
    "node_modules/mixed/package.json": package(exports={".": "./a.js", "import": "./a.js"}),
    "node_modules/dual/package.json": package(
        exports={
            ".": {"browser": "./no.js", "import": "./esm.mjs", "node": {"require": "./cjs.js"}},
            "./parts/*": "./parts/*.js",
            "./parts/*.txt": "./texts/*.js",
            "./parts/private/*": None,
            "./fallback": ["not:valid", {"unknown": "./no.js"}, "./cjs.js"],
            "./escape": "../old/extra.js",
            "./missing": "./no.js",
        }
    ),
    "node_modules/dual/esm.mjs": "export default 'dual as a module';",
    **commonjs(*(f"node_modules/dual/{name}.js" for name in ("cjs", "parts/a/b", "parts/private/c", "texts/a"))),
    "elsewhere/linked/index.js": "module.exports = require('beside');",
    **commonjs("elsewhere/node_modules/beside.js"),
}
SPECIFIERS = """
    ./lib/plain.js ./lib/plain ./lib/both ./lib/both/ ./lib/folder ./lib/main ./lib/stale ./lib/data
    ./lib/../lib/plain.js ./lib/with%20space%20é.js ./lib/plain.js?query ./lib/style.css ./none.js
    old old/extra old/extra.js loose nested @scope/pkg sugar sugar/hidden.js mixed linked none node:none
    dual dual/parts/a/b dual/parts/a.txt dual/parts/private/c dual/parts/../cjs dual/fallback dual/escape dual/missing
    app app/own/plain app/lib/plain.js #plain #dep #lib/both #gone #none
"""


@pytest.fixture
def folder(tmp_path):
    return tmp_path.resolve()


def assert_as_in_node(folder, files):
    """The first file is the program."""
    write_tree(folder, files)
    program = folder / next(iter(files))
    expected, result = run_node(program), run_here(program)
    assert expected.stdout, expected.stderr
    assert result.stdout.split("\n") == expected.stdout.split("\n"), result.stderr
    assert result.code == expected.code


@pytest.mark.parametrize("load", ["require(name)", "(await import(name)).default"])
def test_specifiers_resolve_as_in_node(folder, load):
    write_tree(folder, TREE)
    (folder / "node_modules/linked").symlink_to(folder / "elsewhere/linked")
    main = f"""(async () => {{
      for (const name of {json.dumps([*SPECIFIERS.split(), "./lib/with space é.js"])}) {{
        try {{ console.log(name, {load}); }} catch (error) {{ console.log(name, error.code); }}
      }}
    }})();"""
    assert_as_in_node(folder, {"main.js": main})


def test_commonjs_has_its_cache_cycles_and_main(folder):
    files = {
        "main.js": """
          exports.early = 1;
          console.log(require('./a'), require('./a') === require('./a.js'), require.main === module, module.id);
          exports.late = 2;
          console.log(this === exports, __filename, __dirname, require.resolve('./a'), require.resolve('fs'));
          console.log(require.resolve('dep', { paths: ['/', __dirname + '/sub'] }), module.children.length);
          delete require.cache[require.resolve('./a')];
          console.log(module.require('./a'), Object.keys(require.cache), module.paths[0]);
          for (const again of [1, 2]) try { require('./fails'); } catch (error) { console.log(error); }
          try { require('./bad.json'); } catch (error) { console.log(error.name, error.message.includes('bad.json')); }
          try { require('./broken'); } catch (error) { console.log(error instanceof SyntaxError); }
          return;
          console.log('never');""",
        "a.js": "#!/usr/bin/env node\nmodule.exports = [{ ...require('./main') }, module.loaded, module.parent.id];",
        "fails.js": "throw globalThis.count = (globalThis.count ?? 0) + 1;",
        "bad.json": "{",
        "broken.js": "let let;",
        "sub/node_modules/dep.js": "",
    }
    assert_as_in_node(folder, files)


def test_modules_import_commonjs_in_order(folder):
    files = {
        "main.mjs": """
          import './first.mjs';
          import whole, { named } from './lib.cjs';
          import * as all from './lib.cjs';
          import { named as starred, other } from './stars.mjs';
          import * as stars from './stars.mjs';
          import data from './data.json' with { type: 'json' };
          import { join } from 'node:path';
          import { createRequire } from 'module';
          import { fileURLToPath } from 'node:url';
          console.log(whole, named, all, starred, other, stars, data, join('a', 'b'), typeof require);
          console.log(createRequire(import.meta.url)('./lib.cjs') === whole, fileURLToPath(import.meta.url));
          console.log(import.meta, import.meta.resolve('./none é.js'), import.meta.resolve('fs'));
          console.log(await import('./first.mjs?again') === await import('./first.mjs'));
          console.log(await eval('import("./lib.cjs")') === all);""",
        "first.mjs": "console.log('first');",
        "lib.cjs": "console.log('second'); exports.named = 1;",
        "other.cjs": "exports.other = 2;",
        "stars.mjs": "export * from './lib.cjs'; export * from './other.cjs';",
        "data.json": "[1]",
    }
    assert_as_in_node(folder, files)


def test_commonjs_requires_modules(folder):
    files = {
        "main.cjs": """
          const live = require('./esm/live.js');
          live.bump();
          console.log(live, require('./default.mjs'), require('./replaced.mjs'), require('./detected.js'));
          for (const name of ['./awaits.mjs', './cycle.mjs']) {
            try { require(name); } catch (error) { console.log(error.code); }
          }
          import('./awaits.mjs').then(console.log);""",
        "esm/package.json": package(type="module"),
        "esm/live.js": "export let count = 0; export const bump = () => count++;",
        "default.mjs": "export default 1;",
        "replaced.mjs": "const value = [2]; export { value as 'module.exports' };",
        "detected.js": "export const top = this;",
        "awaits.mjs": "export const late = await 3;",
        "cycle.mjs": "import './back.cjs';",
        "back.cjs": "require('./cycle.mjs');",
    }
    assert_as_in_node(folder, files)


def test_an_await_that_never_ends_exits_13(folder):
    assert_as_in_node(folder, {"main.mjs": "console.log('before'); await new Promise(() => {});"})


def test_a_namespace_shows_its_dead_zone(folder):
    assert_as_in_node(folder, {"main.mjs": "import * as me from './main.mjs'; console.log(me); export let late;"})


def test_typescript_files_import_each_other_by_their_compiled_names(folder):
    files = {
        "main.ts": "import { a } from './a.js'; import b from './b.cjs'; import { c } from './c'; console.log(a, b, c)",
        "a.ts": "export const a: number = 1;",
        "b.cts": "module.exports = require('./d') as number;",
        "c/index.ts": "export { c } from '../c.mjs';",
        "c.mts": "export const c = <number>3;",
        "d.ts": "module.exports = 2;",
    }
    write_tree(folder, files)
    assert run_here(folder / "main.ts") == (0, "1 2 3\n", "")


def test_a_long_chain_of_modules_loads(folder):
    write_tree(folder, {f"{n}.mjs": f"export * from './{n + 1}.mjs';" for n in range(300)})
    write_tree(folder, {"300.mjs": "export const end = await 1;", "m.mjs": "console.log(await import('./0.mjs'))"})
    assert run_here(folder / "m.mjs").stdout == "[Module: null prototype] { end: 1 }\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("import http from 'node:htp';", "No such built-in module: node:htp"),
        ("import { none } from 'child_process';", "'child_process' does not provide an export named 'none'"),
        ("import './a.json';", 'needs an import attribute of "type: json"'),
        ("import './none.js';", "Cannot find module"),
        ("import { none } from './a.mjs';", "'./a.mjs' does not provide an export named 'none'"),
        ("import { none } from './a.cjs';", "'./a.cjs' does not provide an export named 'none'"),
        ("import './latin.js';", "latin.js:1: the file is not UTF-8"),
        ("import 'bad';", "package.json is not valid JSON"),
    ],
)
def test_a_failed_import_names_its_cause_and_its_place(folder, line, message):
    files = {"a.mjs": "", "a.cjs": "", "a.json": "1", "latin.js": b"'\xe9'", "node_modules/bad/package.json": "{"}
    write_tree(folder, {"main.mjs": f"\n{line}\nconsole.log('never');", **files})
    result = run_here(folder / "main.mjs")
    assert (result.code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"{folder / 'main.mjs'}:2:")
    assert line in result.stderr
    assert message in result.stderr
