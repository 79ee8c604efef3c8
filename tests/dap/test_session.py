"""Launching and ending, bad input, and every request in every state."""

import pytest

from glassjs_dap.requests import HANDLERS

ENDLESS = {
    "loop": "for (;;) {}",
    "regular expression": "/^(a+)+$/.test('a'.repeat(64) + '!');",
    "built-in": "Array.prototype.indexOf.call({ length: 2 ** 53 - 1, __proto__: new Proxy({}, {}) }, 1);",
    "microtasks": "(function again() { Promise.resolve().then(again); })();",
    "timer": "setTimeout(() => {}, 1e9);",
    "output": "for (;;) console.log('more');",
}


def test_arguments_folder_environment_output_and_exit_code(dap):
    dap.write("sub/data.txt", "data é")
    program = """
        const fs = require("fs");
        console.log(process.argv.slice(2), process.env.GREETING, process.env.HOME, fs.readFileSync("data.txt", "utf8"));
        console.error("input:", JSON.stringify(fs.readFileSync(0, "utf8")));
        process.exitCode = 3;
    """
    dap.launch(program, args=["a b"], cwd=str(dap.folder / "sub"), env={"GREETING": "hi", "HOME": None})
    dap.ask("configurationDone")
    assert (dap.exit_code(), dap.output(), dap.output("stderr")) == (
        3,
        "[ 'a b' ] hi undefined data é\n",
        'input: ""\n',
    )


def test_no_debug_stops_nowhere(dap):
    dap.launch("debugger;\nconsole.log(1); // @log\nthrow 1;", noDebug=True, stopOnEntry=True)
    dap.break_at("log")
    dap.ask("setExceptionBreakpoints", filters=["uncaught"])
    dap.ask("configurationDone")
    assert (dap.exit_code(), dap.output()) == (1, "1\n")


def test_a_client_may_configure_first_count_from_zero_and_use_uris(dap):
    uri = dap.write("a b.js", "1;\n  2;\n").as_uri()
    dap.ask("initialize", adapterID="glassjs", linesStartAt1=False, columnsStartAt1=False, pathFormat="uri")
    dap.ask("setBreakpoints", source={"path": uri}, breakpoints=[{"line": 1}])
    dap.ask("configurationDone")
    dap.ask("launch", program=uri)
    dap.stopped()
    top = dap.top()
    assert (top["source"]["path"], top["line"], top["column"]) == (uri, 1, 2)


@pytest.mark.parametrize("kind", ENDLESS)
def test_pause_and_terminate_act_in_anything_endless(dap, kind):
    dap.launch(f"console.log('started');\n{ENDLESS[kind]}")
    dap.ask("configurationDone")
    dap.event("output")
    for _ in range(3):
        assert dap.move("pause")["reason"] == "pause"
        assert dap.ask("evaluate", expression="1 + 1")["result"] == "2"
        dap.ask("continue", threadId=1)
    dap.ask("terminate")
    assert dap.exit_code() != 0


def _is_matching(dap):
    """Twice at the same instruction count, so that the call has started and not ended."""
    before = dap.scope("Frame")["instructions executed"]
    dap.ask("continue", threadId=1)
    return dap.move("pause") and dap.scope("Frame")["instructions executed"] == before


def test_back_from_a_pause_inside_a_built_in(dap):
    dap.run_to(f"debugger;\nconst before = 1; // @before\n{ENDLESS['regular expression']} // @stuck")
    dap.ask("continue", threadId=1)
    while dap.move("pause") and not _is_matching(dap):
        dap.ask("continue", threadId=1)
    assert dap.walk("stepBack", "stepBack") == ["stuck", "before"]


def test_restart_reads_the_file_again_and_keeps_the_breakpoints(dap):
    dap.run_to("const n = 1;\nconsole.log(n); // @log\n", "log")
    dap.write("main.js", "const n = 2;\nconsole.log(n); // @log\n")
    dap.ask("restart")
    assert (dap.stopped()["reason"], dap.locals()) == ("breakpoint", {"n": "2"})
    assert (dap.finish(), dap.output()) == (0, "2\n")


