"""`import` and `export` declarations."""

from __future__ import annotations

from glassjs.syntax import ast, literals, names
from glassjs.syntax.goal import Goal
from glassjs.syntax.grammar import classes, expressions, functions, lists, patterns, statements
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import KEYWORDS, PROPERTY_NAMES
from glassjs.text import from_units, to_well_formed


def parse_module_item(p: Parser) -> ast.Node:
    keyword, start = p.kind, p.decorators.start if p.decorators else p.start
    is_misplaced = p.scope.parent is not None or p.goal is not Goal.MODULE
    if p.scope.parent:
        p.report(None, "misplaced-module-item", f"'{keyword}' may only appear at the top level of a module")
    elif is_misplaced:
        p.report(None, "module-syntax", f"Cannot use {keyword} statement outside a module")
    p.advance()
    node = finish_import(p, start) if keyword == "import" else finish_export(p, start)
    if is_misplaced:
        return node.declaration if type(node) is ast.ExportDeclaration else ast.Invalid(start, p.last_end)
    return node


def finish_import(p: Parser, start: int) -> ast.Node:
    specifiers, has_clause = [], p.kind != "string"
    if has_clause:
        specifiers = [specifier for specifier in _parse_import_clause(p) if specifier]
        p.expect("from")
    if not p.ts:  # TypeScript waits to see which of them are values
        for specifier in specifiers:
            names.declare(p, specifier.local)
    source = _parse_source(p)
    if p.ts and has_clause and not specifiers and not p.options.keeps_imports:
        return ast.Empty(start, p.last_end)
    return ast.Import(start, p.last_end, specifiers, source) if source else ast.Invalid(start, p.last_end)


def _parse_import_clause(p: Parser) -> list[ast.ImportSpecifier | None]:
    specifiers = []
    if p.kind == "name":
        specifiers.append(_finish_import_specifier(p, p.start, "default"))
        if not p.eat(","):
            return specifiers
    start = p.start
    if p.eat("*"):
        p.expect("as")
        return [*specifiers, _finish_import_specifier(p, start, None)]
    return specifiers + lists.parse_list(p, "{", _parse_import_specifier)


def _parse_import_specifier(p: Parser) -> ast.ImportSpecifier | None:
    if p.ts and p.ts.skip_type_specifier(p):
        return None
    start, imported = p.start, p.value
    if p.kind != "name" or p.peek().raw == "as":
        imported = _parse_export_name(p).name
        p.expect("as")
    return _finish_import_specifier(p, start, imported)


def _finish_import_specifier(p: Parser, start: int, imported: str | None) -> ast.ImportSpecifier | None:
    local = patterns.parse_binding_name(p)
    return ast.ImportSpecifier(start, local.end, imported, local) if local else None


def _parse_word_or_string(p: Parser) -> ast.Identifier:
    node = ast.Identifier(p.start, p.end, p.value)
    if p.kind == "string":
        node.name = str(literals.parse_string(p).value)
    elif p.kind in PROPERTY_NAMES:
        p.advance()
    else:
        node.end = p.unexpected("a name").end
    return node


def _parse_export_name(p: Parser) -> ast.Identifier:
    node = _parse_word_or_string(p)
    if to_well_formed(node.name) != from_units(node.name):
        p.report(node, "invalid-export", "Invalid module export name: contains unpaired surrogate")
    return node


def _parse_source(p: Parser) -> ast.ModuleSpecifier | None:
    """The name of a module, its attributes and the end of the statement."""
    if p.kind != "string":
        p.unexpected("the name of a module, in quotes")
        return None
    literal = literals.parse_string(p)
    has_attributes = p.eat("with") or (p.ts and not p.on_new_line() and p.eat("assert"))
    attributes = lists.parse_list(p, "{", _parse_attribute) if has_attributes else []
    seen: dict[str, ast.Identifier] = {}
    for key, _ in attributes:
        if (first := seen.setdefault(key.name, key)) is not key:
            message = f"Import attributes have duplicate key '{key.name}'"
            p.report(key, "invalid-import", message, names.first_declared(first))
    if p.raw == "assert" and not p.on_new_line():
        p.unexpected("'with', which has replaced 'assert'")
    p.end_statement()
    pairs = [(key.name, value) for key, value in attributes]
    return ast.ModuleSpecifier(literal.start, literal.end, str(literal.value), pairs)


