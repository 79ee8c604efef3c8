"""Over the wire: the same session, whether the TypeScript runs directly or as something built from it."""

import shutil
import subprocess

import pytest

from tests.dap.client import Client, line_of
from tests.host.running import write_tree
from tests.source_maps.builds import BUILDS, CART, MAIN, MODULES, SOURCES


@pytest.fixture
def dap(tmp_path):
    client = Client(tmp_path)
    yield client
    client.close()


def launch(dap, build, **options):
    """The program is not loaded until the driver asks for it."""
    write_tree(dap.folder, SOURCES)
    program = dap.folder / MAIN if build == "direct" else BUILDS[build](dap.folder)
    dap.launch(f"require('./{program.relative_to(dap.folder).as_posix()}');", "driver.js", **options)
    return program


@pytest.mark.parametrize("build", ["direct", "tsc", "minified"])
def test_breakpoints_steps_and_frames_are_in_the_typescript(dap, build):
    launch(dap, build)
    cart = dap.folder / CART
    [pending] = dap.break_at("blank", path=cart)
    [wanted] = dap.break_at("call", path=cart)
    assert pending["line"] == line_of(cart, "blank") + 1
    assert dap.start()["hitBreakpointIds"] == [wanted["id"]]

    frames = dap.stack()
    assert [frame["name"] for frame in frames[:2]] == ["Cart.total", "sumUp"]
    assert [frame["source"]["path"] for frame in frames[:2]] == [str(cart), str(dap.folder / MAIN)]
    assert (dap.marker(), dap.marker(frames[2])) == ("call", "first")
    assert (dap.evaluate("item.price + sum"), dap.locals()["sum"]) == ("1", "0")

    rows = dap.ask("disassemble", memoryReference=frames[0]["instructionPointerReference"], instructionCount=2)
    assert {(row["location"]["path"], row["line"]) for row in rows["instructions"]} == {(str(cart), frames[0]["line"])}

    dap.break_at(path=cart)
    assert dap.walk("stepIn", "next", "stepBack", "stepOut") == ["check", "return amount;", "check", "add"]
    dap.break_at("second", path=dap.folder / MAIN)
    dap.break_at("check", path=cart, condition="amount < 0")
    assert dap.walk("continue", "continue") == ["second", "check"]
    assert (dap.finish(), dap.output()) == (1, "3\n")
    assert f"at check ({cart}:" in dap.output("stderr")


def test_a_bundle_is_stepped_a_line_of_the_original_at_a_time(dap):
    launch(dap, "minified")
    dap.break_at("first", path=dap.folder / MAIN)
    dap.start()
    assert dap.walk("next") == ["second"]

    cart = {"path": str(dap.folder / CART)}
    line = line_of(cart["path"], "call")
    places = dap.ask("breakpointLocations", source=cart, line=line)["breakpoints"]
    assert [(each["line"], each["column"]) for each in places] == [(line, 7), (line, 21)]
    [moved] = dap.break_at("blank", path=cart["path"])
    assert (moved["line"], moved["source"]["path"]) == (line - 1, cart["path"])
    dap.break_at(path=cart["path"])
    dap.ask("setFunctionBreakpoints", breakpoints=[{"name": "check"}])
    assert dap.walk("continue") == ["check"]


def test_an_original_that_is_only_in_the_map_is_served_by_reference(dap):
    launch(dap, "minified")
    line = line_of(dap.folder / CART, "check")
    shutil.rmtree(dap.folder / "src")
    dap.ask("setFunctionBreakpoints", breakpoints=[{"name": "Cart.total"}])
    dap.start()
    source = dap.top()["source"]
    assert source["name"] == "cärt items.ts" and "path" not in source
    assert source in dap.ask("loadedSources")["sources"]
    assert dap.ask("source", sourceReference=source["sourceReference"])["content"] == SOURCES[CART]
    assert dap.ask("setBreakpoints", source=source, breakpoints=[{"line": line}])["breakpoints"][0]["verified"]
    dap.move("continue")
    assert (dap.top()["source"], dap.top()["line"]) == (source, line)


def test_a_breakpoint_in_generated_code_stays_there(dap):
    program = launch(dap, "tsc").with_name("cärt items.js")
    [wanted] = dap.break_at("add", path=program)
    assert (wanted["source"]["path"], wanted["line"]) == (str(program), line_of(program, "add"))
    dap.start()
    assert (dap.top()["source"]["path"], dap.marker()) == (str(dap.folder / CART), "add")


def test_steps_pass_over_skipped_originals_and_the_code_of_the_transpiler(dap):
    launch(dap, "tsc inline", stopOnEntry=True, skipFiles=["**/cärt items.ts"])
    dap.start()
    visited = set()
    while dap.marker() != "second":
        dap.move("stepIn")
        visited.add(dap.top()["source"]["path"])
    assert visited == {str(dap.folder / MAIN)}


def test_a_breakpoint_in_tsx_binds_in_the_bundle(dap):
    view = dap.write("view.tsx", "const h = (tag: string) => tag;\nlet n = 1;\nn++;\nconsole.log(<p />, n); // @log\n")
    options = "--jsx-factory=h", "--minify", "--sourcemap", "--outfile=view.js"
    subprocess.run([MODULES / ".bin/esbuild", view, *options], cwd=dap.folder, check=True, capture_output=True)
    dap.launch((dap.folder / "view.js").read_text(), "view.js")
    [early] = dap.break_at("log", path=view)
    assert dap.start()["hitBreakpointIds"] == [early["id"]]
    assert (dap.marker(), dap.evaluate("n")) == ("log", "2")


def test_with_a_broken_map_the_generated_code_is_debugged(dap):
    dap.write("main.js.map", "{")
    dap.run_to("let a = 1; // @one\nnull.x; // @two\n//# sourceMappingURL=main.js.map", "one")
    assert dap.walk("next", "stepBack") == ["two", "one"]
    assert (dap.finish(), dap.output("stderr").count("ignoring the source map")) == (1, 1)
