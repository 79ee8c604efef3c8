"""The entry points of the recursive-descent parser: `parse` and `tokenize`."""

from __future__ import annotations

from typing import TypeVar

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


@record
class ParseResult:
    program: ast.Program
    diagnostics: list[Diagnostic]  # in source order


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
    surroundings = surroundings or Surroundings()
    p = _prepare(Parser, source, goal, surroundings, options)
    p.bodies = bodies
    result = _run(p, surroundings)
    return _retry(p, goal, surroundings, result) if p.failures and not p.stopped else result


def parse_function_alone(
    source: Source, goal: Goal, head: ast.Function, parameters_start: int, bodies: BodyPolicy
) -> ast.Function:
    """Parse one function of a source that is known to have no errors."""
    around = Surroundings(strict=head.strict, new_target=True, super_property=True, super_call=True)
    p = _prepare(Parser, source, goal, around, STANDARD)
    p.bodies, p.end = bodies, parameters_start
    p.advance()
    return functions.parse_alone(p, head)


def _retry(first: Parser, goal: Goal, surroundings: Surroundings, result: ParseResult) -> ParseResult:
    """Parse again with the repairs that the indentation calls for, and keep the outcome unless it is worse."""
    from glassjs.syntax.recovery import retry

    repairs = retry.plan_repairs(first)
    if not repairs:
        return result
    p = _prepare(retry.RepairingParser, first.source, goal, surroundings, first.options)
    p.repairs, p.made, p.failures = repairs[::-1], [], len(repairs)
    second = _run(p, surroundings)
    at_end = all(diagnostic.code == "unexpected-end" for diagnostic in result.diagnostics)
    second.diagnostics = retry.describe(p.source, repairs, second.diagnostics, at_end)
    return second if 0 < len(second.diagnostics) <= len(result.diagnostics) else result


@deep
def tokenize(source: Source, goal: Goal = Goal.SCRIPT, options: SourceOptions = STANDARD) -> list[Token]:
    """The tokens as the parser saw them. See `tokens` for their kinds."""
    surroundings = Surroundings()
    p = _prepare(_TokenRecorder, source, goal, surroundings, options)
    p.tokens = []
    _run(p, surroundings)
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


def _run(p: Parser, surroundings: Surroundings) -> ParseResult:
    length = len(p.text)
    if length > MAX_SOURCE_LENGTH:
        return _refuse(p, "too-large", f"The source is longer than {MAX_SOURCE_LENGTH:,} characters")
    try:
        body = _desugar(p, statements.parse_program(p))
    except RecursionError:
        if not has_deepest_stack():
            raise
        return _refuse(p, "too-deep", NESTING_MESSAGE)
    if not p.failures:
        _check_whole_program(p, surroundings)
    by_place = {diagnostic.start: diagnostic for diagnostic in reversed(p.diagnostics)}
    goal = Goal.COMMONJS if p.options.lowers_modules else p.goal
    return ParseResult(ast.Program(0, length, body, goal, p.strict), [by_place[start] for start in sorted(by_place)])


def _desugar(p: Parser, body: list[ast.Node]) -> list[ast.Node]:
    """The desugaring that must wait until the whole file has been parsed."""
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


def _check_whole_program(p: Parser, surroundings: Surroundings) -> None:
    """The errors that show only at the end of the file. Text lost to a syntax error may hold what would clear them."""
    p.diagnostics += p.unless_pattern.values()
    for private in p.private_scopes[0].used:
        if private.name not in surroundings.private_names:
            message = f"Private field '{private.name}' must be declared in an enclosing class"
            p.report(private, "undeclared-private-name", message)
    for local in p.exported_locals:
        if local.name not in p.scope.names:
            p.report(local, "undefined-export", f"Export '{local.name}' is not defined in module")
