"""Lowering statements, except loops."""

from __future__ import annotations

from glassjs.bytecode.artifact import CATCH
from glassjs.compiler import scopes as names
from glassjs.compiler.builder import Builder, Lowerings
from glassjs.compiler.control import Target, closing, leave, opening, protect, with_finally, with_resources, within
from glassjs.compiler.expressions import branch, effect, lower_invalid
from glassjs.compiler.ir import UNDEFINED, Label, Operand
from glassjs.compiler.patterns import bind
from glassjs.compiler.variables import (
    create_variables,
    enter_scope,
    initialize,
    leave_scope,
    open_scope,
    read,
    store_outer_variable,
)
from glassjs.syntax import ast


def reset_completion(b: Builder, node: ast.Node) -> None:
    """The value of `1; if (x) {}` as a script is undefined."""
    if b.completion is not None:
        b.move(opening(node), b.completion, UNDEFINED)


def header(node: ast.Node, last: ast.Node) -> ast.Node:
    """A compound statement without its body."""
    return ast.Node(node.start, min(last.end + 1, node.end))


def lower_expression_statement(b: Builder, node: ast.ExpressionStatement) -> None:
    b.mark(node)
    if b.completion is None:
        size = len(b.body)
        effect(b, node.expression)
        if len(b.body) == size and not (
            isinstance(node.expression, ast.Literal) and type(node.expression.value) is str
        ):
            b.emit(node, "nop")  # a place to stop at `x;`, though not at a directive
    else:
        b.move(node, b.completion, b.result(node.expression, b.completion))


def lower_declaration(b: Builder, node: ast.VariableDeclaration) -> None:
    for declarator in node.declarators:
        if declarator.value is not None or node.kind != "var":
            b.mark(ast.Node(node.start, declarator.end) if declarator is node.declarators[0] else declarator)
            _lower_declarator(b, declarator, declares=node.kind != "var")


def _lower_declarator(b: Builder, node: ast.Declarator, declares: bool) -> None:
    value = node.value
    bind(b, node.target, lambda dst: b.result(value, dst) if value else UNDEFINED, declares, value, node)


def lower_function_declaration(b: Builder, node: ast.FunctionDeclaration) -> None:
    """The function was made when its scope was entered."""
    name = node.function.name
    if name is not None and node.function in b.resolution.hoisted_out:
        store_outer_variable(b, name, name.name, read(b, name, b.scope.variables[name.name]), "hoist_global")


def lower_block(b: Builder, node: ast.Block | ast.StaticBlock) -> None:
    enter_scope(b, b.resolution.scope_of[node], opening(node))
    with_resources(b, node, lambda: b.statements(node.body))
    leave_scope(b)


def lower_if(b: Builder, node: ast.If) -> None:
    otherwise, end = Label(), Label()
    reset_completion(b, node)
    b.mark(header(node, node.test))
    branch(b, node.test, False, otherwise)
    b.statement(node.consequent)
    if node.alternate is not None:
        b.emit(closing(node.consequent), "jump", end)
    b.place(otherwise)
    if node.alternate is not None:
        b.statement(node.alternate)
    b.place(end)


def lower_switch(b: Builder, node: ast.Switch) -> None:
    reset_completion(b, node)
    head = header(node, node.subject)
    b.mark(head)
    subject = b.operand(node.subject)
    enter_scope(b, b.resolution.scope_of[node], head)
    entries, end = [Label() for _ in node.cases], Label()
    otherwise = end
    for case, entry in zip(node.cases, entries, strict=True):
        if case.test is None:
            otherwise = entry
        else:
            b.emit(
                case.test, "jump_if_true", b.compute(case.test, "strict_eq", None, subject, b.result(case.test)), entry
            )
    b.emit(head, "jump", otherwise)

    def lower_cases() -> None:
        for case, entry in zip(node.cases, entries, strict=True):
            b.place(entry)
            b.statements(case.body)

    within(b, Target("break", [None], end), lower_cases)
    b.place(end)
    leave_scope(b)


