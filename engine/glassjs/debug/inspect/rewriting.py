"""Rewrites what the user has typed, where the debugger allows more than a direct `eval` would.

account.#balance     $owner(account, "#balance").#balance      a private field, outside its class
const a = 1          void (a = 1);                             a variable that the console keeps
await f()            (async () => { return (await f()); })()
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from glassjs.syntax import ast
from glassjs.syntax.goal import Goal, Surroundings
from glassjs.syntax.grammar.modules import declared_names
from glassjs.syntax.options import SourceOptions
from glassjs.syntax.parser import ParseResult, parse
from glassjs.syntax.source import Source

OWNER: Final = "$privateOwner"
PRIVATE_NAME: Final = re.compile(r"#[\w$]+")

_PATH = re.compile(r"""(?:[\w$#.]|\[\d+\]|\["[^"\\]*"\])+""")


class Rewritten(NamedTuple):
    text: str
    declared: tuple[str, ...] = ()
    foreign_fields: tuple[str, ...] = ()  # private names that are looked up in the object
    awaits: bool = False


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def parse_input(text: str, is_typescript: bool, may_await: bool = False) -> ParseResult:
    """Parse as if in a method that has every private name in the text."""
    around = Surroundings(False, True, True, True, False, tuple(PRIVATE_NAME.findall(text)), may_await)
    return parse(Source(text), Goal.EVAL, around, options=SourceOptions(typescript=is_typescript))


@lru_cache(maxsize=64)
def as_expression(text: str, is_typescript: bool) -> str:
    """As in a browser's console, `{a: 1}` is an object and no block."""
    literal = f"({text}\n)"
    is_literal = text.lstrip().startswith("{") and not parse_input(literal, is_typescript, "await" in text).diagnostics
    return literal if is_literal else text


@lru_cache(maxsize=64)
def rewrite(text: str, is_typescript: bool, private_names: frozenset[str], is_console: bool, strict: bool) -> Rewritten:
    """`private_names` are those in scope. Text that does not parse is left for the compiler to report."""
    text = as_expression(text, is_typescript)
    parsed = parse_input(text, is_typescript, is_console and "await" in text) if is_console or "#" in text else None
    if parsed is None or parsed.diagnostics:
        return Rewritten(text)
    body = parsed.program.body
    foreign = [*_foreign_members(text, parsed.program, private_names)]
    awaits = is_console and _awaits(parsed.program)
    kept = [node for node in body if is_console and _is_kept(node, strict or awaits)]
    edits = [edit for node in kept for edit in _assignments(text, node)]
    for owner, name in foreign:
        edits += _Edit(owner.start, owner.start, f"{OWNER}(("), _Edit(owner.end, owner.end, f'), "{name}")')
    if awaits and type(last := body[-1]) is ast.ExpressionStatement:
        edits.insert(0, _Edit(last.start, last.start, ";return "))
    for edit in sorted(edits, key=lambda edit: edit[:2])[::-1]:  # edits at one place keep their order
        text = text[: edit.start] + edit.text + text[edit.end :]
    declared = dict.fromkeys(name.name for node in kept for name in declared_names(node))
    text = f"(async () => {{{text}\n}})()" if awaits else text
    return Rewritten(text, tuple(declared), tuple({name for _, name in foreign}), awaits)


def _foreign_members(text: str, program: ast.Node, in_scope: frozenset[str]) -> Iterator[tuple[ast.Node, str]]:
    """A plain path comes from the variable tree, and may lead to another class's field of the same name."""
    is_path, pending = _PATH.fullmatch(text.strip()), [program]
    while pending:
        node = pending.pop()
        if type(node) is ast.Member and type(node.property) is ast.PrivateName:
            name = node.property.name
            if name not in in_scope or (is_path and type(node.object) is not ast.This):
                end = node.start + text[node.start : node.property.start].rindex("?." if node.optional else ".")
                yield ast.Node(node.start, end), name
        pending += () if type(node) is ast.Class else ast.children(node)


def _awaits(program: ast.Node) -> bool:
    pending = [program]
    while pending:
        node = pending.pop()
        if type(node) is ast.Await or (type(node) is ast.ForOf and node.is_await):
            return True
        pending += () if type(node) is ast.Function else ast.children(node)
    return False


def _is_kept(node: ast.Node, has_own_vars: bool) -> bool:
    """Otherwise a `var` or a function becomes global by itself."""
    if type(node) is ast.VariableDeclaration:
        return node.kind in ("let", "const") or (node.kind == "var" and has_own_vars)
    return type(node) is ast.ClassDeclaration or (type(node) is ast.FunctionDeclaration and has_own_vars)


def _assignments(text: str, node: ast.Node) -> Iterator[_Edit]:
    """Turn a declaration into assignments to the names that it declares."""
    if type(node) is not ast.VariableDeclaration:
        yield _Edit(node.start, node.start, f";void ({declared_names(node)[0].name} = ")
        yield _Edit(node.end, node.end, ");")
        return
    if not text.startswith(node.kind, node.start):  # an enum or a namespace: only its value is copied out
        name = declared_names(node)[0].name
        yield _Edit(node.start, node.start, f";void ({name} = (() => {{")
        yield _Edit(node.end, node.end, f"\nreturn {name}; }})());")
        return
    yield _Edit(node.start, node.start + len(node.kind), ";void (")
    for each in node.declarators:
        if each.value is None:
            yield _Edit(each.target.end, each.end, " = void 0")
        else:  # this drops a type annotation
            yield _Edit(each.target.end, text.rindex("=", each.target.end, each.value.start), " ")
    yield _Edit(node.declarators[-1].end, node.end, "\n);")
