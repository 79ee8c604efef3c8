"""Scope analysis, first half: walk the tree, and record each scope, declaration and use for `resolver.py`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from glassjs.compiler import scopes as names
from glassjs.compiler.call_printer import inferred_name
from glassjs.compiler.scopes import FunctionScope, Resolution, Scope
from glassjs.syntax import ast
from glassjs.syntax.goal import COMMONJS_PARAMETERS, Goal


class ScopeBuilder:
    scope: Scope

    def __init__(self) -> None:
        self.result = Resolution()
        self.uses: list[tuple[Scope, str, ast.Node, bool]] = []  # the flag says whether the use writes
        self.evals: list[Scope] = []
        self.block_functions: list[tuple[Scope, ast.Function]] = []
        self.var_declarations: list[tuple[Scope, ast.Identifier]] = []  # the declarations that leave a sloppy eval
        self.plain_reads: set[ast.Node] = set()  # each `arguments` that only has a property read from it

    def visit(self, node: ast.Node | None) -> None:
        if node is not None:
            _VISITORS.get(type(node), _visit_children)(self, node)

    def visit_all(self, nodes: Iterable[ast.Node | None]) -> None:
        for node in nodes:
            if node is not None:
                _VISITORS.get(type(node), _visit_children)(self, node)

    def use(self, name: str, node: ast.Node, writes: bool = False) -> None:
        self.uses.append((self.scope, name, node, writes))

    def enter(self, kind: str, node: ast.Node, function: FunctionScope | None = None) -> Scope:
        self.scope = Scope(kind, self.scope, function or self.scope.function, node)
        self.result.scopes.append(self.scope)
        self.result.scope_of.setdefault(node, self.scope)
        return self.scope

    def leave(self, scope: Scope) -> None:
        assert scope.parent is not None
        self.scope = scope.parent

    def declare(self, name: ast.Identifier, kind: str, ready: int = -1) -> None:
        self.result.variable_of[name] = self.scope.declare(name.name, kind, name, ready)

    def declare_var(self, name: ast.Identifier, kind: str) -> None:
        target, function = self.scope.var_scope(), self.scope.function
        leaves_eval = target is None or target.function is not function
        if target is None or leaves_eval or target.kind == "global":
            if kind == "function":
                function.outer_variables.pop(name.name, None)
            function.outer_variables.setdefault(name.name, kind)
        if target is None or leaves_eval:
            self.var_declarations.append((self.scope, name))
        else:
            self.result.variable_of[name] = target.declare(name.name, kind, name)

    def begin_function(self, node: ast.Node, kind: str, strict: bool) -> FunctionScope:
        function = FunctionScope(node, kind, self.scope.function, strict)
        self.result.functions.append(function)
        self.result.function_of[node, kind if isinstance(node, ast.Class) else ""] = function
        return function

    def visit_program(self, program: ast.Program, outer: Scope | None) -> None:
        """`outer` is the innermost scope at the site of a direct eval."""
        function = FunctionScope(program, program.goal.value, outer.function if outer else None, program.strict)
        kind = _TOP_SCOPES.get(program.goal) or ("strict eval" if program.strict else "eval")
        self.scope = function.scope = function.body_scope = Scope(kind, outer, function, program)
        self.scope.binds_this = outer is None
        self.result.functions.append(function)
        self.result.scopes.append(self.scope)
        self.result.scope_of[program] = self.scope
        if program.goal is Goal.COMMONJS:
            for name in COMMONJS_PARAMETERS:
                self.scope.declare(name, "parameter")
        self.visit_all(program.body)


_TOP_SCOPES = {Goal.SCRIPT: "global", Goal.MODULE: "module", Goal.COMMONJS: "function"}


def _visit_children(sb: ScopeBuilder, node: ast.Node) -> None:
    sb.visit_all(ast.children(node))


# Expressions


def _visit_operator(sb: ScopeBuilder, node: ast.Node) -> None:
    """A long chain of operators leans left, and is walked without recursion."""
    rights = []
    while type(node) is ast.Binary or type(node) is ast.Logical:
        rights.append(node.right)
        node = node.left
    sb.visit(node)
    sb.visit_all(reversed(rights))


def _visit_member(sb: ScopeBuilder, node: ast.Member, only_reads: bool = True) -> None:
    holder = node.object
    if type(holder) is ast.Identifier:
        sb.uses.append((sb.scope, holder.name, holder, False))
        if holder.name == "arguments" and only_reads:
            sb.plain_reads.add(holder)
    elif type(holder) is ast.Super:
        sb.use(names.HOME, holder)
        sb.use(names.THIS, holder)
    else:
        sb.visit(holder)
    if type(node.property) is not ast.Literal:
        sb.visit(node.property)


def _visit_reference(sb: ScopeBuilder, node: ast.Node) -> None:
    """An expression that is called or deleted."""
    if type(node) is ast.OptionalChain:
        node = node.expression
    if type(node) is ast.Member:
        _visit_member(sb, node, only_reads=False)
    else:
        sb.visit(node)


def _visit_call(sb: ScopeBuilder, node: ast.Call) -> None:
    if type(node.callee) is ast.Super:
        for name in names.CALLEE, names.NEW_TARGET, names.THIS, names.FIELDS:
            sb.use(name, node.callee, name == names.THIS)
    else:
        _visit_reference(sb, node.callee)
        if is_direct_eval(node):
            sb.evals.append(sb.scope)
    sb.visit_all(node.arguments)


def is_direct_eval(node: ast.Call) -> bool:
    return type(node.callee) is ast.Identifier and node.callee.name == "eval" and not node.optional


def _visit_tagged_template(sb: ScopeBuilder, node: ast.TaggedTemplate) -> None:
    _visit_reference(sb, node.tag)
    sb.visit(node.template)


def _visit_unary(sb: ScopeBuilder, node: ast.Unary) -> None:
    if node.operator == "delete":
        _visit_reference(sb, node.argument)
    else:
        sb.visit(node.argument)


def _visit_assignment(sb: ScopeBuilder, node: ast.Assignment) -> None:
    _visit_target(sb, node.target)
    if node.operator in ("=", "&&=", "||=", "??="):
        _visit_value_for(sb, node.value, node.target)
    else:
        sb.visit(node.value)


def _visit_target(sb: ScopeBuilder, node: ast.Node | None, writes: bool = True) -> None:
    """A pattern. In a declaration other than `var`, its names are initialized rather than written."""
    if type(node) is ast.Identifier:
        if writes:
            sb.use(node.name, node, True)
    elif type(node) is ast.Member:
        _visit_member(sb, node, only_reads=False)
    elif isinstance(node, ast.Default):
        _visit_target(sb, node.target, writes)
        _visit_value_for(sb, node.value, node.target)
    elif isinstance(node, ast.Property):
        sb.visit(node.key)
        _visit_target(sb, node.value, writes)
    elif isinstance(node, ast.Rest | ast.ArrayPattern | ast.ObjectPattern):
        for part in ast.children(node):
            _visit_target(sb, part, writes)
    elif node is not None:
        _visit_reference(sb, node)


def is_anonymous_definition(node: ast.Node | None) -> bool:
    return (type(node) is ast.Function or type(node) is ast.Class) and node.name is None


def _visit_value_for(sb: ScopeBuilder, value: ast.Node | None, target: ast.Node) -> None:
    if value is not None and is_anonymous_definition(value):
        name = target.name if isinstance(target, ast.Identifier) and not target.parenthesized else ""
        _visit_named(sb, value, name, inferred_name(target))
    else:
        sb.visit(value)


def _visit_named(sb: ScopeBuilder, value: ast.Node, name: str, inferred: str = "") -> None:
    if isinstance(value, ast.Class):
        _visit_class(sb, value, name)
    elif isinstance(value, ast.Function):
        visit_function(sb, value, name).inferred_name = inferred


def static_name(member: ast.Property | ast.Method | ast.Field) -> str | None:
    """The name that a member gives to a function, if it is plain from the source."""
    if isinstance(member.key, ast.PrivateName):
        return member.key.name
    key = member.key.value if isinstance(member.key, ast.Literal) and not member.computed else None
    return key if type(key) is str else None


def _visit_member_value(sb: ScopeBuilder, member: ast.Property | ast.Field) -> None:
    if member.value is not None and is_anonymous_definition(member.value):
        _visit_named(sb, member.value, static_name(member) or "")
    else:
        sb.visit(member.value)


def _visit_method(
    sb: ScopeBuilder, member: ast.Property | ast.Method | ast.Field, node: ast.Function, home: tuple[Scope, str]
) -> None:
    name = static_name(member) or ""
    visit_function(sb, node, f"{node.kind} {name}" if node.kind in ("get", "set") else name).home = home


def _visit_object(sb: ScopeBuilder, node: ast.ObjectLiteral) -> None:
    has_methods = any(
        type(member) is ast.Property and member.kind not in ("init", "proto") for member in node.properties
    )
    scope = sb.enter("object", node) if has_methods else None
    for member in node.properties:
        if isinstance(member, ast.Spread) or member.kind == "proto":
            _visit_children(sb, member)
            continue
        sb.visit(member.key)
        if scope is not None and member.kind != "init" and isinstance(member.value, ast.Function):
            _visit_method(sb, member, member.value, (scope, "%object"))
        else:
            _visit_member_value(sb, member)
    if scope is not None:
        sb.leave(scope)


# Functions and classes


def visit_function(sb: ScopeBuilder, node: ast.Function, name: str = "", is_declaration: bool = False) -> FunctionScope:
    outer = sb.scope
    function = sb.begin_function(node, node.kind, node.strict)
    function.name = name or (node.name.name if node.name else "")
    if node.name is not None and node.kind == "function" and not is_declaration:
        sb.enter("name", node, function)
        sb.declare(node.name, "self")
    has_expressions = any(map(_has_expression, node.parameters))
    function.scope = function.body_scope = sb.enter("parameters" if has_expressions else "function", node, function)
    function.scope.binds_this = node.kind != "arrow"
    for parameter in node.parameters:
        for bound in ast.bound_names(parameter):
            sb.declare(bound, "parameter", parameter.end if has_expressions else -1)
        _visit_target(sb, parameter, writes=False)
    if has_expressions:
        function.body_scope = sb.enter("function", ast.Node(node.body.start, node.body.end))
    sb.visit_all(node.body.body if isinstance(node.body, ast.Block) else [node.body])
    sb.scope = outer
    return function


def _visit_skipped_body(sb: ScopeBuilder, node: ast.SkippedBody) -> None:
    scope, written = sb.scope, set(node.written)
    sb.uses += [(scope, name, node, name in written) for name in node.names]


def _has_expression(pattern: ast.Node) -> bool:
    if isinstance(pattern, ast.Identifier):
        return False
    if isinstance(pattern, ast.Default) or (isinstance(pattern, ast.Property) and pattern.computed):
        return True
    return any(_has_expression(part) for part in ast.children(pattern))


def _visit_function_declaration(sb: ScopeBuilder, declaration: ast.FunctionDeclaration) -> None:
    node, scope = declaration.function, sb.scope
    if node.name is None:
        scope.declare(names.DEFAULT_EXPORT, "function", node)
    elif scope.kind in ("block", "switch"):
        sb.declare(node.name, "function")
        if not (scope.strict or node.is_async or node.is_generator):
            sb.block_functions.append((scope, node))
    else:
        sb.declare_var(node.name, "function")
    scope.hoisted.append(node)
    visit_function(sb, node, "" if node.name else "default", is_declaration=True).created_at = scope.node.start


def _visit_class(sb: ScopeBuilder, node: ast.Class, name: str = "") -> None:
    name = node.name.name if node.name else name
    is_standard = node.decorators is not None and not node.decorators.is_legacy
    sb.visit(node.decorators if is_standard else None)
    outer = sb.enter("class", node)
    if node.name is not None:
        outer.declare(name, "const", node.name, node.end)
        sb.result.variable_of.setdefault(node.name, outer.variables[name])
    sb.visit(node.superclass)
    scope = sb.result.members_scope_of[node] = sb.enter("class", node)
    for member in node.members:
        if not isinstance(member, ast.StaticBlock) and isinstance(member.key, ast.PrivateName):
            sb.result.variable_of[member.key] = scope.declare(member.key.name, "hidden", member.key)
            if isinstance(member, ast.Method):
                scope.declare(names.STATIC_BRAND if member.static else names.BRAND, "hidden")
    if node.decorators is not None:
        _visit_decorators(sb, node, name, is_standard)
    constructor = _visit_class_members(sb, node, scope, name)
    constructor.name, constructor.owner, constructor.home = name, node, (scope, "%prototype")
    if (node, "fields") in sb.result.function_of:
        initializer = scope.declare(names.INITIALIZER, "hidden")
        if not node.has_late_fields:
            constructor.scope.variables[names.FIELDS] = initializer
            sb.uses.append((constructor.scope, names.FIELDS, constructor.node, False))
    sb.leave(outer)


def _visit_decorators(sb: ScopeBuilder, node: ast.Class, name: str, is_standard: bool) -> None:
    """Visit the decorators that are evaluated in the scope of the class's members."""
    if is_standard:
        sb.scope.declare(ast.DECORATION, "hidden")
    else:
        sb.visit(node.decorators)
    for member in node.members:
        if isinstance(member, ast.StaticBlock) or member.decorators is None:
            continue
        sb.visit_all(member.decorators.expressions)
        for function in member.decorators.functions:
            if function.kind == "arrow":
                sb.visit(function)
            else:
                _visit_method(sb, member, function, (sb.scope, "%class" if member.static else "%prototype"))
        if is_standard:
            initializer = _initializer(sb, node, "static" if member.static else "fields", name)
            sb.uses.append((initializer.scope, ast.DECORATION, member.decorators, False))


