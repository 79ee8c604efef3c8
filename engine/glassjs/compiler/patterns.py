"""Lowering destructuring, and the binding of a value to any target."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.bytecode.constants import Tagged
from glassjs.compiler.builder import Builder, Destination
from glassjs.compiler.call_printer import print_operand
from glassjs.compiler.control import with_cleanup
from glassjs.compiler.ir import Const, Label, Operand, Register
from glassjs.compiler.references import Declared, reference
from glassjs.syntax import ast


def bind(
    b: Builder,
    target: ast.Node,
    produce: Callable[[Destination], Operand],
    declares: bool,
    origin: ast.Node | None = None,
    at: ast.Node | None = None,
) -> None:
    """Evaluate the target, then the value, then any default, and store. `origin` is the value's source."""
    default = target if isinstance(target, ast.Default) else None
    inner = default.target if default else target

    def value(dst: Destination) -> Operand:
        if default is None:
            return produce(dst)
        out = b.scratch(dst)
        apply_default(b, default, b.move(target, out, produce(out)))
        return out

    if type(inner) is ast.ArrayPattern or type(inner) is ast.ObjectPattern:
        whole = value(None)
        if not isinstance(whole, Register) or whole.variable is not None:  # the pattern may assign to that variable
            whole = b.move(origin or inner, b.temporary(), whole)
        destructure(b, inner, whole, declares, origin)
        return
    place = Declared(b, inner) if declares and isinstance(inner, ast.Identifier) else reference(b, inner)
    place.store(at or target, value(place.register))


def apply_default(b: Builder, node: ast.Default, register: Register) -> None:
    present = Label()
    b.emit(node, "jump_unless_undefined", register, present)
    b.into(node.value, register)
    b.place(present)


def destructure(
    b: Builder, pattern: ast.ArrayPattern | ast.ObjectPattern, value: Register, declares: bool, origin: ast.Node | None
) -> None:
    name = print_operand(origin) if origin else ""
    if isinstance(pattern, ast.ArrayPattern):
        _destructure_array(b, pattern, b.compute(pattern, "get_iterator", None, value, operand_text=name), declares)
    else:
        b.emit(pattern, "check_destructurable", value, operand_text=_destructuring_text(pattern, name or "undefined"))
        _destructure_object(b, pattern, value, declares)


def _destructuring_text(pattern: ast.ObjectPattern, name: str) -> str:
    first = pattern.properties[0] if pattern.properties else None
    if isinstance(first, ast.Property) and not first.computed and isinstance(first.key, ast.Literal):
        return f"property '{first.key.value}' of '{name}'"
    return f"'{name}'"


def _destructure_array(b: Builder, pattern: ast.ArrayPattern, iteration: Register, declares: bool) -> None:
    def bind_element(element: ast.Node) -> None:
        name, target = (
            ("iterator_rest", element.target) if isinstance(element, ast.Rest) else ("iterator_next", element)
        )
        bind(b, target, lambda dst: b.compute(element, name, dst, iteration), declares)

    def bind_elements() -> None:
        for element in pattern.elements:
            if element is None:
                b.emit(pattern, "iterator_skip", iteration)
            else:
                bind_element(element)

    def close() -> None:
        b.emit(pattern, "iterator_close", iteration)

    if declares and all(element is None or _is_plain_name(element) for element in pattern.elements):
        bind_elements()  # only the iterator itself can throw, and then it must not be closed
        close()
        return
    emit_handler = with_cleanup(
        b, pattern, bind_elements, close, lambda: b.emit(pattern, "iterator_abandon", iteration)
    )
    end = Label()
    close()
    b.emit(pattern, "jump", end)
    emit_handler()
    b.place(end)


def _is_plain_name(element: ast.Node) -> bool:
    return isinstance(element.target if isinstance(element, ast.Rest) else element, ast.Identifier)


def _destructure_object(b: Builder, pattern: ast.ObjectPattern, value: Register, declares: bool) -> None:
    keys: list[Operand] = []

    def bind_property(member: ast.Property) -> None:
        key = b.result(member.key)
        if member.computed:
            key = b.compute(member.key, "to_key", None, key)
        keys.append(key)
        is_name = isinstance(key, Const) and type(key.value) is str and key.value.isidentifier()
        access = ("get_property", key.value) if is_name and isinstance(key, Const) else ("get_element", key)
        bind(b, member.value, lambda dst: b.compute(member, access[0], dst, value, access[1]), declares)

    def copy_rest(dst: Destination) -> Operand:
        rest = b.compute(pattern, "new_object", b.scratch(dst), Tagged("keys", ()), [])
        b.emit(pattern, "copy_properties", rest, value, keys)
        return rest

    for member in pattern.properties:
        if isinstance(member, ast.Rest):
            bind(b, member.target, copy_rest, declares)
        else:
            bind_property(member)
