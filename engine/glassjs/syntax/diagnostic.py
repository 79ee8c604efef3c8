"""Diagnostics: what is wrong with a source, and where."""

from __future__ import annotations

from typing import Literal

from glassjs.record import record
from glassjs.syntax.source import Source


@record
class Related:
    """A second place that explains a diagnostic, such as the first declaration of a name."""

    start: int
    end: int
    message: str


@record
class Diagnostic:
    start: int
    end: int
    code: str  # stable, in kebab-case: users filter by it
    message: str
    related: tuple[Related, ...] = ()
    severity: Literal["error", "warning", "hint"] = "error"


class CompileError(Exception):
    """A source with errors was asked to run."""

    def __init__(self, source: Source, diagnostics: list[Diagnostic]) -> None:
        line, column = source.position(diagnostics[0].start)
        super().__init__(f"{source.name}:{line}:{column}: {diagnostics[0].message}")
        self.source = source
        self.diagnostics = diagnostics
