"""Parser state, which the functions of the grammar share, with the primitives for tokens and errors.

An error in the grammar raises nothing. It *halts* the parser, which then pretends that the input has ended: each
function returns what it has so far, and nothing more is reported until `recovery` finds a place to go on from.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from glassjs.limits import MAX_CHAIN, MAX_NESTING
from glassjs.record import record
from glassjs.syntax import ast
from glassjs.syntax.diagnostic import Diagnostic, Related
from glassjs.syntax.goal import Goal
from glassjs.syntax.lexer import Lexer, Position
from glassjs.syntax.options import SourceOptions
from glassjs.syntax.source import Source
from glassjs.syntax.tokens import OPENERS, PRECEDENCE, SUFFIX_STARTS

if TYPE_CHECKING:
    from glassjs.syntax.jsx.elements import Element
    from glassjs.syntax.typescript.dialect import TypeScript

NESTING_MESSAGE = f"The code is nested more than {MAX_NESTING:,} levels deep"


@record
class Context:
    """What the innermost function, field initialiser or static block allows."""

    kind: str  # that of an `ast.Function`, or "program", "field", "static block" or "namespace"
    is_async: bool
    is_generator: bool
    new_target: bool
    super_property: bool
    super_call: bool
    arguments: bool
    labels: dict[str, Label]
    in_loop: bool = False
    in_switch: bool = False
    # These two may turn out to lie in the parameters of an arrow.
    last_suspension: ast.Yield | ast.Await | None = None
    last_await_name: ast.Identifier | None = None


@record
class Label:
    name: ast.Identifier
    body_start: int
    on_loop: bool = False


@record
class Scope:
    """The names declared in a block or function, kept only to find redeclarations."""

    parent: Scope | None
    holds_vars: bool
    names: dict[str, tuple[str, ast.Identifier]]  # how and where each was declared


@record
class PrivateScope:
    declared: dict[str, tuple[str, ast.PrivateName]]
    used: list[ast.PrivateName]


@record
class ArrowHead:
    """The cover grammar for an arrow's parameters: parsed as expressions, with `placeholder` in the tree meanwhile."""

    placeholder: ast.Node
    items: list[ast.Node]
    is_async: bool


class BodyPolicy(Protocol):
    """Decides which bodies of functions the tree goes without."""

    def skip(self, p: Parser) -> ast.SkippedBody | None:
        """Called at the start of a body. It may move the parser past that body."""

    def parsed(self, p: Parser, function: ast.Function, parameters_start: int) -> None:
        """Called at the end of a function. It may replace the body."""


