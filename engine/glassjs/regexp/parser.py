"""Recursive-descent parser for patterns, with their early errors (ECMA-262 22.2.1; Annex B.1.2 without `u` and `v`)."""

from __future__ import annotations

from glassjs.limits import MAX_NESTING
from glassjs.recursion import deep
from glassjs.regexp import ast
from glassjs.regexp.class_parser import parse_class
from glassjs.regexp.scanner import DIGITS, PatternError, Scanner
from glassjs.text import to_units

MAX_PATTERN_LENGTH = 2**17
MAX_GROUPS = 32_767  # as in V8

_FLAGS = frozenset("dgimsuvy")
_MODIFIER_CHARACTERS = frozenset("ims-")
_SPECIAL = frozenset("^$\\.*+?()[]{}|")
_QUANTIFIERS = {"*": (0, ast.UNBOUNDED), "+": (1, ast.UNBOUNDED), "?": (0, 1)}
_LONGEST_QUOTED = 1_000


def check_pattern(pattern: str, flags: str) -> str | None:
    """The message of the SyntaxError that `/pattern/flags` is, or None."""
    if not are_valid_flags(flags):
        return "Invalid regular expression flags"
    try:
        parse_pattern(pattern, flags)
    except PatternError as error:
        return describe_error(pattern, flags, error)
    return None


def describe_error(pattern: str, flags: str, error: PatternError) -> str:
    quoted = pattern if len(pattern) <= _LONGEST_QUOTED else f"{pattern[:_LONGEST_QUOTED]}..."
    return f"Invalid regular expression: /{quoted}/{flags}: {error}"


def are_valid_flags(flags: str) -> bool:
    distinct = set(flags)
    return len(distinct) == len(flags) and distinct <= _FLAGS and not ("u" in distinct and "v" in distinct)


@deep
def parse_pattern(pattern: str, flags: str) -> ast.Tree:
    if len(pattern) > MAX_PATTERN_LENGTH:
        raise PatternError("Regular expression too large")
    return _Parser(Scanner(pattern, flags)).parse()


