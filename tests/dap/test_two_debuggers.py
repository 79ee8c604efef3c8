"""One launch of a Python program that knows of no debugger, with a client for each language."""

import os
import re
from pathlib import Path

import pytest

from tests.dap.hosting import SocketClient

RULES = """\
function total(cart) {
  let sum = 0; // @start
  sum += price(cart[0]); // @first
  sum += price(cart[1]); // @second
  sum += size(cart); // @builtin
  return sum; // @end
}
"""
SHOP = """\
import sys

import glassjs


def price(sku):
    cost = len(sku)  # @cost
    return cost  # @return


context = glassjs.Context(timeout=60)
context.globals.update(price=price, size=len)
context.run_file("rules.js")
total = context.globals["total"]
result = total(["a", "bc"])  # @call
print(result, sys.argv[1:], __name__)  # @print
sys.exit(result)
"""


class PythonClient(SocketClient):
    def __init__(self, folder, configuration, *markers):
        super().__init__(folder, configuration["connect"]["port"], validates=False)
        self.ask("initialize", adapterID="debugpy")
        attaching = self.send("attach", **configuration)
        self.event("initialized")
        lines = [number for number, line in enumerate(SHOP.split("\n"), 1) if line.partition("@")[2] in markers]
        self.ask("setBreakpoints", source={"path": str(folder / "shop.py")}, breakpoints=[{"line": n} for n in lines])
        self.ask("configurationDone")
        assert self.response(attaching)["success"]

    def stop(self):
        """The marker of the line at the next stop."""
        self.thread = self.stopped()["threadId"]
        self.frame = self.ask("stackTrace", threadId=self.thread)["stackFrames"][0]
        line = Path(self.frame["source"]["path"]).read_text().split("\n")[self.frame["line"] - 1]
        return found[1] if (found := re.search(r"# @(\w+)", line)) else line

    def go(self, command):
        self.ask(command, threadId=self.thread)

    def value(self, expression):
        return self.ask("evaluate", expression=expression, frameId=self.frame["id"])["result"]


def launch(dap, *markers, program=SHOP, **options):
    rules = dap.write("rules.js", RULES)
    dap.launch(program, "shop.py", args=["é x"], **options)
    dap.break_at(*markers, path=rules)
    dap.ask("configurationDone")


@pytest.fixture
def both(dap):
    def start(javascript=(), python=()):
        launch(dap, *javascript)
        return PythonClient(dap.folder, dap.event("glassjs/startPythonDebugger")["body"]["configuration"], *python)

    return start


def stop(dap):
    return dap.stopped() and dap.marker()


def assert_ends_well(dap):
    assert dap.exit_code() == 5
    assert (dap.output(), dap.output("stderr")) == (f"5 ['é x'] __main__{os.linesep}", "")


def test_stepping_from_javascript_into_python_and_back_twice(dap, both):
    python = both(javascript=["first"])
    assert stop(dap) == "first"
    for marker, sku in ("first", "'a'"), ("second", "'bc'"):
        assert dap.marker() == marker
        dap.ask("stepIn", threadId=1)
        assert (python.stop(), python.value("sku")) == ("cost", sku)
        assert "not paused" in dap.refusal("stackTrace", threadId=1)
        python.go("stepOut")
        assert stop(dap) == marker
        dap.move("next")
    assert (dap.marker(), dap.locals()["sum"]) == ("builtin", "3")
    assert dap.walk("stepIn") == ["end"]  # `len` has no source to stop in
    dap.ask("continue", threadId=1)
    assert_ends_well(dap)


def test_stepping_from_python_into_javascript_and_back(dap, both):
    python = both(python=["call"])
    assert python.stop() == "call"
    assert python.value("total(['abc', ''])") == "5"
    python.go("stepIn")
    assert stop(dap) == "start"
    assert dap.walk("next", "next") == ["first", "second"]
    dap.ask("stepOut", threadId=1)
    if python.stop() == "call":  # as after any step out, the rest of that line may be yet to run
        python.go("next")
        python.stop()
    assert (python.frame["line"], python.value("result")) == (SHOP.count("\n") - 1, "5")
    python.go("continue")
    assert_ends_well(dap)


def test_breakpoints_hit_in_both_languages(dap, both):
    python = both(javascript=["end"], python=["return", "print"])
    assert python.stop() == "return"
    python.go("next")
    assert stop(dap) == "first"
    dap.ask("next", threadId=1)
    assert stop(dap) == "second"
    dap.ask("next", threadId=1)
    assert python.stop() == "return"
    python.go("continue")  # which also ends the step over
    assert stop(dap) == "end"
    dap.ask("continue", threadId=1)
    assert python.stop() == "print"
    python.go("continue")
    assert_ends_well(dap)


