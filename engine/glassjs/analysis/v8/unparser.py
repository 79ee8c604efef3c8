"""An unparser: prints the desugared tree of TypeScript or JSX as JavaScript, and keeps a map back to the source.

The text is for V8 alone, so it has no layout, and nearly every compound expression is in parentheses.
"""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import TypeAlias

from glassjs.analysis.listing.lines import ListingError
from glassjs.recursion import deep
from glassjs.syntax import ast
from glassjs.syntax.goal import Goal
from glassjs.text import from_units, to_units

# Text; a node; a source offset, which the text after it stands for; or several of these.
Part: TypeAlias = "str | ast.Node | int | Sequence[Part] | None"

_PLAIN_NAME = re.compile(r"[A-Za-z_$][\w$]*\Z", re.ASCII)


class Unparsed:
    """Offsets into `text` count UTF-16 code units, as V8's do."""

    @deep
    def __init__(self, program: ast.Program) -> None:
        self._parts: list[str] = []
        self._length = 0
        self._marks: list[int] = [0]
        self._origins: list[int] = [0]
        self.extents: dict[ast.Node, tuple[int, int]] = {}  # of the functions and the classes
        self._write(['"use strict";' if program.strict and program.goal is not Goal.MODULE else "", program.body])
        self.text = from_units("".join(self._parts))

    def origin(self, offset: int) -> int:
        return self._origins[bisect_right(self._marks, offset) - 1]

    def _write(self, part: Part) -> None:
        if isinstance(part, str):
            self._parts.append(to_units(part))
            self._length += len(self._parts[-1])
        elif isinstance(part, int):
            self._marks.append(self._length)
            self._origins.append(part)
        elif isinstance(part, _Extent):
            start = self._length
            self._write([part.node.start, part.parts])
            self.extents[part.node] = start, self._length
        elif isinstance(part, ast.Node):
            self._write([part.start, _expression(part) or _pattern(part) or _statement(part) or _module_item(part)])
        elif part is not None:
            for each in part:
                self._write(each)


class _Extent(ast.Node):
    """The parts that make up a function or a class."""

    def __init__(self, node: ast.Node, *parts: Part) -> None:
        self.node, self.parts = node, parts


def _listed(items: Sequence[Part]) -> Part:
    return [[", " if number else "", item] for number, item in enumerate(items)]


def _braced(node: ast.Node, items: Part) -> Part:
    return "{", items, max(node.end - 1, node.start), " } "


def _name(name: str) -> str:
    """Desugaring's hidden variables have names that no program could."""
    return re.sub(r"[\x00-\x22%-/:-@\[-^`{-\x7f]", "$", name)


def _expression(node: ast.Node) -> Part:
    match node:
        case ast.Identifier() | ast.PrivateName():
            return _name(node.name)
        case ast.Helper():
            return f"${_name(node.name)}"
        case ast.Literal():
            return json.dumps(node.value) if isinstance(node.value, str) else f"({json.dumps(node.value)})"
        case ast.BigIntLiteral():
            return f"({node.value:#x}n)"
        case ast.RegExpLiteral():
            return f"(/{node.pattern}/{node.flags})"
        case ast.TemplateLiteral():
            holes: list[Part] = [["${", each, "}"] for each in node.expressions]
            return "`", [[text.raw, hole] for text, hole in zip(node.strings, [*holes, []], strict=True)], "`"
        case ast.TaggedTemplate():
            return node.tag, node.template
        case ast.This() | ast.Super():
            return type(node).__name__.lower()
        case ast.NewTarget():
            return "new.target"
        case ast.ImportMeta():
            return "import.meta"
        case ast.ObjectLiteral():
            return "({", _listed(node.properties), "})"
        case ast.Function():
            return "(", _function(node), ")"
        case ast.Class():
            return "(", _class(node), ")"
        case ast.Member():
            key = _key(node.property, node.computed)
            is_dotted = isinstance(key, str) and not key.startswith('"')
            access = key if is_dotted or node.computed else ("[", key, "]")
            return node.object, node.property.start, "?." if node.optional else "." * is_dotted, access
        case ast.Call():
            return node.callee, node.start, "?.(" if node.optional else "(", _listed(node.arguments), ")"
        case ast.New():
            return "(new (", node.callee, ")(", _listed(node.arguments), "))"
        case ast.ImportCall():
            return "import(", node.specifier, node.options and [", ", node.options], ")"
    operation = _operation(node)
    return operation and ("(", operation, ")")


def _operation(node: ast.Node) -> Part:
    match node:
        case ast.Unary():
            return node.operator, " ", node.argument
        case ast.Update():
            return (node.operator, node.argument) if node.prefix else (node.argument, node.operator)
        case ast.Binary():
            is_chain = isinstance(node.left, ast.Binary) and node.left.operator == node.operator != "**"
            left = _operation(node.left) if is_chain else node.left
            return left, " ", node.operator_start, node.operator, " ", node.right
        case ast.Logical():
            return node.left, node.operator, node.right
        case ast.Assignment():
            return node.target, node.operator_start, node.operator, node.value
        case ast.Conditional():
            return node.test, " ? ", node.consequent, ":", node.alternate
        case ast.Sequence():
            return _listed(node.expressions)
        case ast.OptionalChain():
            return node.expression
        case ast.Yield():
            return "yield* " if node.delegate else "yield ", node.argument
        case ast.Await():
            return "await ", node.argument
    return None


