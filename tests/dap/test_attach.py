import signal
import socket

import pytest

from tests.dap.client import TIMEOUT
from tests.dap.hosting import Host
from tests.platforms.marks import posix_only

RULES = """\
var calls = 0;
function total(cart) {
  let sum = 0; // @start
  for (const item of cart) {
    sum += price(item); // @add
  }
  calls++;
  return sum; // @end
}
"""
SHOP = """
    ctx = glassjs.Context({options})
    ctx.globals.update(price=lambda sku: print("price", sku) or len(sku), quit=sys.exit)
    ctx.run_file("rules.js")
    listener = listen(ctx)
    for line in sys.stdin:
        try:
            print(ctx.eval("total(['a', 'bc'])"))
        except KeyboardInterrupt:
            print("interrupted")
"""
ONE_RUN = ["price a", "price bc", "3"]


@pytest.fixture
def start(tmp_path):
    hosts = []
    (tmp_path / "rules.js").write_text(RULES)

    def start(program=None, options=""):
        hosts.append(Host(tmp_path, program or SHOP.format(options=options)))
        return hosts[-1]

    yield start
    for host in hosts:
        host.process.kill()


def stop_at(host, marker, client=None):
    client = client or host.attach()
    [breakpoint] = client.break_at(marker, path=host.folder / "rules.js")
    assert breakpoint["verified"]
    client.ask("configurationDone")
    host.go_on()
    client.stopped()
    assert client.marker() == marker
    return client


def test_it_debugs_as_under_launch(start):
    host = start()
    dap = stop_at(host, "start")
    assert dap.capabilities["supportsRestartRequest"] is False
    assert dap.walk("next", "next", "next")[-1] == "add"
    assert dap.locals()["item"] == "'a'"
    assert any("sum" in name for name in dap.scope("Registers"))
    here = dap.top()["instructionPointerReference"]
    assert dap.ask("disassemble", memoryReference=here, instructionCount=3)["instructions"][0]["address"] == here
    dap.move("stepIn", granularity="instruction")
    assert dap.top()["instructionPointerReference"] != here
    assert dap.evaluate("sum = 100") == "100"
    assert "Nothing has been recorded" in dap.refusal("stepBack", threadId=1)
    dap.watch(dap.handle("Global"), "calls")
    assert dap.move("continue")["reason"] == "data breakpoint"
    assert dap.marker() == "calls++;"
    dap.ask("disconnect", terminateDebuggee=True)
    assert host.finish() == ["price a", "price bc", "103"]


def test_a_source_that_is_only_a_string(start):
    host = start("""
        ctx = glassjs.Context()
        double = ctx.eval("(n) => {\\n  const twice = 2 * n;\\n  return twice;\\n}", filename="rules.js")
        listen(ctx).wait()
        print(double(21))
    """)
    dap = host.attach()
    [source] = dap.ask("loadedSources")["sources"]
    assert source["name"] == "rules.js" and "path" not in source  # the file of that name holds something else
    assert "twice" in dap.ask("source", source=source, sourceReference=source["sourceReference"])["content"]
    assert dap.ask("setBreakpoints", source=source, breakpoints=[{"line": 3}])["breakpoints"][0]["verified"]
    dap.start()
    assert (dap.top()["line"], dap.locals()["twice"]) == (3, "42")
    dap.ask("continue", threadId=1)
    assert host.finish() == ["42"]


def test_hot_code_is_caught_while_it_runs(start):
    host = start("""
        ctx = glassjs.Context()
        ctx.globals["announce"] = print
        listen(ctx)
        print(ctx.eval("function spin() { for (let i = 0, on = 1; on; i++) if (i === 1e5) announce('hot'); return 7 }"
                       "spin()"))
    """)
    assert host.line() == "hot"
    dap = host.attach()
    assert dap.move("pause")["reason"] == "pause"
    dap.evaluate("on = 0")
    dap.ask("continue", threadId=1)
    assert host.finish() == ["7"]


def test_an_object_that_hot_code_has_used_can_be_hovered_and_watched(start):
    host = start("""
        ctx = glassjs.Context()
        ctx.globals["announce"] = print
        listen(ctx)
        print(ctx.eval("function Counter() { this.count = 0; this.on = 1 } var counter = new Counter();"
                       "while (counter.on) if (++counter.count === 1e5) announce('hot'); 7"))
    """)
    assert host.line() == "hot"
    dap = host.attach()
    dap.move("pause")
    assert dap.evaluate("Object.keys(counter).join()", context="hover") == "'count,on'"
    dap.watch(dap.ask("evaluate", expression="counter", frameId=dap.top()["id"])["variablesReference"], "count")
    assert dap.move("continue")["reason"] == "data breakpoint"
    dap.evaluate("counter.on = 0")
    dap.ask("disconnect")
    assert host.finish() == ["7"]


