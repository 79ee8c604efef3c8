"""References: places that can be read, assigned, called or deleted. Making one evaluates its object and key, once."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.compiler import scopes as names
from glassjs.compiler.builder import Builder, Destination
from glassjs.compiler.ir import UNDEFINED, Const, Label, Operand, Register
from glassjs.compiler.variables import initialize, read, read_hidden, read_name, writable_register, write_name
from glassjs.syntax import ast


class Reference:
    register: Register | None = None  # if a value may be computed straight into the place

    def __init__(self, b: Builder, node: ast.Node) -> None:
        self.b = b
        self.node = node

    def load(self, dst: Destination = None) -> Operand:
        return UNDEFINED

    def store(self, at: ast.Node, value: Operand, point: int = -1) -> None:
        """The base class is for a target that sloppy code may write to the left of `=`, but that throws if assigned."""

    def this(self) -> Operand | None:
        """The `this` for a call of the function at this reference."""
        return None

    def delete(self, at: ast.Node, dst: Destination) -> Operand:
        return Const(True)

    def settle_key(self) -> None:
        """Prepare for both a load and a store."""


class Declared(Reference):
    """A name that is being initialized."""

    def __init__(self, b: Builder, node: ast.Identifier) -> None:
        super().__init__(b, node)
        self.variable = b.resolution.variable_of[node]
        self.register = b.registers.get(self.variable)

    def store(self, at: ast.Node, value: Operand, point: int = -1) -> None:
        if self.variable.kind in ("using", "await using") and self.b.resources is not None:
            self.b.emit(at, "add_resource", self.b.resources, value, int(self.variable.kind != "using"))
        initialize(self.b, at, self.variable, value)


class Name(Reference):
    """Inside `with`, or near a sloppy eval, an object may have the name. `holder` is that object, or undefined."""

    node: ast.Identifier

    def __init__(self, b: Builder, node: ast.Identifier) -> None:
        super().__init__(b, node)
        self.variable, objects = b.scope.lookup(node.name)
        self.holder: Register | None = None
        if objects:
            self.holder = b.compute(node, "find_binding", None, node.name, [read(b, node, each) for each in objects])
        else:
            self.register = writable_register(b, node, self.variable)

    def load(self, dst: Destination = None, for_typeof: bool = False) -> Operand:
        b, node = self.b, self.node
        if self.holder is None:
            return read_name(b, node, self.variable, dst, for_typeof)
        out = b.scratch(dst)
        self._either(
            lambda: b.emit(node, "get_binding", out, self.holder, node.name),
            lambda: b.move(node, out, read_name(b, node, self.variable, out, for_typeof)),
        )
        return out

    def store(self, at: ast.Node, value: Operand, point: int = -1) -> None:
        if self.holder is None:
            write_name(self.b, at, self.node, self.variable, value)
            return
        self._either(
            lambda: self.b.emit(at, "set_binding", self.holder, self.node.name, value),
            lambda: write_name(self.b, at, self.node, self.variable, value),
        )

    def this(self) -> Operand | None:
        return self.holder and self.b.compute(self.node, "binding_this", None, self.holder)

    def delete(self, at: ast.Node, dst: Destination) -> Operand:
        b, name, out = self.b, self.node.name, self.b.scratch(dst)
        is_global = self.variable is None or self.variable.is_global
        self._either(
            lambda: b.emit(at, "delete_element", out, self.holder, Const(name)),
            lambda: b.emit(at, "delete_global", out, name) if is_global else b.move(at, out, Const(False)),
        )
        return out

    def _either(self, in_object: Callable[[], object], in_scope: Callable[[], object]) -> None:
        if self.holder is None:
            in_scope()
            return
        not_found, end = Label(), Label()
        self.b.emit(self.node, "jump_if_undefined", self.holder, not_found)
        in_object()
        self.b.emit(self.node, "jump", end)
        self.b.place(not_found)
        in_scope()
        self.b.place(end)


class Property(Reference):
    """`object.name`, `object[key]` or `object.#name`."""

    node: ast.Member

    def __init__(self, b: Builder, node: ast.Member) -> None:
        self.b, self.node = b, node
        self.object = b.operand(node.object)
        if node.optional:
            b.emit(node.object, "jump_if_nullish", self.object, b.chain_exit)
        self.key = b.operand(node.property)
        self.form = "element" if node.computed else "private" if type(node.property) is ast.PrivateName else "property"
        if node.computed and isinstance(self.key, Const) and _is_name(self.key.value):
            self.form = "property"

    def _key_operand(self) -> object:
        return self.key.value if self.form == "property" and isinstance(self.key, Const) else self.key

    def load(self, dst: Destination = None) -> Operand:
        point = self.node.object.end if self.node.computed else self.node.property.start
        return self.b.compute(self.node, f"get_{self.form}", dst, self.object, self._key_operand(), point=point)

    def store(self, at: ast.Node, value: Operand, point: int = -1) -> None:
        self.b.emit(at, f"set_{self.form}", self.object, self._key_operand(), value, point=point)

    def this(self) -> Operand | None:
        return self.object

    def delete(self, at: ast.Node, dst: Destination) -> Operand:
        return self.b.compute(at, "delete_element", dst, self.object, self.key)

    def settle_key(self) -> None:
        if self.form == "element" and isinstance(self.key, Register):
            self.key = self.b.compute(self.node.property, "element_key", None, self.object, self.key)


class SuperProperty(Property):
    def __init__(self, b: Builder, node: ast.Member) -> None:
        Reference.__init__(self, b, node)
        self.form = "element"
        self.receiver = read_hidden(b, node.object, names.THIS)
        self.key = b.operand(node.property)
        self.object = b.compute(node.object, "get_prototype", None, read_hidden(b, node.object, names.HOME))

    def load(self, dst: Destination = None) -> Operand:
        point = self.node.property.start
        return self.b.compute(self.node, "get_super", dst, self.object, self.key, self.receiver, point=point)

    def store(self, at: ast.Node, value: Operand, point: int = -1) -> None:
        self.b.emit(at, "set_super", self.object, self.key, value, self.receiver, point=point)

    def this(self) -> Operand | None:
        return self.receiver

    def delete(self, at: ast.Node, dst: Destination) -> Operand:
        self.b.throw_error(at, "ReferenceError", "Unsupported reference to 'super'")
        return UNDEFINED


def _is_name(key: object) -> bool:
    """Whether `object[key]` can use the inline caches of `object.name`: a string, unless it may be an index."""
    return type(key) is str and not key[:1].isdigit()


def reference(b: Builder, node: ast.Node) -> Reference:
    if type(node) is ast.Identifier:
        return Name(b, node)
    if type(node) is ast.Member:
        return SuperProperty(b, node) if type(node.object) is ast.Super else Property(b, node)
    if isinstance(node, ast.Call):
        b.result(node)
    b.throw_error(node, "ReferenceError", "Invalid left-hand side in assignment")
    return Reference(b, node)
