"""Lists of statements, and the statements that are not loops, jumps or declarations."""

from __future__ import annotations

from glassjs.limits import MAX_CHAIN, MAX_SOURCE_LENGTH
from glassjs.syntax import ast, literals, names
from glassjs.syntax.goal import Goal
from glassjs.syntax.grammar import classes, expressions, functions, jumps, lists, loops, modules, patterns, variables
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import words

_BLOCK_ENDS = words("} end")
_CASE_ENDS = words("} end case default")
_PROGRAM_ENDS = words("end")
_DECLARATION_STARTS = words("var let const using await function async class import export @")
_DECLARATION_STARTS |= words("enum type interface declare abstract namespace module global")  # in TypeScript


def parse_program(p: Parser) -> list[ast.Node]:
    p.advance()
    return _parse_directives(p, simple_parameters=True) + parse_statements(p, _PROGRAM_ENDS, 0)


def parse_function_block(p: Parser, simple_parameters: bool) -> ast.Block:
    start = p.start
    opener = p.open("{")
    body = _parse_directives(p, simple_parameters) if p.kind == "string" else []
    if opener >= 0:
        body += parse_statements(p, _BLOCK_ENDS, body[-1].start if body else start)
    p.close("}", opener)
    return ast.Block(start, p.last_end, body)


def parse_braces(p: Parser) -> ast.Block:
    """A block whose scope the caller has opened."""
    start = p.start
    opener = p.open("{")
    body = parse_statements(p, _BLOCK_ENDS, start) if opener >= 0 else []
    p.close("}", opener)
    return ast.Block(start, p.last_end, body)


def parse_block(p: Parser) -> ast.Block:
    outer = names.enter_block(p)
    block = parse_braces(p)
    p.scope = outer
    return block


def _parse_directives(p: Parser, simple_parameters: bool) -> list[ast.Node]:
    """The strings at the top of a body, and the first statement that merely begins with one."""
    body: list[ast.Node] = []
    strings: list[ast.Node] = []
    while p.kind == "string":
        raw = p.raw
        statement = _parse_expression_statement(p)
        body.append(statement)
        if type(statement) is not ast.ExpressionStatement or type(statement.expression) is not ast.Literal:
            break
        if raw[1:-1] == "use strict":
            p.strict = True
            for earlier in strings:
                literals.cook_string(p, earlier.start, earlier.end)
            strings.clear()
            if not simple_parameters:
                message = "Illegal 'use strict' directive in function with non-simple parameter list"
                p.report(statement.expression, "invalid-use-strict", message)
        strings.append(statement.expression)
    return body


def parse_statements(p: Parser, ends: frozenset[str], start: int, stop: int = MAX_SOURCE_LENGTH) -> list[ast.Node]:
    """`start` is where the directive or `case` before them began, which may have halted the parser.

    They end at one of the tokens `ends`, or at the offset `stop`.
    """
    body: list[ast.Node] = []
    while True:
        if p.halted_at:
            from glassjs.syntax.recovery.resume import resume_statements

            body += resume_statements(p, start, in_braces="}" in ends)
        if p.kind in ends or p.start >= stop:
            return body
        start = p.start
        body.append(parse_item(p))


def parse_item(p: Parser) -> ast.Node:
    """A statement or a declaration."""
    if p.raw in _DECLARATION_STARTS and (declaration := parse_declaration(p)):
        return declaration
    return _STATEMENTS.get(p.kind, _parse_expression_statement)(p)


def parse_declaration(p: Parser) -> ast.Node | None:
    """The declaration that begins here, if one does."""
    if p.kind == "@":
        from glassjs.syntax.decorators import parse_class_decorators

        if not parse_class_decorators(p, ("export", "default", "abstract", "declare")):
            return ast.Invalid(p.start, p.start)
    if p.ts and (typed := p.ts.parse_declaration(p)):
        return typed
    if kind := variables.declaration_kind(p):
        declaration = variables.parse_statement(p, kind)
        if kind.endswith("using") and p.scope.parent is None and p.goal in (Goal.SCRIPT, Goal.EVAL):
            p.report(declaration, "invalid-using", f"'{kind}' cannot stand at the top level of a script; use a block")
        return declaration
    if p.kind == "function" or functions.at_async_function(p):
        return functions.parse_declaration(p)
    if p.kind == "class":
        return classes.parse_declaration(p)
    if p.kind == "export" or (p.kind == "import" and p.peek().kind not in ("(", ".")):
        return modules.parse_module_item(p)
    return None


def parse_substatement(p: Parser) -> ast.Node:
    """The body of a loop, `if` or `with`."""
    if p.kind == "{":
        return parse_block(p)
    statement = inner = parse_single(p, allow_function=False)
    while type(inner) is ast.Labeled:
        inner = inner.body
    if type(inner) is ast.FunctionDeclaration:
        return p.report(statement, "misplaced-declaration", "A labelled function cannot be the body of a statement")
    return statement


def parse_single(p: Parser, allow_function: bool) -> ast.Node:
    """A statement where the grammar takes no declaration but `var`, and in some places a plain sloppy function."""
    p.descend()
    statement: ast.Node
    if p.raw not in _DECLARATION_STARTS or _at_lone_let(p):
        statement = _STATEMENTS.get(p.kind, _parse_expression_statement)(p)
    elif p.kind == "var" or (allow_function and _at_sloppy_function(p)):
        statement = parse_item(p)
    else:
        statement = _parse_misplaced_declaration(p)
    p.depth -= 1
    return statement


def _at_lone_let(p: Parser) -> bool:
    return p.raw == "let" and (ahead := p.peek()).kind != "[" and ahead.on_new_line()


def _at_sloppy_function(p: Parser) -> bool:
    return p.kind == "function" and not p.strict and p.peek().kind != "*"


