"""After any sequence of edits, every answer of an analysis equals that of a fresh one."""

import random
import re
from pathlib import Path

import pytest

from glassjs import analysis as api
from glassjs.analysis import Analysis, Source
from glassjs.syntax.source import find_edit
from tests.analysis.fixtures import PACKAGES

SCOPES = """\
const limit = 10; let total = 0, unused;
var legacy = function named(a, b = a + limit) { if (a) { function inner() { return b } } return named(total) };
function sloppy(a, b) { const f = () => { total += a; return arguments[1] }; return f() + early; }
let early = 1;
class Shape extends Object {
  #size = limit; static made = 0; [total] = 1; static { Shape.made = total; }
  constructor(size) { const up = () => { super(); this.#size = size }; up(); Shape.made++ }
  get size() { const read = () => { return this.#size }; return read() }
  async *each(list) { for await (const item of list) { yield [item, super.toString] } }
}
function outer(p) {
  "use strict";
  let count = 0;
  switch (p) { case 1: let chosen = () => { count++; return chosen }; }
  const box = { method() { try { return count } catch (e) { return p } finally { total = 1 } } };
  function nested() { label: for (;;) { continue label } return `${count}/${limit}` }
  return box.method() + nested();
}
function dynamic(o) { with (o) { return function () { return total + x } } }
"""
MODULE = (
    'import { a as imported } from "m";\nexport let shared = imported;\n' + SCOPES.rpartition("function dynamic")[0]
)
TYPED = """\
import { used, Unused, other } from "m";
enum Colour { Red, Green }
export function paint(colour: Colour, n = 1): number { const size: Unused = used(n); return size + Colour.Red; }
namespace Inner { export const k = 1; export function f() { return k + 1; } }
export class Box<T> { constructor(private item: T) { used(item); } open(): T { let total = 0; return this.item; } }
export const View = () => { const total = other(); if (total) { return 1; } return <b>{total}</b>; };
function last(a: number) { let b = a as number; b += 1; return [a, b].map((x) => { return x * b; }); }
"""
LINES = re.sub(r"(\) \{|;) ", r"\1\n    ", SCOPES.rpartition("function dynamic")[0])
WRAPPED = (
    "(function (top) {\nvar made = function () {\n  top; exports;\n" + LINES + "var a = 1; var a;\n};\n})(this);\n"
)
WORDS = re.findall(r"\S+", "total limit early count a p unused shared used Unused k require this arguments new.target")
WORDS += ["super.x", "this.#size"]
SNIPPETS = [
    *WORDS, *re.findall(r"\S+", "; , . ( ) { } [ ] ' ` / /* // = => + await yield const let var return else case"),
    "\n", " ", "\r\n", "total++;", "limit = 1;", "let count;", "var a;", "const fresh = 1;", "return;", "'use strict';",
    "function made() { return total }", "(() => { this; arguments })();", "eval('x');", "x = ;", "foo.\nconst y = 1;",
    "class K { [a] = 1; #p; m() { this.#p } }", "({ a = 1 });", "this.#nothing;", "export { total };", "<i/>;",
    "early; let early;", "var more;", "let read, e;", "import.meta;", "enum E { A }", "{ function total() {} }",
    "await 1;",
]  # fmt: skip
STATEMENTS = [snippet for snippet in SNIPPETS if snippet.endswith((";", "}"))] + [f"{word};" for word in WORDS]


def edit(text, rng):
    """Mostly what keeps the file right."""
    kind = rng.random()
    if kind < 0.45:
        at = rng.choice([match.end() for match in re.finditer(r"\) \{|;", text)])
        return f"{text[:at]} {rng.choice(STATEMENTS)}{text[at:]}"
    if kind < 0.7:
        word = rng.choice([*re.finditer(r"\b[a-z]\w*", text)])
        return text[: word.start()] + rng.choice(WORDS) + text[word.end() :]
    at = rng.randrange(len(text))
    return text[:at] + rng.choice(["", *SNIPPETS]) + text[at + rng.choice([0, 0, 1, 3, 12]) :]


