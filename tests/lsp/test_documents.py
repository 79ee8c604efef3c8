import pytest

from tests.analysis.fixtures import PACKAGES
from tests.lsp.client import at, between

ACORN = (PACKAGES / "acorn" / "dist" / "acorn.js").read_text("utf-8")


def codes(diagnostics):
    return [each["code"] for each in diagnostics]


def test_diagnostics_follow_edits_and_go_when_the_file_closes(client):
    uri = client.open("f(a b)")
    assert codes(client.diagnostics(uri)) == ["unexpected-token"]
    client.change(uri, "f(a, b); let c, c")
    assert codes(client.diagnostics(uri)) == ["redeclaration"]
    client.close(uri)
    assert client.diagnostics(uri, version=None) == []
    assert client.hover(uri, 0, 0) is None


def test_a_file_that_is_not_open_is_not_read(client, tmp_path):
    (tmp_path / "a.js").write_text("f()")
    uri = (tmp_path / "a.js").as_uri()
    assert client.hover(uri, 0, 0) is None
    assert "is not open" in client.error("glassjs/listing", {"textDocument": {"uri": uri}})["message"]


def test_two_spellings_of_a_uri_are_one_document(client):
    client.open("f()", "file:///C:/my%20code/a.js")
    assert client.hover("file:///c%3A/my%20code/a.js", 0, 0)


def test_the_language_of_an_untitled_buffer_counts(client):
    assert client.diagnostics(client.open("let a: number = 1", language="typescript")) == []
    assert client.diagnostics(client.open("let a: number = 1"))


def test_a_change_to_the_package_changes_the_goal(client, tmp_path):
    manifest = tmp_path / "package.json"
    manifest.write_text('{"type": ')
    uri = client.open("return", (tmp_path / "a.js").as_uri())
    assert client.diagnostics(uri) == []
    manifest.write_text('{"type": "module"}')
    client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": manifest.as_uri(), "type": 2}]})
    assert codes(client.diagnostics(uri)) == ["invalid-return"]


@pytest.mark.parametrize("language", ["javascriptreact", "typescriptreact"])
def test_an_untitled_react_buffer_may_hold_jsx(client, language):
    assert client.diagnostics(client.open("export default <p>{1}</p>", language=language)) == []


def test_a_change_to_the_tsconfig_changes_what_is_allowed(client, tmp_path):
    uri = client.open("class A { m(@inject a) {} }", (tmp_path / "a.ts").as_uri(), language="typescript")
    assert codes(client.diagnostics(uri)) == ["invalid-decorator"]
    config = tmp_path / "tsconfig.json"
    config.write_text('{"compilerOptions": {"experimentalDecorators": true}}')
    client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": config.as_uri(), "type": 1}]})
    assert client.diagnostics(uri) == []


def test_an_importer_follows_the_module_that_it_imports(client, tmp_path):
    library = tmp_path / "lib é.mjs"
    library.write_text("export let a")
    uri = client.open("import {b} from './lib é.mjs'", (tmp_path / "main.mjs").as_uri())
    assert codes(client.diagnostics(uri)) == ["missing-export"]
    client.open("export let b", library.as_uri())
    assert client.diagnostics(uri) == []
    client.close(library.as_uri())
    assert codes(client.diagnostics(uri)) == ["missing-export"]


def test_a_burst_of_edits_is_coalesced(client):
    uri = client.open(ACORN)
    client.diagnostics(uri)
    with client.all_at_once():
        for _ in range(50):
            client.change(uri, ";", range=between(0, 0, 0, 0))
    client.diagnostics(uri)
    assert 2 <= client.analyses(uri) <= 4


def test_a_request_that_an_edit_overtakes_gets_no_stale_answer(client):
    uri = client.open(ACORN)
    with client.all_at_once():
        pending = client.start("glassjs/listing", {"textDocument": {"uri": uri}})
        client.change(uri, "f()")
    assert client.response(pending)["error"]["code"] == -32801


def test_a_request_can_be_cancelled_and_other_documents_do_not_wait(client):
    large, small = client.open(ACORN * 6), client.open("f()")
    pending = client.start("glassjs/listing", {"textDocument": {"uri": large}, "stage": "raw"})
    assert client.hover(small, 0, 0)
    client.notify("$/cancelRequest", {"id": pending})
    assert client.response(pending)["error"]["code"] == -32800
    client.close(large)


def test_a_file_past_the_limit_gets_one_notice(client):
    uri = client.open("a b\n" * 500_001)
    assert [(each["code"], each["severity"]) for each in client.diagnostics(uri)] == [("too-large", 3)]
    assert client.hover(uri, 0, 0) is None
    assert "2,000,000" in client.error("glassjs/listing", {"textDocument": {"uri": uri}})["message"]


def test_a_flood_of_diagnostics_is_cut_short_and_keeps_the_errors(client):
    found = client.diagnostics(client.open("const a = 1;\n" + "a = 2;\n" * 600 + "let b, b"))
    assert codes(found)[-2:] == ["redeclaration", "too-many"] and len(found) == 501


def test_deep_nesting_is_answered(client):
    uri = client.open("function f() {" * 450 + "a" + ".b()" * 2000 + "}" * 450)
    assert client.diagnostics(uri) == []
    assert client.hover(uri, 0, 14 * 450)
    assert client.ask("textDocument/definition", uri, position=at(0, 9))
    assert codes(client.diagnostics(client.open("[" * 100_000))) == ["too-deep"]
