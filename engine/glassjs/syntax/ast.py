"""The syntax tree. It follows ESTree, with shorter names and fields in source order.

`start` and `end` are offsets, and leave out the parentheses around an expression. Names and string values are in
UTF-16 code units. Where the parser met an error it leaves an `Invalid` node.
"""

from __future__ import annotations

from glassjs.record import record
from glassjs.syntax.goal import Goal

DECORATION = "%decoration"  # the hidden variable of a class with standard decorators


@record
class Node:
    is_program_state = False

    start: int
    end: int


@record
class Invalid(Node):
    """Stands for an expression, a pattern or a statement that could not be parsed."""


# Expressions


@record
class Identifier(Node):
    name: str
    parenthesized: bool = False  # `(f) = function () {}` does not name the function


@record
class PrivateName(Node):
    name: str  # with its `#`


@record
class Literal(Node):
    """A string, a boolean, `null` (None) or a number (an int when whole and below 2**53)."""

    value: str | bool | int | float | None


@record
class BigIntLiteral(Node):
    value: int


@record
class RegExpLiteral(Node):
    pattern: str
    flags: str


@record
class TemplateElement(Node):
    cooked: str | None  # None for a bad escape, which only a tagged template may hold
    raw: str


@record
class TemplateLiteral(Node):
    strings: list[TemplateElement]
    expressions: list[Node]


@record
class TaggedTemplate(Node):
    tag: Node
    template: TemplateLiteral


@record
class This(Node):
    pass


@record
class Super(Node):
    """The object of a `Member` or the callee of a `Call`."""


@record
class NewTarget(Node):
    pass


@record
class ImportMeta(Node):
    pass


@record
class Helper(Node):
    """A function of the engine's own that desugared code calls. See `bytecode.opcodes.DESUGARING_HELPERS`."""

    name: str


@record
class Spread(Node):
    argument: Node


@record
class ArrayLiteral(Node):
    elements: list[Node | None]  # None is a hole


@record
class Property(Node):
    """A member of an object literal or pattern. A key that is not computed is a `Literal` or a `BigIntLiteral`."""

    key: Node
    value: Node  # a `Function` unless the kind is "init" or "proto"
    kind: str  # "init", "method", "get", "set", or "proto" for the `__proto__: value` of a literal
    computed: bool
    shorthand: bool


@record
class ObjectLiteral(Node):
    properties: list[Property | Spread]


@record
class Unary(Node):
    operator: str  # - + ! ~ typeof void delete
    argument: Node


@record
class Update(Node):
    operator: str  # ++ --
    prefix: bool
    argument: Node


@record
class Binary(Node):
    operator: str
    left: Node  # a `PrivateName` in `#x in object`
    right: Node
    operator_start: int


@record
class Logical(Node):
    operator: str  # && || ??
    left: Node
    right: Node


@record
class Assignment(Node):
    operator: str  # = += &&= and so on
    target: Node  # a pattern, or in sloppy code a `Call`, which throws when it runs
    value: Node
    operator_start: int


@record
class Conditional(Node):
    test: Node
    consequent: Node
    alternate: Node


@record
class Sequence(Node):
    expressions: list[Node]


@record
class Member(Node):
    object: Node
    property: Node  # when not computed, a string `Literal` or a `PrivateName`
    computed: bool
    optional: bool


@record
class Call(Node):
    callee: Node
    arguments: list[Node]
    optional: bool


@record
class OptionalChain(Node):
    """The whole of a chain that holds a `?.`: as far as a short circuit reaches."""

    expression: Node


@record
class New(Node):
    callee: Node
    arguments: list[Node]


@record
class ImportCall(Node):
    specifier: Node
    options: Node | None


@record
class Yield(Node):
    argument: Node | None
    delegate: bool


@record
class Await(Node):
    argument: Node


# Patterns. An `Identifier` is one too, and so is a `Member` in an assignment.


@record
class ArrayPattern(Node):
    elements: list[Node | None]


@record
class ObjectPattern(Node):
    properties: list[Property | Rest]


@record
class Default(Node):
    target: Node
    value: Node


@record
class Rest(Node):
    target: Node


# Functions and classes


@record
class Function(Node):
    """Any function. That of a method spans the whole definition but for `static`, as `toString` shows it."""

    name: Identifier | None
    parameters: list[Node]
    body: Node  # a `Block`, or the expression of an arrow
    kind: str  # "function", "arrow", "method", "get", "set" or "constructor"
    is_async: bool
    is_generator: bool
    strict: bool


@record
class Decorators(Node):
    """The decorators of a class or a member. See `syntax.decorators`."""

    expressions: list[Node]
    kind: str  # "class", "method", "getter", "setter", "field", "accessor", or "storage" for an accessor's field
    is_legacy: bool  # TypeScript's `experimentalDecorators`
    functions: list[Function]  # of a private member: how to test for it, read it and write it; then its own functions


@record
class Method(Node):
    key: Node  # as in `Property`, or a `PrivateName`
    function: Function
    computed: bool
    static: bool
    decorators: Decorators | None = None


