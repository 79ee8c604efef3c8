import json

import pytest

from glassjs.analysis import Analysis, Source, diagnose
from tests.host.running import GLASSJS, run_here, run_process, write_tree
from tests.typescript.oracle import assert_runs_as_with_tsc, tsconfig

FIELDS = """class Base { set x(value: number) { console.log("setter", value) } kept = "base" }
class A { y = this.x * 2; constructor(public x: number) {} }
class B extends Base { x = 1; kept: string; static s: number; z = this.w; constructor(private w = 3) { super() } }
console.log(new A(2), new B(), Object.keys(B));"""


@pytest.mark.parametrize(
    ("options", "expected"),
    [({"target": "ES2020"}, "y: 4"), ({}, "y: NaN"), ({"useDefineForClassFields": False}, "y: 4")],
)
def test_the_target_decides_how_fields_are_set(tmp_path, options, expected):
    assert expected in assert_runs_as_with_tsc(tmp_path, {"main.ts": FIELDS}, "main.ts", **options)


COMMONJS_PROJECT = {
    "main.ts": """console.log("before the imports");
import * as all from "./barrel";
import answer, { count, bump, self, unit } from "./barrel";
import plain = require("./plain");
import * as star from "./plain";
import data from "./data.json";
import assigned = require("./assigned");
namespace N { export const v = 1 }
import v = N.v;
import unused = require("./nowhere");
bump();
console.log(count, self(), unit, answer.name, Object.keys(all).sort(), { count }, all.shapes.unit, all.renamed);
console.log(plain.name, typeof star, data, assigned(), typeof __dirname, v);
all.mockable = () => "mock";
console.log(all.mockable());""",
    "barrel.ts": """export { unit, Shape } from "./shapes";
export * from "./shapes";
export * as shapes from "./shapes";
export let count = 0;
export const bump = () => count++, mockable = () => "real";
export function self(this: unknown) { return this }
class Local {}
export { Local as renamed };
export default function answer() {}
export enum E { A }""",
    "shapes.ts": 'console.log("shapes");\nexport interface Shape {}\nexport const unit = 1, count = 99, extra = 2;',
    "plain.js": "module.exports = function plain() {};",
    "assigned.ts": "export = later;\nconst text = 'late';\nfunction later() { return text }",
    "data.json": '{"a": 1}',
}


@pytest.mark.parametrize("interop", [True, False])
def test_a_commonjs_project_runs_as_its_build_does(tmp_path, interop):
    assert_runs_as_with_tsc(tmp_path, COMMONJS_PROJECT, "main.ts", module="commonjs", esModuleInterop=interop)


def project(**files):
    return {name.replace("__", "/").replace("_", "."): text for name, text in files.items()}


LIB = "export const unit = 1; export interface Shape {}"


def show(specifier):
    return f'import {{ unit }} from "{specifier}"; console.log(unit)'


