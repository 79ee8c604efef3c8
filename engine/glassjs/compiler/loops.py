"""Lowering loops. Each tests at its top and jumps back from its bottom."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.compiler.builder import Builder, Destination, Lowerings
from glassjs.compiler.call_printer import print_operand
from glassjs.compiler.control import Target, closing, ignoring_throws, opening, with_cleanup, with_resources, within
from glassjs.compiler.expressions import branch, effect
from glassjs.compiler.generators import close_iterator
from glassjs.compiler.ir import Label, Operand, Register
from glassjs.compiler.patterns import bind
from glassjs.compiler.statements import header, reset_completion
from glassjs.compiler.variables import enter_scope, leave_scope
from glassjs.syntax import ast


class _Loop:
    def __init__(self, b: Builder, node: ast.Node) -> None:
        self.b = b
        self.top, self.end = Label(), Label()
        self.on_break = Target("break", [None], self.end)
        self.on_continue = Target("continue", [None, *b.labels], Label())
        b.labels = []
        reset_completion(b, node)

    def body(self, node: ast.Node) -> None:
        within(self.b, self.on_continue, lambda: self.b.statement(node))
        self.b.place(self.on_continue.label)

    def breakable_body(self, node: ast.Node) -> None:
        within(self.b, self.on_break, lambda: self.body(node))

    def repeat(self, body: ast.Node) -> None:
        self.b.emit(closing(body), "jump", self.top)


def lower_while(b: Builder, node: ast.While) -> None:
    loop = _Loop(b, node)
    b.place(loop.top)
    b.mark(node.test)
    branch(b, node.test, False, loop.end)
    loop.breakable_body(node.body)
    loop.repeat(node.body)
    b.place(loop.end)


def lower_do_while(b: Builder, node: ast.DoWhile) -> None:
    loop = _Loop(b, node)
    b.place(loop.top)
    loop.breakable_body(node.body)
    b.mark(node.test)
    branch(b, node.test, True, loop.top)
    b.place(loop.end)


def lower_for(b: Builder, node: ast.For) -> None:
    loop = _Loop(b, node)
    enter_scope(b, b.resolution.scope_of[node], opening(node))
    with_resources(b, node, lambda: _lower_for_in_scope(b, node, loop))
    leave_scope(b)


def _lower_for_in_scope(b: Builder, node: ast.For, loop: _Loop) -> None:
    def next_iteration() -> None:
        """Give the next iteration fresh cells. Closures made so far keep the cells that they have."""
        for variable in b.scope.variables.values():
            if variable.captured and variable.kind == "let":
                b.emit(variable.node or node, "renew_cell", variable)

    if isinstance(node.init, ast.VariableDeclaration):
        b.statement(node.init)
        if not all(isinstance(declarator.value, ast.Literal) for declarator in node.init.declarators):
            next_iteration()
    elif node.init is not None:
        b.mark(node.init)
        effect(b, node.init)
    b.place(loop.top)
    b.mark(node.test or opening(node))
    if node.test is None:
        b.emit(opening(node), "nop")
    else:
        branch(b, node.test, False, loop.end)
    loop.breakable_body(node.body)
    if node.update is not None:
        b.mark(node.update)
    next_iteration()
    if node.update is not None:
        effect(b, node.update)
    loop.repeat(node.body)
    b.place(loop.end)


def lower_for_in(b: Builder, node: ast.ForIn) -> None:
    loop = _Loop(b, node)
    if isinstance(node.target, ast.VariableDeclaration) and node.target.kind == "var":
        b.statement(node.target)  # sloppy code may give it a first value
    keys = b.compute(node.subject, "get_keys", None, _subject(b, node))
    key = _begin_iteration(b, node, loop, keys)
    within(b, loop.on_break, lambda: _bind_and_run(b, node, loop, key))
    leave_scope(b)
    loop.repeat(node.body)
    b.place(loop.end)


def lower_for_of(b: Builder, node: ast.ForOf) -> None:
    loop, head, name = _Loop(b, node), header(node, node.subject), print_operand(node.subject)
    subject = _subject(b, node)
    if node.is_await:
        iterator, method = b.temporary(), b.temporary()
        b.emit(node.subject, "open_iterator", iterator, method, subject, 1, operand_text=name)
        value = _begin_async_iteration(b, node, loop, iterator, method)
        _run_and_close(
            b, node, loop, value,
            lambda: close_iterator(b, head, iterator, is_async=True),
            lambda: ignoring_throws(b, lambda: close_iterator(b, head, iterator, is_async=True)),
        )  # fmt: skip
    else:
        iteration = b.compute(node.subject, "get_iterator", None, subject, operand_text=name)
        value = _begin_iteration(b, node, loop, iteration)
        _run_and_close(
            b, node, loop, value,
            lambda: b.emit(head, "iterator_close", iteration),
            lambda: b.emit(head, "iterator_abandon", iteration),
        )  # fmt: skip


def _subject(b: Builder, node: ast.ForIn | ast.ForOf) -> Operand:
    """Lower a loop's subject. While the subject is evaluated, the loop's own variables are in their dead zone."""
    scope = b.resolution.scope_of[node]
    b.mark(node.subject)
    if not any(variable.checked for variable in scope.variables.values()):
        return b.result(node.subject)
    enter_scope(b, scope, node.target)
    subject = b.into(node.subject, b.temporary())
    leave_scope(b)
    return subject


def _begin_iteration(b: Builder, node: ast.ForIn | ast.ForOf, loop: _Loop, iteration: Register) -> Register:
    b.place(loop.top)
    b.mark(node.target)
    enter_scope(b, b.resolution.scope_of[node], node.target)
    value = b.compute(node.target, "iterator_next", _own_register(b, node), iteration, point=_point(node))
    b.emit(node.target, "jump_if_done", iteration, loop.end)
    return value


def _point(node: ast.ForIn | ast.ForOf) -> int:
    """Where a stack trace shows the loop while it asks for a value: as in V8, at the name, or at a pattern's end."""
    target = node.target
    if isinstance(target, ast.VariableDeclaration) and target.declarators:
        bound = target.declarators[0].target
        return bound.start if isinstance(bound, ast.Identifier) else bound.end - 1
    return target.property.start if isinstance(target, ast.Member) and not target.computed else target.start


