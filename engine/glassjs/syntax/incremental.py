"""Incremental parsing: after an edit, only a *region* is parsed again, which is a few statements of one function.

The region is parsed alone twice, as it was and as it is. That shows what it means to the code around it, so the parser
need not save its state at each statement. Where the rest of the file might parse differently now, there is no result.
"""

from __future__ import annotations

from bisect import bisect_left

from glassjs.record import record
from glassjs.syntax import ast
from glassjs.syntax.goal import Surroundings
from glassjs.syntax.grammar.modules import declared_names
from glassjs.syntax.grammar.statements import parse_statements
from glassjs.syntax.options import SourceOptions
from glassjs.syntax.parser import ParseResult, late_errors, parse_with
from glassjs.syntax.source import Edit, Source
from glassjs.syntax.state import Context, Parser, Scope
from glassjs.syntax.tokens import words
from glassjs.syntax.typescript.references import find_uses

MODULE_ITEMS = ast.Import, ast.ExportList, ast.ExportAll, ast.ExportDeclaration, ast.ExportDefault
_ENDS = words("} end")
_LONG_CHAIN = 500  # links, which count towards the limit of any chain around them


class EntryPoints(dict[ast.Node, tuple[Context, int]]):
    """A `BodyPolicy` that skips nothing. It notes each function whose statements can be parsed alone, and how."""

    def skip(self, p: Parser) -> None:
        return None

    def parsed(self, p: Parser, function: ast.Function, parameters_start: int) -> None:
        is_rewritten = p.ts is not None and (p.ambient or p.ts.namespace is not None or function.kind == "constructor")
        if type(function.body) is ast.Block and not is_rewritten:
            self[function] = p.context, p.depth + 1


class _Bounded(EntryPoints):
    """A brace that is left open would have the parser read on to the end of the file."""

    def __init__(self, stop: int) -> None:
        self._stop = stop

    def skip(self, p: Parser) -> None:
        if p.start > self._stop:
            p.stop("unpaired-brace", "The region does not end")


@record
class Region:
    owner: ast.Function | ast.Program
    statements: list[ast.Node]  # all those of the owner
    places: slice  # of the region's among them
    start: int
    stop: int  # where the next statement or the closing brace starts, before the edit


@record
class Reparsed:
    result: ParseResult  # its program holds the region's statements
    names: dict[str, str]  # those that it declares in its function, and how
    ties: object  # everything else that the rest of the file may depend on
    entries: EntryPoints
    is_separable: bool  # its errors would be the same beside others: a parser decides some things for a whole file


def find_region(owner: ast.Function | ast.Program, source: Source, edit: Edit) -> Region | None:
    """The statements that an edit touches, and one more on each side, since an edit can join two into one."""
    block = owner if isinstance(owner, ast.Program) else owner.body
    assert isinstance(block, ast.Program | ast.Block)
    statements, braces = block.body, block is not owner
    directives = next((index for index, each in enumerate(statements) if not _is_directive(each)), len(statements))
    first = bisect_left(statements, edit.start, key=lambda statement: statement.end) - 1
    last = bisect_left(statements, edit.old_end + 1, key=lambda statement: statement.start) + 1
    if first >= directives:
        start = statements[first].start
    elif not directives:
        start, first = block.start + braces, 0
    elif source.text.endswith(";", 0, start := statements[directives - 1].end):
        first = directives
    else:
        return None
    stop = statements[last].start if last < len(statements) else block.end - braces
    is_inside = start <= edit.start and edit.old_end <= stop and bool(statements or braces)
    return Region(owner, statements, slice(first, last), start, stop) if is_inside else None


def _is_directive(statement: ast.Node) -> bool:
    return type(statement) is ast.ExpressionStatement and type(statement.expression) is ast.Literal


class RegionParser:
    def __init__(self, whole: ParseResult, options: SourceOptions) -> None:
        self._goal = whole.program.goal
        self._desugared_names = whole.desugared_names
        self._options = options
        self.entries = EntryPoints()

    def can_enter(self, owner: ast.Node) -> bool:
        """Desugaring moves and rewrites the statements of the top level."""
        return self._desugared_names is None if isinstance(owner, ast.Program) else owner in self.entries

    def parse(self, region: Region, source: Source, stop: int, private_names: tuple[str, ...]) -> Reparsed | None:
        """None unless the parser reaches `stop` between two statements, in a state to go on as it did before."""
        parsers: list[Parser] = []

        def read(p: Parser) -> list[ast.Node]:
            self._enter(p, region)
            may_be_directive = p.kind == "string" and all(map(_is_directive, region.statements[: region.places.start]))
            ends = _ENDS if isinstance(region.owner, ast.Function) else _ENDS - {"}"}
            statements = parse_statements(p, ends, p.start, stop)
            is_unsettled = p.halted_at or p.quiet_until >= stop or p.unpaired_braces
            has_arrived = p.start == stop and p.kind != "invalid" and not is_unsettled  # a `}` may resume a template
            p.stopped |= may_be_directive or not has_arrived
            parsers.append(p)
            return statements

        around = Surroundings(strict=region.owner.strict, private_names=private_names)
        result, p = parse_with(read, source, self._goal, around, self._options, entries := _Bounded(stop))
        if any(each.stopped for each in parsers) or not self._is_self_contained(p, result):
            return None
        names = {name: how for name, (how, _) in p.scope.names.items()}
        is_separable = p is parsers[-1] and not late_errors(p, around)
        return Reparsed(result, names, self._ties(p, result.program), entries, is_separable)

    def _enter(self, p: Parser, region: Region) -> None:
        if isinstance(owner := region.owner, ast.Function):
            context, p.depth = self.entries[owner]
            flags = context.new_target, context.super_property, context.super_call, context.arguments
            p.context = Context(context.kind, context.is_async, context.is_generator, *flags, {})
            bound = (name for parameter in owner.parameters for name in ast.bound_names(parameter))
            p.scope = Scope(p.scope, True, {name.name: ("parameter", name) for name in bound})
        p.end = region.start or p.end
        p.advance()

    def _is_self_contained(self, p: Parser, result: ParseResult) -> bool:
        """Whether the passes over the whole file would leave it as it is, and it cannot change the file's goal."""
        if p.jsx_elements or p.exported_locals or any(links > _LONG_CHAIN for _, links in p.long_chains):
            return False
        if p.ts is not None and (p.ts.containers or p.ts.type_lookups or p.ts.aliases or p.ts.import_aliases):
            return False
        if self._options.lowers_modules and _mentions(result.program, self._desugared_names):
            return False
        return not any(diagnostic.code == "module-syntax" for diagnostic in result.diagnostics)

    def _ties(self, p: Parser, program: ast.Program) -> object:
        module_items = [type(each) for each in program.body if isinstance(each, MODULE_ITEMS)]
        has_import_meta = ast.ImportMeta in map(type, ast.walk(program))  # which makes a file a module
        is_in_doubt = has_import_meta and p.failures > 0  # an error may hide it
        return module_items, [*p.exported], has_import_meta, is_in_doubt, _mentions(program, self._desugared_names)


def _mentions(program: ast.Program, names: frozenset[str] | None) -> set[str]:
    """TypeScript drops an import that nothing uses, so which of them a region uses matters to the whole file."""
    if not names:
        return set()
    block = ast.Block(program.start, program.end, program.body)
    hidden = names.intersection(name.name for statement in program.body for name in declared_names(statement))
    return {name.name for _, name in find_uses(block, names)} | {f"declares {name}" for name in hidden}
