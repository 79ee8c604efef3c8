import pytest

from glassjs.analysis import Goal, hover
from tests.analysis.fixtures import at_cursor


def hovered(marked, **options):
    return hover(*at_cursor(marked, **options))


def said(marked, **options):
    return " ".join("".join(piece.text for piece in sentence) for sentence in hovered(marked, **options).sentences)


def marked_opcodes(marked, **options):
    lines = [line.split() for line in hovered(marked, **options).code if line.startswith("▶")]
    return [words[3 if words[1].endswith(":") else 2] for words in lines]


@pytest.mark.parametrize(
    ("marked", "opcodes", "covered"),
    [
        ("function f(a, b) { return a $0* b + 1 }", ["mul"], "a * b"),
        ("function f(a, b) { return a * b $0+ 1 }", ["mul", "add"], "a * b + 1"),
        ("function f(a, b) { $0return a * b }", ["mul", "return"], "return a * b"),
        ("function f(a) { return a * $02 }", ["mul"], "a * 2"),
        ("function f(a) { g(a.$0b) }", ["get_property"], "a.b"),
        ("function f(a) { g(a.b$0\n) }", ["get_property"], "a.b"),
        ("class A { x = y $0- 1 }", ["get_global", "sub"], "y - 1"),
        ("class A { static { y $0- 1 } }", ["get_global", "sub"], "y - 1"),
        ("class A { [y $0- 1]() {} }", ["get_global", "sub", "to_key"], "y - 1"),
        ("$0g; let a; () => a + this", ["get_global"], "g"),
        ("let a; () => a; x = $0g", ["get_global"], "g"),
    ],
)
def test_the_smallest_expression_with_instructions_is_marked(marked, opcodes, covered):
    start, end = hovered(marked).span
    assert (marked_opcodes(marked), marked.replace("$0", "")[start:end]) == (opcodes, covered)


def test_instructions_have_their_neighbours_and_their_meaning():
    assert hovered("function f(a, b) { a++; b = a $0* b; return b }").code == [
        "  0  increment        r1:a, r1:a        ; a = a as a number, plus 1",
        "▶ 3  mul              r2:b, r1:a, r2:b  ; b = a * b",
        "  7  return           r2:b              ; return b",
    ]


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("function f(a, b) { return $0b }", "Parameter b lives in register r2 of f: no closure captures it."),
        (
            "function f() { let $0n; function g() { n } }",
            "let n lives in a cell, in slot c0 of f: it is captured by g.",
        ),
        ("function f() { let m, n; function g() { $0n } () => m }", "in slot c0 of g"),
        ("let $0n;\nx = [() => n]", "captured by <function on line 2>"),
        ("let $0n; function a() {n} function b() {n} function c() {n} function d() {n}", "a, b, c and 1 more"),
        ("function f() { let $0n; eval('') }", "visible to a direct eval"),
        ("function f($0a) { arguments[0] = 1 }", "aliased by arguments"),
        ("export let $0a", "shared with the modules that import it"),
        ("import $0a from 'a'", "shared with the module that exports it"),
        ("$0console.log()", "console is a global"),
        ("x = $0undefined", "compiles to a constant"),
        ("let n; $0function f(a) { return n + a }", "f: 3 instructions, 3 registers, 1 slot; captures n."),
        ("class A { async $0m() {} }", "m: "),
        ("x = (a) $0=> a", "x: 1 instruction, 2 registers; captures nothing."),
        ("function f() { return; g($01) }", "no instructions"),
    ],
)
def test_hover_says_where_a_variable_lives_and_how_large_a_function_is(marked, words):
    assert words in said(marked)


def test_the_goal_decides_where_a_top_level_variable_lives():
    assert "register" in said("let $0a = 1")
    assert "is a global" in said("let $0a = 1", goal=Goal.SCRIPT)


@pytest.mark.parametrize("marked", ["$0", "// a $0note\nx", "function f() {\n $0 x\n}", "x\n\n$0", "{ /* $0a */ }"])
def test_comments_and_space_have_no_hover(marked):
    assert hovered(marked) is None


def test_a_long_statement_fits_the_popup():
    name = "long" * 40
    code = hovered(f"$0if (x) {{ {f'{name}({name}, 1);' * 30} }}").code
    assert len(code) <= 8 and max(map(len, code)) <= 85
    assert code[-1].endswith("more instructions")


def test_typescript_positions_are_exact():
    assert marked_opcodes("function f<T>(a: number): T { return (a as any) $0* 2 }", name="a.ts") == ["mul"]
