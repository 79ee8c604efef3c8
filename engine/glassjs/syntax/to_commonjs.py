"""Turns `import` and `export` into CommonJS, as tsc does for `"module": "commonjs"`.

import { a } from "./m"; export const b = a();
var m; exports.b = undefined; m = require("./m"); const b = (0, m.a)(); exports.b = b;
"""

from __future__ import annotations

import re

from glassjs.syntax import ast, generated
from glassjs.syntax.goal import COMMONJS_PARAMETERS
from glassjs.syntax.grammar.modules import declared_names
from glassjs.syntax.options import SourceOptions
from glassjs.syntax.source import Source
from glassjs.syntax.state import Parser
from glassjs.syntax.typescript import references

_TOP = ast.Node(0, 0)
_find_hint = re.compile(r"\b(?:require|__dirname|__filename|exports|module)\b|\bexport\s*=").search


def uses_commonjs_variables(source: Source, program: ast.Program) -> bool:
    """Whether a module counts on `require`, `__dirname` or the like. A name that it tests with `typeof` is optional."""
    if not _find_hint(source.text):
        return False
    declared = {name.name for node in program.body for name in _top_level_names(node)}
    uses = [*references.find_uses(program, set(COMMONJS_PARAMETERS) - declared)]
    tested = {name.name for holder, name in uses if type(holder) is ast.Unary and holder.operator == "typeof"}
    return any(name.name not in tested for _, name in uses)


def _top_level_names(node: ast.Node) -> list[ast.Identifier]:
    match node:
        case ast.Import():
            return [specifier.local for specifier in node.specifiers]
        case ast.ExportDeclaration(declaration=inner) | ast.ExportDefault(value=inner):
            return declared_names(inner)
    return declared_names(node)


def lower_module(p: Parser, body: list[ast.Node]) -> list[ast.Node]:
    _refuse_module_only(p, body)
    return _Lowering(p.options, body).program(p)


def import_places(program: ast.Program, options: SourceOptions) -> dict[str, tuple[str, str | None]]:
    """For a debugger: the variable, and the key in it, that each name which a module imports is lowered to."""
    lowering = _Lowering(options, program.body)
    for node in program.body:
        lowering.lower(node)
    return lowering.imported


def _refuse_module_only(p: Parser, body: list[ast.Node]) -> None:
    pending = [(node, True) for node in body] if "await" in p.text or "meta" in p.text else []
    while pending:
        node, at_top = pending.pop()
        if type(node) is ast.ImportMeta or (at_top and _awaits(node)):
            what = "'import.meta'" if type(node) is ast.ImportMeta else "a top-level await"
            p.report(node, "module-syntax", f"CommonJS cannot have {what}; rename the file to .mts")
        pending += [(child, at_top and type(node) is not ast.Function) for child in ast.children(node)]
    for node in body:
        for name in _top_level_names(node):
            if name.name in COMMONJS_PARAMETERS:
                p.report(name, "module-syntax", f"Identifier '{name.name}' has already been declared by CommonJS")


def _awaits(node: ast.Node) -> bool:
    match node:
        case ast.Await() | ast.ForOf(is_await=True) | ast.VariableDeclaration(kind="await using"):
            return True
    return False


