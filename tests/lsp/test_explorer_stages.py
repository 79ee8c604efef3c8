import os

import pytest

from glassjs.cli.main import main
from tests.lsp.client import Client, at, between

SOURCE = "function f(n) {\n  return n + 6 * 7;\n}\nconst g = () => () => f(1);\n"


def texts(listing, kind):
    pairs = zip(listing["text"].split("\n"), listing["lines"], strict=True)
    return [text for text, line in pairs if line["kind"] == kind]


@pytest.mark.parametrize("stage", ["bytecode", "passes", "v8"])
def test_a_listing_can_be_of_the_function_at_a_position(client, stage):
    listing = client.ask("glassjs/listing", client.open(SOURCE), stage=stage, position=at(3, 11))
    assert [text.split()[:3] for text in texts(listing, "header")] == [["function", "#2", "g"]]
    assert listing["function"] == 2
    assert [each["index"] for each in listing["functions"] if "line" in each] == [2]


@pytest.mark.parametrize("stage", ["bytecode", "passes", "python", "v8"])
def test_a_listing_follows_an_edit(client, stage):
    uri, edited = client.open(SOURCE), SOURCE.replace("6 * 7", "6 * 77")
    client.ask("glassjs/listing", uri, stage=stage)
    client.change(uri, edited)
    assert "462" in client.ask("glassjs/listing", uri, stage=stage)["text"]


def test_each_node_of_the_tree_with_children_folds(client):
    listing = client.ask("glassjs/listing", client.open("a + b; c"), stage="ast")
    assert [(fold["start"], fold["end"]) for fold in listing["folds"]] == [(0, 6), (1, 4), (2, 4), (5, 6)]


def test_a_pass_gives_its_diff_and_both_sides(client):
    def ask(**more):
        return client.ask("glassjs/listing", uri, stage="passes", function=1, passName="constant-folding", **more)

    uri = client.open(SOURCE)
    assert " mul " in ask(side="before")["text"] and " mul " not in ask(side="after")["text"]
    removed = next(line for line in ask()["lines"] if line.get("change") == "removed")
    assert (removed["range"], removed["passName"]) == (between(1, 13, 1, 18), "constant-folding")
    assert ask()["passes"][0] == "constant-folding"
    assert "passName" in client.error("glassjs/listing", {"textDocument": {"uri": uri}, "side": "after"})["message"]


def test_a_run_gives_notes_on_its_lines_and_linked_python(client, tmp_path):
    path, report = tmp_path / "a.js", str(tmp_path / "jit.json")
    text = "function f(x) {\n  return x + 1;\n}\nfor (let i = 0; i < 1500; i++) f.call(0, i);\nf('a');\n"
    path.write_bytes(text.encode())
    assert main(["run", "--jit-json", report, str(path)]) == 0
    uri = client.open(text, path.as_uri())
    notes = client.ask("glassjs/jitReport", uri, report=report)["notes"]
    assert [(note["range"], note["message"]) for note in notes if note["kind"] == "deoptimisation"] == [
        (between(1, 9, 1, 14), "expected a number, got a string")
    ]
    listing = client.ask("glassjs/listing", uri, stage="python", report=report, function=1)
    assert between(1, 9, 1, 14) in [line.get("range") for line in listing["lines"]]


def test_with_the_optimiser_off_hover_and_lens_show_unoptimised_code_and_say_so():
    with Client() as client:
        uri = client.initialize(options={"optimised": False}).open(SOURCE)
        hover = str(client.hover(uri, 1, 15))
        assert " mul " in hover and "The optimiser is off" in hover
        assert client.ask("textDocument/codeLens", uri)[0]["command"]["title"].endswith("(optimiser off)")


@pytest.mark.skipif(os.name == "nt", reason="Node's stand-in is a shell script")
def test_node_holds_up_nothing_and_is_not_taken_from_an_untrusted_workspace(tmp_path, monkeypatch):
    node = tmp_path / "node"
    node.write_text(f"#!/bin/sh\necho > '{tmp_path}/started'\nexec sleep 100\n")
    node.chmod(0o700)
    os.mkfifo(tmp_path / "started")
    monkeypatch.setenv("GLASSJS_NODE", str(node))
    with Client() as client:
        client.request("initialize", {"capabilities": {}, "rootUri": tmp_path.as_uri(), "processId": None})
        uri = client.open(SOURCE)
        params = {"textDocument": {"uri": uri}, "stage": "v8"}
        assert "not trusted" in client.error("glassjs/listing", params)["message"]
        client.notify("workspace/didChangeConfiguration", {"settings": {"trusted": True}})
        waiting = client.start("glassjs/listing", params)
        (tmp_path / "started").read_text()
        assert client.hover(uri, 1, 11)
        client.change(uri, "1")
        assert client.response(waiting)["error"]["message"] == "The document has changed"
