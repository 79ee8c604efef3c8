"""The server's process: what it uses, when it ends, and what it asks the editor to watch."""

import os
import subprocess
import sys

import pytest

from tests.lsp.client import PATIENCE, Client

SERVER = [sys.executable, "-m", "glassjs_lsp"]
WATCHING = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}


@pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit -v and /proc")
def test_many_open_files_need_no_more_threads_or_address_space():
    with Client(["sh", "-c", 'ulimit -v 2000000 && exec "$@"', "sh", *SERVER]) as client:
        client.initialize()
        for uri in [client.open("f(a b)") for _ in range(150)]:
            assert [each["code"] for each in client.diagnostics(uri)] == ["unexpected-token"]
        assert len(os.listdir(f"/proc/{client.process.pid}/task")) <= 12


@pytest.mark.parametrize("is_option", [False, True], ids=["processId", "--clientProcessId"])
def test_the_server_ends_with_the_editor_though_its_input_stays_open(is_option):
    waiting = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with subprocess.Popen(waiting, stdin=subprocess.PIPE) as editor:
        options = [f"--clientProcessId={editor.pid}"] if is_option else []
        with Client([*SERVER, *options]) as client:
            client.request("initialize", {"processId": None if is_option else editor.pid, "capabilities": {}})
            assert client.hover(client.open("f()"), 0, 0)
            assert editor.poll() is None
            editor.communicate()
            assert client.process.wait(PATIENCE) == 1


def is_registration(message):
    return message.get("method") == "client/registerCapability"


@pytest.mark.parametrize("answer", [{"result": None}, {"error": {"code": -32603, "message": "no"}}])
def test_watchers_are_registered_and_a_change_on_disk_reaches_the_importer(tmp_path, answer):
    library = tmp_path / "lib.mjs"
    library.write_text("export let a")
    with Client() as client:
        request = client.initialize(WATCHING).wait_for(is_registration)
        client.send(id=request["id"], **answer)
        [registration] = request["params"]["registrations"]
        assert registration["method"] == "workspace/didChangeWatchedFiles"
        patterns = {watcher["globPattern"] for watcher in registration["registerOptions"]["watchers"]}
        assert patterns >= {"**/package.json", "**/*.js", "**/*.mjs"}

        uri = client.open("import {b} from './lib.mjs'", (tmp_path / "main.mjs").as_uri())
        assert [each["code"] for each in client.diagnostics(uri)] == ["missing-export"]
        library.write_text("export let b")
        client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": library.as_uri(), "type": 2}]})
        assert client.diagnostics(uri) == []


def test_a_client_that_cannot_watch_is_not_asked_to():
    with Client() as client:
        client.diagnostics(client.initialize().open("f()"))
        assert not any(map(is_registration, client.unclaimed))