class Parser(Lexer):
    __slots__ = (
        "source", "goal", "strict", "context", "scope", "private_scopes", "exported", "exported_locals",
        "ts", "precedence", "suffix_starts", "ambient", "options", "jsx_elements", "in_jsx", "decorators",
        "parenthesized", "before_comma", "unless_pattern", "arrow_head", "depth", "long_chains", "bodies",
        "diagnostics", "halted_at", "failures", "stopped", "quiet_until", "unpaired_braces", "damaged",
        "desugared_names",
    )  # fmt: skip

    def __init__(self, source: Source, goal: Goal, context: Context, strict: bool, options: SourceOptions) -> None:
        super().__init__(source.text, html_comments=goal is not Goal.MODULE)
        self.source = source
        self.goal = goal
        self.strict = strict
        self.context = context
        self.scope = Scope(None, True, {})
        self.private_scopes = [PrivateScope({}, [])]
        self.exported: dict[str, ast.Node] = {}
        self.exported_locals: list[ast.Identifier] = []

        self.ts: TypeScript | None = None
        self.precedence = PRECEDENCE
        self.suffix_starts = SUFFIX_STARTS
        self.ambient = False  # in a TypeScript `declare`, where nothing runs and only the grammar counts
        self.options = options
        self.jsx_elements: list[Element] = []  # they are lowered at the end, when the file's imports are known
        self.desugared_names: frozenset[str] | None = None  # see `ParseResult`
        self.in_jsx = False  # an error is then recovered from only after the outermost element
        self.decorators: ast.Decorators | None = None  # decorators that have been parsed, and wait for their class

        # An expression may turn out to be a pattern. These remember what the tree does not.
        self.parenthesized: set[ast.Node] = set()
        self.before_comma: set[ast.Node] = set()  # spreads that cannot become a rest element
        self.unless_pattern: dict[ast.Node, Diagnostic] = {}  # errors that lapse if the property is in a pattern
        self.arrow_head: ArrowHead | None = None

        self.bodies: BodyPolicy | None = None
        self.depth = 0
        self.long_chains: list[tuple[int, int]] = []

        self.diagnostics: list[Diagnostic] = []
        self.halted_at: Position | None = None
        self.failures = 0
        self.stopped = False  # halted for good
        self.quiet_until = -1  # an error up to this offset is taken for a cascade of the one before
        self.unpaired_braces = False
        self.damaged: dict[int, int] = {}  # from the start of a statement or bracket to its first error

    # Tokens

    def eat(self, raw: str) -> bool:
        if self.raw != raw:
            return False
        self.advance()
        return True

    def expect(self, raw: str) -> None:
        if self.raw == raw:
            self.advance()
        else:
            self.unexpected(f"'{raw}'")

    def open(self, bracket: str) -> int:
        """Take an opening bracket, and return its offset for `close`; -1 if it is missing."""
        start = self.start
        self.depth += 1
        if self.kind != bracket or self.depth > MAX_NESTING:
            self._check_depth()
            self.unexpected(f"'{bracket}'")
            return -1
        self.advance()
        return start

    def close(self, bracket: str, opener: int) -> None:
        self.depth -= 1
        if self.kind == bracket:
            self.advance()
        elif opener >= 0:
            self.unclosed(bracket, opener, f"'{bracket}'")
            self.unpaired_braces |= bracket == "}"

    def insert(self, kind: str) -> None:
        """Insert a token of no width before the current one."""
        self.restore((kind, kind, kind, self.last_end, self.last_end, self.last_end))

    def end_statement(self) -> None:
        """Take a semicolon, or apply automatic semicolon insertion."""
        if self.kind == ";":
            self.advance()
        elif self.kind != "}" and self.kind != "end" and not self.on_new_line():
            self.unexpected()

    # Limits

    def descend(self) -> None:
        """Count a level of nesting that has no bracket. The caller lowers `depth` again."""
        self.depth += 1
        self._check_depth()

    def _check_depth(self) -> None:
        if self.depth > MAX_NESTING:
            self.stop("too-deep", NESTING_MESSAGE)

    def check_chain(self, start: int, links: int) -> None:
        """Count a finished chain together with the longest one inside it, for both add to the depth of the tree."""
        inner = 0
        while self.long_chains and self.long_chains[-1][0] >= start:
            inner = max(inner, self.long_chains.pop()[1])
        self.long_chains.append((start, links + inner))
        if links + inner > MAX_CHAIN:
            self.stop("chain-too-long", f"This chain has more than {MAX_CHAIN:,} links; split it up")

    # Errors

    def report(self, where: ast.Node | None, code: str, message: str, *related: Related) -> ast.Invalid:
        """Note an error at a node, or at the current token, that does not keep the parser from going on."""
        start, end = (where.start, where.end) if where else (self.start, self.end)
        if self.halted_at is None and self.start > self.quiet_until and not self.ambient:
            self.diagnostics.append(Diagnostic(start, end, code, message, related))
        return ast.Invalid(start, end)

    def fail(self, code: str, message: str, *related: Related) -> ast.Invalid:
        """Note an error at the current token, and halt."""
        if self.halted_at is None:
            if self.start > self.quiet_until:
                self.diagnostics.append(Diagnostic(self.start, self.end, code, message, related))
            self.halt()
        return ast.Invalid(self.start, self.start)

    def halt(self) -> None:
        self.failures += 1
        self.halted_at = self.save()
        self.restore(("end", "", "", self.start, self.start, self.start))

    def stop(self, code: str, message: str) -> None:
        self.quiet_until = -1
        self.fail(code, message)
        self.stopped = True

    def unclosed(self, closer: str, opener: int, expected: str) -> None:
        """Halt at a token that does not fit inside the bracket at `opener`."""
        message = f"this '{OPENERS[closer]}' is still waiting for its '{closer}'"
        self.unexpected(expected, Related(opener, opener + 1, message))

    def unexpected(self, expected: str = "", *related: Related) -> ast.Invalid:
        """Halt at a token that does not fit."""
        if self.kind == "invalid":
            code, _, message = self.value.partition(": ")
            return self.fail(code, message)
        if self.kind == "end":
            return self.fail("unexpected-end", "Unexpected end of input", *related)
        message = f"Unexpected {self._describe_token()}" + (f" (expected {expected})" if expected else "")
        return self.fail("unexpected-token", message, *related)

    def _describe_token(self) -> str:
        if self.kind in ("name", "private"):
            return f"identifier '{self.raw}'"
        return {"string": "string", "number": "number", "`": "template string"}.get(self.kind, f"token '{self.raw}'")