def _visit_late_fields(sb: ScopeBuilder, node: ast.InitializeFields) -> None:
    sb.use(names.INITIALIZER, node)
    sb.use(names.THIS, node)


def _visit_class_members(sb: ScopeBuilder, node: ast.Class, scope: Scope, name: str) -> FunctionScope:
    """Returns the constructor."""
    constructor = None
    if names.BRAND in scope.variables:
        sb.uses.append((_initializer(sb, node, "fields", name).scope, names.BRAND, node, False))
    for member in node.members:
        if isinstance(member, ast.Method) and member.function.kind == "constructor":
            constructor = visit_function(sb, member.function)
        elif isinstance(member, ast.Method):
            if member.computed and isinstance(member.key, ast.Identifier) and member.key.name[0] == "%":
                scope.declare(member.key.name, "hidden")  # the setter of an `accessor` shares its getter's key
            sb.visit(member.key if member.computed else None)
            _visit_method(sb, member, member.function, (scope, "%class" if member.static else "%prototype"))
        else:
            _visit_initializer_part(sb, node, member, name)
    return constructor or _synthetic_function(sb, node, "constructor")


def _visit_initializer_part(sb: ScopeBuilder, node: ast.Class, member: ast.Field | ast.StaticBlock, name: str) -> None:
    scope = sb.scope
    if isinstance(member, ast.StaticBlock):
        sb.scope = _initializer(sb, node, "static", name).scope
        sb.enter("static block", member)
        sb.visit_all(member.body)
    else:
        if member.computed:
            sb.visit(member.key)
            scope.declare(ast.computed_key_name(member), "hidden")
        sb.scope = _initializer(sb, node, "static" if member.static else "fields", name).scope
        if member.computed:
            sb.use(ast.computed_key_name(member), member)
        elif isinstance(member.key, ast.PrivateName):
            sb.use(member.key.name, member)
        _visit_member_value(sb, member)
    sb.scope = scope


