"""The entry points of the recursive-descent parser: `parse` and `tokenize`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias, TypeVar

from glassjs.limits import MAX_SOURCE_LENGTH
from glassjs.record import record
from glassjs.recursion import deep, has_deepest_stack
from glassjs.syntax import ast
from glassjs.syntax.diagnostic import Diagnostic
from glassjs.syntax.goal import COMMONJS_PARAMETERS, Goal, Surroundings
from glassjs.syntax.grammar import functions, statements
from glassjs.syntax.options import STANDARD, SourceOptions
from glassjs.syntax.source import Source
from glassjs.syntax.state import NESTING_MESSAGE, BodyPolicy, Context, Parser
from glassjs.syntax.tokens import Token

__all__ = ["ParseResult", "Token", "parse", "tokenize"]

P = TypeVar("P", bound=Parser)
Reader: TypeAlias = Callable[[Parser], list[ast.Node]]


@record
class ParseResult:
    program: ast.Program
    diagnostics: list[Diagnostic]  # in source order
    # For incremental parsing: the number of errors, with those that others hide, or None if they blur the structure;
    # and the names whose uses decide how the whole file is desugared, or None if it is not.
    faults: int | None = None
    desugared_names: frozenset[str] | None = None


@deep
def parse(
    source: Source,
    goal: Goal = Goal.SCRIPT,
    surroundings: Surroundings | None = None,
    *,
    options: SourceOptions = STANDARD,
    bodies: BodyPolicy | None = None,
) -> ParseResult:
    """Return a tree and all syntax and early errors, whatever the text holds."""
    return parse_with(_read_program, source, goal, surroundings or Surroundings(), options, bodies)[0]


def parse_with(
    read: Reader, source: Source, goal: Goal, around: Surroundings, options: SourceOptions, bodies: BodyPolicy | None
) -> tuple[ParseResult, Parser]:
    """After an error, read again with the repairs that the indentation calls for, and keep that unless it is worse."""
    first = _prepare(Parser, source, goal, around, options)
    first.bodies = bodies
    result = _run(first, read, around)
    if not first.failures or first.stopped:
        return result, first
    from glassjs.syntax.recovery import retry

    repairs = retry.plan_repairs(first)
    if not repairs:
        return result, first
    p = _prepare(retry.RepairingParser, source, goal, around, options)
    p.bodies, p.repairs, p.made, p.failures = bodies, repairs[::-1], [], len(repairs)
    second = _run(p, read, around)
    at_end = all(diagnostic.code == "unexpected-end" for diagnostic in result.diagnostics)
    second.diagnostics = retry.describe(source, repairs, second.diagnostics, at_end)
    second.faults = result.faults  # the first reading is the one that a region's can be compared with
    return (second, p) if 0 < len(second.diagnostics) <= len(result.diagnostics) else (result, first)


def parse_function_alone(
    source: Source, goal: Goal, head: ast.Function, parameters_start: int, bodies: BodyPolicy
) -> ast.Function:
    """Parse one function of a source that is known to have no errors."""
    around = Surroundings(strict=head.strict, new_target=True, super_property=True, super_call=True)
    p = _prepare(Parser, source, goal, around, STANDARD)
    p.bodies, p.end = bodies, parameters_start
    p.advance()
    return functions.parse_alone(p, head)


@deep
def tokenize(source: Source, goal: Goal = Goal.SCRIPT, options: SourceOptions = STANDARD) -> list[Token]:
    """The tokens as the parser saw them. See `tokens` for their kinds."""
    surroundings = Surroundings()
    p = _prepare(_TokenRecorder, source, goal, surroundings, options)
    p.tokens = []
    _run(p, _read_program, surroundings)
    return p.tokens


class _TokenRecorder(Parser):
    __slots__ = ("tokens",)
    tokens: list[Token]

    def advance(self) -> None:
        while self.tokens and self.tokens[-1].end > self.start:
            self.tokens.pop()  # the parser has backtracked
        if self.end > self.start:
            self.tokens.append(Token(self.kind, self.start, self.end))
        super().advance()


def _prepare(parser_class: type[P], source: Source, goal: Goal, around: Surroundings, options: SourceOptions) -> P:
    if options.lowers_modules:
        goal, options = (
            (Goal.MODULE, options) if goal is Goal.COMMONJS else (goal, options._replace(lowers_modules=False))
        )
    is_module = goal is Goal.MODULE
    context = Context(
        "program",
        is_async=is_module or around.top_level_await,
        is_generator=False,
        new_target=goal is Goal.COMMONJS or around.new_target,
        super_property=around.super_property,
        super_call=around.super_call,
        arguments=not around.in_field_initializer,
        labels={},
    )
    p = parser_class(source, goal, context, strict=is_module or around.strict, options=options)
    if goal is Goal.COMMONJS:
        p.scope.names = {name: ("commonjs", ast.Identifier(0, 0, name)) for name in COMMONJS_PARAMETERS}
    if options.typescript:
        from glassjs.syntax.typescript.dialect import TypeScript

        p.ts = TypeScript(p)
    return p


def _run(p: Parser, read: Reader, surroundings: Surroundings) -> ParseResult:
    length = len(p.text)
    if length > MAX_SOURCE_LENGTH:
        return _refuse(p, "too-large", f"The source is longer than {MAX_SOURCE_LENGTH:,} characters")
    try:
        body = read(p)
    except RecursionError:
        if not has_deepest_stack():
            raise
        return _refuse(p, "too-deep", NESTING_MESSAGE)
    late = late_errors(p, surroundings)
    faults = None if p.stopped or p.unpaired_braces else p.failures + len(p.diagnostics) + len(late)
    if not p.failures:
        p.diagnostics += late
    by_place = {diagnostic.start: diagnostic for diagnostic in reversed(p.diagnostics)}
    goal = Goal.COMMONJS if p.options.lowers_modules else p.goal
    diagnostics = [by_place[start] for start in sorted(by_place)]
    return ParseResult(ast.Program(0, length, body, goal, p.strict), diagnostics, faults, p.desugared_names)


def _read_program(p: Parser) -> list[ast.Node]:
    """The statements, and the desugaring that must wait until the whole file has been parsed."""
    body = statements.parse_program(p)
    if p.jsx_elements or p.ts or p.options.lowers_modules:
        imported = [each.local.name for node in body if type(node) is ast.Import for each in node.specifiers]
        aliases = p.ts.import_aliases.values() if p.ts else ()
        p.desugared_names = frozenset((*imported, *aliases, *COMMONJS_PARAMETERS))
    if p.jsx_elements:
        from glassjs.syntax.jsx.lowering import lower_elements

        body = lower_elements(p, body)
    if p.ts:
        body = p.ts.finish_program(p, body)
    if p.options.lowers_modules:
        from glassjs.syntax.to_commonjs import lower_module

        body = lower_module(p, body)
    return body


def _refuse(p: Parser, code: str, message: str) -> ParseResult:
    program = ast.Program(0, len(p.text), [ast.Invalid(0, len(p.text))], p.goal, False)
    return ParseResult(program, [Diagnostic(p.start, p.start, code, message)])


def late_errors(p: Parser, surroundings: Surroundings) -> list[Diagnostic]:
    """The errors that show only at the end of the file. Text lost to a syntax error may hold what would clear them."""
    errors = [*p.unless_pattern.values()]
    if p.ambient:
        return errors
    for private in p.private_scopes[0].used:
        if private.name not in surroundings.private_names:
            message = f"Private field '{private.name}' must be declared in an enclosing class"
            errors.append(Diagnostic(private.start, private.end, "undeclared-private-name", message))
    for local in p.exported_locals:
        if local.name not in p.scope.names:
            message = f"Export '{local.name}' is not defined in module"
            errors.append(Diagnostic(local.start, local.end, "undefined-export", message))
    return errors
