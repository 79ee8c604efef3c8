"""The early errors about names: reserved words, redeclarations and private names."""

from __future__ import annotations

from glassjs.syntax import ast
from glassjs.syntax.diagnostic import Related
from glassjs.syntax.goal import Goal
from glassjs.syntax.state import Parser, Scope
from glassjs.syntax.tokens import KEYWORDS, STRICT_KEYWORDS

# Any other name may stand anywhere.
RESTRICTED = KEYWORDS | STRICT_KEYWORDS | {"await", "arguments", "eval"}

# The ways to declare a name that a `var` of the same name may join.
_VAR_LIKE = ("var", "parameter", "simple catch", "commonjs")


def check_word(p: Parser, node: ast.Identifier) -> None:
    """Check that a name is not a reserved word here."""
    name, context = node.name, p.context
    if name in KEYWORDS:
        escaped = node.end - node.start != len(name)
        message = "Keyword must not contain escaped characters" if escaped else f"Unexpected reserved word '{name}'"
        p.report(node, "reserved-word", message)
    elif name == "await":
        context.last_await_name = node
        if context.is_async or p.goal is Goal.MODULE or context.kind == "static block":
            message = "Unexpected reserved word: 'await' is no name in a module, an async function or a static block"
            p.report(node, "reserved-word", message)
    elif name == "yield" and context.is_generator:
        p.report(node, "reserved-word", "Unexpected reserved word: 'yield' is no name in a generator")
    elif p.strict and name in STRICT_KEYWORDS:
        p.report(node, "reserved-word", f"Unexpected strict mode reserved word '{name}'")


def check_reference(p: Parser, node: ast.Identifier) -> None:
    if node.name == "arguments" and not p.context.arguments:
        message = "'arguments' is not allowed in class field initializer or static initialization block"
        p.report(node, "invalid-arguments", message)
    check_word(p, node)


def check_writable(p: Parser, node: ast.Identifier) -> None:
    if p.strict and node.name in ("eval", "arguments"):
        message = f"Unexpected eval or arguments in strict mode: '{node.name}' cannot be declared or assigned"
        p.report(node, "strict-eval-arguments", message)


def check_binding(p: Parser, node: ast.Identifier) -> None:
    if node.name in RESTRICTED:
        check_word(p, node)
        check_writable(p, node)


def enter_block(p: Parser) -> Scope:
    """Open a block's scope, and return the one to put back after it."""
    outer = p.scope
    p.scope = Scope(outer, False, {})
    return outer


def declare_var(p: Parser, node: ast.Identifier) -> None:
    """A `var` passes through each block on its way up to the function, and may clash in any of them."""
    scope: Scope | None = p.scope
    entry = ("var", node)
    while scope:
        how, first = scope.names.setdefault(node.name, entry)
        if how not in _VAR_LIKE:
            return report_redeclaration(p, node, node.name, first)
        scope = None if scope.holds_vars else scope.parent


def declare(p: Parser, node: ast.Identifier, how: str = "lexical") -> None:
    """Declare a name in the current scope. Only a "sloppy function" may repeat another."""
    earlier_how, first = p.scope.names.setdefault(node.name, (how, node))
    if earlier_how == "commonjs":
        # Node tries such a file as a module.
        p.report(node, "module-syntax", f"Identifier '{node.name}' has already been declared: CommonJS provides it")
    elif first is not node and not how == earlier_how == "sloppy function":
        report_redeclaration(p, node, node.name, first)


def declare_function(p: Parser, name: ast.Identifier, plain: bool) -> None:
    if p.scope.holds_vars and (p.scope.parent or p.goal is not Goal.MODULE):
        declare_var(p, name)
    else:
        declare(p, name, "sloppy function" if plain and not p.strict else "lexical")


def report_redeclaration(p: Parser, node: ast.Node, name: str, first: ast.Node) -> None:
    p.report(node, "redeclaration", f"Identifier '{name}' has already been declared", first_declared(first))


def first_declared(node: ast.Node) -> Related:
    return Related(node.start, node.end, "first declared here")


def declare_private(p: Parser, node: ast.PrivateName, kind: str, static: bool) -> None:
    """Only a getter and a setter, both static or neither, may share a private name."""
    if node.name == "#constructor":
        p.report(node, "invalid-class-member", "Classes may not have a private member named '#constructor'")
    declared = p.private_scopes[-1].declared
    how = f"{kind} {static}"
    earlier_how, first = declared.setdefault(node.name, (how, node))
    if {how, earlier_how} == {f"get {static}", f"set {static}"}:
        declared[node.name] = ("pair", first)
    elif first is not node:
        report_redeclaration(p, node, node.name, first)


def use_private(p: Parser) -> ast.PrivateName:
    """Take a private name, which may be declared further down."""
    node = ast.PrivateName(p.start, p.end, p.value)
    p.private_scopes[-1].used.append(node)
    p.advance()
    return node


def leave_class(p: Parser) -> None:
    """Hand the private names that a class does not declare to the code around it."""
    scope = p.private_scopes.pop()
    p.private_scopes[-1].used += [node for node in scope.used if node.name not in scope.declared]
