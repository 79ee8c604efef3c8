"""Primary expressions: names, literals, templates, arrays and whatever stands in parentheses."""

from __future__ import annotations

from glassjs.syntax import ast, literals, names
from glassjs.syntax.grammar import calls, classes, expressions, functions, lists, objects
from glassjs.syntax.state import ArrowHead, Parser
from glassjs.text import to_units

_CONSTANTS = {"true": True, "false": False, "null": None}


def parse_primary(p: Parser) -> ast.Node:
    match p.kind:
        case "number":
            return literals.parse_number(p)
        case "string":
            return literals.parse_string(p)
        case "this":
            p.advance()
            return ast.This(p.last_end - 4, p.last_end)
        case "(":
            return _parse_parenthesized(p)
        case "true" | "false" | "null":
            node = ast.Literal(p.start, p.end, _CONSTANTS[p.kind])
            p.advance()
            return node
        case "function":
            return functions.parse_function(p, p.start, is_async=False)
        case "[":
            start = p.start
            elements = lists.parse_list(p, "[", _parse_element_or_hole)
            return ast.ArrayLiteral(start, p.last_end, elements)
        case "{":
            return objects.parse_object(p)
        case "name":
            return _parse_async(p) if p.raw == "async" else parse_reference(p)
        case "new":
            return calls.parse_new(p)
        case "`":
            return parse_template(p, tagged=False)
        case "/" | "/=":
            return _parse_regex(p)
        case "class":
            return classes.parse_class(p)
        case "super":
            return calls.parse_super(p)
        case "import":
            return calls.parse_import_expression(p)
        case "@":
            return _parse_decorated_class(p)
        case "<":
            return _parse_angled(p)
    return p.unexpected("an expression")


def _parse_decorated_class(p: Parser) -> ast.Node:
    from glassjs.syntax.decorators import parse_class_decorators

    return classes.parse_class(p) if parse_class_decorators(p) else ast.Invalid(p.start, p.start)


def _parse_angled(p: Parser) -> ast.Node:
    from glassjs.syntax.jsx import elements

    if elements.at_element(p):
        return elements.parse_jsx(p)
    return p.ts.parse_angled(p) if p.ts else p.unexpected("an expression")


def parse_reference(p: Parser) -> ast.Identifier:
    node = ast.Identifier(p.start, p.end, p.value)
    names.check_reference(p, node)
    p.advance()
    return node


def _parse_element_or_hole(p: Parser) -> ast.Node | None:
    return None if p.kind == "," else calls.parse_element(p)


def _parse_regex(p: Parser) -> ast.Node:
    from glassjs.regexp.parser import check_pattern

    p.scan_regex()
    if p.kind != "regex":
        return p.unexpected()
    pattern, _, flags = to_units(p.raw[1:]).rpartition("/")
    node: ast.Node = ast.RegExpLiteral(p.start, p.end, pattern, flags)
    if message := check_pattern(pattern, flags):
        node = p.report(node, "invalid-regex", message)
    p.advance()
    return node


def parse_template(p: Parser, tagged: bool) -> ast.Node:
    start = p.start
    strings: list[ast.TemplateElement] = []
    values: list[ast.Node] = []
    p.descend()
    while p.kind == ("}" if strings else "`"):
        p.scan_template()
        if p.kind == "invalid":
            break
        strings.append(literals.template_element(p, tagged))
        is_last, opener = p.raw[-1] == "`", p.end - 1
        p.advance()
        if is_last:
            break
        values.append(expressions.parse_expression(p))
        if p.kind != "}":
            from glassjs.syntax.recovery.resume import resume_group

            resume_group(p, opener, "}")
    p.depth -= 1
    if len(strings) > len(values):
        return ast.TemplateLiteral(start, p.last_end, strings, values)
    p.unexpected()
    strings.append(ast.TemplateElement(p.start, p.start, "", ""))
    return ast.TemplateLiteral(start, p.last_end, strings, values)


def _parse_parenthesized(p: Parser) -> ast.Node:
    """An expression in parentheses, or the parameters of an arrow: only the token after the `)` tells."""
    start, before = p.start, p.last_end
    opener = p.open("(")
    inner_start = p.start
    items = lists.parse_items(p, opener, ")", p.ts.parse_item if p.ts else calls.parse_element)
    inner_end, closer = p.last_end, ast.Node(p.start, p.end)
    p.close(")", opener)
    if p.ts:
        p.ts.skip_arrow_return_type(p, before, items)
    if p.kind == "=>":
        return _arrow_head(p, start, items, is_async=False)
    if not items or p.text[inner_end - 1] == "," or (len(items) > 1 or type(items[0]) is ast.Spread):
        return _finish_sequence(
            p, ast.Sequence(inner_start, max(inner_end, items[-1].end if items else inner_start), items), closer
        )
    node = items[0]
    p.parenthesized.add(node)
    if type(node) is ast.Identifier:
        node.parenthesized = True
    return node


def _finish_sequence(p: Parser, node: ast.Sequence, closer: ast.Node) -> ast.Node:
    """Several items in parentheses, or something that only the parameters of an arrow may hold."""
    items = node.expressions
    spread = next((item for item in items if type(item) is ast.Spread), None)
    lacks_item = not items or p.text[node.end - 1] == ","
    if p.halted_at or not (spread or lacks_item):
        node.expressions = [item.argument if type(item) is ast.Spread else item for item in items]
        return node if items else ast.Invalid(node.start, node.end)
    if p.kind == "end":
        p.unexpected()
    elif spread:
        p.report(ast.Node(spread.start, spread.start + 3), "unexpected-token", "Unexpected token '...'")
    elif p.kind == "{":
        p.unexpected("'=>'")
    else:
        p.report(closer, "unexpected-token", "Unexpected token ')' (expected an expression)")
    return ast.Invalid(node.start, node.end)


def _arrow_head(p: Parser, start: int, items: list[ast.Node], is_async: bool) -> ast.Node:
    for item in items:
        p.unless_pattern.pop(item, None)
    p.arrow_head = ArrowHead(ast.Invalid(start, p.last_end), items, is_async)
    return p.arrow_head.placeholder


def _parse_async(p: Parser) -> ast.Node:
    """`async` begins a function or an arrow, or else is an ordinary name."""
    before = p.last_end
    name = parse_reference(p)
    start = name.start
    if p.on_new_line():
        return name
    if p.kind == "function":
        return functions.parse_function(p, start, is_async=True)
    if p.kind == "name" and p.peek().kind == "=>":
        return _arrow_head(p, start, [parse_reference(p)], is_async=True)
    if p.ts:
        p.ts.skip_async_type_parameters(p)
    if p.kind != "(":
        return name
    items = lists.parse_list(p, "(", p.ts.parse_item if p.ts else calls.parse_element)
    if p.ts:
        p.ts.skip_arrow_return_type(p, before, items)
    if p.kind == "=>":
        return _arrow_head(p, start, items, is_async=True)
    return ast.Call(start, p.last_end, name, items, False)
