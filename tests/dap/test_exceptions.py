"""Stops on throws and on rejections."""

import pytest

THROWS = """\
function fail(kind) {
  const local = kind.name;
  throw new kind("bad " + local); // @throw
}
try { fail(RangeError); } catch {}
try { fail(SyntaxError); } catch {}
try { fail(TypeError); } finally { console.log("finally"); } // @last
"""


def test_uncaught_stops_at_the_throw_before_finally_runs(dap):
    stop = dap.run_to(THROWS, filters=["uncaught"])
    assert (stop["reason"], stop["text"]) == ("exception", "TypeError: bad TypeError")
    assert ([*map(dap.marker, dap.stack())], dap.locals()["local"], dap.output()) == (
        ["throw", "last"],
        "'TypeError'",
        "",
    )
    info = dap.ask("exceptionInfo", threadId=1)
    assert (info["exceptionId"], info["breakMode"], info["details"]["message"]) == (
        "TypeError",
        "unhandled",
        "bad TypeError",
    )
    assert "at fail (" in info["details"]["stackTrace"]
    assert (dap.finish(), dap.output()) == (1, "finally\n")
    assert "TypeError: bad TypeError" in dap.output("stderr")


def test_caught_stops_only_at_throws_that_are_caught(dap):
    assert dap.run_to(THROWS, filters=["caught"])["text"].startswith("RangeError")
    assert dap.ask("exceptionInfo", threadId=1)["breakMode"] == "always"
    assert dap.move("continue")["text"].startswith("SyntaxError")
    assert dap.finish() == 1


def test_a_filter_may_have_a_condition(dap):
    dap.launch(THROWS)
    options = [{"filterId": "caught", "condition": "error instanceof SyntaxError"}]
    dap.ask("setExceptionBreakpoints", filters=[], filterOptions=options)
    assert dap.start()["text"].startswith("SyntaxError")
    assert dap.finish() == 1


def test_what_something_handles_in_time_is_not_uncaught(dap):
    dap.launch("""
        const late = (async () => { throw 1; })();
        Promise.resolve().then(() => {}).then(() => late.catch(() => {}));
        new Promise(() => { throw 2; }).catch(() => {});
        Promise.resolve().then(() => { throw 3; }).catch(() => {});
        require("assert").throws(() => { throw new Error(); });
        try { [2, 1].sort(() => { throw 4; }); } catch {}
        import("./throws.mjs").catch(() => {});
    """)
    dap.write("throws.mjs", "throw 5;")
    dap.ask("setExceptionBreakpoints", filters=["uncaught"])
    dap.ask("configurationDone")
    assert dap.exit_code() == 0


REJECTIONS = {
    "throw": "async function f(n) {\n await 0;\n throw Error('no'); // @origin\n}\n(async () => { await f(7); })();",
    "then": "Promise.resolve(7).then((n) => {\n throw new Error('no'); // @origin\n}).finally(() => {});",
    "reject": "new Promise((_, no) => setTimeout((n) => {\n no(Error('no')); // @origin\n}, 1, 7)).then()",
    "module": "function f(n) {\n throw new Error('no'); // @origin\n}\nawait 0;\nf(7);\nexport {};",
}


@pytest.mark.parametrize("record", [True, False])
@pytest.mark.parametrize("kind", REJECTIONS)
def test_an_unhandled_rejection_shows_where_it_began(dap, kind, record):
    program = f"console.log('once');\n{REJECTIONS[kind]}"
    assert dap.run_to(program, filters=["uncaught"], record=record)["text"] == "Error: no"
    assert (dap.marker(), dap.locals()["n"], dap.evaluate("n + 1")) == ("origin", "7", "8")
    assert dap.ask("exceptionInfo", threadId=1)["breakMode"] == "unhandled"
    assert (dap.finish(), dap.output(), dap.output("stderr").count("Error: no")) == (1, "once\n", 1)


def test_stepping_back_from_an_uncaught_exception_leads_to_its_cause(dap):
    program = """
        let user = { name: "Ada" };
        user = undefined; // @cause
        user.name; // @throw
    """
    dap.run_to(program, filters=["uncaught"])
    assert dap.walk("stepBack", "stepBack") == ["throw", "cause"]
    assert dap.evaluate("user.name") == "'Ada'"
    assert dap.move("continue")["reason"] == "exception"
    assert dap.finish() == 1


def test_runaway_recursion_stops_and_ends_with_an_error(dap):
    assert "Maximum call stack" in dap.run_to("function f() { f(); }\nf();", filters=["uncaught"])["text"]
    assert dap.top()["name"] == "f" and dap.finish() == 1


def test_a_throw_from_a_skipped_file_stops_only_if_it_reaches_the_users_code(dap):
    library = """\
exports.quiet = () => { try { throw new Error("inside"); } catch {} };
exports.loud = () => { throw new Error("passed"); };
exports.later = async () => { await null; throw new Error("awaited"); };
"""
    dap.write("vendor/lib.js", library)
    text = """\
const lib = require("./vendor/lib.js");
lib.quiet();
try { lib.loud(); } catch {} // @call
(async () => { try { await lib.later(); } catch {} })(); // @await
"""
    stop = dap.run_to(text, filters=["caught"], skipFiles=["**/{other,ven{dor,eer}}/*.{js,ts}"])
    assert (stop["text"], dap.marker(dap.stack()[1])) == ("Error: passed", "call")
    assert dap.top()["source"]["presentationHint"] == "deemphasize"
    assert (dap.move("continue")["text"], dap.marker(dap.stack()[-1])) == ("Error: awaited", "await")
    assert dap.finish() == 0


def test_reverse_continue_stops_at_caught_exceptions(dap):
    text = "for (const n of [1, 2, 3]) {\n  try { throw (globalThis.last = { n }); } catch {}\n}\nlast; // @end\n"
    dap.run_to(text, "end")
    dap.ask("setExceptionBreakpoints", filters=[], filterOptions=[{"filterId": "caught", "condition": "error.n !== 2"}])
    for n in "31":
        assert dap.move("reverseContinue")["reason"] == "exception" and dap.evaluate("n") == n
    thrown = dap.members(dap.scopes()[0]["variablesReference"])["Exception"]["variablesReference"]
    dap.ask("setVariable", variablesReference=thrown, name="n", value="9")
    assert dap.evaluate("last.n") == "9"
