import pytest

from tests.lsp.client import Client

CAPABILITIES = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["source"]}}},
    },
    "window": {"showDocument": {"support": True}},
}


@pytest.fixture(scope="session")
def client():
    """One server for the tests that leave its settings alone."""
    with Client() as started:
        yield started.initialize(CAPABILITIES, {"inlayHints": True})
