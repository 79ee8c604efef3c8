"""`make test-newest-node` runs these again with a recent Node, which GLASSJS_NODE names."""

import os
import re
import shutil
from pathlib import Path

import pytest

from glassjs.analysis import Analysis, Goal, ListingError, ListingOptions, Source, compile_with_v8, source_listing
from glassjs.analysis.v8.node import find_node
from glassjs.cli.main import main
from glassjs.syntax import ast

NODE_MODULES = Path(__file__).parents[1] / "node_modules"

SYNTAX = r"""
class A { x = 1; static y = 2; static { this.z = 3 } #p() {} get [`k${1}`]() { return #p in this } }
class B extends A { constructor(...rest) { super(...rest) } m({ a = () => 1, ...b }, [c, , ] = []) { return super.m } }
class C extends B {}
async function* g(o) { for await (const v of o) yield* v; for (const k in o) delete o[k]; await o?.a?.[0]?.(1) }
function s(x) { switch (x) { case 1: case 2: case 3: case 4: case 5: case 6: case 7: return (-x) ** 2 > 1 } }
const curry = a => b => (c, d = function () { return new.target }) => ({ a, b, c, d, __proto__: null, "😀": /[/]/u });
out: do { try { throw tag`a${1n}` } catch ({ message }) { continue out } finally { typeof q, void 0, new A } }
while (0);
"""


def analysed(text, name="a.js", goal=None):
    return Analysis(Source(text, name), goal, on_disk=False)


def listed(analysis):
    program = compile_with_v8(analysis.compilation)
    everything = [*range(len(analysis.artifact.functions))]
    return program, [*source_listing(analysis.compilation, "v8", everything, ListingOptions(v8=program))]


def rows(text, name="a.js", goal=None):
    """Each instruction, as its words and its source."""
    lines = listed(analysed(text, name, goal))[1]
    return [
        (" ".join("".join(piece.text for piece in line.pieces[2:]).split()), text[slice(*line.span)])
        for line in lines
        if line.kind == "instruction"
    ]


def check_positions(analysis):
    program, lines = listed(analysis)
    assert not program.unmatched
    for index, function in program.functions.items():
        info = analysis.artifact.functions[index]
        inner = [
            each.node.body
            for each in analysis.resolution.functions
            if each.parent is analysis.resolution.functions[index] and isinstance(each.node, ast.Function)
        ]
        for instruction in function.instructions:
            if instruction.position >= 0:
                offset = program.offset(instruction.position)
                assert info.start <= offset <= info.end, (info.title, instruction)
                if instruction.starts_statement and instruction.name != "Return":
                    assert not any(body.start < offset < body.end - 1 for body in inner), instruction
    assert [line.text for line in lines if line.kind == "instruction" and not line.meaning] == []
    assert not [line.text for line in lines if line.kind == "instruction" and re.search("0x[0-9a-f]{8}", line.text)]
    return program


@pytest.mark.parametrize("path", ["acorn/dist/acorn.mjs", "mustache/mustache.js"])
def test_each_position_in_a_real_package_falls_inside_the_right_function(path):
    analysis = Analysis(Source.read(str(NODE_MODULES / path)))
    program = check_positions(analysis)
    assert len(program.functions) == len(analysis.artifact.functions) > 40
    names = [(each.name, analysis.artifact.functions[index].name) for index, each in program.functions.items()]
    assert all(ours in theirs for theirs, ours in names)


@pytest.mark.parametrize(
    ("name", "goal"), [*(("a.js", goal) for goal in (Goal.SCRIPT, Goal.COMMONJS, Goal.MODULE)), ("a.ts", None)]
)
def test_every_kind_of_function_finds_its_counterpart(name, goal):
    analysis = analysed(SYNTAX, name, goal)
    assert len(check_positions(analysis).functions) == len(analysis.artifact.functions)


def test_the_unparsed_tree_compiles_to_the_instructions_that_its_source_does():
    assert [words for words, _ in rows(SYNTAX, "a.mts")] == [words for words, _ in rows(SYNTAX, "a.mjs")]


