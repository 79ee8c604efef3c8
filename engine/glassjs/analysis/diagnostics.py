"""Diagnostics: the errors and warnings that an editor or `glassjs check` reports about a source."""

from __future__ import annotations

import re
from bisect import bisect_left

from glassjs.analysis.certain_throws import certain_throws
from glassjs.analysis.document import Analysis
from glassjs.analysis.imports import Neighbours, missing_exports
from glassjs.recursion import deep
from glassjs.syntax.diagnostic import Diagnostic, Related
from glassjs.syntax.goal import Goal
from glassjs.text import to_well_formed

_SCOPES_IN_DOUBT = "unpaired-brace", "unexpected-end", "too-deep", "chain-too-long"
_NEVER_RUNS = "This code can never run"
_NEAR = 200  # characters, so that in minified code an error does not put the whole file in doubt


@deep
def diagnose(analysis: Analysis, neighbours: Neighbours | None = None) -> list[Diagnostic]:
    """The diagnostics in source order. One typo gives one error: warnings that an error may cause are left out."""
    found = [each for each in analysis.compilation.diagnostics if each.code != "module-syntax"]
    found += [analysis.misread] if analysis.misread else []  # one wrong goal is one error, however many imports show it
    reported = [_as_reported(analysis, diagnostic) for diagnostic in found]
    errors = sorted((each for each in reported if each.severity == "error"), key=_position)
    if not any(error.code in _SCOPES_IN_DOUBT for error in errors):
        doubtful = _words_near(analysis, errors)
        warnings = *certain_throws(analysis.resolution), *missing_exports(analysis, neighbours or Neighbours())
        reported += [each for each in warnings if analysis.source.text[each.start : each.end] not in doubtful]
        reported += _unreachable(analysis, [error.start for error in errors])
    return sorted(reported, key=_position)


def _position(diagnostic: Diagnostic) -> int:
    return diagnostic.start


def _as_reported(analysis: Analysis, diagnostic: Diagnostic) -> Diagnostic:
    """An ES module in a CommonJS package is no error, as a bundler takes it, though it does not run by itself."""
    code = diagnostic.code
    is_valid = code == "module-syntax" and analysis.artifact.goal is Goal.MODULE
    related = tuple(Related(each.start, each.end, to_well_formed(each.message)) for each in diagnostic.related)
    message = to_well_formed(diagnostic.message)
    return Diagnostic(diagnostic.start, diagnostic.end, code, message, related, "hint" if is_valid else "error")


def _words_near(analysis: Analysis, errors: list[Diagnostic]) -> set[str]:
    """The words near an error. Error recovery may have lost the declaration of any of them."""
    source = analysis.source
    words: set[str] = set()
    for error in errors:
        start, end = source.line_span(source.line_of(error.start))
        words.update(re.findall(r"[\w$]+", source.text[max(start, error.start - _NEAR) : min(end, error.end + _NEAR)]))
    return words


def _unreachable(analysis: Analysis, errors: list[int]) -> list[Diagnostic]:
    """Unreachable code, in the functions that have no error in their body or on their first line."""
    source = analysis.source
    found: list[Diagnostic] = []
    for function, runs in analysis.unreachable().items():
        line_start = source.line_starts[source.line_of(function.node.start)]
        if bisect_left(errors, line_start) == bisect_left(errors, function.node.end + 1):
            found += (Diagnostic(first.start, last.end, "unreachable", _NEVER_RUNS, (), "hint") for first, last in runs)
    return found
