"""The data of scope analysis: the scopes of a program, their variables, and which function captures what."""

from __future__ import annotations

from typing import Final

from glassjs.syntax import ast

# The compiler's own variables. Like `arguments`, the first five belong to the nearest function that is no arrow.
THIS: Final = "this"
NEW_TARGET: Final = "new.target"
CALLEE: Final = "%callee"  # the running constructor, whose prototype `super()` calls
HOME: Final = "%home"  # the object whose prototype `super.x` reads
FIELDS: Final = "%fields"  # the function that gives an instance its fields
INITIALIZER: Final = "%initializer"  # the same function, as a variable of its class
WITH: Final = "%with"
EVAL_VARIABLES: Final = "%variables"
DEFAULT_EXPORT: Final = "%default"
BRAND: Final = "%brand"
STATIC_BRAND: Final = "%static_brand"

NEVER: Final = 1 << 60  # as the end of a dead zone: every use is checked

OF_FUNCTION: Final = frozenset((THIS, NEW_TARGET, CALLEE, HOME, FIELDS))
LEXICAL_KINDS: Final = frozenset(("let", "const", "class", "using", "await using"))
CONSTANT_KINDS: Final = frozenset(("const", "using", "await using", "import"))
VAR_SCOPE_KINDS: Final = frozenset(("global", "module", "function", "parameters", "static block", "strict eval"))


class Variable:
    """A declared variable.

    `kind` is a keyword that declares variables, or "parameter", "catch", "arguments", "hidden", or "self" for the name
    of a function expression. A debugger adds "unreachable" for a variable that the paused frame cannot get at.
    """

    __slots__ = (
        "name", "kind", "scope", "node", "ready", "is_global",
        "captured", "captured_by", "checked", "references", "writes",
    )  # fmt: skip

    def __init__(self, name: str, kind: str, scope: Scope, node: ast.Node | None = None, ready: int = -1) -> None:
        self.name = name
        self.kind = kind
        self.scope = scope
        self.node = node  # where it is first declared
        self.ready = ready  # the offset at which its dead zone ends; -1 if it has none
        self.is_global = scope.kind == "global" and kind != "hidden"
        self.captured = False  # it lives in a cell, and not in a register
        self.captured_by: list[FunctionScope] = []
        self.checked = False  # some use may fall into the dead zone
        self.references: list[ast.Node] = []
        self.writes: list[int] = []  # offsets, in order

    def may_be_uninitialized(self, user: FunctionScope, offset: int) -> bool:
        """Whether a use at an offset in some function needs a check."""
        if self.ready < 0:
            return False
        owner = self.scope.function
        while user is not owner and user.parent is not None:
            offset, user = user.created_at, user.parent
        return offset < self.ready or self.scope.kind == "switch"


class Scope:
    """`kind` is one of VAR_SCOPE_KINDS, or "block", "switch", "catch", "with", "eval", "class", "object" or "name"."""

    __slots__ = ("kind", "parent", "function", "node", "strict", "binds_this", "variables", "hoisted", "dynamic")

    def __init__(self, kind: str, parent: Scope | None, function: FunctionScope, node: ast.Node) -> None:
        self.kind = kind
        self.parent = parent
        self.function = function
        self.node = node
        self.strict: bool = function.strict or kind == "class" or (parent is not None and parent.strict)
        self.binds_this = False
        self.variables: dict[str, Variable] = {}  # HOME and FIELDS are names for variables of an outer scope
        self.hoisted: list[ast.Function] = []
        self.dynamic: Variable | None = None  # holds an object whose properties are variables too

    def declare(self, name: str, kind: str, node: ast.Node | None = None, ready: int = -1) -> Variable:
        return self.variables.get(name) or self.variables.setdefault(name, Variable(name, kind, self, node, ready))

    def lookup(self, name: str) -> tuple[Variable | None, list[Variable]]:
        """The variable, if any scope declares it, and the dynamic scopes whose objects may shadow it."""
        scope: Scope | None = self
        objects: list[Variable] = []
        while scope is not None:
            if name in scope.variables:
                return scope.variables[name], objects
            if scope.binds_this and (name in OF_FUNCTION or name == "arguments"):
                variable = scope.function.declare_implicit(name) if scope.function.scope is scope else None
                if variable is not None or name != "arguments":
                    return variable, objects
            if scope.dynamic is not None and name not in OF_FUNCTION and name[0] not in "%#":
                objects.append(scope.dynamic)
            scope = scope.parent
        return None, objects

    def chain(self) -> list[Scope]:
        """This scope and those around it, innermost first."""
        scopes = [self]
        while scopes[-1].parent is not None:
            scopes.append(scopes[-1].parent)
        return scopes

    def var_scope(self) -> Scope | None:
        """Where a `var` written here belongs. None in a sloppy indirect eval, where that is the global object."""
        scope: Scope | None = self
        while scope is not None and scope.kind not in VAR_SCOPE_KINDS:
            scope = scope.parent
        return scope