class _Lowering:
    def __init__(self, options: SourceOptions, body: list[ast.Node]) -> None:
        self.options = options
        self.body = body
        self.variables: list[str] = []  # one for each module that is required
        self.counts: dict[str, int] = {}  # of the variables for each specifier
        self.names: list[str] = []  # of the exports
        self.hoisted: list[ast.Node] = []  # expressions that run before the first statement
        self.imported: dict[str, tuple[str, str | None]] = {}  # for each local name, a variable and a key in it
        self.exported: dict[str, list[str]] = {}  # the names under which each variable is exported
        for node in body:
            self._note_exports(node)

    def program(self, p: Parser) -> list[ast.Node]:
        statements = [new for old in self.body for new in self.lower(old)]
        for local, names in self.exported.items():  # those that are left can change, or belong to another module
            for name in names:
                self.hoisted.append(_define_getter(_TOP, name, generated.name(_TOP, local)))
        if not (p.ts and p.ts.export_assignment):
            reserved = [generated.literal(_TOP, name) for name in self.names]
            self.hoisted.insert(0, generated.call_helper(_TOP, "declareExports", _exports(_TOP), *reserved))
        block = ast.Program(0, 0, [ast.Effect(0, 0, each) for each in self.hoisted], p.goal, True)
        block.body += statements
        self._redirect_imports(block)
        return [*map(generated.declare_var, self.variables), *block.body]

    def _note_exports(self, node: ast.Node) -> None:
        pairs = []
        if type(node) is ast.ExportList and node.source is None:
            pairs = [(specifier.local.name, specifier.exported) for specifier in node.specifiers]
        elif type(node) in (ast.ExportDeclaration, ast.ExportDefault):
            is_default = type(node) is ast.ExportDefault
            pairs = [(name.name, "default" if is_default else name.name) for name in _top_level_names(node)]
        for local, exported in pairs:
            self.exported.setdefault(local, []).append(exported)
            self.names.append(exported)

    def lower(self, node: ast.Node) -> list[ast.Node]:
        match node:
            case ast.Import():
                return [self._lower_import(node)]
            case ast.ExportList(source=None):
                return []
            case ast.ExportList(source=ast.ModuleSpecifier() as source):
                return [self._lower_reexports(node, source)]
            case ast.ExportAll(exported=None):
                return [_step(node, generated.call_helper(node, "exportStar", _exports(node), _require(node.source)))]
            case ast.ExportAll(exported=str() as name):
                self.names.append(name)
                return [_step(node, _set_export(node, name, self._namespace(_require(node.source))))]
            case ast.ExportDefault() if not declared_names(node.value):
                return self._lower_default(node)
            case ast.ExportDeclaration(declaration=declaration) | ast.ExportDefault(value=declaration):
                return self._with_exports(declaration)
        return self._with_exports(node)

    def _with_exports(self, node: ast.Node) -> list[ast.Node]:
        """A constant, a class or a function is copied to a plain property, which a test may replace with a mock."""
        if type(node) is ast.VariableDeclaration and node.kind != "const":
            return [node]
        end = ast.Node(node.end, node.end)
        copies = [
            _set_export(end, name, generated.name(end, local.name))
            for local in declared_names(node)
            for name in self.exported.pop(local.name, ())
        ]
        if type(node) is ast.FunctionDeclaration:
            self.hoisted += copies
            return [node]
        return [node, *(ast.Effect(end.start, end.end, copy) for copy in copies)]

    def _lower_default(self, node: ast.ExportDefault) -> list[ast.Node]:
        self.names.append("default")
        match node.value:
            case ast.FunctionDeclaration(function=function):
                self.hoisted.append(_set_export(node, "default", generated.named("default", function)))
                return []
            case ast.ClassDeclaration(definition=value) | (ast.Node() as value):
                return [_step(node, _set_export(node, "default", generated.named("default", value)))]

    def _lower_import(self, node: ast.Import) -> ast.Node:
        variable = self._new_variable(node.source)
        steps: list[ast.Node] = [generated.assign(generated.name(node.source, variable), _require(node.source))]
        for specifier in node.specifiers:
            self.imported[specifier.local.name] = self._bind(node.source, variable, specifier.imported, steps)
        return _step(node, ast.Sequence(node.start, node.end, steps))

    def _lower_reexports(self, node: ast.ExportList, source: ast.ModuleSpecifier) -> ast.Node:
        variable = self._new_variable(source)
        steps: list[ast.Node] = [generated.assign(generated.name(source, variable), _require(source))]
        for specifier in node.specifiers:
            place = self._bind(source, variable, specifier.local.name, steps)
            steps.append(_define_getter(specifier, specifier.exported, _read(specifier, *place)))
        return _step(node, ast.Sequence(node.start, node.end, steps))

    def _bind(
        self, source: ast.ModuleSpecifier, variable: str, key: str | None, steps: list[ast.Node]
    ) -> tuple[str, str | None]:
        """Where an imported name is to be found. `esModuleInterop` wraps a module that was not made from an ES one."""
        interop, module = self.options.interop, generated.name(source, variable)
        if key is None and interop:
            wrapped = self._namespace(module)
        elif key == "default" and interop is not False:
            wrapped = generated.call_helper(source, "importDefault", module)
        else:
            return variable, key
        variable = self._new_variable(source)
        steps.append(generated.assign(generated.name(source, variable), wrapped))
        return variable, key

    def _namespace(self, module: ast.Node) -> ast.Node:
        return generated.call_helper(module, "importStar", module) if self.options.interop else module

    def _new_variable(self, source: ast.ModuleSpecifier) -> str:
        count = self.counts[source.value] = self.counts.get(source.value, 0) + 1
        self.variables.append(f'("{source.value}")' if count == 1 else f'("{source.value}" {count})')
        return self.variables[-1]

    def _redirect_imports(self, program: ast.Program) -> None:
        """Each use reads the property afresh, which keeps the binding live. A call gets no `this`."""
        called = {
            name
            for holder, name in references.find_uses(program, self.imported)
            if (type(holder) is ast.Call and holder.callee is name) or type(holder) is ast.TaggedTemplate
        }

        def replace(use: ast.Identifier) -> ast.Node:
            value = _read(use, *self.imported[use.name])
            return ast.Sequence(use.start, use.end, [value]) if use in called else value

        references.replace_uses(program, self.imported, replace)


def _read(at: ast.Node, variable: str, key: str | None) -> ast.Node:
    holder = generated.name(at, variable)
    return holder if key is None else generated.member(holder, key)


def _exports(at: ast.Node) -> ast.Node:
    return generated.name(at, "exports")


def _require(source: ast.ModuleSpecifier) -> ast.Node:
    return generated.require(source, source.value)


def _set_export(at: ast.Node, name: str, value: ast.Node) -> ast.Node:
    target = generated.member(_exports(ast.Node(at.start, at.start)), name)
    return ast.Assignment(at.start, at.end, "=", target, value, at.start)


def _define_getter(at: ast.Node, name: str, value: ast.Node) -> ast.Node:
    getter = generated.function("arrow", [], value)
    return generated.call_helper(at, "exportGetter", _exports(at), generated.literal(at, name), getter)


def _step(node: ast.Node, expression: ast.Node) -> ast.Node:
    """A statement that a debugger stops at, unless it is not in the source."""
    return (ast.ExpressionStatement if node.end > node.start else ast.Effect)(node.start, node.end, expression)
