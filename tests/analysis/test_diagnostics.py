"""Warnings are only for what is certain to throw, and Node is asked whether it does."""

import pytest

from glassjs.analysis import Analysis, Neighbours, Source, diagnose
from tests.analysis.fixtures import analyse, with_marks, without_marks
from tests.syntax.reading import ask_node

THROWING = [
    "const a = 1; «const-assignment a» = 2",
    "const a = 1; «const-assignment a»++",
    "const a = 1; [«const-assignment a»] = [2]",
    "const a = 1; ({«const-assignment a»} = {})",
    "const a = 1; for («const-assignment a» of [1]);",
    "const a = 1; (() => { «const-assignment a» += 1 })()",
    "for (const i = 0; i < 3; «const-assignment i»++);",
    "class A { static f() { «const-assignment A» = 1 } } A.f()",
    "(function f() { 'use strict'; «const-assignment f» = 1 })()",
    "with ({}) { const a = 1; «const-assignment a» = 2 }",
    "const a = 1; eval(''); «const-assignment a» = 2",
    "«dead-zone a»; let a",
    "typeof «dead-zone a»; let a",
    "«dead-zone a» = 1; let a",
    "let a = «dead-zone a» + 1",
    "let [a] = [«dead-zone a»]",
    "let [a = «dead-zone b», b] = []",
    "class A extends «dead-zone B» {} class B {}",
    "class A { [«dead-zone A»]() {} }",
    "class A { static { «dead-zone a»; let a } }",
    "for (const a of «dead-zone a»);",
    "(function (a = «dead-zone b», b) {})()",
    "let a = 1; { «dead-zone a»; let a }",
]
HARMLESS = [
    "const a = {}; a.b = 1",
    "const a = 1; { let a; a = 2 }",
    "const a = 1; with ({a: 0}) a = 2",
    "const a = 1; with ({a: 0}) { with ({}) {} a = 2 }",
    "const a = 1; (function () { eval('var a'); a = 2 })()",
    "class A {} A = 1",
    "(function f() { f = 1 })()",
    "function f() { return a } let a = 1; f()",
    "const a = () => a; a()",
    "let {a, b = a} = {}",
    "(function ({a, b = a}, c = b) {})({})",
    "try { throw {} } catch ({a, b = a}) {}",
    "class A { x = b; static y = A; static { A } } let b; new A",
    "delete a; let a",
    "with ({a: 1}) a; let a",
    "switch (0) { case 0: let a = 1; case 1: a }",
    "a; var a",
]


def check(marked, name="test.js"):
    text = without_marks(marked)
    assert with_marks(text, [(each.start, each.end, each.code) for each in diagnose(analyse(text, name))]) == marked


@pytest.mark.parametrize("marked", THROWING + HARMLESS)
def test_what_is_certain_to_throw_gets_a_warning(marked):
    check(marked)


def test_node_throws_where_we_warn_and_nowhere_else():
    run = "text => { try { Function(text)(); return '' } catch (error) { return error.name } }"
    expected = ["TypeError" if "«const" in marked else "ReferenceError" for marked in THROWING] + [""] * len(HARMLESS)
    assert ask_node(run, [without_marks(marked) for marked in THROWING + HARMLESS]) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "function f() { return; «unreachable a(); b();» function g() {} var c; «unreachable d();» }",
        "if (a) throw 1; else return; «unreachable b()»",
        "if (a) return; b()",
        "while (true) {} «unreachable a()»",
        "while (true) { if (a) break } b()",
        "for (;;) { switch (a) { case 1: break } } «unreachable b()»",
        "x: for (;;) { for (;;) break x } b()",
        "x: { break x; «unreachable a()» } b()",
        "do { return } while (a); «unreachable b()»",
        "x: do { for (;;) continue x } while (a); b()",
        "switch (a) { case 1: return; «unreachable break;» default: throw 1 } «unreachable b()»",
        "switch (a) { case 1: return } b()",
        "switch (a) { default: return; case 1: } b()",
        "try { return f() } catch {} b()",
        "try { return } finally { a() } «unreachable b()»",
        "for (;;) try { break } finally { continue } «unreachable b()»",
        "for (const a of b) return; c()",
        "throw 1; export function f() {} import 'a'",
        "class A { static { throw 1; «unreachable a()» } }",
    ],
)
def test_unreachable_code_is_found(marked):
    check(marked)


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("a.js", "return 1"),
        ("a.js", "await f()"),
        ("a.js", "export {a}; let a"),
        ("a.js", "import a from 'a'; «const-assignment a» = 1"),
        ("a.js", "x = «invalid-regex /(/»"),
        ("a.js", "x = <div>{a}</div>; y = <b/>"),
        ("a.ts", "namespace N { export const a = 1; export class B {} } enum E { A, B = A } enum E { C = 2 }"),
        ("a.ts", "class A { constructor(private a = 1, readonly b = a) {} } namespace A { export let c = 1 }"),
    ],
)
def test_a_file_is_read_as_node_would_read_it(name, marked):
    check(marked, name)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.cts", "import a from 'a'; export default a"),
        ("a.ts", "@sealed class A {}"),
        ("a.tsx", "x = <a/>; y = <b/>"),
        ("a.jsx", "x = <a/>; y = <b/>"),
    ],
)
def test_what_is_tsc_accepts_gets_no_diagnostic(name, text):
    assert [each.severity for each in diagnose(analyse(text, name))] == []


