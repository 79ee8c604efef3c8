import pytest

from glassjs.analysis import definition, location_hints, occurrences, outline, paused_variables, written_functions
from tests.analysis.fixtures import analyse, at_cursor, with_marks, without_marks


@pytest.mark.parametrize(
    "marked",
    [
        "let «declare a» = 1; «write a»++; { let a; a } f(«read a», x.a, {«read a»}, () => «read a»)",
        "function «declare f»() { «read f»() } «read f»()",
        "class «declare A» { m() { «read A» } } new «read A»",
        "class A { «declare #a»; m() { this.«read #a»; «read #a» in x } }",
        "{ function «declare f»() {} «read f» } «read f»()",
        "import {b as «declare a»} from 'b'; export {«read a» as c}",
        "«read g»(); function f(g) { g } «read g»",
        "let «declare 𠮷»; «read \\u{20bb7}»",
    ],
)
def test_each_occurrence_leads_to_all_the_others_and_to_the_definition(marked):
    text = without_marks(marked)
    analysis = analyse(text)
    first = occurrences(analysis, marked.index("«"))
    for start, end in (each.span for each in first):
        for offset in start, end:
            found = occurrences(analysis, offset)
            tags = ["declare" if each.declares else "write" if each.writes else "read" for each in found]
            assert with_marks(text, [(*each.span, tag) for each, tag in zip(found, tags, strict=True)]) == marked
            assert definition(analysis, offset) == next((each.span for each in found if each.declares), None)
    assert first


def test_the_outline_nests():
    def shape(symbols):
        return [(f"{each.kind} {each.name}", *shape(each.children)) for each in symbols]

    text = """
        const a = 1, {b, c} = x, d = () => { let e };
        class F { #g; constructor() {} get h() {} static i() {} }
        (function () { function j() {} })();
        F.prototype.k = function () {};
        use({ l() {}, m: 1 });
    """
    assert shape(outline(analyse(text))) == [
        ("constant a",),
        ("constant b",),
        ("constant c",),
        ("function d", ("variable e",)),
        ("class F", ("field #g",), ("constructor constructor",), ("property h",), ("method i",)),
        ("function j",),
        ("function F.prototype.k",),
        ("method l",),
    ]


def test_only_written_functions_get_a_lens():
    assert [info.title for info in written_functions(analyse("class A { x = 1; m() {} } f = () => 1"))] == ["m", "f"]


def test_hints_give_the_register_or_slot():
    text = "function f(a, b) { let c = a; return () => b + c }"
    hints = location_hints(analyse(text), (11, len(text)))
    assert [(text[offset - 1], label) for offset, label in hints] == [("a", "r1"), ("b", "c0"), ("c", "c1")]


def test_inline_values_are_for_what_a_name_means_at_the_stop():
    marked = "let outer, unused;\nfunction f(a) {\n{ let b = a + a }\nlet b = outer;\n$0g(b, () => unused);\nlet z\n}"
    analysis, offset = at_cursor(marked)
    found = [(analysis.source.line_of(span[0]), name) for span, name in paused_variables(analysis, (0, 999), offset)]
    assert found == [(1, "a"), (2, "a"), (3, "b"), (3, "outer"), (4, "b"), (4, "unused")]
