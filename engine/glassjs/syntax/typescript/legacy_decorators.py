"""What `experimentalDecorators` adds to decorators: those of parameters, and `emitDecoratorMetadata`.

Each becomes one more decorator of its method, or of the class if it belongs to the constructor. Types are not checked,
so metadata goes by how a type is written, and a name is looked up at run time, as with tsc's `isolatedModules`.
"""

from __future__ import annotations

from glassjs.syntax import ast, generated
from glassjs.syntax.lexer import Lexer
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import words
from glassjs.syntax.typescript.signatures import Signature

_CONSTRUCTORS = {"string": "String", "number": "Number", "boolean": "Boolean", "bigint": "BigInt", "symbol": "Symbol"}
_CONSTRUCTORS |= {"true": "Boolean", "false": "Boolean", "asserts": "void", "unique": "Symbol", "new": "Function"}
_CONSTRUCTORS |= dict.fromkeys(("any", "unknown", "object", "this", "typeof", "keyof", "import", "{"), "Object")
_BUILT_IN = words("String Number Boolean BigInt Symbol Function Object Array")
_NO_VALUE = words("void undefined null never")
_MAX_DEPTH = 20  # of parentheses and aliases in one type


def add_implied(p: Parser, node: ast.Class) -> None:
    assert p.ts
    for member in node.members:
        if isinstance(member, ast.StaticBlock):
            continue
        signature = p.ts.signatures.get(member.function.body.start) if isinstance(member, ast.Method) else None
        is_constructor = isinstance(member, ast.Method) and member.function.kind == "constructor"
        owner = node if is_constructor else member
        implied = [
            generated.call_helper(each, "parameterDecorator", generated.literal(each, index), each)
            for index, parameter in enumerate(signature.parameters if signature else ())
            for each in parameter.decorators
        ]
        if not implied and not (owner.decorators and owner.decorators.expressions):
            continue
        if owner.decorators is None:
            owner.decorators = ast.Decorators(
                owner.start, owner.start, [], "class" if is_constructor else "method", True, []
            )
        owner.decorators.expressions += implied
        if p.options.decorator_metadata:
            owner.decorators.expressions += _metadata(p, node, member, signature)


def _metadata(
    p: Parser, node: ast.Class, member: ast.Method | ast.Field, signature: Signature | None
) -> list[ast.Node]:
    assert p.ts
    at = ast.Node(member.key.start, member.key.start)
    entries: dict[str, ast.Node]
    if isinstance(member, ast.Field) or signature is None:
        entries = {"type": _value_of(p, at, p.ts.field_types.get(member.key, ""))}
    elif member.function.kind in ("get", "set"):
        written = _setter_types(p, node, member)
        entries = {"type": _value_of(p, at, "".join(written) or signature.returns), "paramtypes": _list(p, at, written)}
    else:
        entries = {"paramtypes": _list(p, at, [parameter.type for parameter in signature.parameters])}
        if member.function.kind == "method":
            returns = signature.returns or ("Promise" if member.function.is_async else "void")
            entries = {"type": generated.name(at, "Function"), **entries, "returntype": _value_of(p, at, returns)}
    return [
        generated.call_helper(at, "metadataDecorator", generated.literal(at, f"design:{key}"), value)
        for key, value in entries.items()
    ]


def _setter_types(p: Parser, node: ast.Class, accessor: ast.Method) -> list[str]:
    assert p.ts
    key = p.text[accessor.key.start : accessor.key.end]
    for member in node.members:
        is_setter = isinstance(member, ast.Method) and member.function.kind == "set"
        if is_setter and isinstance(member, ast.Method) and p.text[member.key.start : member.key.end] == key:
            signature = p.ts.signatures.get(member.function.body.start)
            return [parameter.type for parameter in signature.parameters] if signature else []
    return []


def _list(p: Parser, at: ast.Node, types: list[str]) -> ast.Node:
    return ast.ArrayLiteral(at.start, at.end, [_value_of(p, at, each) for each in types])


def _value_of(p: Parser, at: ast.Node, written: str) -> ast.Node:
    assert p.ts
    name = _constructor_of(p, _tokens(written), 0)
    if name in _NO_VALUE:
        return generated.undefined(at)
    if name in _BUILT_IN:
        return generated.name(at, name)
    lookup = generated.function("arrow", [], generated.dotted(at, name))
    p.ts.type_lookups.append((lookup, name))
    return generated.call_helper(at, "runtimeType", lookup)


def _tokens(text: str) -> list[str]:
    lexer, found = Lexer(text, False).from_start(), list[str]()
    while lexer.kind != "end":
        found += [*lexer.raw] if lexer.kind in ("<<", ">>", ">>>") else [lexer.raw]
        lexer.advance()
    return found


def _constructor_of(p: Parser, tokens: list[str], depth: int) -> str:
    """The dotted name of the constructor of a type's values, or one of `_NO_VALUE`."""
    parts: list[list[str]] = [[]]
    nesting = 0
    for token in tokens:
        nesting += (token in ("(", "[", "{", "<")) - (token in (")", "]", "}", ">"))
        if not nesting and token in ("=>", "is", "extends"):
            return {"=>": "Function", "is": "Boolean"}.get(token, "Object")
        if not nesting and token in ("|", "&"):
            parts.append([])
        else:
            parts[-1].append(token)
    found = {_constructor_of_operand(p, part, depth) for part in parts if part} if depth < _MAX_DEPTH else set()
    if len(found) > 1:
        found -= {"never"} if p.options.strict_null_checks else {"never", "null", "undefined"}
        found = found or {"void"}
    return found.pop() if len(found) == 1 else "Object"


def _constructor_of_operand(p: Parser, tokens: list[str], depth: int) -> str:
    assert p.ts
    first = tokens[0]
    if tokens[-1] == "]":
        return "Array" if tokens[-2:-1] == ["["] or first in ("[", "readonly") else "Object"
    if first == "(":
        return _constructor_of(p, tokens[1:-1], depth + 1)
    if first[0] in "'\"`":
        return "String"
    if first[0] in "-.0123456789":
        return "BigInt" if tokens[-1].endswith("n") else "Number"
    name = "".join(tokens).partition("<")[0]
    if name in p.ts.aliases:
        return _constructor_of(p, _tokens(p.ts.aliases[name]), depth + 1)
    return _CONSTRUCTORS.get(first, "Array" if name == "ReadonlyArray" else name)


def import_through_namespaces(p: Parser, imports: list[ast.Import]) -> None:
    """An imported name in metadata may be only a type. Read from its module's namespace, it cannot fail the linking."""
    assert p.ts
    origins = {each.local.name: (node, each.imported) for node in imports for each in node.specifiers}
    added: set[ast.Import] = set()
    for lookup, path in p.ts.type_lookups:
        first, *keys = path.split(".")
        node, imported = origins.get(first, (None, None))
        if node is None or imported is None or first in p.scope.names:
            continue
        namespace = f"(types at {node.start})"
        if node not in added:
            added.add(node)
            node.specifiers.append(ast.ImportSpecifier(0, 0, None, ast.Identifier(0, 0, namespace)))
        lookup.body = generated.dotted(lookup, ".".join((namespace, imported, *keys)))
