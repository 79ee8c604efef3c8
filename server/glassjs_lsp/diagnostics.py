"""Diagnostics in the protocol's terms."""

from __future__ import annotations

from lsprotocol import types

from glassjs import analysis
from glassjs_lsp.documents import TOO_LARGE, Query

_MOST_DIAGNOSTICS = 500
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "hint": types.DiagnosticSeverity.Hint,
}


def diagnostics(query: Query, neighbours: analysis.Neighbours) -> list[types.Diagnostic]:
    if query.snapshot.is_too_large:
        return [_notice("too-large", TOO_LARGE)]
    found = sorted(analysis.diagnose(query.analysis, neighbours), key=lambda each: _SEVERITIES[each.severity])
    shown = sorted(found[:_MOST_DIAGNOSTICS], key=lambda each: each.start)
    converted = [_convert(query, diagnostic) for diagnostic in shown]
    if len(found) > len(shown):
        message = f"Only {len(shown)} of {len(found):,} diagnostics are shown; `glassjs check` prints them all"
        converted.append(_notice("too-many", message))
    return converted


def _notice(code: str, message: str) -> types.Diagnostic:
    top, severity = types.Position(0, 0), types.DiagnosticSeverity.Information
    return types.Diagnostic(
        range=types.Range(top, top), message=message, severity=severity, code=code, source="glassjs"
    )


def _convert(query: Query, diagnostic: analysis.Diagnostic) -> types.Diagnostic:
    positions, uri = query.positions, query.snapshot.uri
    related = [
        types.DiagnosticRelatedInformation(types.Location(uri, positions.range((each.start, each.end))), each.message)
        for each in diagnostic.related
    ]
    return types.Diagnostic(
        range=positions.range((diagnostic.start, diagnostic.end)),
        message=diagnostic.message,
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.code,
        source="glassjs",
        tags=[types.DiagnosticTag.Unnecessary] if diagnostic.code == "unreachable" else None,
        related_information=related or None,
    )