@pytest.mark.parametrize("source", ["(function fail() { null.x })()", "void (async function fail() { null.x })()"])
def test_an_uncaught_throw_stops_where_it_is_thrown(start, source):
    host = start(f"""
        ctx = glassjs.Context(console=lambda stream, text: print("TypeError" in text))
        listen(ctx).wait()
        try:
            ctx.eval({source!r})
        except glassjs.JSError as error:
            print(error.name == "TypeError")
    """)
    dap = host.attach()
    dap.ask("setExceptionBreakpoints", filters=["uncaught"])
    assert dap.start()["reason"] == "exception"
    assert dap.top()["name"] == "fail"
    dap.ask("continue", threadId=1)
    assert host.finish() == ["True"]


def test_a_pause_does_not_count_against_the_limits(start):
    host = start(options="timeout=3, instruction_limit=5000, memory_limit=10_000_000")
    dap = stop_at(host, "start")
    assert dap.evaluate("for (const end = Date.now() + 3100; Date.now() < end; ); 1") == "1"
    assert "memory limit" in dap.failure_of("new Uint8Array(1e9)")
    dap.ask("continue", threadId=1)
    assert host.finish() == ONE_RUN


def test_a_hover_calls_no_python_and_no_request_ends_the_host(start):
    host = start()
    dap = stop_at(host, "end")
    assert "would change" in dap.failure_of("price('hover')", "hover")
    assert "would change" in dap.failure_of("console.log('hover')", "hover")
    assert dap.evaluate("price('repl')") == "4"
    assert "cannot end the host" in dap.failure_of("quit(3)")
    for command in "terminate", "restart", "launch":
        assert "belongs to its Python host" in dap.refusal(command)
    dap.send_bytes(b"{not json")
    assert "Unknown request" in dap.refusal("nonsense")
    dap.send_bytes(b"[" * 1_000_000)
    assert host.finish() == ["price a", "price bc", "price repl", "3"]


@pytest.mark.parametrize("busy", [False, True])
def test_the_host_runs_on_when_its_client_dies_and_another_can_come(start, busy):
    host = start()
    first = stop_at(host, "add")
    assert "Another debugger" in host.connect().refusal("attach", token=host.token)
    if busy:
        first.send("evaluate", expression="price('busy'); for (;;);", frameId=first.top()["id"], context="repl")
        assert host.line() == "price busy"
    first.close()
    assert [host.line() for _ in ONE_RUN] == ONE_RUN
    stop_at(host, "end").ask("continue", threadId=1)
    assert host.finish() == ONE_RUN


