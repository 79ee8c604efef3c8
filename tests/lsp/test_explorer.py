import pytest

from glassjs.analysis import STAGES
from glassjs.cli.main import main
from tests.lsp.client import at, between

SOURCE = "function f(𠮷, n) {\n  while (n > 1 + 1) n -= 𠮷;\n  return () => n;\n}\n"


@pytest.mark.parametrize("stage", STAGES)
def test_each_stage_is_what_dis_prints(client, stage, tmp_path, capsys):
    path = tmp_path / "a.js"
    path.write_bytes(SOURCE.encode())
    listing = client.ask("glassjs/listing", client.open(SOURCE, path.as_uri()), stage=stage, optimised=False)
    assert main(["dis", str(path), "--stage", stage, "--no-optimise"]) == 0
    assert listing["text"] + "\n" == capsys.readouterr().out
    assert len(listing["lines"]) == len(listing["text"].split("\n"))


def test_a_line_says_what_it_stands_for(client):
    listing = client.ask("glassjs/listing", client.open(SOURCE))
    texts = listing["text"].split("\n")
    text, line = next(pair for pair in zip(texts, listing["lines"], strict=True) if " sub " in pair[0])
    assert (line["kind"], line["function"], line["sourceLine"], line["range"]) == (
        "instruction",
        1,
        1,
        between(1, 20, 1, 27),
    )
    assert line["pc"] == int(text.split()[0]) and line["meaning"].endswith("- 𠮷")
    written, _, read = line["operands"]
    assert written["writes"] and (read["kind"], read["index"]) == ("register", 1)
    assert text.encode("utf-16-le")[2 * read["start"] : 2 * read["end"]].decode("utf-16-le") == "r1:𠮷"
    operands = [operand for line in listing["lines"] for operand in line.get("operands", ()) if "target" in operand]
    leads = [texts[operand["target"]].split()[0] for operand in operands]
    assert leads == ["function", "L2:", "L1:", "function"]
    assert texts[listing["functions"][1]["line"]].startswith("function #1 f")


def test_the_optimiser_and_the_goal_can_be_switched(client):
    uri = client.open("let a = 1 + 2")
    assert " add " not in client.ask("glassjs/listing", uri)["text"]
    assert " add " in client.ask("glassjs/listing", uri, optimised=False)["text"]
    assert "init_global" in client.ask("glassjs/listing", uri, goal="script")["text"]


def test_the_listing_follows_an_edit_into_a_broken_file(client):
    uri = client.open("")
    client.change(uri, SOURCE + "f(")
    listing = client.ask("glassjs/listing", uri)
    assert (listing["version"], listing["errors"]) == (2, 1) and " sub " in listing["text"]


def test_the_graph_is_of_the_function_at_a_position(client):
    graph = client.ask("glassjs/controlFlow", client.open(SOURCE), position=at(1, 4))
    assert graph["function"]["name"] == "f" and 'id="f1b2"' in graph["dot"]
    assert [edge for edge in graph["edges"] if edge["back"]] == [{"from": 2, "to": 1, "kind": "jump", "back": True}]
    assert graph["blocks"][2]["range"] == between(1, 20, 1, 27)


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("listing", {"stage": "assembly"}),
        ("listing", {"goal": "eval"}),
        ("controlFlow", {}),
        ("controlFlow", {"function": -1}),
    ],
)
def test_wrong_parameters_are_refused(client, method, params):
    assert client.error(f"glassjs/{method}", {"textDocument": {"uri": client.open("")}, **params})["code"] == -32602
