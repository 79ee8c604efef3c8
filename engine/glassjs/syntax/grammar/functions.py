"""Functions, methods and arrows."""

from __future__ import annotations

from glassjs.syntax import ast, names
from glassjs.syntax.grammar import expressions, lists, patterns, statements
from glassjs.syntax.state import Context, Parser, Scope


def parse_function(p: Parser, start: int, is_async: bool) -> ast.Function:
    """A function expression, from the word `function` on. Its name obeys its own rules for `yield` and `await`."""
    p.advance()
    outer = p.context
    context = p.context = _function_context(is_async, p.eat("*"))
    name = patterns.parse_binding_name(p) if p.kind not in ("(", "<") else None
    p.context = outer
    return _parse_definition(p, start, name, context)


def parse_declaration(p: Parser, needs_name: bool = True) -> ast.Node:
    start = p.start
    is_async = p.eat("async")
    p.advance()
    is_generator = p.eat("*")
    name = None
    if p.kind not in ("(", "<"):
        name = patterns.parse_binding_name(p)
    elif needs_name:
        p.report(ast.Node(start, p.last_end), "missing-name", "Function statements require a function name")
    function = _parse_definition(p, start, name, _function_context(is_async, is_generator), overloads=True)
    if is_signature(function):
        return ast.Empty(start, function.end)
    if name:
        names.declare_function(p, name, plain=not (is_async or is_generator))
    elif needs_name:
        return ast.ExpressionStatement(start, function.end, function)
    return ast.FunctionDeclaration(start, function.end, function)


def is_signature(function: ast.Function) -> bool:
    """Whether it is a TypeScript overload or the like, which has no body and is erased."""
    return type(function.body) is ast.Empty


def at_async_function(p: Parser) -> bool:
    return p.raw == "async" and (ahead := p.peek()).kind == "function" and not ahead.on_new_line()


def parse_method(
    p: Parser,
    start: int,
    kind: str,
    is_async: bool,
    is_generator: bool,
    super_call: bool = False,
    overloads: bool = False,
) -> ast.Function:
    context = Context(kind, is_async, is_generator, True, True, super_call, True, {})
    parameters_start = p.start
    function = _parse_definition(p, start, None, context, overloads)
    parameters = function.parameters
    if kind == "get" and parameters:
        p.report(parameters[0], "accessor-parameters", "Getter must not have any formal parameters")
    elif kind == "set" and (len(parameters) != 1 or type(parameters[0]) is ast.Rest):
        place = parameters[-1] if parameters else ast.Node(parameters_start, parameters_start + 1)
        p.report(place, "accessor-parameters", "Setter must have exactly one formal parameter, and not a rest one")
    return function


def parse_alone(p: Parser, head: ast.Function) -> ast.Function:
    """Parse a function again, from its parameters on. `head` has all but those and the body."""
    if head.kind != "arrow":
        context = Context(head.kind, head.is_async, head.is_generator, True, True, True, True, {})
        return _parse_definition(p, head.start, head.name, context)
    arrow = expressions.parse_nested(p, False)
    assert isinstance(arrow, ast.Function)
    return arrow


def _function_context(is_async: bool, is_generator: bool) -> Context:
    return Context("function", is_async, is_generator, True, False, False, True, {})


def _parse_definition(
    p: Parser, start: int, name: ast.Identifier | None, context: Context, overloads: bool = False
) -> ast.Function:
    """The parameters and the body."""
    outer = p.context
    p.context, parameters_start = context, p.start
    parameters = p.ts.parse_signature(p) if p.ts else lists.parse_list(p, "(", patterns.parse_element, before_body=True)
    if context.last_suspension:
        _refuse_suspension(p, context.last_suspension)
    if p.ts and overloads and p.ts.lacks_body(p):
        nothing = ast.Empty(p.last_end, p.last_end)
        function = ast.Function(start, p.last_end, name, parameters, nothing, context.kind, False, False, p.strict)
    else:
        function = parse_body(p, start, name, parameters, parameters_start)
    p.context = outer
    return function


def _refuse_suspension(p: Parser, node: ast.Node) -> None:
    word = type(node).__name__
    p.report(node, f"invalid-{word.lower()}", f"{word} expression not allowed in formal parameter")


def parse_body(
    p: Parser,
    start: int,
    name: ast.Identifier | None,
    parameters: list[ast.Node],
    parameters_start: int,
    no_in: bool = False,
) -> ast.Function:
    """Finish the function that the current context describes."""
    context, outer_scope, was_strict = p.context, p.scope, p.strict
    bound = [parameter for parameter in parameters if type(parameter) is ast.Identifier]
    is_simple = len(bound) == len(parameters)
    if not is_simple:
        bound = [node for parameter in parameters for node in ast.bound_names(parameter)]
        # Even in a tree with errors, only the last parameter is a rest.
        parameters[:-1] = [node.target if type(node) is ast.Rest else node for node in parameters[:-1]]
    p.scope = Scope(outer_scope, True, {node.name: ("parameter", node) for node in bound})
    has_duplicates = len(p.scope.names) < len(bound)

    if context.kind == "arrow" and p.kind != "{":
        body = expressions.parse_nested(p, no_in)
    else:
        body = (p.bodies is not None and p.bodies.skip(p)) or statements.parse_function_block(p, is_simple)

    if p.strict and not was_strict:
        _check_strict_names(p, [name, *bound] if name else bound)
    if has_duplicates and (p.strict or not is_simple or context.kind != "function"):
        _report_duplicates(p, bound)
    node = ast.Function(
        start, p.last_end, name, parameters, body, context.kind, context.is_async, context.is_generator, p.strict
    )
    p.scope, p.strict = outer_scope, was_strict
    if p.bodies is not None:
        p.bodies.parsed(p, node, parameters_start)
    return node


def _check_strict_names(p: Parser, nodes: list[ast.Identifier]) -> None:
    """A "use strict" in the body also governs the name and the parameters, which were read before it."""
    for node in nodes:
        if node.name != "await":
            names.check_binding(p, node)


def _report_duplicates(p: Parser, bound: list[ast.Identifier]) -> None:
    seen: dict[str, ast.Identifier] = {}
    for node in bound:
        if (first := seen.setdefault(node.name, node)) is not node:
            message = f"Duplicate parameter name '{node.name}' not allowed in this context"
            p.report(node, "duplicate-parameter", message, names.first_declared(first))


def parse_arrow(p: Parser, left: ast.Node, start: int, no_in: bool) -> ast.Node:
    """Parse an arrow from its `=>`. What came before has been parsed as the expression `left`."""
    head, outer = p.arrow_head, p.context
    items, is_async = (head.items, head.is_async) if head and head.placeholder is left else ([left], False)
    if items == [left] and type(left) is not ast.Identifier:
        items = [p.report(left, "invalid-arrow", "Malformed arrow function parameter list")]
    if p.on_new_line():
        p.report(None, "invalid-arrow", "'=>' must be on the same line as the parameters before it")
    if outer.last_suspension and outer.last_suspension.start >= start:
        _refuse_suspension(p, outer.last_suspension)
    if is_async and outer.last_await_name and outer.last_await_name.start >= start:
        p.report(outer.last_await_name, "reserved-word", "'await' is not a valid name in an async function")
    parameters = [patterns.to_element(p, item, binding=True) for item in items]
    p.advance()
    p.context = Context(
        "arrow", is_async, False, outer.new_target, outer.super_property, outer.super_call, outer.arguments, {}
    )
    function = parse_body(p, start, None, parameters, start, no_in)
    p.context = outer
    return function
