"""Breakpoints where the file on disk is not the text that runs: after an edit, in a bundle, and under a `sourceURL`."""

import base64
import json

import pytest

from tests.dap.client import line_of

PROGRAM = """\
const box = { n: 0 };
box.n = 1; // @one
box.n = 2; // @two
box.n = 3; // @three
"""


def test_a_line_in_the_middle_of_a_statement_belongs_to_that_statement(dap):
    text = """\
function f(x) {
  if (x) { // @if
    // @blank
    x++; // @inner
  } // @closed
  return ( // @return
    x + 1 // @middle
  );
} // @end
function g() {
  return [ // @list
    1, // @item
    () => { return 2; },
  ];
}
f(1);
"""
    dap.launch(text)
    moves = {"blank": "inner", "closed": "return", "middle": "return", "end": "return", "item": "list"}
    assert [each["line"] for each in dap.break_at(*moves)] == [line_of(dap.program, to) for to in moves.values()]
    dap.break_at("middle")
    assert dap.start() and dap.marker() == "return"


def test_breakpoints_and_frames_follow_their_statements_through_edits(dap):
    dap.run_to(PROGRAM, "one", "three")
    for text in ("\n" + PROGRAM, "// more\n\n\n" + PROGRAM.replace("box.n = 2", "box.m = 0; // @new\nbox.n = 2")):
        dap.write("main.js", text)
        found = [(each["verified"], each["line"]) for each in dap.break_at("one", "three")]
        assert found == [(True, line_of(dap.program, marker)) for marker in ("one", "three")]
        assert dap.marker() == "one"
    new, _ = dap.break_at("new", "three")
    assert not new["verified"] and "line" not in new and "restart" in new["message"]
    assert dap.walk("continue") == ["three"] and dap.evaluate("box.n") == "2"
    dap.ask("restart")
    assert dap.stopped() and dap.marker() == "new"


def test_a_restart_after_an_edit_has_new_addresses_and_no_dead_data_breakpoint(dap):
    dap.run_to(PROGRAM, "one")
    address, watched = dap.top()["instructionPointerReference"], dap.watch(dap.result("box")["variablesReference"], "n")
    dap.write("main.js", PROGRAM.replace("= 1", "= 7"))
    dap.ask("restart")
    dap.stopped()
    removed = dap.wait(lambda message: message.get("body", {}).get("reason") == "removed")
    assert removed["body"]["breakpoint"]["id"] == watched["id"]
    assert dap.top()["instructionPointerReference"] != address


def test_a_breakpoint_is_verified_only_once_its_file_is_loaded(dap):
    used, unused = dap.write("used.js", PROGRAM), dap.write("unused.js", PROGRAM)
    dap.launch("require('./used.js');")
    (first,), (second,) = (dap.break_at("one", path=path) for path in (used, unused))
    assert not first["verified"] and not second["verified"]
    assert dap.start()["hitBreakpointIds"] == [first["id"]]
    changes = [message["body"]["breakpoint"] for message in dap.log if message.get("event") == "breakpoint"]
    assert [(each["id"], each["verified"]) for each in changes] == [(first["id"], True)]


LIBRARY = "function twice(n) {\n  return n * 2; // @library\n}\n"
MAIN = """\
function work(n) {
  const sum = twice(n); // @call
  return ( // @return
    sum + 1 // @middle
  );
}
work(2);
"""


def bundle(library, main, **fields):
    """A line of the bundler's own, and then the two files, each line mapped to its start."""
    lines = ["", "AAAA", *["AACA"] * 2, "ACFA", *["AACA"] * 6]
    fields |= {"version": 3, "sources": [library, main], "sourcesContent": [LIBRARY, MAIN], "mappings": ";".join(lines)}
    url = "data:application/json;base64," + base64.b64encode(json.dumps(fields).encode()).decode()
    return f"// bundled\n{LIBRARY}{MAIN}//# sourceMappingURL={url}\n"


def evaluated(code, url):
    return f"eval({json.dumps('{' + code + f'//# sourceURL={url}' + chr(10) + '}')});"


WEBPACK = "webpack://app/./src/lib.js", "webpack://app/./src/main.js"
BUILDS = {
    "source-map": bundle(*WEBPACK),
    "scoped package": bundle("webpack://@shop/app/./src/lib.js", "webpack://@shop/app/./src/main.js?1a2b"),
    "vite": bundle("../src/lib.js", "../src/main.js"),
    "eval-source-map": evaluated(bundle(*WEBPACK), "webpack-internal:///./src/main.js"),
    "eval": LIBRARY + evaluated(f"/* harmony */\n\n{MAIN}", WEBPACK[1] + "?"),
    "sourceURL": LIBRARY + evaluated(MAIN, "src/main.js"),
}


@pytest.mark.parametrize("build", BUILDS)
def test_a_breakpoint_in_an_original_is_hit(dap, build):
    main = dap.write("src/main.js", MAIN)
    dap.write("dist/src/main.js", "another(file);\nof(the, same, name);\n")
    dap.launch(BUILDS[build], "dist/bundle.js")
    dap.break_at("call", "middle", path=main)
    dap.start()
    assert (dap.top()["source"]["path"], dap.marker(), dap.evaluate("n")) == (str(main), "call", "2")
    assert dap.walk("continue") == ["return"]


@pytest.mark.parametrize(("patterns", "lands"), [([], "return"), (["!**/lib.js"], "library")])
def test_a_step_passes_what_the_map_says_to_ignore(dap, patterns, lands):
    main, _ = dap.write("src/main.js", MAIN), dap.write("src/lib.js", LIBRARY)
    dap.launch(bundle(*WEBPACK, ignoreList=[0]), "dist/bundle.js", skipFiles=patterns)
    dap.break_at("call", path=main)
    dap.start()
    assert dap.walk("stepIn") == [lands]
