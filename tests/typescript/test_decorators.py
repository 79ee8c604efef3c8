from pathlib import Path

import pytest

from glassjs.analysis import Analysis, Source, diagnose, hover, outline
from tests.host.running import run_code, write_tree
from tests.typescript.oracle import assert_runs_as_with_tsc, tsconfig

HERE = Path(__file__).resolve().parent
STANDARD = (HERE / "standard_decorators.ts").read_text()
LEGACY = {
    "main.ts": (HERE / "legacy_decorators.ts").read_text(),
    "service.ts": "export class Service {}\nexport interface Shape { sides: number }",
}


@pytest.mark.parametrize("defines", [True, False])
def test_standard_decorators_do_what_tsc_makes_them_do(tmp_path, defines):
    assert_runs_as_with_tsc(tmp_path, {"main.ts": STANDARD}, "main.ts", useDefineForClassFields=defines)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"emitDecoratorMetadata": True, "strict": True},
        {"emitDecoratorMetadata": True, "module": "commonjs", "target": "es2021"},
    ],
)
def test_legacy_decorators_do_what_tsc_makes_them_do(tmp_path, options):
    assert_runs_as_with_tsc(tmp_path, LEGACY, "main.ts", experimentalDecorators=True, **options)


def test_javascript_has_decorators_too():
    code = """const twice = (method) => (x) => method(method(x));
async function* make() { return class { @(await (yield)) static add(x) { return x + 1 } accessor
  b = eval("1") } }
const making = make();
making.next().then(() => making.next(twice)).then(({ value }) => console.log(value.add(1), { ...new value() }));"""
    assert run_code(code) == (0, "3 { accessor: undefined, b: 1 }\n", "")


def test_an_accessor_names_its_anonymous_function():
    assert run_code("console.log(new (class { accessor f = () => {} })().f.name)") == (0, "f\n", "")


def test_a_decorated_private_method_keeps_its_super():
    code = "class A extends Array { @((m) => m) #m() { return super.join() } m() { return this.#m() } }"
    assert run_code(f"{code} console.log(A.of(1, 2).m())") == (0, "1,2\n", "")


@pytest.mark.parametrize(
    "text",
    [
        "@a let b;",
        "@a export @b class C {}",
        "class A { @a constructor() {} }",
        "class A { @a static {} }",
        "class A { m(@a b) {} }",
        "class A { accessor m() {} }",
        "class A { @ 1 m() {} }",
    ],
)
def test_a_misplaced_decorator_is_one_error(text):
    assert [each.severity for each in diagnose(Analysis(Source(text, "a.ts"), on_disk=False))] == ["error"]


@pytest.mark.parametrize("is_legacy", [False, True])
def test_an_editor_can_ask_about_decorated_classes(tmp_path, is_legacy):
    text = LEGACY["main.ts"] if is_legacy else STANDARD
    write_tree(tmp_path, {"main.ts": text, **tsconfig(experimentalDecorators=is_legacy, emitDecoratorMetadata=True)})
    analysis = Analysis(Source.read(str(tmp_path / "main.ts")))
    assert [each for each in diagnose(analysis) if each.severity != "hint"] == []
    (decorated,) = (symbol for symbol in outline(analysis) if symbol.name in ("All", "Model"))
    assert [symbol.name for symbol in decorated.children].count("size") == 1
    found = {offset: hover(analysis, offset) for offset in range(text.index("@trace"), len(text), 5)}
    assert any(each and text[slice(*each.span)] == "trace" for each in found.values())