def lower_labeled(b: Builder, node: ast.Labeled) -> None:
    labels, body, end = [node.label], node.body, Label()
    while isinstance(body, ast.Labeled):
        labels.append(body.label)
        body = body.body
    if isinstance(body, ast.While | ast.DoWhile | ast.For | ast.ForIn | ast.ForOf):
        b.labels = labels
    within(b, Target("break", [*labels], end), lambda: b.statement(body))
    b.place(end)


def lower_jump(b: Builder, node: ast.Break | ast.Continue) -> None:
    b.mark(node)
    keyword = "break" if isinstance(node, ast.Break) else "continue"
    for control in reversed(b.controls):
        if isinstance(control, Target) and control.keyword == keyword and node.label in control.labels:
            leave(b, node, control)
            return
    lower_invalid(b, node)


def lower_return(b: Builder, node: ast.Return) -> None:
    b.mark(node)
    value: Operand = UNDEFINED
    if node.argument is not None:
        value = b.result(node.argument)
        if b.function.is_async and b.function.is_generator:
            value = b.compute(node, "await", None, value)
    leave(b, node, None, value)


def lower_throw(b: Builder, node: ast.Throw) -> None:
    b.mark(node)
    b.emit(node, "throw", b.result(node.argument))


def lower_try(b: Builder, node: ast.Try) -> None:
    reset_completion(b, node)
    finalizer = node.finalizer
    if finalizer is None:
        _lower_try_catch(b, node)
    else:
        with_finally(b, closing(finalizer), lambda: _lower_try_catch(b, node), lambda: _lower_finalizer(b, finalizer))


def _lower_try_catch(b: Builder, node: ast.Try) -> None:
    clause = node.handler
    if clause is None:
        b.statement(node.block)
        return
    region, end = protect(b, CATCH, lambda: b.statement(node.block)), Label()
    b.emit(closing(node.block), "jump", end)
    b.place(region.target)
    enter_scope(b, b.resolution.scope_of[clause], opening(clause))
    if clause.parameter is not None:
        bind(b, clause.parameter, lambda dst: region.register, declares=True)
    reset_completion(b, clause)
    b.statement(clause.body)
    leave_scope(b)
    b.place(end)


def _lower_finalizer(b: Builder, node: ast.Block) -> None:
    """Lower a `finally` block. Its completion value counts for a script only if the block leaves early."""
    if b.completion is None:
        b.statement(node)
        return
    saved = b.move(opening(node), b.temporary(), b.completion)
    reset_completion(b, node)
    b.statement(node)
    b.move(closing(node), b.completion, saved)


def lower_with(b: Builder, node: ast.With) -> None:
    reset_completion(b, node)
    head, scope = header(node, node.object), b.resolution.scope_of[node]
    b.mark(head)
    holder = b.compute(head, "to_object", None, b.result(node.object))
    open_scope(b, scope)
    create_variables(b, head, {scope.variables[names.WITH]: holder})
    b.statement(node.body)
    leave_scope(b)


def lower_debugger(b: Builder, node: ast.Debugger) -> None:
    b.mark(node)
    b.emit(node, "debugger")


def lower_export_default(b: Builder, node: ast.ExportDefault) -> None:
    if isinstance(node.value, ast.FunctionDeclaration | ast.ClassDeclaration):
        b.statement(node.value)
    else:
        b.mark(node)
        initialize(b, node, b.scope.variables[names.DEFAULT_EXPORT], b.result(node.value))


LOWERINGS: Lowerings = {
    ast.ExpressionStatement: lower_expression_statement,
    ast.Effect: lambda b, node: effect(b, node.expression),
    ast.VariableDeclaration: lower_declaration,
    ast.FunctionDeclaration: lower_function_declaration,
    ast.Block: lower_block,
    ast.StaticBlock: lower_block,
    ast.If: lower_if,
    ast.Switch: lower_switch,
    ast.Labeled: lower_labeled,
    ast.Break: lower_jump,
    ast.Continue: lower_jump,
    ast.Return: lower_return,
    ast.Throw: lower_throw,
    ast.Try: lower_try,
    ast.With: lower_with,
    ast.Debugger: lower_debugger,
    ast.ExportDeclaration: lambda b, node: b.statement(node.declaration),
    ast.ExportDefault: lower_export_default,
    **dict.fromkeys((ast.Empty, ast.Import, ast.ExportList, ast.ExportAll), lambda b, node: None),
}
