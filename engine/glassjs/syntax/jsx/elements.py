"""The grammar of JSX. An element leaves a `Call` in the tree, which `lowering` fills in at the end of the file."""

from __future__ import annotations

import re

from glassjs.record import record
from glassjs.syntax import ast
from glassjs.syntax.diagnostic import Related
from glassjs.syntax.grammar import calls, expressions
from glassjs.syntax.jsx.text import attribute_value, text_value
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import PROPERTY_NAMES
from glassjs.text import to_units

_match_tag_start = re.compile(r"<(?:>|((?:[^\W\d]|\$)[\w$.:-]*+)(?:\s*+(/?>|\{|<)|\s++(?:([\w$][\w-]*+)|/[/*])))").match
_match_name_rest = re.compile(r"[\w$-]*+").match
_match_text = re.compile(r"[^<>{}]*+").match
_TYPE_WORDS = "const", "typeof", "keyof", "readonly", "unique", "new", "abstract"


@record
class Element:
    call: ast.Call
    tag: ast.Node | None  # None for a fragment
    head_end: int  # where its name ends
    attributes: list[ast.Property | ast.Spread]
    children: list[ast.Node]


def at_element(p: Parser) -> bool:
    """Whether the `<` where an operand is due opens a tag. In TypeScript it may open a type instead."""
    if p.options.jsx:
        return _at_tag(p)
    tag = _match_tag_start(p.text, p.start)
    if not tag or not p.ts or not tag[1]:
        return tag is not None
    name, mark, attribute = tag.groups()
    if name in _TYPE_WORDS or attribute == "extends":
        return False
    if mark == ">":
        return f"</{name}>" in p.text[tag.end() : tag.end() + 200].partition("\n")[0].partition(";")[0]
    return bool(attribute) or mark in ("/>", "{")


def _at_tag(p: Parser) -> bool:
    """In a .tsx file, only `<T,`, `<T =` and `<T extends U` begin the type parameters of an arrow."""
    first = p.peek()
    if not p.ts or first.kind not in PROPERTY_NAMES:
        return first.kind in PROPERTY_NAMES or first.kind.startswith(">")
    second = first.peek()
    if first.kind == "const" and second.kind == "name":
        second = second.peek()
    if second.kind == "extends":
        return second.peek().kind in ("=", ">", "/")
    return second.kind not in (",", "=")


def parse_jsx(p: Parser) -> ast.Node:
    start, unpaired_braces = p.start, p.unpaired_braces
    if not p.jsx_elements:
        _check_allowed(p)
    is_outermost, p.in_jsx = not p.in_jsx, True
    node = _parse_element(p)
    if p.kind == "<" and _match_tag_start(p.text, p.start):
        p.fail("invalid-jsx", "Adjacent JSX elements need one parent; put them between <> and </>")
    p.in_jsx = not is_outermost
    if p.halted_at and is_outermost and not p.stopped:
        from glassjs.syntax.recovery.resume import resume_after_jsx

        p.unpaired_braces = unpaired_braces
        resume_after_jsx(p, start)
    # the element ran on into the text after it
    return node if node.end <= p.last_end else ast.Invalid(start, p.last_end)


def _check_allowed(p: Parser) -> None:
    if not p.options.jsx:
        message = "JSX needs a .tsx file" if p.ts else "Unexpected token '<': JSX needs a .js, .jsx or .tsx file"
        p.report(ast.Node(p.start, max(p.peek().end, p.end)), "jsx", message)
    elif p.options.config_error:
        p.report(None, "unreadable", p.options.config_error)


def _parse_element(p: Parser) -> ast.Node:
    start = p.start
    p.descend()
    p.expect("<")
    name, tag = ("", None) if p.kind.startswith(">") else _parse_tag_name(p)
    head = ast.Node(start, p.last_end)
    if p.ts and p.kind in ("<", "<<"):
        p.ts.skip_type_arguments(p)
    call = ast.Call(start, start, ast.Invalid(start, start), [], False)
    element = Element(call, tag, head.end, [], [])
    p.jsx_elements.append(element)
    while p.kind in PROPERTY_NAMES or p.kind == "{":
        element.attributes.append(_parse_attribute(p))
    if tag is not None and p.kind in ("/", "/="):
        _take(p, "/")
        _take(p, ">")
    else:
        _take(p, ">")
        _parse_children(p, element.children, name, head)
        _parse_closing_tag(p, name, head)
    p.depth -= 1
    call.end = p.last_end
    return call


def _take(p: Parser, mark: str) -> None:
    """Take a punctuator, which the lexer may have joined to the text after it, as in `<b>=`."""
    if p.kind.startswith(mark):
        p.rescan(mark, p.start, p.start + 1)
    p.expect(mark)


