"""Every request gets a response, and the server lives until its client goes."""

import sysconfig
from pathlib import Path

import pytest

from tests.lsp.client import PATIENCE, Client, at


def assert_alive(client):
    assert client.hover(client.open("f()"), 0, 0)


@pytest.mark.parametrize(
    ("body", "identifier", "code"),
    [
        (b"{nonsense", None, -32700),
        (b'"\xff"', None, -32700),
        (b"[1, 2]", None, -32600),
        (b'{"id": "a", "method": "shutdown"}', "a", -32600),
        (b'{"jsonrpc": "2.0", "id": "b", "method": []}', "b", -32600),
    ],
)
def test_a_malformed_message_gets_an_error(client, body, identifier, code):
    client.send_bytes(body)
    assert client.response(identifier)["error"]["code"] == code
    assert_alive(client)


@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        ("glassjs/unknown", {"a b": 1}, -32601),
        ("textDocument/completion", {}, -32601),
        ("textDocument/hover", None, -32602),
        ("textDocument/hover", {"textDocument": {"uri": "a"}, "position": at(-1, 0)}, -32602),
        ("workspace/executeCommand", {"command": "other"}, -32602),
        ("workspace/executeCommand", {"command": "glassjs.openListing", "arguments": [1]}, -32602),
        ("initialize", {"capabilities": {}}, -32600),
    ],
)
def test_a_bad_request_gets_an_error_without_a_traceback(client, method, params, code):
    error = client.error(method, params)
    assert error["code"] == code and "Traceback" not in str(error)
    assert_alive(client)


def test_bad_notifications_are_passed_over(client):
    client.notify("textDocument/didOpen", {"textDocument": 1})
    client.notify("textDocument/didChange", {"textDocument": {"uri": "a", "version": 1}, "contentChanges": []})
    client.notify("$/cancelRequest", {"id": "unknown"})
    client.notify("$/unknown")
    client.open("f()", "file:///a%00b.js")
    assert_alive(client)
    assert not [message for message in client.unclaimed if message.get("method") == "window/showMessage"]


def test_the_life_cycle():
    with Client([Path(sysconfig.get_path("scripts")) / "glassjs-lsp", "--stdio"]) as client:
        assert client.error("shutdown")["code"] == -32002
        assert client.initialize().request("shutdown") is None
        assert client.error("textDocument/hover", {})["code"] == -32600
        client.notify("exit")
        assert client.process.wait(PATIENCE) == 0


def test_exit_without_shutdown_is_a_failure():
    with Client() as client:
        client.initialize().notify("exit")
        assert client.process.wait(PATIENCE) == 1


def test_the_server_ends_when_its_client_goes_in_the_middle_of_a_message():
    with Client() as client:
        client.initialize().open("f();" * 400_000)
        client.process.stdin.write(b"Content-Length: 100\r\n\r\n{")
    assert client.process.returncode == 0
