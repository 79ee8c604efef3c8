import re
import stat
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from tests.lsp.client import Client, at, between
from tests.platforms.marks import ON_WINDOWS

SOURCE = "function area(w, h) {\n  const size = w * h;\n  return () => size;\n}\n"
EVERYWHERE = between(0, 0, 9, 0)
REQUESTS = {
    "hover": ("hover", {"position": at(1, 17)}),
    "codeLens": ("codeLens", {}),
    "codeAction": ("codeActions", {"range": between(1, 2, 1, 2), "context": {"diagnostics": []}}),
    "inlayHint": ("inlayHints", {"range": EVERYWHERE}),
    "definition": ("navigation", {"position": at(2, 16)}),
    "references": ("navigation", {"position": at(2, 16), "context": {"includeDeclaration": False}}),
    "documentHighlight": ("navigation", {"position": at(2, 16)}),
    "documentSymbol": ("navigation", {}),
    "inlineValue": (
        "inlineValues",
        {"range": EVERYWHERE, "context": {"frameId": 1, "stoppedLocation": between(1, 2, 1, 2)}},
    ),
}


def ask(client, name, uri):
    return client.ask(f"textDocument/{name}", uri, **REQUESTS[name][1])


def test_diagnostics_have_codes_ranges_related_places_and_tags(client):
    uri = client.open("let a;\nlet a;\nfunction f() { const b = 1; b = 2; return; f() }")
    twice, constant, unreachable = client.diagnostics(uri)
    assert (twice["code"], twice["severity"], twice["range"]) == ("redeclaration", 1, between(1, 4, 1, 5))
    assert twice["relatedInformation"][0]["location"] == {"uri": uri, "range": between(0, 4, 0, 5)}
    assert (constant["code"], constant["severity"], constant["source"]) == ("const-assignment", 2, "glassjs")
    assert (unreachable["severity"], unreachable["tags"]) == (4, [1])


def test_hover_is_markdown_with_its_range(client):
    hover = ask(client, "hover", client.open(SOURCE))
    assert (hover["range"], hover["contents"]["kind"]) == (between(1, 15, 1, 20), "markdown")
    assert re.search(r"```glassjs-bytecode\n.*▶ +\d+  mul +r\d, r1:w, r2:h", hover["contents"]["value"], re.S)


def test_source_text_stays_code_in_a_hover(client):
    attack = "`` [x](command:evil) <img src=x>\\n```\\n# y"
    text = client.hover(client.open(f"x = {{ '{attack}'() {{ return '```[a](b)' }} }}"), 0, 8)["contents"]["value"]
    assert "command:evil" in text and "[a](b)" in text
    outside_code = re.sub(r"(?s)(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)", "", text)
    assert not re.search(r"[\[\]<>#`]", outside_code)


def test_navigation(client):
    uri = client.open(SOURCE)
    assert ask(client, "definition", uri) == {"uri": uri, "range": between(1, 8, 1, 12)}
    assert ask(client, "references", uri) == [{"uri": uri, "range": between(2, 15, 2, 19)}]
    assert [each["kind"] for each in ask(client, "documentHighlight", uri)] == [3, 2]
    [area] = ask(client, "documentSymbol", uri)
    assert (area["kind"], area["selectionRange"], area["children"][0]["name"]) == (12, between(0, 9, 0, 13), "size")


def test_hints_and_inline_values(client):
    uri = client.open(SOURCE)
    assert [hint["label"] for hint in ask(client, "inlayHint", uri)] == ["r6", "r1", "r2", "c0"]
    assert [value["variableName"] for value in ask(client, "inlineValue", uri)] == ["w", "h", "size", "w", "h"]


def test_a_lens_opens_a_private_file_at_its_function_until_the_document_closes(client):
    uri = client.open(SOURCE)
    command = ask(client, "codeLens", uri)[1]["command"]
    assert command["title"] == "2 instructions, 2 registers, 1 slot"
    result = client.request("workspace/executeCommand", command)
    shown = client.wait_for(lambda message: message.get("method") == "window/showDocument")
    client.send(id=shown["id"], result={"success": True})
    assert (shown["params"]["uri"], shown["params"]["selection"]["start"]["line"]) == (result["uri"], result["line"])
    path = Path(url2pathname(urlparse(result["uri"]).path))
    assert path.read_text("utf-8").split("\n")[result["line"]].startswith("function #2 ")
    if not ON_WINDOWS:  # there, the temporary folder is the user's own
        assert not (path.stat().st_mode | path.parent.stat().st_mode) & (stat.S_IRWXG | stat.S_IRWXO)
    client.close(uri)
    client.diagnostics(uri, version=None)
    assert not path.parent.exists()


def test_lenses_of_a_large_file_are_resolved_one_by_one(client):
    uri = client.open("f(() => 1);\n" * 150)
    lens = ask(client, "codeLens", uri)[120]
    assert "command" not in lens
    assert client.request("codeLens/resolve", lens)["command"]["arguments"] == [uri, at(120, 2)]
    client.change(uri, "")
    assert client.error("codeLens/resolve", lens)["code"] == -32801


def test_the_action_is_no_quick_fix(client):
    uri = client.open(SOURCE)
    [action] = ask(client, "codeAction", uri)
    assert action["command"]["arguments"] == [uri, at(1, 2)]
    context = {"diagnostics": [], "only": ["quickfix"]}
    assert client.ask("textDocument/codeAction", uri, range=EVERYWHERE, context=context) == []


def test_a_client_with_no_capabilities_gets_the_plain_forms():
    with Client() as client:
        uri = client.initialize({}).open(SOURCE)
        contents = client.hover(uri, 1, 15)["contents"]
        assert contents["kind"] == "plaintext" and contents["value"].startswith("Parameter w lives in register r1")
        assert [each.get("containerName") for each in ask(client, "documentSymbol", uri)] == [None, "area"]
        [command] = ask(client, "codeAction", uri)
        client.request("workspace/executeCommand", command)
        assert ".bytecode" in client.wait_for(lambda m: m.get("method") == "window/showMessage")["params"]["message"]


def test_a_setting_turns_each_feature_off_and_on():
    def configure(**settings):
        client.notify("workspace/didChangeConfiguration", {"settings": {"glassjs": settings}})

    with Client() as client:
        uri = client.initialize(options={"showBytecodeCommand": "mine"}).open(SOURCE + "area(")
        assert ask(client, "inlayHint", uri) is None
        assert ask(client, "codeLens", uri)[0]["command"]["command"] == "mine"
        for name, (setting, _) in REQUESTS.items():
            configure(**{setting: False})
            assert ask(client, name, uri) is None
            configure(**{setting: True})
            assert ask(client, name, uri)
        assert client.diagnostics(uri)
        configure(diagnostics=False, hover="nonsense")
        assert client.diagnostics(uri) == [] and ask(client, "hover", uri)
