import math

import pytest

from glassjs.syntax import ast
from glassjs.syntax.goal import Goal
from glassjs.text import from_units
from tests.syntax.reading import PACKAGES, ask_node, read, shape, walk

RARE_SCRIPT = r"""#!/usr/bin/env node
a ? b : c ? d : e => f ? g : h; a = b ? c = d : e = f; (a, b) ** c ** -d; a ?? (b || c); (a?.b).c?.[d]?.(e).f;
new a.b; new new a()(); new async(); new (a())[b]`c${d}e${`f`}`; x = a / b / /[/]\//gu.c; x++
++y
--> a comment
async (a, {b = 1, ...c}, [, d = 2, ...e]) => await f; async x => x; async(x); async
function* g() { yield; yield* a; yield /b/; x = yield, y; (yield) ? yield : yield; return new.target }
[a.b, {c: [d] = e, f = 1}, ...g] = h; ({a, get: 1, set() {}, get b() {}, async *[c]() {}, 1n: 0, "é😀": .5e1});
class A extends (b, c) { #x = 1; static; static static() {} get
  y() { return #x in this && this?.#x } static { var a } async
  *z() { super.z(import("m", {})) } 'constructor'() { super() } }
l: m: for (let in a) continue l; for (var i = 0 in a); for (let of of b); for ([a] of b); for (async of => 1;;);
do x; while (y) z; switch (a) { case 1: default: { using b = c } } try {} catch {} finally {} with (a) debugger;
let
x1 = 0x1_f + 0o17 + 0b11 + 017 + 089.5 + 1_0.0_1e+1_0 + 1..a, \u{61}b = '\x41\u0042\u{1F600}\101\8\
', 𠮷 = tag`\u{`; if (a) let
b
"""
RARE_MODULE = """import a, * as b from "m"; import {c as d, "e f" as g} from "m" with {type: "json"}; import "m";
export * as h from "m"; export {d as "i j", a}; export default async function () {} export const k = import.meta.url;
for await (async of await l); await using m = n; a<!--b
"""
FILES = [
    ("lodash/lodash.js", "script"),
    ("lodash/lodash.min.js", "script"),
    ("acorn/dist/acorn.mjs", "module"),
    ("marked/lib/marked.esm.js", "module"),
    ("mustache/mustache.js", "script"),
    ("zod/v4/core/schemas.js", "module"),
]
MODULE_PARTS = (ast.ImportSpecifier, ast.ExportSpecifier, ast.ModuleSpecifier)


def detail(node):
    match node:
        case ast.BigIntLiteral():
            return str(node.value)
        case ast.Literal(value=value) | ast.TemplateElement(cooked=value) | ast.RegExpLiteral(pattern=value):
            return value
        case ast.Identifier() | ast.PrivateName():
            return node.name
    return getattr(node, "operator", None)


def entry(kind, start, end, value):
    value = from_units(value) if type(value) is str else float(value) if type(value) is int else value
    return start, end, kind, repr(value)


def assert_agrees_with_acorn(text, source_type):
    result = read(text, Goal(source_type))
    assert result.diagnostics == []
    nodes = [node for statement in result.program.body for node in walk(statement)]
    left_out = {inner for node in nodes if isinstance(node, MODULE_PARTS) for inner in walk(node)}
    ours = [entry(type(node).__name__, node.start, node.end, detail(node)) for node in nodes if node not in left_out]
    [theirs] = ask_node("require('./syntax/acorn_outline.js')", [[text, source_type]])
    assert sorted(ours) == sorted(entry(*node) for node in theirs)


@pytest.mark.parametrize(("path", "source_type"), FILES)
def test_nodes_spans_and_values_of_packages_agree_with_acorn(path, source_type):
    assert_agrees_with_acorn((PACKAGES / path).read_text(encoding="utf-8"), source_type)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_rare_syntax_agrees_with_acorn(line_end):
    assert_agrees_with_acorn(RARE_SCRIPT.replace("\n", line_end), "script")
    assert_agrees_with_acorn(RARE_MODULE.replace("\n", line_end), "module")


def expression(text):
    result = read(text)
    assert result.diagnostics == []
    return result.program.body[0].expression


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1.0", 1),
        ("1e3", 1000),
        ("9007199254740991", 2**53 - 1),
        ("9007199254740993", 2.0**53),
        ("0x20000000000001", 2.0**53),
        ("1.5", 1.5),
        ("1e400", math.inf),
        ("0x" + "f" * 300, math.inf),
        ("9" * 5000, math.inf),
        ("0" * 5000 + "17", 15),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_number_is_an_int_only_when_whole_and_safe(text, value):
    assert repr(expression(text).value) == repr(value)


def test_a_bigint_may_have_more_digits_than_int_takes():
    assert expression("1" + "0" * 9998 + "7n").value == 10**9999 + 7


def test_names_and_strings_are_in_code_units():
    assert expression("𠮷").name == expression("'𠮷'").value == expression("\ud842\udfb7").name == "\ud842\udfb7"


def test_a_template_has_only_line_feeds():
    [element] = expression("`a\r\nb\rc\\\r\n`").strings
    assert (element.cooked, element.raw) == ("a\nb\nc", "a\nb\nc\\\n")


def test_only_a_plain_proto_key_in_a_literal_sets_the_prototype():
    literal = expression("({'__proto__': a, ['__proto__']: b, __proto__, __proto__() {}})")
    assert [member.kind for member in literal.properties] == ["proto", "init", "init", "method"]
    assert expression("({__proto__: a} = b)").target.properties[0].kind == "init"


def test_a_function_as_a_branch_gets_a_block():
    assert shape(read("if (a) function f() {}").program) == shape(read("if (a) { function f() {} }").program)


def test_parentheses_around_a_name_are_remembered():
    assert expression("(f) = 1").target.parenthesized
    assert not expression("f = 1").target.parenthesized


def test_strictness_is_inherited_and_ends_with_its_function():
    text = "function a() { 'x'; 'use strict'; function b() {} } function c() { ('use strict') } class D { e() {} }"
    program = read(text).program
    functions = sorted((node for node in walk(program) if type(node) is ast.Function), key=lambda node: node.start)
    assert [function.strict for function in functions] == [True, True, False, True]
    assert not program.strict
