"""Lowering `yield`, `yield*` and `await`."""

from __future__ import annotations

from glassjs.bytecode.artifact import CATCH
from glassjs.compiler.builder import Builder, Destination, Lowerings
from glassjs.compiler.call_printer import print_operand
from glassjs.compiler.control import guard, leave, protect
from glassjs.compiler.ir import UNDEFINED, Const, Label, Operand, Register
from glassjs.syntax import ast


def _settled(b: Builder, node: ast.Node, value: Operand, dst: Destination = None) -> Operand:
    """In an async generator, await the value; a plain generator takes it as it is."""
    return b.compute(node, "await", dst, value) if b.function.is_async else value


def lower_yield(b: Builder, node: ast.Yield, dst: Destination) -> Operand:
    value = b.result(node.argument) if node.argument else UNDEFINED
    if node.delegate:
        return _lower_delegation(b, node, value)
    returning, resumed = Label(), Label()
    received = b.compute(node, "yield", b.scratch(dst), _settled(b, node, value), returning)
    b.emit(node, "jump", resumed)
    b.place(returning)
    leave(b, node, None, _settled(b, node, received))
    b.place(resumed)
    return received


def _lower_delegation(b: Builder, node: ast.Yield, subject: Operand) -> Operand:
    """`yield*` is a loop that passes each `next`, `throw` and `return` on to the inner iterator."""
    is_async = b.function.is_async
    iterator, next_method, method, received, is_returning = (b.temporary() for _ in range(5))
    forward, returning, finished, end = (Label() for _ in range(4))
    b.emit(
        node,
        "open_iterator",
        iterator,
        next_method,
        subject,
        int(is_async),
        operand_text=print_operand(node.argument or node),
    )
    b.move(node, received, UNDEFINED)
    b.move(node, is_returning, Const(False))
    b.move(node, method, next_method)

    b.place(forward)
    result = b.compute(node, "call_method", None, method, iterator, [received])
    _settled(b, node, result, result)
    b.emit(node, "check_result", result)
    b.emit(node, "jump_if_true", b.compute(node, "get_property", None, result, "done"), finished)
    b.move(node, is_returning, Const(False))
    name, out = (
        ("yield", b.compute(node, "get_property", None, result, "value")) if is_async else ("yield_result", result)
    )
    thrown = protect(b, CATCH, lambda: b.emit(node, name, received, out, returning), received)
    b.move(node, method, next_method)
    b.emit(node, "jump", forward)

    b.place(returning)
    guard(b, thrown, lambda: _settled(b, node, received, received))
    b.move(node, is_returning, Const(True))
    b.emit(node, "jump_unless_undefined", b.compute(node, "get_method", method, iterator, "return"), forward)
    leave(b, node, None, _settled(b, node, received))

    b.place(thrown.target)
    b.emit(node, "jump_unless_undefined", b.compute(node, "get_method", method, iterator, "throw"), forward)
    close_iterator(b, node, iterator, is_async)
    b.throw_error(node, "TypeError", "The iterator does not provide a 'throw' method")

    b.place(finished)
    value = b.compute(node, "get_property", None, result, "value")
    b.emit(node, "jump_if_false", is_returning, end)
    leave(b, node, None, value)
    b.place(end)
    return value


def close_iterator(b: Builder, node: ast.Node, iterator: Register, is_async: bool) -> None:
    end = Label()
    method = b.compute(node, "get_method", None, iterator, "return")
    b.emit(node, "jump_if_undefined", method, end)
    result = b.compute(node, "call_method", None, method, iterator, [])
    b.emit(node, "check_result", b.compute(node, "await", None, result) if is_async else result)
    b.place(end)


LOWERINGS: Lowerings = {
    ast.Yield: lower_yield,
    ast.Await: lambda b, node, dst: b.compute(node, "await", dst, b.result(node.argument)),
}
