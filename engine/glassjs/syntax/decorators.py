"""Decorators and `accessor` fields: their grammar, and the members that they add to a class.

accessor x = 1
get x() { return this.#storage }  set x(value) { this.#storage = value }  #storage = 1

A private method cannot be replaced, so a decorated one becomes a getter that asks `DECORATION` for the replacement.
"""

from __future__ import annotations

from glassjs.syntax import ast, generated, names
from glassjs.syntax.grammar import calls, lists, primaries, statements
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import PROPERTY_NAMES

Member = ast.Method | ast.Field | ast.StaticBlock

_METHOD_KINDS = {"method": "method", "get": "getter", "set": "setter"}


def parse_decorators(p: Parser) -> ast.Decorators:
    start, expressions = p.start, []
    if p.options.config_error:
        p.report(None, "unreadable", p.options.config_error)
    while p.eat("@"):
        p.descend()
        expressions.append(_parse_decorator(p))
        p.depth -= 1
    return ast.Decorators(start, p.last_end, expressions, "class", p.options.legacy_decorators, [])


def _parse_decorator(p: Parser) -> ast.Node:
    """`(expression)`, or a dotted name that may be called. TypeScript allows any chain of calls and names."""
    start, links = p.start, 0
    if p.kind not in ("(", "name"):
        return p.unexpected("the name of a decorator")
    is_open = p.kind == "name"
    node = primaries.parse_reference(p) if is_open else statements.parse_condition(p)
    while is_open or p.ts:
        if p.eat("."):
            node = ast.Member(start, p.end, node, _parse_key(p), False, False)
        elif p.kind == "(":
            arguments = lists.parse_list(p, "(", calls.parse_element)
            node, is_open = ast.Call(start, p.last_end, node, arguments, False), False
        elif not (p.ts and p.ts.skip_suffix(p)):
            break
        links += 1
    p.check_chain(start, links)
    return node


def _parse_key(p: Parser) -> ast.Node:
    if p.kind == "private":
        return names.use_private(p)
    key = ast.Literal(p.start, p.end, p.value)
    if p.kind in PROPERTY_NAMES:
        p.advance()
    else:
        p.unexpected("a property name")
    return key


def parse_class_decorators(p: Parser, prefixes: tuple[str, ...] = ()) -> bool:
    """Leave them in `p.decorators`, and return whether a class follows, perhaps after some of the `prefixes`."""
    if p.decorators:
        p.report(None, "invalid-decorator", "Decorators go before 'export' or after it, not in both places")
    p.decorators = None
    decorators = parse_decorators(p)
    ahead = p.peek() if p.raw in prefixes else p
    while ahead.raw in prefixes:
        ahead = ahead.peek()
    if ahead.kind != "class" and not (ahead.kind == "@" and ahead is not p):
        p.unexpected("a class after a decorator")
        return False
    p.decorators = decorators
    return True


def decorate_member(p: Parser, member: Member | None, decorators: ast.Decorators) -> None:
    if isinstance(member, ast.Field):
        decorators.kind = member.decorators.kind if member.decorators else "field"
    elif isinstance(member, ast.Method) and member.function.kind != "constructor":
        decorators.kind = _METHOD_KINDS[member.function.kind]
    else:
        p.report(decorators, "invalid-decorator", "Only a class, a field or a method with a body can be decorated")
        return
    if decorators.is_legacy and type(member.key) is ast.PrivateName:
        p.report(decorators, "invalid-decorator", "With experimentalDecorators, a private name cannot be decorated")
    member.start, member.decorators = decorators.start, decorators


def finish_class(p: Parser, node: ast.Class) -> None:
    """Expand its members. A class with any decorator in it gets `Decorators` of its own, if only empty ones."""
    node.members = [new for old in node.members for new in _expand(old)]
    if not node.decorators and any(ast.decorators_of(member) for member in node.members):
        node.decorators = ast.Decorators(node.start, node.start, [], "class", p.options.legacy_decorators, [])


def _expand(member: Member) -> list[Member]:
    if isinstance(member, ast.StaticBlock) or not member.decorators:
        return [member]
    decorators = member.decorators
    members = _expand_accessor(member, decorators) if decorators.kind == "accessor" else [member]
    if type(member.key) is ast.PrivateName and decorators.expressions:
        _expose_private(member.key, decorators, [each for each in members if isinstance(each, ast.Method)])
    return [*members]


def _expand_accessor(field: ast.Method | ast.Field, decorators: ast.Decorators) -> list[ast.Method | ast.Field]:
    assert isinstance(field, ast.Field)
    key, at = field.key, ast.Node(field.key.start, field.key.start)
    storage = f"#storage@{field.start}"
    this = ast.This(at.start, at.end)
    read = generated.function("get", [], _private(this, storage))
    write = generated.function("set", ["value"], generated.assign(_private(this, storage), generated.name(at, "value")))
    second_key = generated.name(at, ast.computed_key_name(field)) if field.computed else key
    getter = ast.Method(field.start, key.end, key, read, field.computed, field.static)
    setter = ast.Method(at.start, at.end, second_key, write, field.computed, field.static)
    store = ast.Field(key.end, field.end, ast.PrivateName(key.end, key.end, storage), field.value, False, field.static)
    if field.value and not field.computed and isinstance(key, ast.Literal | ast.PrivateName):
        store.value = generated.named(key.name if isinstance(key, ast.PrivateName) else str(key.value), field.value)
    if decorators.expressions:
        getter.decorators = decorators
    if decorators.expressions and not decorators.is_legacy:
        store.decorators = ast.Decorators(decorators.start, decorators.start, [], "storage", False, [])
    return [getter, setter, store]


def _private(holder: ast.Node, name: str) -> ast.Node:
    return ast.Member(holder.start, holder.end, holder, ast.PrivateName(holder.start, holder.end, name), False, False)


def _expose_private(key: ast.PrivateName, decorators: ast.Decorators, methods: list[ast.Method]) -> None:
    """Give the decorators the functions for `context.access`, and the member's own, which forwarders replace."""
    at = ast.Node(key.start, key.start)
    holder, value = generated.name(at, "object"), generated.name(at, "value")
    has = ast.Binary(at.start, at.end, "in", ast.PrivateName(at.start, at.end, key.name), holder, at.start)
    write = generated.assign(_private(generated.name(at, "object"), key.name), value)
    decorators.functions = [
        generated.function("arrow", ["object"], has),
        generated.function("arrow", ["object"], _private(generated.name(at, "object"), key.name)),
        generated.function("arrow", ["object", "value"], ast.Unary(at.start, at.end, "void", write)),
        *(method.function for method in methods),
    ]
    for method in methods:
        decorators.end = max(decorators.end, method.function.end)
        method.function = _forwarder(at, decorators.start, method.function.kind)


def _forwarder(at: ast.Node, element: int, kind: str) -> ast.Function:
    parameters = ["value"] if kind == "set" else []
    arguments = generated.literal(at, element), generated.literal(at, kind), ast.This(at.start, at.end)
    forward = generated.member(generated.name(at, ast.DECORATION), "forward")
    result = generated.call(forward, *arguments, *(generated.name(at, name) for name in parameters))
    return generated.function("set" if kind == "set" else "get", parameters, result)
