"""Error repair: a second parse of a damaged source, with the repairs that its indentation suggests."""

from __future__ import annotations

from glassjs.syntax.diagnostic import Diagnostic, Related
from glassjs.syntax.recovery import layout
from glassjs.syntax.recovery.layout import Repair
from glassjs.syntax.source import Source
from glassjs.syntax.state import Parser

_UNFINISHED = "unfinished-statement"


class RepairingParser(Parser):
    """Inserts and drops tokens as it reaches the offsets of its repairs."""

    __slots__ = ("repairs", "made")
    repairs: list[Repair]  # still to be made, the last one first
    made: list[Repair]

    def advance(self) -> None:
        while self.made and self.made[-1].offset >= self.end > self.start:
            self.repairs.append(self.made.pop())  # the parser has backtracked
        previous = self.kind
        super().advance()
        while self.repairs and self.start >= self.repairs[-1].offset:
            repair = self.repairs.pop()
            self.made.append(repair)
            if self.start > repair.offset or (repair.action == "cut" and previous in (";", "{", "}")):
                continue
            if repair.action == "cut":
                super().insert("invalid")
                self.value = f"{_UNFINISHED}: The statement is unfinished: more must follow here"
                return
            if repair.action == "drop":
                super().advance()
            self.quiet_until = self.start
            if repair.action != "drop":
                super().insert(repair.action)
                return

    def insert(self, kind: str) -> None:
        if self.kind == "{" and self.start == self.end:
            self.repairs.append(self.made.pop())  # the token has to be inserted again
        super().insert(kind)


def plan_repairs(p: Parser) -> list[Repair]:
    """The repairs to try, given a parser that has read the source as it stands."""
    braces = layout.find_brace_repairs(p.source, p.html_comments) if p.unpaired_braces else []
    cuts = layout.find_cuts(p.source, p.damaged)
    return sorted(braces + cuts, key=lambda repair: repair.offset)


def describe(source: Source, repairs: list[Repair], found: list[Diagnostic], at_end: bool) -> list[Diagnostic]:
    """Report each repaired brace whose lines have no error yet. `at_end` says that more input might also have done."""
    for diagnostic in found:
        if diagnostic.code == _UNFINISHED:
            diagnostic.start = max(diagnostic.start - 1, 0)
    lines = {source.line_of(diagnostic.start) for diagnostic in found}
    braces = [
        _describe(repair, at_end)
        for repair in repairs
        if repair.action != "cut" and lines.isdisjoint(map(source.line_of, (repair.brace, repair.after[0])))
    ]
    return sorted(found + braces, key=lambda diagnostic: diagnostic.start)


def _describe(repair: Repair, at_end: bool) -> Diagnostic:
    brace = repair.brace
    if repair.action == "{":
        related = Related(brace, brace + 1, "this '}' has nothing to close")
        return Diagnostic(*repair.after, "unpaired-brace", "Missing '{' after this", (related,))
    if repair.action == "drop":
        return Diagnostic(brace, brace + 1, "unpaired-brace", "Unexpected token '}': it has nothing to close")
    related = Related(*repair.after, "to judge by the indentation, the '}' belongs after this")
    if at_end:
        message = "Unexpected end of input: this '{' is never closed"
        return Diagnostic(brace, brace + 1, "unexpected-end", message, (related,))
    return Diagnostic(brace, brace + 1, "unpaired-brace", "This '{' is never closed", (related,))