def _initializer(sb: ScopeBuilder, node: ast.Class, kind: str, name: str) -> FunctionScope:
    function = sb.result.function_of.get((node, kind)) or _synthetic_function(sb, node, kind)
    function.owner, function.inferred_name = node, name
    function.home = sb.scope, "%class" if kind == "static" else "%prototype"
    return function


def _synthetic_function(sb: ScopeBuilder, node: ast.Class, kind: str) -> FunctionScope:
    function = sb.begin_function(node, kind, strict=True)
    function.scope = function.body_scope = sb.enter("function", node, function)
    function.scope.binds_this = True
    sb.leave(function.scope)
    return function


def _visit_class_declaration(sb: ScopeBuilder, node: ast.ClassDeclaration) -> None:
    if node.definition.name is None:
        sb.scope.declare(names.DEFAULT_EXPORT, "class", node, node.end)
    else:
        sb.declare(node.definition.name, "class", node.end)
    _visit_class(sb, node.definition, "default")


# Statements


def _visit_declaration(
    sb: ScopeBuilder, node: ast.VariableDeclaration, loop: ast.ForIn | ast.ForOf | None = None
) -> None:
    for declarator in node.declarators:
        for name in ast.bound_names(declarator.target):
            if node.kind == "var":
                sb.declare_var(name, "var")
            else:
                sb.declare(name, node.kind, loop.subject.end if loop else declarator.end)
        _visit_target(sb, declarator.target, node.kind == "var" and (loop or declarator.value) is not None)
        _visit_value_for(sb, declarator.value, declarator.target)
    if node.kind == "await using":
        _note_await(sb)


