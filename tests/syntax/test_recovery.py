import random

import pytest

from glassjs.syntax import ast
from glassjs.syntax.goal import Goal
from glassjs.syntax.options import options_for_name
from glassjs.syntax.parser import tokenize
from glassjs.syntax.source import Source
from glassjs.syntax.tokens import KEYWORDS, PUNCTUATORS, words
from tests.syntax.reading import PACKAGES, check, read, unmark, walk

TYPOS = [
    "const a = «unexpected-token ;»",
    "f(a, b«unexpected-token ;»",
    "f(a «unexpected-token b», c);",
    "f(a)«unexpected-token )»;",
    "if (a > b «unexpected-token {»\n  c();\n} else {\n  d();\n}",
    "if «unexpected-token a» > b {\n  c();\n}",
    "for (let i = 0, i «unexpected-token <» n; i++) {\n  continue;\n}",
    "for «unexpected-token let» i = 0; i < n; i++) {\n  f();\n}",
    "const a = {\n  b: 1\n  «unexpected-token c»: 2,\n};",
    "const a = { b: 1«unexpected-token ;» c: 2 };",
    "const a = [1, 2«unexpected-token ;»",
    "if (a === «unterminated-string 'b») {\n  c();\n}",
    "fucntion «unexpected-token f»(a) {\n  return a;\n}",
    "function f(a, b «unexpected-token {»\n  return a;\n}",
    "class A {\n  function «unexpected-token f»() {}\n  g() {}\n}",
    "class A {\n  f() {}«unexpected-token ,»\n  g() {}\n}",
    "class A {\n  f() «unpaired-brace {»\n    a();\n  g() {\n    b();\n  }\n}",
    "function f() {\n  if (a) «unexpected-end {»\n    b();\n  return c;\n}",
    "function f() {\n  if (a«unpaired-brace )»\n    b();\n  }\n  return c;\n}",
    "function f() {\n  a();\n    «unpaired-brace }»\n  return c;\n}",
    "const a = b«unfinished-statement .»",
    "f«unfinished-statement (»",
    "const a = `${b «unexpected-token c»}`;",
    "const a = «invalid-character “»b”;",
    "const a = «jsx <div» id='x'>it's {f(<b/>)} <>x</></div>;\nconst b = <C {...d} />;",
    "@a.b(c) class A { @d.«unexpected-token (»1) e() {} }",
]


def function_spans(program):
    return {(node.start, node.end) for node in walk(program) if type(node) is ast.Function}


@pytest.mark.parametrize("typo", TYPOS)
def test_one_typo_gives_one_error_and_spares_the_functions_around_it(typo):
    before, after, last = "function before() {}", "function after() { return 1; }", "function last() {}"
    marked = f"{before}\n{typo}\n{after}\n{last}\n"
    check(marked)
    text = unmark(marked)
    body = read(text).program.body
    assert {before, after, last} <= {text[node.start : node.end] for node in body}


def test_independent_errors_are_all_reported():
    check(
        "let a = «unexpected-token ;» let b = (1 + «unexpected-token )»;\n"
        "function f(c «unexpected-token d») {\n"
        "  let e; let «redeclaration e»;\n"
        "  return [1,\n"
        "    2 «unexpected-token 3»,\n"
        "    «invalid-number 4x»];\n"
        "}\n"
        "«invalid-break break»;\n"
    )


def test_functions_inside_a_damaged_statement_stay_in_the_tree():
    text = "f(() => { first }, a b, function () { second }) c(() => { third });"
    kept = {text[start:end] for start, end in function_spans(read(text).program)}
    assert kept == {"() => { first }", "function () { second }", "() => { third }"}


def test_a_misspelt_keyword_is_named():
    [error] = read("function f() { retrun a }").diagnostics
    assert error.message == "Unexpected identifier 'a'; did you mean 'return' instead of 'retrun'?"


@pytest.mark.parametrize(
    "text",
    [
        *("f(", "a +", "[1,\n2", "if (a)", "`a", "`a${b", "/* a", "'a\\\n", "try {}", "()", "a.", "const"),
        *("function f() {\n  a\nb", "class A { f() {", "x = {a: 1,", "do {}", "a ? b", "(a) =>", "throw"),
    ],
)
def test_input_that_may_go_on_ends_unexpectedly(text):
    assert [error.code for error in read(text).diagnostics] == ["unexpected-end"]


@pytest.mark.parametrize("text", ["'a", "f())", "a b", "}", "/a"])
def test_input_that_cannot_go_on_does_not(text):
    [error] = read(text).diagnostics
    assert error.code != "unexpected-end"


@pytest.mark.parametrize(
    ("path", "goal"),
    [
        ("mustache/mustache.js", Goal.SCRIPT),
        ("zod/v3/ZodError.js", Goal.MODULE),
        ("zod/src/v3/ZodError.ts", Goal.MODULE),
    ],
)
def test_damage_to_a_real_file_spares_the_functions_before_it_and_seldom_cascades(path, goal):
    text = (PACKAGES / path).read_text(encoding="utf-8")
    tokens = tokenize(Source(text), goal, options_for_name(path))
    functions = function_spans(read(text, goal, path).program)
    chance, counts = random.Random(1), []
    for token in chance.sample(tokens, 150):
        other = chance.choice(tokens)
        rest = chance.choice(["", " " + text[token.end :], f" {text[other.start : other.end]} {text[token.start :]}"])
        result = read(text[: token.start] + rest, goal, path)
        earlier = {span for span in functions if span[1] < text.rfind("\n", 0, token.start)}
        assert {start for start, _ in earlier} <= {start for start, _ in function_spans(result.program)}
        counts.append(len(result.diagnostics))
    assert counts.count(1) > 9 * sum(count > 1 for count in counts)


@pytest.mark.parametrize("name", ["soup.js", "soup.ts"])
def test_any_run_of_tokens_gives_a_well_formed_tree(name):
    pieces = [
        *sorted(KEYWORDS | PUNCTUATORS),
        *"(){}[],;\n" * 6,
        *"aaab1'\"\\#é",
        "\n  ",
        "${",
        "'s'",
        "#a",
        "/*",
        "<a>",
    ]
    pieces += sorted(words("async await yield let of get static using type declare namespace interface as abstract"))
    chance = random.Random(2)
    for _ in range(3000):
        text = " ".join(chance.choices(pieces, k=chance.randrange(1, 25)))
        result = read(text, chance.choice(list(Goal)), name)
        has_invalid = any(type(node) is ast.Invalid for node in list(walk(result.program)))
        assert result.diagnostics or not has_invalid, text
        assert all(0 <= error.start <= error.end <= len(text) for error in result.diagnostics), text
