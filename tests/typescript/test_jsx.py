import random

import pytest

from glassjs.analysis import Analysis, Source, diagnose, hover
from tests.host.running import run_here, write_tree
from tests.typescript.oracle import assert_runs_as_with_tsc, tsconfig


def runtime(package):
    """A package whose functions record how they are called."""
    record = "for (const name of NAMES) exports[name] = (...values) => [`PACKAGE ${name}`, ...values];"
    text = f"{record} exports.Fragment = 'PACKAGE Fragment';".replace("PACKAGE", package)
    exports = '{"exports": {".": "./index.js", "./jsx-runtime": "./index.js", "./jsx-dev-runtime": "./dev.js"}}'
    return {
        f"node_modules/{package}/package.json": exports,
        f"node_modules/{package}/index.js": text.replace("NAMES", "['createElement', 'h', 'jsx', 'jsxs']"),
        f"node_modules/{package}/dev.js": text.replace("NAMES", "['jsxDEV']").replace(
            "...values]", "values.slice(0, 4), values[4].lineNumber]"
        ),
    }


RUNTIMES = runtime("react") | runtime("preact")
TAGS = "a", "my-tag", "svg:rect", "Card", "ui.Button", "ui.forms.input", "_x", "$", "class", "Été"
NAMES = "id", "key", "data-x", "xlink:href", "for", "children", "aria-1"
TEXT = " ", "  ", "\n", "\n    ", "\t", "word", "it's", '"', "//", "/*", "=", "é😀", "\xa0", "\\n", "`", "&", "&amp;"
TEXT += "&nbsp;", "&#65;", "&#x1F600;", "&bogus;", "&apos;", "&#32;"
VALUES = "n++", "1 < 2", "'}'", "`${n}>`", "/>/.source", "[n as number]", "{ a: 1 }", "null", "(<T,>(x: T) => x)(n)"


def random_text(rng):
    return "".join(rng.choices(TEXT, k=rng.randrange(6)))


def random_value(rng, depth):
    return f"n ? {random_element(rng, depth - 1)} : 0" if depth and rng.random() < 0.3 else rng.choice(VALUES)


def random_attribute(rng, name, depth):
    text = random_text(rng)
    quoted = "'{}'".format(text.replace("'", "")), '"{}"'.format(text.replace('"', ">"))
    values = *quoted, f"{{{random_value(rng, depth)}}}", "<b/>"
    return rng.choice([name, "{...rest}", f"/* c */ {name}", *(f"{name}={value}" for value in values)])


def random_element(rng, depth):
    tag = rng.choice([*TAGS, ""])
    names = rng.sample(NAMES, rng.randrange(4)) if tag else []
    head = tag + rng.choice(["", "<string>"] if tag == "Card" else [""])
    head += "".join(rng.choice(" \n") + random_attribute(rng, name, depth) for name in names)
    if tag and rng.random() < 0.25:
        return f"<{head}/>"
    choices = [random_text, random_text, lambda rng: rng.choice(["{}", "{/* c */}", "{...list}"])]
    choices += [lambda rng: f"{{{random_value(rng, depth)}}}", lambda rng: random_element(rng, depth - 1)] * bool(depth)
    return f"<{head}>{''.join(rng.choice(choices)(rng) for _ in range(rng.randrange(5)))}</{tag}>"


@pytest.mark.parametrize(("seed", "jsx"), [(1, "react"), (2, "react-jsx"), (3, "react-jsxdev")])
def test_random_elements_make_the_calls_that_tsc_makes(tmp_path, seed, jsx):
    rng = random.Random(seed)
    head = """import * as React from "react";
const Card = "C", _x = "_", $ = "$", Été = "É", ui = { Button: "B", forms: { input: "i" } };
const rest = { id: 0, key: "spread" }, list = [1, 2];
let n = 0;
const show = (value: unknown) => console.log(JSON.stringify(value));
"""
    main = head + "".join(f"show({random_element(rng, 3)});\n" for _ in range(120))
    assert len(assert_runs_as_with_tsc(tmp_path, {**RUNTIMES, "main.tsx": main}, "main.tsx", jsx=jsx)) > 5000