def _visit_block(sb: ScopeBuilder, node: ast.Block | ast.For) -> None:
    scope = sb.enter("block", node)
    _visit_children(sb, node)
    sb.leave(scope)


def _visit_for_each(sb: ScopeBuilder, node: ast.ForIn | ast.ForOf) -> None:
    scope = sb.enter("block", node)
    if isinstance(node.target, ast.VariableDeclaration):
        _visit_declaration(sb, node.target, node)
    else:
        _visit_target(sb, node.target)
    sb.visit_all((node.subject, node.body))
    if isinstance(node, ast.ForOf) and node.is_await:
        _note_await(sb)
    sb.leave(scope)


def _visit_switch(sb: ScopeBuilder, node: ast.Switch) -> None:
    sb.visit(node.subject)
    scope = sb.enter("switch", node)
    sb.visit_all(node.cases)
    sb.leave(scope)


def _visit_catch(sb: ScopeBuilder, node: ast.Catch) -> None:
    scope = sb.enter("catch", node)
    for name in ast.bound_names(node.parameter):
        if name is node.parameter:
            sb.declare(name, "catch")
        else:
            sb.declare(name, "let", node.body.start)
    _visit_target(sb, node.parameter, writes=False)
    sb.visit(node.body)
    sb.leave(scope)


