"""Property access, calls, `new`, `super` and `import()`."""

from __future__ import annotations

from glassjs.limits import MAX_CHAIN
from glassjs.syntax import ast, names
from glassjs.syntax.goal import Goal
from glassjs.syntax.grammar import expressions, lists, primaries
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import PROPERTY_NAMES

_SHORT_CHAIN = 4  # even at the deepest nesting, such chains add up to less than the limit


def parse_chain(p: Parser, node: ast.Node, start: int, in_new: bool = False) -> ast.Node:
    """The accesses, calls and templates after an operand. The callee of `new` ends before its first call."""
    links = 0
    in_optional = False
    while links <= MAX_CHAIN:
        kind = p.kind
        if kind == ".":
            p.advance()
            node = _finish_member(p, node, start, False)
        elif kind == "(" and not in_new:
            arguments = lists.parse_list(p, "(", parse_element)
            node = ast.Call(start, p.last_end, node, arguments, False)
        elif kind == "[":
            node = _parse_index(p, node, start, False)
        elif kind == "?.":
            in_optional = True
            node = _parse_optional_link(p, node, start, in_new)
        elif kind == "`":
            node = _parse_tagged(p, node, start, in_optional)
        elif p.ts and p.ts.skip_suffix(p):
            continue
        else:
            break
        links += 1
    if links > _SHORT_CHAIN:
        p.check_chain(start, links)
    return ast.OptionalChain(start, p.last_end, node) if in_optional else node


def parse_element(p: Parser) -> ast.Node:
    """An argument or an item of an array."""
    return parse_spread(p) if p.kind == "..." else expressions.parse_assignment(p)


def parse_spread(p: Parser) -> ast.Spread:
    start = p.start
    p.advance()
    argument = expressions.parse_assignment(p)
    node = ast.Spread(start, p.last_end, argument)
    if p.kind == ",":
        p.before_comma.add(node)
    return node


def _finish_member(p: Parser, node: ast.Node, start: int, optional: bool) -> ast.Node:
    key: ast.Node
    if p.kind in PROPERTY_NAMES:
        key = ast.Literal(p.start, p.end, p.value)
        p.advance()
    elif p.kind == "private":
        if type(node) is ast.Super:
            p.report(None, "invalid-super", "Unexpected private field: 'super' has no private members")
        key = names.use_private(p)
    else:
        return ast.Member(start, p.start, node, p.unexpected("a property name"), True, optional)
    return ast.Member(start, key.end, node, key, False, optional)


def _parse_index(p: Parser, node: ast.Node, start: int, optional: bool) -> ast.Node:
    opener = p.open("[")
    index = expressions.parse_expression(p)
    lists.close_group(p, "]", opener)
    return ast.Member(start, p.last_end, node, index, True, optional)


def _parse_optional_link(p: Parser, node: ast.Node, start: int, in_new: bool) -> ast.Node:
    if in_new:
        p.report(None, "invalid-optional-chain", "Invalid optional chain from new expression")
    p.advance()
    if p.ts and p.kind == "<":
        p.ts.skip_type_arguments(p)
    if p.kind == "(":
        arguments = lists.parse_list(p, "(", parse_element)
        return ast.Call(start, p.last_end, node, arguments, True)
    if p.kind == "[":
        return _parse_index(p, node, start, True)
    return node if p.kind == "`" else _finish_member(p, node, start, True)


def _parse_tagged(p: Parser, tag: ast.Node, start: int, in_optional: bool) -> ast.Node:
    template = primaries.parse_template(p, tagged=True)
    if in_optional:
        p.report(template, "invalid-optional-chain", "Invalid tagged template on optional chain")
    if not isinstance(template, ast.TemplateLiteral):
        return ast.Invalid(start, p.last_end)
    return ast.TaggedTemplate(start, p.last_end, tag, template)


def parse_new(p: Parser) -> ast.Node:
    start = p.start
    p.advance()
    if p.eat("."):
        return _finish_new_target(p, start)
    callee_start = p.start
    if p.kind in ("import", "super") and p.peek().kind == "(":
        p.report(None, "invalid-new", f"Cannot use new with {p.kind}()")
    p.descend()
    # `new async()` has no arrow in it, and its arguments are those of `new`.
    is_name = p.raw == "async" and p.peek().kind != "function"
    callee = primaries.parse_reference(p) if is_name else primaries.parse_primary(p)
    callee = parse_chain(p, callee, callee_start, in_new=True)
    p.depth -= 1
    arguments = lists.parse_list(p, "(", parse_element) if p.kind == "(" else []
    return ast.New(start, p.last_end, callee, arguments)


def _finish_new_target(p: Parser, start: int) -> ast.Node:
    p.expect("target")
    node = ast.NewTarget(start, p.last_end)
    message = "new.target expression is not allowed here, outside a function"
    return node if p.context.new_target else p.report(node, "invalid-new-target", message)


def parse_super(p: Parser) -> ast.Node:
    node = ast.Super(p.start, p.end)
    p.advance()
    if p.ts and p.kind == "<":
        p.ts.skip_type_arguments(p)
    if p.kind == "(":
        allowed, where = p.context.super_call, "super() belongs in the constructor of a class that extends another"
    elif p.kind in (".", "["):
        allowed, where = p.context.super_property, "super.name belongs in a method"
    else:
        p.unexpected("'(', '.' or '[' after 'super'")
        return ast.Invalid(node.start, node.end)
    return node if allowed else p.report(node, "invalid-super", f"'super' keyword unexpected here: {where}")


def parse_import_expression(p: Parser) -> ast.Node:
    start = p.start
    p.advance()
    if p.eat("."):
        p.expect("meta")
        node = ast.ImportMeta(start, p.last_end)
        if p.goal is Goal.MODULE:
            return node
        return p.report(node, "module-syntax", "Cannot use 'import.meta' outside a module")
    arguments = lists.parse_list(p, "(", expressions.parse_assignment)
    if len(arguments) not in (1, 2):
        return p.report(ast.Node(start, p.last_end), "invalid-import", "import() takes a specifier and, maybe, options")
    return ast.ImportCall(start, p.last_end, arguments[0], arguments[1] if len(arguments) == 2 else None)