def test_a_step_over_in_python_passes_over_javascript(dap, both):
    python = both(python=["call"])
    python.stop()
    python.go("next")
    assert python.stop() == "print"
    python.go("continue")
    assert_ends_well(dap)


def test_pythons_port_gives_nothing_without_the_token(dap):
    launch(dap)
    configuration = dap.event("glassjs/startPythonDebugger")["body"]["configuration"]
    assert configuration["connect"]["host"] == "127.0.0.1" and len(configuration["token"]) >= 32
    python = PythonClient(dap.folder, configuration, "call")
    assert python.stop() == "call"

    for guess in {}, {"token": ""}, {"token": "0" * 32}, {"token": None}:
        stranger = SocketClient(dap.folder, configuration["connect"]["port"])
        stranger.ask("initialize", adapterID="debugpy")
        for command in "threads", "launch", "configurationDone", "disconnect", "pydevdAuthorize", "evaluate":
            assert "token must come first" in stranger.refusal(command, expression="open('ran', 'w')")
        assert "is wrong" in stranger.refusal("attach", **guess)
        stranger.wait_until_dropped()
        assert {message["type"] for message in stranger.log} == {"response"}
    assert not (dap.folder / "ran").exists()

    second = SocketClient(dap.folder, configuration["connect"]["port"])
    assert "Another debugger" in second.refusal("attach", **configuration)
    assert configuration["token"] not in python.value("repr((sys.orig_argv, __import__('os').environ))")
    python.go("continue")
    python.event("terminated")
    assert_ends_well(dap)


def test_the_program_runs_on_when_the_python_client_dies(dap, both):
    python = both(python=["call"])
    python.stop()
    python.close()
    assert_ends_well(dap)


def test_python_can_be_paused(dap):
    launch(dap, program="import time\nprint('going')\nwhile True:\n    time.sleep(0.01)")
    python = PythonClient(dap.folder, dap.event("glassjs/startPythonDebugger")["body"]["configuration"])
    dap.event("output")
    [thread] = python.ask("threads")["threads"]
    python.ask("pause", threadId=thread["id"])
    assert python.stopped()["reason"] == "pause"


def test_without_a_python_debugger_javascript_is_still_debugged(dap):
    launch(dap, "first")
    dap.event("glassjs/startPythonDebugger")
    dap.ask("glassjs/skipPythonDebugger")
    assert stop(dap) == "first"
    assert dap.walk("stepIn") == ["second"]
    dap.ask("terminate")
    assert dap.exit_code() == 143


def test_every_context_on_every_thread_is_debugged(dap):
    program = """if True:
        import glassjs
        from concurrent.futures import ThreadPoolExecutor

        def work(sku):
            context = glassjs.Context()
            context.globals.update(price=len, size=len)
            context.run_file("rules.js")
            return context.globals["total"]([sku, ""])

        print(list(ThreadPoolExecutor(3).map(work, ["a", "bb", "ccc"])))
    """
    launch(dap, "end", program=program)
    dap.ask("glassjs/skipPythonDebugger")
    sums = set()
    for _ in range(3):
        sums.add(stop(dap) and dap.evaluate("sum"))
        dap.ask("continue", threadId=1)
    assert (sums, dap.exit_code(), dap.output()) == ({"3", "4", "5"}, 0, "[3, 4, 5]\n")


def test_with_no_debugging_it_just_runs(dap):
    launch(dap, noDebug=True)
    assert_ends_well(dap)


def test_a_python_exception_is_reported_as_python_would(dap):
    launch(dap, program="raise ValueError('mine')")
    dap.ask("glassjs/skipPythonDebugger")
    assert dap.exit_code() == 1
    assert dap.output("stderr").count("File ") == 1 and dap.output("stderr").endswith("ValueError: mine\n")


def test_what_cannot_be_launched_is_named(dap):
    dap.ask("initialize", adapterID="glassjs")
    assert "missing.py" in dap.refusal("launch", program="missing.py", cwd=str(dap.folder))
    program = str(dap.write("shop.py", ""))
    assert "no-such-python" in dap.refusal("launch", program=program, python="no-such-python")
    assert "one that has glassjs" in dap.refusal("launch", program=program, env={"PYTHONHOME": str(dap.folder)})
