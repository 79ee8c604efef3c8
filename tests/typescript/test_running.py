from pathlib import Path

import pytest

from glassjs.analysis import Analysis, Source, diagnose
from tests.host.running import run_here, run_node, write_tree

HERE = Path(__file__).resolve().parent
ZOD = HERE.parent / "node_modules" / "zod"
LIBRARY = "export const double = (n: number): number => n * 2;\nexport interface Shape { sides: number }\n"


@pytest.mark.parametrize("folder", [".", "v3"])
def test_the_sources_of_zod_do_what_its_published_javascript_does(folder):
    expected = run_node(HERE / "zod_work.mjs", (ZOD / folder / "index.js").as_uri())
    assert expected.stdout.count("invalid_type") > 20
    assert run_here(HERE / "zod_work.mjs", (ZOD / "src" / folder / "index.ts").as_uri()) == expected


def test_the_three_extensions_load_each_other(tmp_path):
    main = """import { double, Shape } from "./plain.js";
import old from "./old.cjs";
import type { Missing } from "./nowhere";
const square: Shape = { sides: 4 };
console.log(double(square.sides), old.name, (await import("./colours")).Colour[1] satisfies string);"""
    old = (
        'import type { Shape } from "./plain";\nmodule.exports = { name: require("./plain.ts").double(21) as number };'
    )
    files = {"main.mts": main, "plain.ts": LIBRARY, "old.cts": old, "colours/index.ts": "export enum Colour { R, G }"}
    write_tree(tmp_path, files)
    assert run_here(tmp_path / "main.mts") == (0, "8 42 G\n", "")


@pytest.mark.parametrize("manifest", ["{}", '{"type": "commonjs"}', '{"type": "module"}'])
def test_import_works_in_a_ts_file_whatever_the_package_says(tmp_path, manifest):
    main = 'import { double } from "./library";\nconsole.log(double(2));'
    write_tree(tmp_path, {"package.json": manifest, "library.ts": LIBRARY, "main.ts": main})
    assert run_here(tmp_path / "main.ts") == (0, "4\n", "")
    assert diagnose(Analysis(Source.read(str(tmp_path / "main.ts")))) == []


@pytest.mark.parametrize(
    ("name", "code", "advice"),
    [
        ("a.cts", "export default await 1;", "rename the file to .mts"),
        ("a.mts", "export = 1;", "write 'export default'"),
        ("a.mts", 'import { Shape } from "./library"; Shape;', "if it is a type, write 'import type'"),
        ("a.ts", "const a = <p>{1}</p>;", "JSX needs a .tsx file"),
        ("a.ts", "class A { m(@inject a) {} }", 'needs "experimentalDecorators"'),
    ],
)
def test_what_cannot_run_gets_one_message_with_the_way_round(tmp_path, name, code, advice):
    write_tree(tmp_path, {"library.ts": LIBRARY, name: code})
    result = run_here(tmp_path / name)
    assert (result.code, result.stderr.count("Error"), advice in result.stderr) == (1, 1, True)
    assert result.stderr.startswith(f"{tmp_path / name}:1:")


def test_positions_are_those_of_the_typescript(tmp_path):
    line = "function first<T>(items: Array<T> | null): T { return (items as T[])!.at(0)!; }"
    write_tree(tmp_path, {"a.ts": f"type A = 1;\n{line}\nfirst<A>(null);"})
    assert f"at first ({tmp_path / 'a.ts'}:2:{line.index('at(0)') + 1})" in run_here(tmp_path / "a.ts").stderr