def _pattern(node: ast.Node) -> Part:
    """With the parts that literals have in common with patterns."""
    match node:
        case ast.ArrayLiteral() | ast.ArrayPattern():
            return "[", _listed(node.elements), "," if node.elements and node.elements[-1] is None else "", "]"
        case ast.ObjectPattern():
            return "{", _listed(node.properties), "}"
        case ast.Property(value=ast.Function() as function) if node.kind not in ("init", "proto"):
            return _function(function, _key(node.key, node.computed))
        case ast.Property(key=ast.Literal(value="__proto__"), kind="init"):  # a shorthand, which sets no prototype
            return _key(node.key, True), ":", node.value
        case ast.Property():
            return _key(node.key, node.computed), ":", node.value
        case ast.Default():
            return node.target, "=", node.value
        case ast.Spread(argument=inner) | ast.Rest(target=inner):
            return "...", inner
    return None


def _key(key: ast.Node, computed: bool) -> Part:
    if computed:
        return "[", key, "]"
    if isinstance(key, ast.PrivateName):
        return _name(key.name)
    assert isinstance(key, ast.Literal | ast.BigIntLiteral)
    return str(key.value) if _PLAIN_NAME.match(str(key.value)) else json.dumps(str(key.value))


def _function(node: ast.Function, key: Part = None) -> Part:
    star = "*" * node.is_generator
    if key is not None:
        head: Part = f"{node.kind} " if node.kind in ("get", "set") else star, key
    else:
        head = None if node.kind == "arrow" else (f"function{star} ", node.name)
    parameters = node.start, "(", _listed(node.parameters), ")=>" if node.kind == "arrow" else ")"
    return _Extent(node, "async " * node.is_async, head, parameters, node.body)


def _class(node: ast.Class) -> Part:
    decorators = node.decorators or next(filter(None, map(ast.decorators_of, node.members)), None)
    if decorators is not None:
        raise ListingError("V8 has no decorators, and this file uses them")
    parent = node.superclass and (" extends ", node.superclass)
    return _Extent(node, "class ", node.name, parent, _braced(node, [[m.start, _member(m)] for m in node.members]))


def _member(node: ast.Method | ast.Field | ast.StaticBlock) -> Part:
    if isinstance(node, ast.StaticBlock):
        return "static ", _braced(node, node.body)
    key = _key(node.key, node.computed)
    if isinstance(node, ast.Method):
        return "static " * node.static, _function(node.function, key)
    if node.is_assigned and node.value is None:
        return None
    return "static " * node.static, key, node.value and ("=", node.value), ";"


def _head(node: ast.Node | None) -> Part:
    """A declaration with no semicolon, or else the expression or the pattern."""
    if not isinstance(node, ast.VariableDeclaration):
        return node
    return node.kind, " ", _listed([(each.target, each.value and ("=", each.value)) for each in node.declarators])


def _statement(node: ast.Node) -> Part:
    match node:
        case ast.FunctionDeclaration():
            return _function(node.function)
        case ast.ClassDeclaration():
            return _class(node.definition)
        case ast.VariableDeclaration():
            return _head(node), ";"
        case ast.ExpressionStatement() | ast.Effect():
            return node.expression, ";"
        case ast.Block():
            return _braced(node, node.body)
        case ast.Empty() | ast.InitializeFields():
            return ";"
        case ast.Debugger():
            return "debugger;"
        case ast.If():
            return "if(", node.test, "){", node.consequent, "}", node.alternate and ("else ", node.alternate)
        case ast.While():
            return "while(", node.test, ")", node.body
        case ast.DoWhile():
            return "do ", node.body, "while(", node.test, ");"
        case ast.For():
            return "for(", _head(node.init), ";", node.test, ";", node.update, ")", node.body
        case ast.ForIn():
            return "for(", _head(node.target), " in ", node.subject, ")", node.body
        case ast.ForOf():
            return "for await(" if node.is_await else "for(", _head(node.target), " of ", node.subject, ")", node.body
        case ast.Break() | ast.Continue():
            return f"{type(node).__name__.lower()} {node.label or ''};"
        case ast.Return() | ast.Throw():
            return f"{type(node).__name__.lower()} ", node.argument, node.start, "; "
        case ast.Labeled():
            return node.label, ":", node.body
        case ast.With():
            return "with(", node.object, ")", node.body
        case ast.Switch():
            return "switch(", node.subject, "){", node.cases, "}"
        case ast.Case():
            return ("case ", node.test) if node.test else "default", ":", node.body
        case ast.Try():
            return "try", node.block, node.handler, node.finalizer and ("finally", node.finalizer)
        case ast.Catch():
            return "catch", node.parameter and ("(", node.parameter, ")"), node.body
    return None


def _module_item(node: ast.Node) -> Part:
    match node:
        case ast.ModuleSpecifier():
            return json.dumps(node.value)
        case ast.Import():
            clauses = [
                ("* as ", each.local)
                if each.imported is None
                else (f"{{{json.dumps(each.imported)} as ", each.local, "}")
                for each in node.specifiers
            ]
            return [("import ", clause, " from ", node.source, ";") for clause in clauses] or (
                "import ",
                node.source,
                ";",
            )
        case ast.ExportList():
            quoted = json.dumps if node.source else _name
            names = [f"{quoted(each.local.name)} as {json.dumps(each.exported)}" for each in node.specifiers]
            return "export {", _listed(names), "}", node.source and (" from ", node.source), ";"
        case ast.ExportAll():
            return "export *", node.exported and f" as {json.dumps(node.exported)}", " from ", node.source, ";"
        case ast.ExportDeclaration():
            return "export ", node.declaration
        case ast.ExportDefault():
            return "export default ", node.value, ";"
    raise ListingError("V8 cannot compile a file with syntax errors")