def _own_register(b: Builder, node: ast.ForIn | ast.ForOf) -> Destination:
    """The register of a plain `let` or `const` loop variable. The undefined that it gets at the end is never seen."""
    target = node.target
    if isinstance(target, ast.VariableDeclaration) and target.kind in ("let", "const") and target.declarators:
        variable = b.resolution.variable_of.get(target.declarators[0].target)
        return b.registers.get(variable) if variable else None
    return None


def _begin_async_iteration(b: Builder, node: ast.ForOf, loop: _Loop, iterator: Register, method: Register) -> Register:
    at, point = node.target, _point(node)
    b.place(loop.top)
    b.mark(at)
    result = b.compute(at, "call_method", None, method, iterator, [], point=point)
    result = b.compute(at, "await", None, result, point=point)
    b.emit(at, "check_result", result, point=point)
    b.emit(at, "jump_if_true", b.compute(at, "get_property", None, result, "done"), loop.end)
    value = b.compute(at, "get_property", None, result, "value")
    enter_scope(b, b.resolution.scope_of[node], at)
    return value


def _run_and_close(
    b: Builder, node: ast.ForOf, loop: _Loop, value: Register, on_exit: Callable[[], None], on_throw: Callable[[], None]
) -> None:
    """A `continue` stays inside the cleanup that closes the iterator; a `break` has to pass through it."""
    b.controls.append(loop.on_break)
    head = header(node, node.subject)
    emit_handler = with_cleanup(b, head, lambda: _bind_and_run(b, node, loop, value), on_exit, on_throw)
    b.controls.pop()
    leave_scope(b)
    loop.repeat(node.body)
    emit_handler()
    b.place(loop.end)


def _bind_and_run(b: Builder, node: ast.ForIn | ast.ForOf, loop: _Loop, value: Register) -> None:
    def run() -> None:
        if isinstance(node.target, ast.VariableDeclaration):
            for declarator in node.target.declarators:
                bind(b, declarator.target, lambda dst: value, declares=node.target.kind != "var")
        else:
            bind(b, node.target, lambda dst: value, declares=False)
        loop.body(node.body)

    with_resources(b, node, run)


LOWERINGS: Lowerings = {
    ast.While: lower_while,
    ast.DoWhile: lower_do_while,
    ast.For: lower_for,
    ast.ForIn: lower_for_in,
    ast.ForOf: lower_for_of,
}
