from glassjs.syntax.options import SourceOptions
from glassjs.syntax.parser import tokenize
from glassjs.syntax.source import Source


def tokens(text, **options):
    return [(token.kind, text[token.start : token.end]) for token in tokenize(Source(text), **options)]


def test_the_parser_decides_between_division_and_a_regular_expression():
    assert [kind for kind, _ in tokens("if (a) /b/g; (a) /b/g // c")] == [
        *("if", "(", "name", ")", "regex", ";"),
        *("(", "name", ")", "/", "name", "/", "name"),
    ]


def test_a_template_is_cut_at_its_substitutions():
    assert tokens("`a${1}b${{}}`") == [
        *(("template", "`a${"), ("number", "1"), ("template", "}b${")),
        *(("{", "{"), ("}", "}"), ("template", "}`")),
    ]


def test_broken_input_is_covered_to_its_end():
    assert tokens("let = = #a 'b") == [("name", "let"), ("=", "="), ("=", "="), ("private", "#a"), ("invalid", "'b")]


def test_tokens_that_typescript_reads_twice_are_listed_once():
    assert [text for _, text in tokens("a < b; f<A<B>>()", options=SourceOptions(typescript=True))] == list(
        "a<b;f<A<B>>()"
    )