def _parse_misplaced_declaration(p: Parser) -> ast.Node:
    keyword = ast.Node(p.start, p.end)
    outer = names.enter_block(p)
    declaration = parse_declaration(p)
    p.scope = outer
    if declaration is None:
        return _parse_expression_statement(p)
    what = "A function declaration" if type(declaration) is ast.FunctionDeclaration else "Lexical declaration"
    p.report(keyword, "misplaced-declaration", f"{what} cannot appear in a single-statement context; add braces")
    return ast.Block(declaration.start, declaration.end, [declaration])


def _parse_expression_statement(p: Parser) -> ast.Node:
    start = p.start
    expression = expressions.parse_expression(p)
    if p.kind == ":" and type(expression) is ast.Identifier and not expression.parenthesized:
        return jumps.parse_labeled(p, expression)
    p.end_statement()
    return ast.ExpressionStatement(start, p.last_end, expression)


def parse_condition(p: Parser) -> ast.Node:
    """An expression in the parentheses of a statement."""
    opener = p.open("(")
    expression = expressions.parse_expression(p)
    lists.close_group(p, ")", opener)
    return expression


def _parse_if(p: Parser) -> ast.Node:
    """A chain of `else if` is read in a loop, so it does not count as nesting."""
    links: list[tuple[int, ast.Node, ast.Node]] = []
    node = None
    while len(links) <= MAX_CHAIN:
        start = p.start
        p.advance()
        links.append((start, parse_condition(p), _parse_branch(p)))
        if not p.eat("else"):
            break
        if p.kind != "if":
            node = _parse_branch(p)
            break
    if len(links) > 1:
        p.check_chain(links[0][0], len(links))
    for start, test, consequent in reversed(links):
        node = ast.If(start, p.last_end, test, consequent, node)
    assert node
    return node


def _parse_branch(p: Parser) -> ast.Node:
    if p.kind != "function" or not _at_sloppy_function(p):
        return parse_substatement(p)
    outer = names.enter_block(p)
    declaration = functions.parse_declaration(p)
    p.scope = outer
    return ast.Block(declaration.start, declaration.end, [declaration])


def _parse_switch(p: Parser) -> ast.Node:
    start, context = p.start, p.context
    p.advance()
    subject = parse_condition(p)
    opener = p.open("{")
    outer, was_in_switch = names.enter_block(p), context.in_switch
    context.in_switch = True
    cases = []
    while p.kind not in _BLOCK_ENDS:
        cases.append(_parse_case(p))
    p.scope, context.in_switch = outer, was_in_switch
    defaults = [ast.Node(case.start, case.start + len("default")) for case in cases if case.test is None]
    for extra in defaults[1:]:
        message = "More than one default clause in switch statement"
        p.report(extra, "duplicate-default", message, names.first_declared(defaults[0]))
    p.close("}", opener)
    return ast.Switch(start, p.last_end, subject, cases)


def _parse_case(p: Parser) -> ast.Case:
    start = p.start
    test = None
    if not p.eat("default"):
        test = expressions.parse_expression(p) if p.eat("case") else p.unexpected("'case' or 'default'")
    p.expect(":")
    body = parse_statements(p, _CASE_ENDS, start)
    for statement in body:
        if type(statement) is ast.VariableDeclaration and statement.kind.endswith("using"):
            p.report(statement, "invalid-using", f"'{statement.kind}' cannot stand directly in a case; add braces")
    return ast.Case(start, max(p.last_end, (body[-1] if body else test or ast.Node(0, 0)).end), test, body)


def _parse_try(p: Parser) -> ast.Node:
    start = p.start
    p.advance()
    block = parse_block(p)
    handler = _parse_catch(p) if p.kind == "catch" else None
    finalizer = parse_block(p) if p.eat("finally") else None
    if handler or finalizer:
        return ast.Try(start, p.last_end, block, handler, finalizer)
    p.fail("unexpected-end" if p.kind == "end" else "missing-catch", "Missing catch or finally after try")
    return block


def _parse_catch(p: Parser) -> ast.Catch:
    start = p.start
    p.advance()
    outer = names.enter_block(p)
    parameter = None
    if p.kind == "(":
        opener = p.open("(")
        parameter = patterns.parse_binding(p)
        if p.ts:
            p.ts.skip_annotation(p)
        for name in ast.bound_names(parameter):
            names.declare(p, name, "simple catch" if name is parameter else "lexical")
        lists.close_group(p, ")", opener)
    body = parse_braces(p)
    p.scope = outer
    return ast.Catch(start, p.last_end, parameter, body)


def _parse_with(p: Parser) -> ast.Node:
    start = p.start
    if p.strict:
        p.report(None, "strict-with", "Strict mode code may not include a with statement")
    p.advance()
    subject, body = parse_condition(p), parse_substatement(p)
    return ast.With(start, p.last_end, subject, body)


def _parse_empty(p: Parser) -> ast.Node:
    p.advance()
    return ast.Empty(p.last_end - 1, p.last_end)


def _parse_debugger(p: Parser) -> ast.Node:
    start = p.start
    p.advance()
    p.end_statement()
    return ast.Debugger(start, p.last_end)


def _parse_loop(p: Parser) -> ast.Node:
    return loops.parse_loop(p)


def _parse_jump(p: Parser) -> ast.Node:
    return jumps.parse_jump(p)


_STATEMENTS = {
    "{": parse_block,
    ";": _parse_empty,
    "if": _parse_if,
    "switch": _parse_switch,
    "try": _parse_try,
    "with": _parse_with,
    "debugger": _parse_debugger,
    **dict.fromkeys(("for", "while", "do"), _parse_loop),
    **dict.fromkeys(("return", "throw", "break", "continue"), _parse_jump),
}
