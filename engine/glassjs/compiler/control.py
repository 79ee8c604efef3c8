"""Lowering abrupt completions: `break`, `continue`, `return` and throws, with the cleanups on the way out."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from glassjs.bytecode.artifact import CATCH, FINALLY
from glassjs.compiler import scopes as names
from glassjs.compiler.builder import Builder
from glassjs.compiler.ir import UNDEFINED, Const, Label, Operand, Region, Register
from glassjs.compiler.variables import read
from glassjs.record import record
from glassjs.syntax import ast

Emitter: TypeAlias = Callable[[], object]

_NORMAL, _THROWN, _FIRST_EXIT = 0, 1, 2  # why a `finally` block is running


@record
class Target:
    """Where a `break` or a `continue` goes. None among the labels stands for one without a label."""

    keyword: str
    labels: list[str | None]
    label: Label


@record
class Cleanup:
    """A few instructions that each exit repeats, such as closing an iterator."""

    emit: Emitter
    region: Region | None


@record
class Finally:
    """A block that all exits share. Each exit leaves its number in `reason`, and continues after the block."""

    entry: Label
    reason: Register
    value: Register
    exits: list[tuple[ast.Node, Target | None]]


Control: TypeAlias = Target | Cleanup | Finally


def leave(b: Builder, node: ast.Node, target: Target | None, value: Operand = UNDEFINED) -> None:
    """Go to a target, or with none, return the value."""
    region = b.region
    for control in reversed(b.controls):
        if control is target:
            b.emit(node, "jump", control.label)
            break
        if isinstance(control, Cleanup):
            b.region = control.region
            control.emit()
        elif isinstance(control, Finally):
            if target is None:
                b.move(node, control.value, value)
            b.move(node, control.reason, Const(_exit_number(control, node, target)))
            b.emit(node, "jump", control.entry)
            break
    else:
        _emit_return(b, node, value)
    b.region = region


def _exit_number(control: Finally, node: ast.Node, target: Target | None) -> int:
    targets = [known for _, known in control.exits]
    if target not in targets:
        control.exits.append((node, target))
        targets.append(target)
    return _FIRST_EXIT + targets.index(target)


def _emit_return(b: Builder, node: ast.Node, value: Operand) -> None:
    b.region = None  # what can still throw here is not for this function to catch
    if b.promise is not None:
        b.emit(node, "resolve_promise", b.promise, value)
        value = b.promise
    elif b.function.is_derived:
        this = read(b, node, b.function.scope.variables[names.THIS], check=False)
        value = b.compute(node, "derived_result", None, value, this)
    b.emit(node, "return", value)


def within(b: Builder, control: Control, body: Emitter) -> None:
    b.controls.append(control)
    body()
    b.controls.pop()


def protect(b: Builder, kind: str, body: Emitter, register: Register | None = None) -> Region:
    """Emit code whose throws go to the region's target, which the caller places."""
    region = Region(kind, register or b.temporary(), Label())
    region.target.region = region
    guard(b, region, body)
    return region


def guard(b: Builder, region: Region, body: Emitter) -> None:
    outer, b.region = b.region, region
    body()
    b.region = outer


def ignoring_throws(b: Builder, body: Emitter) -> None:
    b.place(protect(b, CATCH, body).target)


def with_cleanup(b: Builder, node: ast.Node, body: Emitter, on_exit: Emitter, on_throw: Emitter) -> Emitter:
    """Emit the body. Returns a function that emits its exception handler, to call where nothing falls through."""
    cleanup = Cleanup(on_exit, b.region)
    region = protect(b, FINALLY, lambda: within(b, cleanup, body))

    def emit_handler() -> None:
        b.place(region.target)
        on_throw()
        b.emit(node, "rethrow", region.register)

    return emit_handler


def with_finally(
    b: Builder, node: ast.Node, body: Emitter, finalizer: Emitter, on_throw: Callable[[Register], object] | None = None
) -> None:
    """`on_throw` takes over a throw, which is then not thrown again after the finalizer."""
    control = Finally(Label(), b.temporary(), b.temporary(), [])
    region = protect(b, FINALLY, lambda: within(b, control, body), control.value)
    b.move(node, control.reason, Const(_NORMAL))
    b.emit(node, "jump", control.entry)
    b.place(region.target)
    if on_throw is not None:
        on_throw(control.value)
    b.move(node, control.reason, Const(_THROWN))
    b.place(control.entry)
    finalizer()
    if on_throw is None:
        other = _unless_reason(b, node, control, _THROWN)
        b.emit(node, "rethrow", control.value)
        b.place(other)
    for number, (exit_node, target) in enumerate(control.exits, _FIRST_EXIT):
        other = _unless_reason(b, node, control, number)
        leave(b, exit_node, target, control.value)
        b.place(other)


def _unless_reason(b: Builder, node: ast.Node, control: Finally, reason: int) -> Label:
    other = Label()
    b.emit(node, "jump_unless_strict_eq", control.reason, Const(reason), other)
    return other


def with_resources(b: Builder, node: ast.Node, body: Emitter) -> None:
    """Emit the body of the current scope, and then dispose of what its `using` declarations hold."""
    kinds = {variable.kind for variable in b.scope.variables.values()}
    if "using" not in kinds and "await using" not in kinds:
        body()
        return
    end = closing(node)
    outer, stack = b.resources, b.compute(opening(node), "new_resources", None)
    b.resources = stack

    def dispose() -> None:
        again, done = Label(), Label()
        b.place(again)
        pending = b.compute(end, "dispose", None, stack)
        if "await using" in kinds:
            b.emit(end, "jump_if_done", stack, done)
            region = protect(b, FINALLY, lambda: b.compute(end, "await", None, pending))
            b.emit(end, "jump", again)
            b.place(region.target)
            b.emit(end, "fail_resources", stack, region.register)
            b.emit(end, "jump", again)
            b.place(done)

    with_finally(b, end, body, dispose, lambda throw: b.emit(end, "fail_resources", stack, throw))
    b.resources = outer


def opening(node: ast.Node) -> ast.Node:
    """The first character of a node, as the source of instructions that set something up."""
    return ast.Node(node.start, min(node.start + 1, node.end))


def closing(node: ast.Node) -> ast.Node:
    """The last character of a node, such as its closing brace."""
    return ast.Node(max(node.end - 1, node.start), node.end)