@pytest.mark.parametrize(
    ("head", "options", "expected"),
    [
        ("", None, "react jsx"),
        ('import React from "react";', None, "react createElement"),
        ('const React = require("react");', None, "react createElement"),
        ('import { h, Fragment } from "preact";', None, "preact h"),
        ("/** @jsxImportSource preact */", {"jsx": "react"}, "preact jsx"),
        (
            '"use client";\n// @jsx p.h\n/* @jsxFrag p.Fragment */ import p from "preact";',
            {"jsx": "react-jsx"},
            "preact h",
        ),
        ('/* @jsxRuntime automatic */ import React from "react";', None, "react jsx"),
        ('import React from "react";', {"jsx": "react-jsx", "jsxImportSource": "preact"}, "preact jsx"),
        ('import p from "preact";', {"jsxFactory": "p.h", "jsxFragmentFactory": "p.Fragment"}, "preact h"),
        ("", {"jsx": "preserve"}, "react jsx"),
    ],
)
@pytest.mark.parametrize("name", ["main.js", "main.jsx", "main.tsx"])
def test_pragmas_then_options_then_imports_choose_the_runtime(tmp_path, name, head, options, expected):
    main = f"{head}\nconsole.log(...(<></>).slice(0, 2))"
    write_tree(tmp_path, {**RUNTIMES, name: main, **(tsconfig(**options) if options else {})})
    assert run_here(tmp_path / name) == (0, f"{expected} {expected.split()[0]} Fragment\n", "")


def test_line_endings_do_not_change_an_element(tmp_path):
    main = '\ufeffconsole.log(JSON.stringify(<a b="1\n2">\n  x\n  y\n</a>))'.replace("\n", "\r\n")
    write_tree(tmp_path, {**RUNTIMES, "main.jsx": main})
    assert run_here(tmp_path / "main.jsx").stdout == '["react jsx","a",{"b":"1\\n2","children":"x y"}]\n'


def test_an_error_inside_an_element_has_its_own_place(tmp_path):
    write_tree(tmp_path, {**RUNTIMES, "main.jsx": "const user = null;\n<p>\n  Hello {user.name}\n</p>"})
    assert "main.jsx:3:15" in run_here(tmp_path / "main.jsx").stderr


COMPONENT = """export function List({ items, Row }) {
  return (
    <ul className="list">
      {items.map((item) => (
        <Row key={item.id} onClick={() => { remove(item); }}>
          It's {item.price * 2} <b>now</b>
        </Row>
      ))}
    </ul>
  );
}
export const after = () => <p>{1}</p>;
"""


@pytest.mark.parametrize(("word", "shown"), [("* 2", "item.price * 2"), ("Row key", "Row"), ("id}", "item.id")])
def test_hover_finds_the_expression_inside_an_element(word, shown):
    found = hover(Analysis(Source(COMPONENT, "list.jsx"), on_disk=False), COMPONENT.index(word))
    assert COMPONENT[slice(*found.span)] == shown
    assert found.code


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("</b>", ""), ("</b>", "</i>"), ("<b>", ""), ("</Row>", ""), ("</ul>", ""), ("</ul>", "</ul"),
        ("</ul>", "</ul><hr/>"), ('"list"', '"list'), ('"list"', "list"), ("* 2}", "* }"), ("* 2}", "* 2"),
        ("{item.id}", "{}"), ("now", "a > b"), ("(item); }", "(item; }"), ("))}", ")}"), ("))}", "))"),
        ("}}>", "}}"), ("<p>{1}</p>", "<p>{1}"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("name", ["list.js", "list.tsx"])
def test_one_mistake_is_listed_once(name, right, wrong):
    assert diagnose(Analysis(Source(COMPONENT, name), on_disk=False)) == []
    analysis = Analysis(Source(COMPONENT.replace(right, wrong), name), on_disk=False)
    assert [each.severity for each in diagnose(analysis)] == ["error"]
    assert [*analysis.listing()]


def test_any_prefix_of_a_file_can_be_analysed():
    for end in range(len(COMPONENT)):
        analysis = Analysis(Source(COMPONENT[:end], "list.tsx"), on_disk=False)
        assert len(diagnose(analysis)) <= 2, COMPONENT[:end]
        assert [*analysis.listing()]


@pytest.mark.parametrize("opening", ["<a>", "<a b=", "<a>{"])
def test_elements_count_towards_the_limit_of_nesting(opening):
    assert [each.code for each in diagnose(Analysis(Source(opening * 5000, "a.jsx"), on_disk=False))] == ["too-deep"]


def test_eval_and_ts_files_have_no_jsx(tmp_path):
    write_tree(tmp_path, {"a.js": "try { eval('<a/>') } catch (error) { console.log(error.name) }", "b.ts": "<a/>"})
    assert run_here(tmp_path / "a.js").stdout == "SyntaxError\n"
    assert "JSX needs a .tsx file" in run_here(tmp_path / "b.ts").stderr
