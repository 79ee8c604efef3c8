"""Standard input from a file or a terminal, and child processes, under the debugger."""

import json
import signal
import socket
import sys
from pathlib import Path

import pytest

from tests.cli.pseudo_terminal import Terminal

LINES = """\
const lines = [];
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  lines.push(line); // @line
  console.log("read", line);
}).on("close", () => {
  console.log(lines.length); // @closed
});
"""
CHILDREN = """\
const { execFileSync, spawn } = require("child_process");
const code = "require('fs').appendFileSync('runs.txt', 'x'); console.log('Content-Length: é')"; // @first
const said = execFileSync(process.execPath, ["-e", code], { encoding: "utf8" });
spawn(process.execPath, ["-e", code], { stdio: "inherit" }).on("close", (status) => {
  console.log(said && status); // @closed
});
"""
QUESTION = """\
const lines = require("readline").createInterface({ input: process.stdin, output: process.stdout });
lines.question(`${process.stdout.columns} name? `, (name) => { // @ask
  console.log("hello", name); // @answered
  lines.close(); // @close
});
"""


def test_lines_are_read_once_however_often_they_are_replayed(dap):
    dap.write("my input.txt", "one\r\ntwö")
    dap.run_to(LINES, "closed", stdin="my input.txt")
    dap.write("my input.txt", "changed\nchanged\nchanged\n")
    dap.break_at("line", "closed")
    assert [dap.move("reverseContinue") and dap.evaluate("line") for _ in range(2)] == ["'twö'", "'one'"]
    assert dap.move("reverseContinue")["reason"] == "entry"
    assert dap.walk("continue", "continue", "continue") == ["line", "line", "closed"]
    assert (dap.finish(), dap.output(), dap.output("console")) == (0, "read one\nread twö\n2\n", "")


@pytest.mark.parametrize("reading", ["process.stdin.resume()", "require('fs').readFileSync(0)"])
def test_a_program_that_reads_with_no_input_is_told_how_to_give_it_some(dap, reading):
    dap.launch(reading)
    dap.ask("configurationDone")
    assert dap.exit_code() == 0
    assert dap.output("console").count("integratedTerminal") == 1


def test_input_that_cannot_be_had_refuses_the_launch(dap):
    dap.ask("initialize", adapterID="glassjs")
    program = str(dap.write("main.js", ""))
    assert "absent.txt" in dap.refusal("launch", program=program, stdin="absent.txt")
    assert "a folder" in dap.refusal("launch", program=program, stdin=str(dap.folder))
    assert "must be" in dap.refusal("launch", program=program, console="terminal")
    assert "cannot open a terminal" in dap.refusal("launch", program=program, console="integratedTerminal")


def test_children_run_once_however_often_they_are_replayed(dap):
    dap.run_to(CHILDREN, "closed")
    assert dap.move("reverseContinue")["reason"] == "entry"
    assert (dap.walk("continue"), dap.evaluate("said.length + status")) == (["closed"], "18")
    assert (dap.finish(), dap.output(), (dap.folder / "runs.txt").read_text()) == (0, "Content-Length: é\n0\n", "xx")


def test_a_child_cannot_be_given_the_protocols_stream(dap):
    dap.launch("""for (const fd of [3, 4]) {
      console.log(require("child_process").spawnSync(process.execPath, ["-p", "1"], { stdio: [0, fd] }).error.code);
    }""")
    dap.ask("configurationDone")
    assert (dap.exit_code(), dap.output()) == (0, "EBADF\nEBADF\n")


@pytest.mark.parametrize("ending", ["disconnect", "terminate"])
@pytest.mark.parametrize("start", ["spawn", "spawnSync"])
def test_no_descendant_outlives_the_session(dap, start, ending):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        dap.write("wait.py", f"import socket; socket.create_connection({server.getsockname()}).recv(1)")
        command = json.dumps(f'"{sys.executable}" wait.py && echo ended')
        dap.launch(f"require('child_process').{start}({command}, {{ shell: true }})")
        dap.ask("configurationDone")
        with server.accept()[0] as grandchild:
            grandchild.settimeout(60)
            dap.ask(ending)
            try:
                assert grandchild.recv(1) == b""
            except ConnectionResetError:
                assert sys.platform == "win32"