def test_a_client_that_reads_nothing_is_dropped(start):
    host = start("""
        ctx = glassjs.Context()
        listen(ctx).wait()
        for number in range(200):
            ctx.eval(f"{number}", filename="x" * 200_000)
        print("done")
    """)
    with socket.create_connection(("127.0.0.1", host.port)) as deaf:
        for seq, command in enumerate(("initialize", "attach", "configurationDone")):
            body = f'{{"seq": {seq}, "command": "{command}", "arguments": {{"token": "{host.token}"}}}}'
            deaf.sendall(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        assert host.finish() == ["done"]


@posix_only
def test_ctrl_c_ends_a_pause_and_not_the_session(start):
    host = start()
    dap = stop_at(host, "start")
    host.process.send_signal(signal.SIGINT)
    dap.event("continued")
    assert host.line() == "interrupted"
    assert "not paused" in dap.refusal("stackTrace", threadId=1)
    stop_at(host, "end", dap).ask("continue", threadId=1)
    assert host.finish() == ONE_RUN


@posix_only
def test_a_forked_child_does_not_wait_for_the_parent_s_client(start):
    host = start("""
        import os, warnings
        warnings.simplefilter("ignore")
        ctx = glassjs.Context()
        listen(ctx).wait()
        ctx.eval("1")
        if not os.fork():
            sys.exit(ctx.eval("debugger; 7"))
        print(os.waitstatus_to_exitcode(os.wait()[1]), ctx.eval("debugger; 8"))
    """)
    dap = host.attach()
    dap.start()
    dap.ask("continue", threadId=1)
    assert host.finish() == ["7 8"]


def test_nothing_but_initialize_is_answered_without_the_token(start):
    host = start()
    stranger = host.connect()
    for command in "loadedSources", "threads", "pause", "configurationDone", "evaluate", "setBreakpoints":
        assert "token" in stranger.refusal(command, expression="1")
    assert "wrong" in stranger.refusal("attach", token="é" + host.token[1:])
    stranger.wait_until_dropped()
    assert [message for message in stranger.log if message["type"] == "event"] == []
    assert "wrong" in host.connect().refusal("attach")
    assert start().token != host.token


def test_an_http_request_gets_no_answer(start):
    host = start()
    body = '{"seq": 1, "type": "request", "command": "initialize"}'
    with socket.create_connection(("127.0.0.1", host.port), TIMEOUT) as page:
        page.sendall(f"POST / HTTP/1.1\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        assert page.recv(100) == b""


def test_idle_unauthenticated_connections_do_not_keep_the_client_out(start):
    host = start()
    strangers = [socket.create_connection(("127.0.0.1", host.port), TIMEOUT) for _ in range(20)]
    stop_at(host, "end").ask("continue", threadId=1)
    assert strangers[0].recv(1) == b""
    assert host.finish() == ONE_RUN


def test_closing_frees_the_port_and_the_context(start):
    host = start("""
        import threading
        ctx = glassjs.Context()
        with listen(ctx) as listener:
            listener.wait()
            worker = threading.Thread(target=lambda: print(ctx.eval("debugger; 1")))
            worker.start()
            input()
        worker.join()
        print(ctx.eval("debugger; 2"))
        glassjs_dap.listen(ctx, listener.port, wait=False).close()
        print(ctx.eval("debugger; 3"))
    """)
    dap = host.attach()
    dap.start()
    host.go_on()
    dap.event("terminated")
    assert host.finish() == ["1", "2", "3"]


def test_waiting_says_where_and_returns_once_the_client_is_ready(start):
    host = start("""
        class Announce:
            def write(self, text):
                if text.strip():
                    print(text.split()[-4], text.split()[-1])
            def flush(self):
                pass
        sys.stderr, ctx = Announce(), glassjs.Context()
        glassjs_dap.listen(ctx, wait=True)
        print(ctx.eval("1 + 1"))
    """)
    dap = host.attach(stopOnEntry=True)
    dap.start()
    dap.ask("continue", threadId=1)
    assert host.finish() == ["2"]


def test_the_adapter_on_stdio_attaches_too(start, dap):
    host = start()
    dap.ask("initialize", adapterID="glassjs")
    dap.break_at("end", path=host.folder / "rules.js")  # a client may do this first
    assert "wrong" in dap.refusal("attach", port=host.port, token="guess")
    dap.ask("attach", port=host.port, token=host.token)
    assert dap.event("capabilities")["body"]["capabilities"]["supportsRestartRequest"] is False
    dap.ask("configurationDone")
    dap.ask("threads")
    host.go_on()
    dap.stopped()
    assert dap.locals()["sum"] == "3"
    slow = dap.send("evaluate", expression="price('x'); for (;;);", frameId=dap.top()["id"], context="repl")
    assert [host.line() for _ in range(3)][-1] == "price x"
    dap.send("cancel", requestId=slow)
    assert dap.response(slow)["message"] == "cancelled"
    dap.ask("continue", threadId=1)
    assert host.finish() == ["3"]
    dap.event("terminated")


def test_attaching_where_nothing_listens_is_a_clear_error(dap):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        dap.ask("initialize", adapterID="glassjs")
        assert "Nothing listens" in dap.refusal("attach", port=unused.getsockname()[1], token="x")
    assert "port" in dap.refusal("attach", token="x")


def test_only_a_closure_from_before_the_attach_lacks_what_it_does_not_capture(start):
    host = start(r"""
    open("rules.js", "w").write("var rate = 0, make = (rate) => () => {\n return 0; // @start\n}, old = make(1);")
    ctx = glassjs.Context()
    ctx.run_file("rules.js")
    listener = listen(ctx)
    for line in sys.stdin:
        print(ctx.eval("old() + make(2)()"))
""")
    dap = stop_at(host, "start")
    assert "out of reach" in dap.failure_of("rate")
    dap.move("continue")
    assert dap.evaluate("rate") == "2"


HOT = """
    ctx = glassjs.Context(timeout=600)
    ctx.globals.update(price=len)
    ctx.run_file("rules.js")
    ctx.eval("function many(n) { let all = 0; for (let i = 0; i < n; i++) all += total([]) + i; return all; }")
    ctx.eval("many(999)")
    listener = listen(ctx)
    input()
    print(ctx.eval("many(200000) + total(['abc'])"))
    agent = ctx._sandbox.agent
    print(agent.debug_mode.compiled_instructions > 0.9 * 200000 * 10)
"""


def test_hot_code_stays_compiled_and_its_breakpoint_is_hit(start):
    host = start(HOT)
    client = stop_at(host, "add")
    assert client.evaluate("item + calls") == "'abc200999'"
    client.ask("continue", threadId=1)
    assert host.finish() == ["19999900003", "True"]