def _parse_attribute(p: Parser) -> tuple[ast.Identifier, str]:
    key = _parse_word_or_string(p)
    p.expect(":")
    if p.kind != "string":
        p.unexpected("a string")
        return key, ""
    return key, str(literals.parse_string(p).value)


def finish_export(p: Parser, start: int) -> ast.Node:
    if p.eat("*"):
        return _finish_export_all(p, start)
    if p.kind == "{":
        return _finish_export_list(p, start)
    if p.kind == "default":
        return _finish_export_default(p, start)
    can_export = p.raw not in ("using", "await", "import", "export")
    declaration = statements.parse_declaration(p) if can_export else None
    if declaration is None:
        p.unexpected("a declaration, 'default', '{' or '*'")
        return ast.Invalid(start, p.last_end)
    if not (declared := declared_names(declaration)) and type(declaration) is not ast.VariableDeclaration:
        return declaration
    for name in declared:
        _add_export(p, name.name, name)
    return ast.ExportDeclaration(start, p.last_end, declaration)


def declared_names(declaration: ast.Node) -> list[ast.Identifier]:
    match declaration:
        case ast.VariableDeclaration():
            return [name for declarator in declaration.declarators for name in ast.bound_names(declarator.target)]
        case ast.FunctionDeclaration():
            return ast.bound_names(declaration.function.name)
        case ast.ClassDeclaration():
            return ast.bound_names(declaration.definition.name)
    return []


def _add_export(p: Parser, name: str, place: ast.Node) -> None:
    if (first := p.exported.setdefault(name, place)) is not place:
        p.report(place, "duplicate-export", f"Duplicate export of '{name}'", names.first_declared(first))


def _finish_export_all(p: Parser, start: int) -> ast.Node:
    name = _parse_export_name(p) if p.eat("as") else None
    if name:
        _add_export(p, name.name, name)
    p.expect("from")
    source = _parse_source(p)
    return (
        ast.ExportAll(start, p.last_end, name.name if name else None, source)
        if source
        else ast.Invalid(start, p.last_end)
    )


def _finish_export_list(p: Parser, start: int) -> ast.Node:
    written = lists.parse_list(p, "{", _parse_export_specifier)
    specifiers = [specifier for specifier in written if specifier]
    source = None
    if p.eat("from"):
        source = _parse_source(p)
    else:
        p.end_statement()
        for specifier in specifiers:
            local = specifier.local
            if p.text.startswith(("'", '"'), local.start) or local.name in KEYWORDS:
                p.report(local, "invalid-export", f"'{local.name}' is not a variable, so it needs a 'from' clause")
            else:
                p.exported_locals.append(local)
    if written and not specifiers and not (source and p.options.keeps_imports):
        return ast.Empty(start, p.last_end)
    return ast.Invalid(start, p.last_end) if p.halted_at else ast.ExportList(start, p.last_end, specifiers, source)


def _parse_export_specifier(p: Parser) -> ast.ExportSpecifier | None:
    if p.ts and p.ts.skip_type_specifier(p):
        return None
    local = _parse_export_name(p)
    exported = _parse_export_name(p) if p.eat("as") else local
    _add_export(p, exported.name, exported)
    return ast.ExportSpecifier(local.start, exported.end, local, exported.name)


def _finish_export_default(p: Parser, start: int) -> ast.Node:
    keyword = ast.Node(p.start, p.end)
    p.advance()
    if p.kind == "@":
        from glassjs.syntax.decorators import parse_class_decorators

        parse_class_decorators(p, ("abstract",))
    if p.ts:
        p.ts.skip_class_prefixes(p)
    if p.kind == "function" or functions.at_async_function(p):
        value = functions.parse_declaration(p, needs_name=False)
    elif p.kind == "class":
        value = classes.parse_declaration(p, needs_name=False)
    else:
        value = expressions.parse_assignment(p)
        p.end_statement()
    if type(value) is ast.Empty:  # a TypeScript overload
        return ast.Empty(start, p.last_end)
    _add_export(p, "default", keyword)
    return ast.ExportDefault(start, p.last_end, value)