def test_a_module_in_a_commonjs_file_gets_one_error():
    found = diagnose(analyse("import a from 'a'; import b from 'b'; export default a", "a.cjs"))
    assert [(each.code, each.severity) for each in found] == [("module-syntax", "error")]


def test_a_warning_points_to_the_declaration():
    [warning] = diagnose(analyse("const 𠮷 = 1; 𠮷 = 2"))
    assert (warning.severity, [(each.start, each.end) for each in warning.related]) == ("warning", [(6, 7)])
    assert "'𠮷'" in warning.message


@pytest.mark.parametrize(
    "text",
    [
        "const a = 1;\nfunction f() {\n  lte a;\n  a = 2;\n}",
        "function f() {\n  if (a return;\n  b();\n}",
        "const a = 1;\nfunction f() {\n  return;\n\nfunction g(a) {\n  a = 2;\n}\nb();\n",
    ],
)
def test_a_typo_causes_no_warning(text):
    assert [each.severity for each in diagnose(analyse(text))] == ["error"]


def test_a_typo_hides_no_warning_elsewhere():
    assert [each.code for each in diagnose(analyse("const a = 1;\na = 2;\nlet b = ;"))] == [
        "const-assignment",
        "unexpected-token",
    ]


MODULES = {
    "lib.mjs": "export const total = 1; export default 2; export * from './more.mjs'; export * as all from 'x'",
    "more.mjs": "export let extra; export * from './lib.mjs'",
    "open.mjs": "export * from 'a-package'",
    "common.js": "exports.a = 1",
    "broken.mjs": "export const = 1",
    "a b.mjs": "throw 'never run'",
}


@pytest.mark.parametrize(
    "marked",
    [
        "import d, {total, extra, all, «missing-export totl as t»} from './lib.mjs'",
        "import «missing-export d» from './more.mjs'",
        "export {total, «missing-export other»} from './lib.mjs'",
        "import {«missing-export a»} from './a%20b.mjs'",
        "import * as everything from './lib.mjs'",
        "import {a} from './open.mjs'",
        "import {b} from './common.js'",
        "import {a} from './broken.mjs'",
        "import {a} from './absent.mjs'",
        "import {a} from './\\0.mjs'",
        "import {a} from 'lib.mjs'",
    ],
)
def test_an_import_is_checked_where_the_exports_are_known(marked, tmp_path):
    for name, text in MODULES.items():
        (tmp_path / name).write_text(text)
    text = without_marks(marked)
    found = diagnose(Analysis(Source(text, str(tmp_path / "main.mjs"))))
    assert with_marks(text, [(each.start, each.end, each.code) for each in found]) == marked


def test_an_unsaved_module_counts_and_a_near_name_is_suggested(tmp_path):
    (tmp_path / "lib.mjs").write_text("export let totl")
    analysis = Analysis(Source("import {totl} from './lib.mjs'", str(tmp_path / "main.mjs")))
    [warning] = diagnose(analysis, Neighbours(lambda path: "export let total"))
    assert warning.message == "'./lib.mjs' does not export 'totl'; did you mean 'total'?"