class _Parser:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.group_count = 0
        self.group_names: dict[str, list[int]] = {}
        self.referenced_names: set[str] = set()
        # For each open disjunction, the numbers of the groups in the alternatives that it has finished.
        self.earlier_alternatives: list[range] = []

    def parse(self) -> ast.Tree:
        body = self.disjunction()
        if self.scanner.peek():
            raise PatternError("Unmatched ')'")
        if not self.referenced_names <= self.group_names.keys():
            raise PatternError("Invalid named capture referenced")
        return ast.Tree(body, self.group_count, self.group_names)

    def disjunction(self) -> ast.Disjunction:
        if len(self.earlier_alternatives) > MAX_NESTING:
            raise PatternError(f"Groups are nested more than {MAX_NESTING} deep")
        first_group = self.group_count + 1
        self.earlier_alternatives.append(range(0))
        alternatives = [self.alternative()]
        while self.scanner.eat("|"):
            self.earlier_alternatives[-1] = range(first_group, self.group_count + 1)
            alternatives.append(self.alternative())
        self.earlier_alternatives.pop()
        return ast.Disjunction(alternatives)

    def alternative(self) -> list[ast.Node]:
        scanner = self.scanner
        terms: list[ast.Node] = []
        while (char := scanner.peek()) not in "|)":  # the end, "", is in every string
            term = self.special_term(char) if char in _SPECIAL else ast.Character(scanner.take_character())
            if scanner.peek() in "*+?{" and self.is_quantifiable(term):
                term = self.quantified(term)
            terms.append(term)
        return terms

    def special_term(self, char: str) -> ast.Node:
        scanner = self.scanner
        if char in _QUANTIFIERS or (char == "{" and self.braced_counts()):
            raise PatternError("Nothing to repeat")
        scanner.position += 1
        match char:
            case "\\":
                return self.escape()
            case "(":
                return self.group()
            case "[":
                return parse_class(scanner)
            case ".":
                return ast.Dot()
            case "^" | "$":
                return ast.Assertion(char)
        if scanner.unicode:
            raise PatternError("Lone quantifier brackets")
        return ast.Character(ord(char))

    def is_quantifiable(self, term: ast.Node) -> bool:
        if type(term) is ast.Lookaround:
            return not term.behind and not self.scanner.unicode
        return type(term) is not ast.Assertion

    def quantified(self, atom: ast.Node) -> ast.Node:
        scanner = self.scanner
        counts = _QUANTIFIERS.get(scanner.peek())
        if counts:
            scanner.position += 1
        elif scanner.peek() == "{":
            counts = self.braced_counts()
            if not counts and scanner.unicode:
                raise PatternError("Incomplete quantifier")
        return ast.Quantifier(atom, counts[0], counts[1], not scanner.eat("?")) if counts else atom

    def braced_counts(self) -> tuple[int, int] | None:
        """At `{`: the counts of `{1,2}`. Nothing is consumed if it is no quantifier."""
        scanner = self.scanner
        start = scanner.position
        scanner.position += 1
        low = scanner.take_while(DIGITS)
        high = scanner.take_while(DIGITS) if scanner.eat(",") else low
        if not low or not scanner.eat("}"):
            scanner.position = start
            return None
        if high and low.zfill(len(high)) > high.zfill(len(low)):
            raise PatternError("numbers out of order in {} quantifier")
        return _count(low), _count(high) if high else ast.UNBOUNDED

    def escape(self) -> ast.Node:
        scanner = self.scanner
        letter = scanner.peek()
        if letter in ("b", "B"):
            scanner.position += 1
            return ast.Assertion(letter)
        if letter == "k" and scanner.has_named_references():
            return self.named_reference()
        if letter in DIGITS and letter != "0" and (reference := self.numbered_reference()):
            return reference
        return scanner.class_escape(in_class=False) or ast.Character(scanner.character_escape(in_class=False))

    def named_reference(self) -> ast.Backreference:
        if not self.scanner.eat("k<"):
            raise PatternError("Invalid named reference")
        name = to_units(self.scanner.group_name())
        self.referenced_names.add(name)
        return ast.Backreference(name)

    def numbered_reference(self) -> ast.Backreference | None:
        scanner = self.scanner
        start = scanner.position
        index = _count(scanner.take_while(DIGITS))
        if index <= self.group_count or index <= scanner.group_total():
            return ast.Backreference(index)
        if scanner.unicode:
            raise PatternError("Invalid escape")
        scanner.position = start  # Annex B: an octal escape, or a plain 8 or 9
        return None

    def group(self) -> ast.Node:
        scanner = self.scanner
        if not scanner.eat("?"):
            return self.capture(None)
        behind = scanner.eat("<")
        negated = scanner.eat("!")
        if negated or scanner.eat("="):
            return ast.Lookaround(behind, negated, self.group_body())
        return self.capture(to_units(scanner.group_name())) if behind else self.modifiers()

    def group_body(self) -> ast.Disjunction:
        body = self.disjunction()
        if not self.scanner.eat(")"):
            raise PatternError("Unterminated group")
        return body

    def capture(self, name: str | None) -> ast.Capture:
        index = self.group_count = self.group_count + 1
        if index > MAX_GROUPS:
            raise PatternError("Too many captures")
        if name is not None:
            namesakes = self.group_names.setdefault(name, [])
            if namesakes and not any(namesakes[-1] in groups for groups in self.earlier_alternatives):
                raise PatternError("Duplicate capture group name")
            namesakes.append(index)
        return ast.Capture(index, self.group_body())

    def modifiers(self) -> ast.Modifiers:
        text = self.scanner.take_while(_MODIFIER_CHARACTERS)
        if text.count("-") > 1:
            raise PatternError("Multiple dashes in flag group")
        if len(set(text)) < len(text):
            raise PatternError("Repeated flag in flag group")
        if not self.scanner.eat(":"):
            raise PatternError("Invalid group")
        if text == "-":
            raise PatternError("Invalid flag group")
        added, _, removed = text.partition("-")
        return ast.Modifiers(added, removed, self.group_body())


def _count(digits: str) -> int:
    return min(int(digits.lstrip("0")[:20] or "0"), ast.UNBOUNDED)