@pytest.mark.parametrize(
    "files",
    [
        project(main_ts=show("./lib.js"), lib_ts=LIB, lib_js="exports.unit = 'stale'"),
        project(main_ts=show("./lib"), lib_tsx=LIB, lib_js="exports.unit = 'stale'"),
        project(main_jsx=show("./lib"), lib__index_jsx="export const unit = 1"),
        project(main_js=show("./lib"), lib_jsx="export const unit = 1"),
        project(main_js=f"/* @jsx h */ {show('./lib')}; () => <a/>", lib_js="export const unit = 1"),
        project(main_TS=show("./lib.TS"), lib_TS=LIB),
        project(main_ts=show("./all"), all_ts='export { unit, Shape } from "./lib"', lib_ts=LIB),
        project(
            main_ts=show("./all"), all_ts='import { unit, Shape } from "./lib"; export { unit, Shape }', lib_ts=LIB
        ),
        project(
            main_ts=show("./all"), all_ts='import { unit, S } from "./c"; export { unit, S }', c_js="exports.unit = 1"
        ),
        project(main_ts=show("./data.json"), data_json='{"unit": 1}'),
        project(main_mts='import unit from "./d.cjs"; console.log(unit)', d_cts="export default 1"),
        project(main_mts='import unit = require("./d.cjs"); console.log(unit)', d_cts="export = 1"),
        project(main_ts='import { sep } from "path"; console.log(+(__dirname + sep + "main.ts" === __filename))'),
        project(main_ts='import "./lib"; console.log(+(require.main === module))', lib_ts=LIB),
        project(main_ts="console.log(E.B); declare const enum E { A, B }"),
        project(main_ts='import { E } from "./e"; console.log(E.B)', e_d_ts="export declare const enum E { A, B }"),
        project(main_ts='import { unit } from "./lib"; console.log(await unit)', lib_ts=LIB)
        | tsconfig(module="commonjs"),
        project(main_ts='import { Shape } from "./s"', s_js="console.log(1); exports.Shape = 0")
        | tsconfig(verbatimModuleSyntax=True),
        project(main_ts=show("@/lib"), src__lib_ts=LIB) | tsconfig(paths={"@/*": ["./no/*", "./src/*"], "*": ["./x"]}),
        project(main_ts=show("lib"), src__lib_ts=LIB) | tsconfig(baseUrl="src"),
        project(
            main_js=show("~/lib"),
            src__lib_js="export const unit = 1",
            jsconfig_json='{"compilerOptions": {"paths": {"~/*": ["./src/*"]}}}',
        ),
        project(main_js="console.log(1)", tsconfig_json="{ broken"),
        {
            "main.ts": show("lib"),
            "config/src/lib.ts": LIB,
            "tsconfig.json": '\ufeff// a, }\r\n{"extends": ["@shared/config", "./config/base",],'
            ' /* " */ "url": "a//b",\r\n}',
            "config/base.json": '{"compilerOptions": {"baseUrl": "./src"}}',
            "node_modules/@shared/config/tsconfig.json": '{"compilerOptions": {"baseUrl": "."}}',
        },
        {
            "main.ts": show("lib"),
            "src/lib.ts": LIB,
            "tsconfig.json": '{"files": [], "references": [{"path": "./node.json"}, {"path": "./app.json"}]}',
            "node.json": '{"include": ["vite.config.ts"]}',
            "app.json": '{"include": ["*.ts"], "compilerOptions": {"baseUrl": "src"}}',
        },
    ],
)
def test_a_project_prints_1(tmp_path, files):
    write_tree(tmp_path, files)
    main = tmp_path / next(iter(files))
    assert run_here(main) == (0, "1\n", "")
    assert diagnose(Analysis(Source.read(str(main)))) == []


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('{\n  // comment\n  "a": }', "is not valid JSON: Expecting value: line 3 column 8"),
        ('{"extends": "./missing"}', "cannot find './missing', which it extends"),
        ('{"extends": "./tsconfig.json"}', '"extends" leads in a circle'),
        ('{"compilerOptions": {"jsxFactory": 5}}', '"jsxFactory" must be a string'),
        ('{"compilerOptions": {"jsx": "vue"}}', '"jsx" must be one of'),
    ],
)
@pytest.mark.parametrize(("name", "code"), [("main.ts", "1"), ("main.js", "<a/>")])
def test_a_broken_tsconfig_is_named_but_leaves_the_editor_working(tmp_path, config, message, name, code):
    write_tree(tmp_path, {"tsconfig.json": config, name: code})
    result = run_here(tmp_path / name)
    assert result.code == 1
    assert "tsconfig.json" in result.stderr
    assert message in result.stderr
    assert diagnose(Analysis(Source.read(str(tmp_path / name)))) == []


def test_check_reports_a_broken_tsconfig_for_the_files_that_need_it(tmp_path):
    write_tree(tmp_path, {"tsconfig.json": "{ broken", "a.js": "1", "b.js": "<a/>", "c.ts": "1"})
    found = json.loads(run_process([*GLASSJS, "check", tmp_path, "--json"]).stdout)
    assert [each["code"] for each in found] == ["unreadable"] * 2


def test_import_in_a_commonjs_package_is_only_a_hint(tmp_path):
    write_tree(
        tmp_path, {"package.json": '{"type": "commonjs"}', "a.js": 'import a from "a"; export default <b>{a}</b>'}
    )
    assert [each.severity for each in diagnose(Analysis(Source.read(str(tmp_path / "a.js"))))] == ["hint"]
