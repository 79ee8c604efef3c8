"""JSX and decorators. They are not JavaScript, but common enough to be named, once, and stepped over."""

from __future__ import annotations

import re

from glassjs.syntax import ast
from glassjs.syntax.grammar import calls, lists, primaries
from glassjs.syntax.state import Parser

_match_tag_start = re.compile(r"<(?:>|([^\W\d][\w$.:-]*+)(?:\s*+(/?>|\{|<)|\s++(?:(\w[\w-]*+)|/[/*])))").match
_find_in_tag = re.compile(r"""(?s)"[^"]*+"|'[^']*+'|//[^\n]*+|/\*.*?(?:\*/|\Z)|/>|[<>{}]|\Z""").search
_find_in_text = re.compile(r"</|[<{}]|\Z").search


def report_unsupported(p: Parser, where: ast.Node | None, code: str, message: str) -> None:
    """One message for each kind of thing is enough."""
    if message not in p.unsupported and not p.ambient:
        p.unsupported.add(message)
        p.report(where, "typescript-unsupported" if p.ts else code, message)


def skip_decorators(p: Parser) -> None:
    while p.kind == "@":
        start = p.start
        p.advance()
        p.descend()
        primaries.parse_primary(p)
        while p.kind in (".", "(") or (p.ts and p.ts.skip_suffix(p)):
            if p.kind == "(":
                lists.parse_list(p, "(", calls.parse_element)
            elif p.eat(".") and p.kind != "end":
                p.advance()
        p.depth -= 1
        message = "Decorators are not supported; compile the file with tsc or esbuild and run the output"
        report_unsupported(p, ast.Node(start, p.last_end), "decorator", message)


def at_jsx(p: Parser) -> bool:
    """Whether the `<` where an operand is due opens a tag. In TypeScript it may open a type instead."""
    tag = _match_tag_start(p.text, p.start)
    if not tag or not p.ts or not tag[1]:
        return tag is not None
    name, mark, attribute = tag.groups()
    if name in ("const", "typeof", "keyof", "readonly", "unique", "new", "abstract") or attribute == "extends":
        return False
    if p.source.name.endswith("x"):
        return True
    if mark == ">":
        return f"</{name}>" in p.text[tag.end() : tag.end() + 200].partition("\n")[0].partition(";")[0]
    return bool(attribute) or mark in ("/>", "{")


def skip_jsx(p: Parser) -> ast.Node:
    start = p.start
    tag = _match_tag_start(p.text, start)
    assert tag
    message = "JSX is not supported; compile the file with esbuild, Babel or tsc and run the output"
    report_unsupported(p, ast.Node(start, max(tag.end(1), start + 2)), "jsx", message)
    offset, complete = _skip_element(p, start + 1)
    if not p.halted_at:
        p.kind, p.start, p.end = "invalid", offset, offset
        p.advance()
        if not complete:
            p.halt()
    return ast.Invalid(start, p.last_end)


def _skip_element(p: Parser, offset: int) -> tuple[int, bool]:
    """Go from inside an opening tag past its closing one. Return where that ends, and whether it was found."""
    elements, angles, closing = 0, 1, False  # `angles` counts the open `<` of the current tag
    while (angles or elements) and not p.halted_at:
        found = (_find_in_tag if angles else _find_in_text)(p.text, offset)
        assert found
        mark, offset = found[0], found.end()
        if mark in ("", "}"):
            return found.start(), False
        if mark == "{":
            offset = _skip_embedded(p, offset)
        elif mark in ("<", "</"):
            angles, closing = angles + 1, mark == "</"
        elif mark in (">", "/>"):
            angles -= 1
            if mark == ">" and not angles:
                elements += -1 if closing else 1
    return offset, True


def _skip_embedded(p: Parser, offset: int) -> int:
    p.kind, p.start, p.end = "{", offset - 1, offset
    opener = p.open("{")
    if p.kind != "}":
        calls.parse_element(p)
    if p.kind != "}":
        p.unclosed("}", opener, "'}'")
    p.depth -= 1
    return p.end