def _parse_word(p: Parser) -> ast.Literal:
    """A name, in which JSX allows hyphens."""
    start = p.start
    if p.kind not in PROPERTY_NAMES:
        p.unexpected("a name")
        return ast.Literal(start, start, "")
    rest = _match_name_rest(p.text, p.end)
    assert rest
    p.rescan("name", start, rest.end())
    word = ast.Literal(start, p.end, to_units(p.raw))
    p.advance()
    return word


def _parse_name(p: Parser) -> ast.Literal:
    """A word, or `namespace:word`."""
    name = _parse_word(p)
    if p.eat(":"):
        local = _parse_word(p)
        return ast.Literal(name.start, local.end, f"{name.value}:{local.value}")
    return name


def _parse_tag_name(p: Parser) -> tuple[str, ast.Node]:
    """Its text and its value. A tag of HTML is a string, and a component is a variable."""
    first = _parse_name(p)
    name, start = str(first.value), first.start
    is_html = "a" <= name[:1] <= "z" and p.kind != "." and name != "this"
    if is_html or not name or "-" in name or ":" in name:
        return name, first
    node: ast.Node = ast.This(start, first.end) if name == "this" else ast.Identifier(start, first.end, name)
    links = 0
    while p.eat("."):
        p.descend()
        key = _parse_word(p)
        name, node, links = f"{name}.{key.value}", ast.Member(start, key.end, node, key, False, False), links + 1
    p.depth -= links
    return name, node


def _parse_attribute(p: Parser) -> ast.Property | ast.Spread:
    start = p.start
    if p.kind == "{":
        opener = p.open("{")
        p.expect("...")
        spread = expressions.parse_assignment(p)
        p.close("}", opener)
        return ast.Spread(start, p.last_end, spread)
    name = _parse_name(p)
    value = _parse_attribute_value(p) if p.eat("=") else ast.Literal(name.start, name.end, True)
    return ast.Property(start, p.last_end, name, value, "init", False, False)


def _parse_attribute_value(p: Parser) -> ast.Node:
    start, quote = p.start, p.raw[:1]
    if p.kind == "<":
        return _parse_element(p)
    if p.kind == "{":
        opener = p.open("{")
        value = expressions.parse_expression(p)
        p.close("}", opener)
        return value
    if quote not in ('"', "'"):
        return p.unexpected("a string or '{'")
    end = p.text.find(quote, start + 1) + 1
    if not end:
        return p.fail("unterminated-string", f"Unterminated string: the closing {quote} is missing")
    p.rescan("string", start, end)
    p.advance()
    return ast.Literal(start, end, attribute_value(p.text[start + 1 : end - 1]))


def _parse_children(p: Parser, children: list[ast.Node], name: str, head: ast.Node) -> None:
    """Up to the `</` of a closing tag. What the lexer has read ahead is text, so it is scanned again."""
    while not p.halted_at:
        text = _match_text(p.text, p.last_end)
        assert text
        start, end = text.span()
        if value := text_value(text[0]):
            children.append(ast.Literal(start, end, value))
            p.rescan("text", start, end)
            p.advance()
        mark = p.text[end : end + 1]
        p.rescan(mark or "end", end, end + len(mark))
        if mark == "{":
            _parse_embedded(p, children)
        elif mark != "<":
            _refuse_in_text(p, name, head)
        elif p.peek().kind == "/":
            return
        else:
            children.append(_parse_element(p))


def _parse_embedded(p: Parser, children: list[ast.Node]) -> None:
    opener = p.open("{")
    if p.kind != "}":
        children.append(calls.parse_spread(p) if p.kind == "..." else expressions.parse_expression(p))
    p.close("}", opener)


def _still_open(name: str, head: ast.Node) -> Related:
    return Related(head.start, head.end, f"this <{name}> is still waiting for its </{name}>")


def _refuse_in_text(p: Parser, name: str, head: ast.Node) -> None:
    if p.kind == "end":
        p.fail("unexpected-end", f"Unexpected end of input (expected </{name}>)", _still_open(name, head))
    else:
        message = f"Unexpected token '{p.kind}' in JSX text: write {{'{p.kind}'}}, or put </{name}> before it"
        p.fail("invalid-jsx", message, _still_open(name, head))


def _parse_closing_tag(p: Parser, name: str, head: ast.Node) -> None:
    start = p.start
    p.expect("<")
    p.expect("/")
    closing = "" if p.kind.startswith(">") else _parse_tag_name(p)[0]
    if closing != name and not p.halted_at:
        p.rescan("invalid", start, p.start + 1 if p.kind.startswith(">") else p.last_end)
        p.fail("invalid-jsx", f"Unexpected </{closing}> (expected </{name}>)", _still_open(name, head))
    _take(p, ">")