def test_a_signal_to_itself_ends_the_program_and_not_the_adapter(dap):
    dap.launch("process.kill(process.pid); console.log('never')")
    dap.ask("configurationDone")
    assert (dap.exit_code(), dap.output()) == (128 + signal.SIGTERM, "")


def test_a_hover_reads_the_environment_before_the_program_has_touched_process(dap):
    program = "let a = 1; // @first\nconsole.log(process.env.WORD); // @second\na++; // @third\n"
    dap.run_to(program, "first", "third", env={"WORD": "seen"})
    assert dap.evaluate("process.env.WORD", "hover") == "'seen'"
    assert dap.walk("continue", "reverseContinue", "continue") == ["third", "first", "third"]
    assert dap.evaluate("process.env.WORD + process.stdout.fd", "hover") == "'seen1'"
    assert (dap.finish(), dap.output()) == (0, "seen\n")


def ask_for_terminal(dap, text):
    dap.program = dap.write("main.js", text)
    dap.ask("initialize", adapterID="glassjs", supportsRunInTerminalRequest=True)
    launch = dap.send("launch", program=str(dap.program), console="integratedTerminal")
    return launch, dap.wait(lambda message: message["type"] == "request")["arguments"]["args"]


def relay(command):
    return Terminal(command[-1], module=command[-2])


def test_an_answer_is_typed_in_a_terminal_and_replayed(dap):
    launch, command = ask_for_terminal(dap, QUESTION)
    with relay(command) as terminal:
        assert dap.response(launch)["success"]
        dap.break_at("close")
        dap.ask("configurationDone")
        terminal.expect("100 name? ")
        terminal.type("Adx\x7fé\r")
        dap.stopped()
        assert dap.move("reverseContinue")["reason"] == "entry"
        assert (dap.walk("continue"), dap.evaluate("name")) == (["close"], "'Adé'")
        assert (dap.finish(), terminal.finish(), dap.output()) == (0, 0, "")
        assert terminal.text.count("hello Adé") == 1


@pytest.mark.parametrize("ending", ["terminate", "Ctrl+C"])
def test_a_synchronous_read_of_the_terminal_can_be_ended(dap, ending):
    launch, command = ask_for_terminal(dap, "console.log('ready'); require('fs').readFileSync(0); console.log('on')")
    with relay(command) as terminal:
        assert dap.response(launch)["success"]
        dap.ask("configurationDone")
        terminal.expect("ready")
        if ending == "terminate":
            dap.ask("terminate")
        else:
            terminal.type("\x03")
        assert (dap.exit_code(), terminal.finish(), terminal.text.endswith("on\n")) == (143, 0, False)


def test_only_the_holder_of_the_token_becomes_the_terminal(dap):
    launch, command = ask_for_terminal(dap, "console.log('secret')")
    address = json.loads(Path(command[-1]).read_text())
    assert address["token"] not in " ".join(command)
    place = address["host"], address["port"]
    with socket.create_connection(place, 120) as silent, socket.create_connection(place, 120) as wrong:
        wrong.sendall(b'Content-Length: 13\r\n\r\n{"token":"x"}')
        assert wrong.recv(1) == b""
        with relay(command) as terminal:
            assert dap.response(launch)["success"]
            dap.ask("configurationDone")
            terminal.expect("secret")
        assert (silent.recv(1), Path(command[-1]).exists()) == (b"", False)


def test_an_editor_that_fails_to_open_the_terminal_fails_the_launch(dap):
    launch, _ = ask_for_terminal(dap, "")
    failure = {"seq": 99, "type": "response", "command": "runInTerminal", "success": False, "message": "no shell"}
    dap.send_bytes(json.dumps(failure).encode())
    assert "no shell" in dap.response(launch)["message"]


def test_a_child_that_ended_in_a_discarded_future_reports_its_output_and_its_end_again(dap):
    program = """let note = "old", size = 0;
        const child = require("child_process").spawn(process.execPath, ["-p", "'x'.repeat(200000)"]);
        child.stdout.on("data", (chunk) => { size += chunk.length; }); // @spawned
        child.on("close", (status) => {
          console.log(note, size, status); // @closed
        });"""
    dap.run_to(program, "spawned", "closed")
    assert dap.walk("continue", "reverseContinue") == ["closed", "spawned"]
    dap.evaluate("note = 'new'")
    assert dap.walk("continue") == ["closed"]
    assert dap.finish() == 0 and dap.output().endswith("new 200001 0\n")
