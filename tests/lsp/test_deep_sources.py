"""Sources at the limits of nesting get their answers."""

import sys

import pytest

from tests.lsp.client import Client

DEPTH = 990


@pytest.mark.parametrize("is_hierarchical", [False, True])
def test_the_outline_of_deeply_nested_functions(is_hierarchical):
    capabilities = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": is_hierarchical}}}
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(usual + 2 * DEPTH)  # for this process, to decode the answer
    try:
        with Client() as client:
            client.initialize(capabilities)
            uri = client.open("function f() {" * DEPTH + "}" * DEPTH)
            pending, count = client.ask("textDocument/documentSymbol", uri), 0
    finally:
        sys.setrecursionlimit(usual)
    while pending:
        pending += pending.pop().get("children", [])
        count += 1
    assert count == DEPTH
