"""The custom request `glassjs/tests`, which docs/editors.md defines."""

from __future__ import annotations

from typing import Any

from glassjs import analysis
from glassjs.text import to_well_formed
from glassjs_lsp.documents import MAX_LENGTH, TOO_LARGE, path_of
from glassjs_lsp.positions import Positions
from glassjs_lsp.protocol import failure


def tests_in(analysed: analysis.Analysis, positions: Positions) -> dict[str, Any]:
    def described(test: analysis.DeclaredTest) -> dict[str, Any]:
        return {
            "name": to_well_formed(test.name),
            "kind": "suite" if test.is_suite else "test",
            "range": positions.plain_range(test.span),
            "children": [*map(described, test.children)],
        }

    framework, tests = analysis.declared_tests(analysed)
    return {"framework": framework, "tests": [*map(described, tests)]}


def tests_on_disk(uri: str, encoding: str) -> dict[str, Any]:
    path = path_of(uri)
    if path is None:
        raise failure(f"{uri} is not open")
    try:
        text = analysis.Source.read(path).text
    except analysis.SourceError as error:
        raise failure(str(error)) from None
    if len(text) > MAX_LENGTH:
        raise failure(TOO_LARGE)
    positions = Positions(text, path, encoding)
    return tests_in(analysis.Analysis(positions.source), positions)
