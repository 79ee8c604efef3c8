"""Turns JSX elements into calls, for the classic runtime or the automatic one:

<a key={k} b="c">d</a>
React.createElement("a", { key: k, b: "c" }, "d")
jsx("a", { b: "c", children: "d" }, k)  // from "react/jsx-runtime"
"""

from __future__ import annotations

import re

from glassjs.syntax import ast, generated
from glassjs.syntax.goal import Goal
from glassjs.syntax.jsx.elements import Element
from glassjs.syntax.state import Parser
from glassjs.text import to_units

_find_pragmas = re.compile(r"@(jsx(?:Frag|Runtime|ImportSource)?)[ \t]+([^\s*]+)").findall
_find_comments = re.compile(r"(?s)//[^\n\r]*+|/\*.*?(?:\*/|\Z)").findall


def lower_elements(p: Parser, body: list[ast.Node]) -> list[ast.Node]:
    """Fill in the call of each element. Return the program, with the imports that the calls need in front."""
    runtime = _choose_runtime(p, body)
    for element in p.jsx_elements:
        runtime.lower(element)
    return [*runtime.imports, *body]


def _choose_runtime(p: Parser, body: list[ast.Node]) -> Classic:
    """Pragma comments decide, then the tsconfig.json. With neither, a file that has `React` or `h` uses that."""
    pragmas, options = _pragmas(p), p.options
    factory = pragmas.get("jsx") or options.jsx_factory
    source = pragmas.get("jsxImportSource") or options.jsx_import_source
    kind = pragmas.get("jsxRuntime") or ("automatic" if "jsxImportSource" in pragmas else None)
    kind = kind or ("classic" if "jsx" in pragmas else options.jsx_runtime)
    fragment = pragmas.get("jsxFrag") or options.jsx_fragment
    if not (kind or factory or source):
        imported = {each.local.name for node in body if type(node) is ast.Import for each in node.specifiers}
        if "React" in imported or "React" in p.scope.names:
            kind = "classic"
        elif "h" in imported:
            factory, fragment = "h", fragment or "Fragment"
    is_classic = kind == "classic" or (kind is None and factory and not source)
    if is_classic or p.goal in (Goal.SCRIPT, Goal.EVAL):  # a script cannot import
        return Classic(factory or "React.createElement", fragment or "React.Fragment")
    return Automatic(p, source or "react")


def _pragmas(p: Parser) -> dict[str, str]:
    """The JSX pragmas. They count in the comments before the first statement that is not a directive."""
    lexer = p.from_start()
    comments = p.text[: lexer.start]
    while lexer.kind in ("string", ";"):
        lexer.advance()
        comments += p.text[lexer.last_end : lexer.start]
    return dict(pragma for comment in _find_comments(comments) for pragma in _find_pragmas(comment))


def _bracket(element: Element) -> ast.Node:
    """The span of the `<`, which generated nodes with no source of their own use."""
    return ast.Node(element.call.start, element.call.start + 1)


def _props(element: Element, members: list[ast.Property | ast.Spread]) -> ast.Node:
    if not members:
        return ast.ObjectLiteral(element.head_end, element.head_end, [])
    return ast.ObjectLiteral(members[0].start, members[-1].end, members)


class Classic:
    def __init__(self, factory: str, fragment: str) -> None:
        self.factory = factory
        self.fragment = fragment
        self.imports: list[ast.Node] = []

    def lower(self, element: Element) -> None:
        at = _bracket(element)
        self.call_factory(element, _dotted(at, self.factory), element.tag or _dotted(at, self.fragment))

    def call_factory(self, element: Element, factory: ast.Node, tag: ast.Node) -> None:
        nothing = ast.Literal(element.head_end, element.head_end, None)
        props = _props(element, element.attributes) if element.attributes else nothing
        element.call.callee, element.call.arguments = factory, [tag, props, *element.children]


def _dotted(at: ast.Node, path: str) -> ast.Node:
    return generated.literal(at, None) if path == "null" else generated.dotted(at, to_units(path))


class Automatic(Classic):
    def __init__(self, p: Parser, package: str) -> None:
        self.p = p
        self.package = to_units(package)
        self.module = f"{self.package}/jsx-dev-runtime" if p.options.jsx_development else f"{self.package}/jsx-runtime"
        self.imports = []
        self._imported: set[str] = set()

    def lower(self, element: Element) -> None:
        at, attributes = _bracket(element), element.attributes
        tag = element.tag or self._export(at, self.module, "Fragment")
        key = next((each for each in attributes if type(each) is ast.Property and _is_key(each)), None)
        if key and any(type(each) is ast.Spread for each in attributes[: attributes.index(key)]):
            # Only `createElement` lets a key override that of a spread before it.
            return self.call_factory(element, self._export(at, self.package, "createElement"), tag)
        has_list = len(element.children) > 1 or any(type(child) is ast.Spread for child in element.children)
        members = [each for each in attributes if each is not key] + _children(element.children, has_list)
        arguments = [tag, _props(element, members), *([key.value] if key else [])]
        function = "jsxs" if has_list else "jsx"
        if self.p.options.jsx_development:
            function = "jsxDEV"
            arguments += [
                *([] if key else [generated.undefined(at)]),
                generated.literal(at, has_list),
                self._origin(at),
            ]
        element.call.callee, element.call.arguments = self._export(at, self.module, function), arguments

    def _export(self, at: ast.Node, module: str, name: str) -> ast.Node:
        variable = f"({module})"  # a name that nothing in the source can hide
        if module not in self._imported:
            self._imported.add(module)
            self.imports += self._load(ast.Node(at.start, at.start), module, variable)
        return generated.member(generated.name(at, variable), name)

    def _load(self, at: ast.Node, module: str, variable: str) -> list[ast.Node]:
        if self.p.goal is Goal.MODULE:
            namespace = ast.ImportSpecifier(at.start, at.end, None, ast.Identifier(at.start, at.end, variable))
            return [ast.Import(at.start, at.end, [namespace], ast.ModuleSpecifier(at.start, at.end, module, []))]
        loading = generated.assign(generated.name(at, variable), generated.require(at, module))
        return [generated.declare_var(variable), ast.Effect(at.start, at.end, loading)]

    def _origin(self, at: ast.Node) -> ast.Node:
        line, column = self.p.source.position(at.start)
        fields: dict[str, str | int] = {"fileName": to_units(self.p.source.name), "lineNumber": line}
        fields["columnNumber"] = column
        members = [generated.data_property(key, generated.literal(at, value)) for key, value in fields.items()]
        return ast.ObjectLiteral(at.start, at.end, [*members])


def _is_key(attribute: ast.Property) -> bool:
    return type(attribute.key) is ast.Literal and attribute.key.value == "key"


def _children(children: list[ast.Node], has_list: bool) -> list[ast.Property]:
    if not children:
        return []
    value = ast.ArrayLiteral(children[0].start, children[-1].end, [*children]) if has_list else children[0]
    return [generated.data_property("children", value)]