class FunctionScope:
    """A function, the top level, or one of a class's initializers."""

    scope: Scope  # the scope of the parameters
    body_scope: Scope  # the same scope, unless a parameter has an expression in it

    def __init__(self, node: ast.Node, kind: str, parent: FunctionScope | None, strict: bool) -> None:
        self.node = node
        self.kind = kind
        self.parent = parent
        self.strict = strict
        self.index = 0
        self.name = ""
        self.inferred_name = ""
        self.is_async = isinstance(node, ast.Function) and node.is_async
        self.is_generator = isinstance(node, ast.Function) and node.is_generator
        self.created_at = node.start  # the earliest place at which a closure of it can exist
        self.owner: ast.Class | None = None  # of a constructor or an initializer
        self.home: tuple[Scope, str] | None = None  # where the variable behind HOME goes, if it is needed
        self.captures: dict[Variable, int] = {}  # the slot of each
        self.has_eval = False
        self.maps_arguments = False
        self.outer_variables: dict[str, str] = {}  # declared on the global object or by a sloppy eval, and their kinds

    @property
    def is_derived(self) -> bool:
        return self.kind == "constructor" and self.owner is not None and self.owner.superclass is not None

    @property
    def parameters(self) -> list[ast.Node]:
        return self.node.parameters if isinstance(self.node, ast.Function) else []

    def declare_implicit(self, name: str) -> Variable | None:
        """Make one of the variables that a function has only if it uses them."""
        if name == THIS:
            return self.scope.declare(name, "hidden", ready=NEVER if self.is_derived else -1)
        if self.kind in ("script", "module", "eval"):
            return None
        if name == NEW_TARGET or (name == CALLEE and self.is_derived):
            return self.scope.declare(name, "hidden")
        if name == "arguments" and self.kind not in ("fields", "static"):
            return self.scope.declare(name, "arguments")
        if name == HOME and self.home is not None:
            holder, holder_name = self.home
            return self.scope.variables.setdefault(name, holder.declare(holder_name, "hidden"))
        return None

    def capture(self, variable: Variable) -> None:
        """Make a variable of an outer function reachable from this one, through all those in between."""
        variable.captured = True
        if self not in variable.captured_by[-1:] and self is not variable.scope.function:
            variable.captured_by.append(self)
        user: FunctionScope | None = self
        while user is not None and user is not variable.scope.function and variable not in user.captures:
            user.captures[variable] = len(user.captures)
            user = user.parent


class Resolution:
    """The result of scope analysis."""

    def __init__(self) -> None:
        self.functions: list[FunctionScope] = []  # in source order
        self.function_of: dict[tuple[ast.Node, str], FunctionScope] = {}  # by node, and for a class also by kind
        self.scopes: list[Scope] = []
        self.scope_of: dict[ast.Node, Scope] = {}  # for a class, the scope of its name
        self.members_scope_of: dict[ast.Class, Scope] = {}
        self.variable_of: dict[
            ast.Node, Variable
        ] = {}  # for names, `this` and so on; a global has none unless declared
        self.hoisted_out: set[ast.Node] = set()  # functions in blocks that also assign to a `var` (Annex B)
        self.site_variables: list[Variable] = []  # of a direct eval: those of its site, in order

    def break_cycles(self) -> None:
        """Destroy it, so that reference counting frees the tree at once. The collector would find it much later."""
        functions, self.functions = self.functions, []
        for scope in {*self.scopes, *(functions[0].scope.chain() if functions else ())}:
            scope.variables = {}
        for function in functions:
            vars(function).clear()