def _visit_with(sb: ScopeBuilder, node: ast.With) -> None:
    sb.visit(node.object)
    scope = sb.enter("with", node)
    scope.dynamic = scope.declare(names.WITH, "hidden")
    sb.visit(node.body)
    sb.leave(scope)


def _visit_await(sb: ScopeBuilder, node: ast.Await) -> None:
    _note_await(sb)
    sb.visit(node.argument)


def _note_await(sb: ScopeBuilder) -> None:
    """The top level is an async function if it awaits."""
    if isinstance(sb.scope.function.node, ast.Program):
        sb.scope.function.is_async = True


def _visit_import(sb: ScopeBuilder, node: ast.Import) -> None:
    for specifier in node.specifiers:
        sb.declare(specifier.local, "import", -1 if specifier.imported is None else names.NEVER)


def _visit_export_list(sb: ScopeBuilder, node: ast.ExportList) -> None:
    if node.source is None:
        sb.visit_all(specifier.local for specifier in node.specifiers)


def _visit_export_default(sb: ScopeBuilder, node: ast.ExportDefault) -> None:
    if not isinstance(node.value, ast.FunctionDeclaration | ast.ClassDeclaration):
        sb.scope.declare(names.DEFAULT_EXPORT, "const", node, node.end)
    if is_anonymous_definition(node.value):
        _visit_named(sb, node.value, "default")
    else:
        sb.visit(node.value)


_VISITORS: dict[type, Callable[[ScopeBuilder, Any], object]] = {
    ast.Identifier: lambda sb, node: sb.uses.append((sb.scope, node.name, node, False)),
    ast.PrivateName: lambda sb, node: sb.use(node.name, node),
    ast.This: lambda sb, node: sb.use(names.THIS, node),
    ast.NewTarget: lambda sb, node: sb.use(names.NEW_TARGET, node),
    ast.Literal: lambda sb, node: None,
    ast.Binary: _visit_operator,
    ast.Logical: _visit_operator,
    ast.Member: _visit_member,
    ast.Call: _visit_call,
    ast.TaggedTemplate: _visit_tagged_template,
    ast.Unary: _visit_unary,
    ast.Update: lambda sb, node: _visit_target(sb, node.argument),
    ast.Assignment: _visit_assignment,
    ast.Conditional: lambda sb, node: sb.visit_all((node.test, node.consequent, node.alternate)),
    ast.ObjectLiteral: _visit_object,
    ast.ArrayLiteral: lambda sb, node: sb.visit_all(node.elements),
    ast.Await: _visit_await,
    ast.Function: visit_function,
    ast.SkippedBody: _visit_skipped_body,
    ast.FunctionDeclaration: _visit_function_declaration,
    ast.Class: _visit_class,
    ast.InitializeFields: _visit_late_fields,
    ast.ClassDeclaration: _visit_class_declaration,
    ast.VariableDeclaration: _visit_declaration,
    ast.ExpressionStatement: lambda sb, node: sb.visit(node.expression),
    ast.Return: lambda sb, node: sb.visit(node.argument),
    ast.If: lambda sb, node: sb.visit_all((node.test, node.consequent, node.alternate)),
    ast.Block: _visit_block,
    ast.For: _visit_block,
    ast.ForIn: _visit_for_each,
    ast.ForOf: _visit_for_each,
    ast.Switch: _visit_switch,
    ast.Catch: _visit_catch,
    ast.With: _visit_with,
    ast.Import: _visit_import,
    ast.ExportList: _visit_export_list,
    ast.ExportDefault: _visit_export_default,
}