def answers(analysis, rng):
    length = len(analysis.source.text)
    offsets = rng.choices(range(length), k=6)
    return repr(
        [
            api.diagnose(analysis),
            api.outline(analysis),
            analysis.tree.program,
            [line.text for line in analysis.listing("scopes")],
            api.artifact_data(analysis.artifact),
            api.location_hints(analysis, (0, length)),
            [(api.hover(analysis, at), api.definition(analysis, at), api.occurrences(analysis, at)) for at in offsets],
        ]
    ).split(", ")


def share_kept(name, text, seed, steps, mending=0.6):
    """Compare after each edit, and return how often an analysis was changed in place."""
    rng, kept, good = random.Random(seed), 0, text
    analysis = Analysis(Source(text, name))
    seen = {analysis}
    for step in range(steps):
        if not analysis.compilation.diagnostics:
            good = text
        before, text = text, good if text != good and rng.random() < mending else edit(text, rng)
        analysis = analysis.edited(analysis.source.edited(text))
        if analysis in seen:
            kept += 1
            fresh = Analysis(Source(text, name))
            assert analysis.source.line_starts == fresh.source.line_starts
            assert answers(analysis, random.Random(step)) == answers(fresh, random.Random(step)), (before, text)
        seen.add(analysis)
    return kept / steps


@pytest.mark.parametrize(
    ("name", "text", "config"),
    [("a.js", SCOPES, ""), ("a.js", MODULE, ""), ("a.tsx", TYPED, ""), ("a.tsx", TYPED, '"module": "commonjs"')],
    ids=["commonjs", "module", "typescript", "typescript lowered"],
)
def test_edits_give_the_answers_of_a_fresh_analysis(name, text, config, tmp_path):
    (tmp_path / "tsconfig.json").write_text(f'{{"compilerOptions": {{"target": "esnext", {config}}}}}')
    shares = [share_kept(str(tmp_path / name), text, seed, 25) for seed in range(3)]
    assert sum(shares) / len(shares) > (0.1 if name.endswith("tsx") else 0.5)


def test_so_do_edits_that_leave_errors_behind():
    assert sum(share_kept("a.js", WRAPPED, seed, 12, mending=0.1) for seed in range(3)) > 1


def test_so_do_edits_to_a_real_package():
    path = PACKAGES / "mustache" / "mustache.js"
    assert share_kept(str(path), Path(path).read_text("utf-8"), 1, 12) > 0.3


@pytest.mark.parametrize(
    ("text", "replaced"),
    [("let count = p, more;", {"chosen"}), ("let count = 0, total;", {"outer", "chosen", "method", "nested"})],
)
def test_an_edit_keeps_the_scopes_of_the_other_functions(text, replaced):
    analysis = Analysis(Source(SCOPES, "a.js"), on_disk=False)
    before = set(analysis.resolution.functions)
    edited = analysis.edited(Source(SCOPES.replace("let count = 0;", text), "a.js"))
    assert {each.name for each in before - set(edited.resolution.functions)} == replaced


def test_an_error_elsewhere_and_a_brace_that_is_closed_again_need_no_fresh_analysis():
    text = SCOPES.replace("return `", "return * `")
    first = analysis = Analysis(Source(text, "a.js"), on_disk=False)
    for typed, is_kept in ("f();", True), ("if (a) {", False), ("if (a) { g", False), ("if (a) { g }", True):
        edited = text.replace("total += a;", f"total += a; {typed}")
        analysis = analysis.edited(analysis.source.edited(edited))
        assert (analysis is first) == is_kept
    assert [each.start for each in analysis.compilation.diagnostics] == [edited.index("* `")]


def test_the_edit_between_two_texts_and_their_lines_are_found():
    rng = random.Random(1)
    for _ in range(2000):
        old, new = ("".join(rng.choices("a\r\n", k=rng.randrange(7))) for _ in range(2))
        start, old_end, new_end = find_edit(old, new)
        assert old[:start] + new[start:new_end] + old[old_end:] == new
        earlier = Source(old)
        assert earlier.line_starts[0] == 0
        assert earlier.edited(new).line_starts == Source(new).line_starts, (old, new)