@record
class Field(Node):
    key: Node
    value: Node | None
    computed: bool
    static: bool
    decorators: Decorators | None = None
    is_assigned: bool = False  # as by `this.key = value`, and with no value not at all: TypeScript's older meaning


@record
class StaticBlock(Node):
    body: list[Node]


@record
class Class(Node):
    name: Identifier | None
    superclass: Node | None
    members: list[Method | Field | StaticBlock]  # the constructor is among them
    decorators: Decorators | None = None
    has_late_fields: bool = False  # the constructor has an `InitializeFields`


# Statements


@record
class FunctionDeclaration(Node):
    function: Function


@record
class ClassDeclaration(Node):
    definition: Class


@record
class Declarator(Node):
    target: Node
    value: Node | None


@record
class VariableDeclaration(Node):
    kind: str  # "var", "let", "const", "using" or "await using"
    declarators: list[Declarator]


@record
class ExpressionStatement(Node):
    expression: Node


@record
class Effect(Node):
    """An expression that desugaring adds as a statement. A debugger does not stop at it."""

    expression: Node


@record
class InitializeFields(Node):
    """The place in a constructor at which the fields get their values, if that is later than usual."""


@record
class Block(Node):
    body: list[Node]


@record
class Empty(Node):
    pass


@record
class Debugger(Node):
    pass


@record
class If(Node):
    """In sloppy code a branch may be a function declaration; the parser wraps it in a `Block`."""

    test: Node
    consequent: Node
    alternate: Node | None


@record
class While(Node):
    test: Node
    body: Node


@record
class DoWhile(Node):
    body: Node
    test: Node


@record
class For(Node):
    init: Node | None  # a `VariableDeclaration` or an expression
    test: Node | None
    update: Node | None
    body: Node


@record
class ForIn(Node):
    target: Node  # a `VariableDeclaration` or a pattern
    subject: Node
    body: Node


@record
class ForOf(Node):
    target: Node
    subject: Node
    body: Node
    is_await: bool


@record
class Break(Node):
    label: str | None


@record
class Continue(Node):
    label: str | None


@record
class Return(Node):
    argument: Node | None


@record
class Throw(Node):
    argument: Node


@record
class Labeled(Node):
    label: str
    body: Node


@record
class With(Node):
    object: Node
    body: Node


@record
class Case(Node):
    test: Node | None
    body: list[Node]


@record
class Switch(Node):
    subject: Node
    cases: list[Case]


@record
class Catch(Node):
    parameter: Node | None
    body: Block


@record
class Try(Node):
    block: Block
    handler: Catch | None
    finalizer: Block | None


# Modules


@record
class ModuleSpecifier(Node):
    value: str
    attributes: list[tuple[str, str]]


@record
class ImportSpecifier(Node):
    imported: str | None  # "default" for a default import, None for `* as local`
    local: Identifier


@record
class Import(Node):
    specifiers: list[ImportSpecifier]
    source: ModuleSpecifier


@record
class ExportSpecifier(Node):
    local: Identifier  # after `from`, any string
    exported: str


@record
class ExportList(Node):
    specifiers: list[ExportSpecifier]
    source: ModuleSpecifier | None


@record
class ExportAll(Node):
    exported: str | None  # the name in `export * as name`
    source: ModuleSpecifier


@record
class ExportDeclaration(Node):
    declaration: Node


@record
class ExportDefault(Node):
    value: Node  # a `FunctionDeclaration` or `ClassDeclaration`, whose name may be None, or an expression


@record
class SkippedBody(Node):
    """Stands for a function's block whose tree is not kept. Only a source that is compiled just to run has any."""

    names: tuple[str, ...]  # that the function uses and does not declare, in order of first use
    written: tuple[str, ...]  # those that it assigns to
    summary: object = None  # the preparser's


@record
class Program(Node):
    body: list[Node]
    goal: Goal
    strict: bool


def children(node: Node) -> list[Node]:
    """The nodes directly inside a node."""
    fields: tuple[str, ...] = node.__match_args__
    found = []
    for field in fields[2:]:
        value = getattr(node, field)
        if isinstance(value, Node):
            found.append(value)
        elif type(value) is list:
            found += [item for item in value if isinstance(item, Node)]
    return found


def walk(*roots: Node) -> list[Node]:
    """The nodes and all those inside them, level by level."""
    nodes = [*roots]
    for node in nodes:
        nodes += children(node)
    return nodes


def decorators_of(member: Method | Field | StaticBlock) -> Decorators | None:
    return None if isinstance(member, StaticBlock) else member.decorators


def computed_key_name(member: Field | Method) -> str:
    """A computed key is evaluated once, with the class, and kept in a hidden variable for its later uses."""
    return f"%key@{member.start}"


def bound_names(pattern: Node | None) -> list[Identifier]:
    """The identifiers that a pattern binds or assigns to."""
    match pattern:
        case Identifier():
            return [pattern]
        case Default() | Rest():
            return bound_names(pattern.target)
        case Property():
            return bound_names(pattern.value)
        case ArrayPattern():
            return [name for element in pattern.elements for name in bound_names(element)]
        case ObjectPattern():
            return [name for member in pattern.properties for name in bound_names(member)]
    return []