@pytest.mark.parametrize("name", ["a.js", "a.cjs", "a.mjs", "a.ts"])
def test_nothing_of_the_users_runs(name, tmp_path, monkeypatch, capsys):
    effect = f"require('fs').writeFileSync({str(tmp_path / 'ran')!r}, '');"
    (tmp_path / "preload.cjs").write_text(effect)
    (tmp_path / name).write_text(("import './preload.cjs';" if name == "a.mjs" else "") + effect + "for (;;);")
    monkeypatch.setenv("NODE_OPTIONS", f"--require {tmp_path / 'preload.cjs'}")
    monkeypatch.chdir(tmp_path)
    assert main(["dis", name, "--stage", "v8"]) == 0
    assert '"writeFileSync"' in capsys.readouterr().out
    assert sorted(os.listdir(tmp_path)) == sorted([name, "preload.cjs"])


def test_constants_jumps_and_positions_are_resolved_after_astral_characters():
    found = rows("/* 😀😀 */ function f(n) { while (n) n = g.h('é\\n\"], [1', 1.5); return () => n }")
    assert ('LdaConstant "é\\n\\"], [1"', "g.h") in found
    assert any(re.match(r'GetNamedProperty r\d, "h", ', words) and source == "g.h" for words, source in found)
    assert any(words.startswith("CallProperty2") and source.startswith("g.h('") for words, source in found)
    assert any(words.startswith("JumpLoop L1,") for words, _ in found)
    assert any(words.startswith("CreateClosure #2:<anonymous>") for words, _ in found)


@pytest.mark.parametrize("name", ["a.js", "a.mjs", "a.ts"])
@pytest.mark.parametrize("ending", ["", "\n", "\r\n", "\n\n  \n", "\n// the end\n"])
def test_how_a_file_ends_does_not_move_its_last_instruction(name, ending):
    lines = listed(analysed(f"function f() {{}}\nf(1);{ending}", name))[1]
    shown = [line.text.strip() for line in lines if line.kind == "source" and line.function == 0]
    assert shown[-2:] == ["2 | f(1);", "| (end of the file)"]


def test_strings_that_v8_prints_ambiguously_come_from_the_source():
    strings = ['"😀x"', '"αβγ"', '"aĊb Āc"', '"a\\\\b>"', '"π"', '"ω"']
    found = [words for words, _ in rows(f"g({', '.join(strings)}, '{'x' * 2000}')") if words.startswith("LdaConstant")]
    assert found[:-1] == [f"LdaConstant {each}" for each in strings]
    assert found[-1].startswith('LdaConstant "xxx')


def test_a_shorthand_proto_in_typescript_sets_no_prototype():
    assert not any("SetPrototype" in words for words, _ in rows("(__proto__) => ({ [a]: 1, __proto__ })", "a.ts"))
    assert any("SetPrototype" in words for words, _ in rows("(p) => ({ [a]: 1, __proto__: p })", "a.ts"))


def test_typescript_and_jsx_keep_their_positions():
    text = "enum E { A }\nclass P { constructor(public x: number) {} }\n"
    text += "const f = <T,>(a: T, b: any) => <p>{b * (a as any)}</p>"
    found = rows(text, "a.tsx")
    assert any(words.startswith("Mul") and source == "b * (a as any)" for words, source in found)
    assert any(words.startswith('SetNamedProperty <this>, "x"') for words, _ in found)


@pytest.mark.parametrize(
    ("text", "message"), [("let = = 1", "error, as at 1:"), ("@d class A {}", "decorators|compile")]
)
def test_what_v8_cannot_compile_is_refused_in_words(text, message):
    with pytest.raises(ListingError, match=message):
        rows(text, "a.ts")


def test_without_node_the_command_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("GLASSJS_NODE", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["dis", "-e", "1", "--stage", "v8"]) == 1
    assert "needs Node, and there is none on the PATH" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="makes symbolic links")
def test_a_workspace_cannot_supply_node(tmp_path, monkeypatch):
    real = shutil.which("node")
    (tmp_path / "node").symlink_to(real)
    monkeypatch.delenv("GLASSJS_NODE", raising=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.pathsep.join([".", "", str(tmp_path), os.path.dirname(real)]))
    assert find_node([str(tmp_path)]) == real
    assert find_node() == str(tmp_path / "node")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ListingError, match="not trusted"):
        find_node([str(tmp_path)])