def test_a_missing_program_or_folder_is_refused_and_another_may_follow(dap):
    dap.ask("initialize", adapterID="glassjs")
    assert "missing.js: No such file" in dap.refusal("launch", program=str(dap.folder / "missing.js"))
    assert "working folder" in dap.refusal("launch", program="a.js", cwd=str(dap.folder / "missing"))
    assert '"program" is missing' in dap.refusal("launch")
    assert '"args[0]" must be a string' in dap.refusal("launch", program="a.js", args=[1])
    dap.ask("launch", program=str(dap.write("a.js", "")), stopOnEntry=True)


@pytest.mark.parametrize(("data", "words"), [(b"let x = ;", "SyntaxError"), (b"'\xff'", "not UTF-8")])
def test_a_program_that_cannot_be_compiled_says_why(dap, data, words):
    dap.launch("")
    dap.program.write_bytes(data)
    [set_one] = dap.ask("setBreakpoints", source={"path": str(dap.program)}, breakpoints=[{"line": 1}])["breakpoints"]
    assert not set_one["verified"]
    dap.ask("configurationDone")
    assert dap.exit_code() == 1 and words in dap.output("stderr") and "main.js:1" in dap.output("stderr")


def test_the_adapter_outlives_bad_messages(dap):
    assert "initialize" in dap.refusal("threads")
    dap.ask("initialize", adapterID="glassjs")
    for body in (b"{not json", b"\xff", b"[]", b'{"command": "threads"}', b"[" * 100_000):
        dap.send_bytes(body)
        assert "ignored" in dap.event("output")["body"]["output"]
    assert dap.refusal("teleport") == "Unknown request: teleport"
    assert "must be a whole number" in dap.refusal("scopes", frameId="1")
    assert dap.ask("threads") == {"threads": [{"id": 1, "name": "main"}]}


def test_a_reference_from_an_earlier_stop_is_an_error(dap):
    dap.run_to("debugger;\ndebugger;")
    frame_id, handle = dap.top()["id"], dap.handle("Local")
    dap.move("continue")
    dap.scopes()
    assert "no frame" in dap.refusal("scopes", frameId=frame_id)
    assert "no frame" in dap.refusal("evaluate", expression="1", frameId=frame_id)
    assert "no value" in dap.refusal("variables", variablesReference=handle)


def test_a_response_precedes_the_events_that_it_causes(dap):
    dap.run_to("debugger;\nconsole.log(1);\n2;\n3;")
    for command in ("next", "next", "stepBack", "reverseContinue", "restart", "terminate"):
        start = len(dap.log)
        dap.send(command, threadId=1)
        dap.event("stopped", "exited")
        assert dap.log[start].get("command") == command
    assert [message["seq"] for message in dap.log] == list(range(1, len(dap.log) + 1))


def _ask_everything(dap, but=()):
    plausible = {
        **dict.fromkeys(("threadId", "frameId", "variablesReference", "targetId", "line", "column"), 1),
        **dict.fromkeys(("name", "value", "expression", "text"), "x"),
        "source": {"path": str(dap.folder / "main.js")},
        "memoryReference": "0x1",
        "instructionCount": 1,
    }
    for command in sorted(HANDLERS.keys() - {"initialize", "launch", "disconnect", *but}):
        for arguments in (plausible, {}, dict.fromkeys(plausible, -(2**70)), dict.fromkeys(plausible, "\ud800\0")):
            response = dap.response(dap.send(command, **arguments))
            assert response["success"] or response["message"]


MOVES = "continue", "next", "stepIn", "stepOut", "stepBack", "reverseContinue"
CHANGES_OF_STATE = "configurationDone", "terminate", "restart", "pause"


def test_every_request_is_answered_in_every_state(dap):
    _ask_everything(dap)
    dap.launch("debugger;\nfor (;;) {}")
    _ask_everything(dap, but=CHANGES_OF_STATE)
    dap.start()
    _ask_everything(dap, but=(*CHANGES_OF_STATE, *MOVES))
    dap.ask("continue", threadId=1)
    _ask_everything(dap, but=CHANGES_OF_STATE)
    dap.ask("terminate")
    dap.exit_code()
    _ask_everything(dap, but=["restart"])
    dap.ask("disconnect")
    assert dap.process.wait(60) == 0
