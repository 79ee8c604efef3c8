"""Steps forward by statement."""

RECURSION = """\
function factorial(n) {
  if (n <= 1) return 1; // @test
  const rest = factorial(n - 1); // @recur
  return n * rest; // @product
}
const result = factorial(4) + 1; // @call
console.log(result); // @log
"""


def test_over_into_and_out_through_recursion(dap):
    dap.run_to(RECURSION, "call")
    assert dap.walk("stepIn", "next", "stepIn", "next") == ["test", "recur", "test", "recur"]
    assert (dap.walk("next"), dap.locals()) == (["product"], {"n": "3", "rest": "2"})
    assert (dap.walk("stepOut"), dap.locals()) == (["product"], {"Return value": "6", "n": "4", "rest": "6"})
    assert (dap.walk("stepOut"), dap.locals()["Return value"]) == (["call"], "24")
    assert dap.walk("next") == ["log"] and "Return value" not in dap.locals()


def test_a_breakpoint_interrupts_a_step(dap):
    dap.run_to(RECURSION, "call", "product")
    assert (dap.move("next")["reason"], dap.locals()["n"]) == ("breakpoint", "2")


def test_a_loop_on_one_line_is_stepped_part_by_part(dap):
    line = "for (let i = 0; i < 2; i++) n += i; // @loop"
    dap.run_to(f"let n = 0;\n{line}\nn; // @after\n", "loop")
    parts = [dap.move("next") and line[dap.top()["column"] - 1 : dap.top()["endColumn"] - 1] for _ in range(7)]
    assert parts == ["i < 2", "n += i;", "i++"] * 2 + ["i < 2"]
    assert dap.walk("next") == ["after"]


def test_into_getters_and_the_callbacks_of_built_ins(dap):
    dap.run_to(
        """
        const o = { get x() {
          return 1; // @getter
        } };
        const a = o.x + 1; // @read
        [1, 2, 3].forEach((n) => { // @each
          Math.abs(n); // @callback
        }); // @end
        [2, 1].sort((x, y) => // @sort
          x - y); // @compare
        a; // @last
        """,
        "read",
    )
    assert dap.walk("stepIn", "next", "next", "stepIn") == ["getter", "read", "each", "callback"]
    assert [frame["name"] for frame in dap.stack()] == ["<anonymous>", "<commonjs>"]
    assert (dap.walk("next", "next"), dap.locals()) == (["end", "callback"], {"n": "2"})
    assert dap.walk("stepOut", "stepIn", "stepOut") == ["sort", "compare", "last"]


def test_through_generators(dap):
    dap.run_to(
        """
        function* count() {
          yield 1; // @one
          yield 2; // @two
        }
        for (const n of count()) // @head
          Math.abs(n); // @body
        """,
        "one",
    )
    assert dap.walk("next") == ["two"]
    assert dap.walk("stepOut", "next") == ["head", "body"] and dap.locals()["n"] == "2"


def test_a_step_follows_a_throw_to_its_handler(dap):
    dap.run_to(
        """
        function inner() { try { throw 1; } finally { Math.abs(1); } }
        function middle() {
          inner(); // @inner
          return 0;
        }
        try { middle(); } catch (error) {
          error; // @catch
        }
        """,
        "inner",
    )
    assert dap.walk("next") == ["catch"]


ASYNC = """\
const nap = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
async function work(name, ms) {
  await nap(ms); // @await
  const done = name; // @resumed
  return done; // @return
}
async function outer() {
  const got = await work("slow", 20) + "!"; // @outer
  console.log(got);
}
async function main() {
  const mine = 1;
  await outer().then((x) => x); // @main
}
main();
work("quick", 1);
"""


def test_over_await_stays_in_the_same_call_and_async_callers_are_shown(dap):
    dap.run_to(ASYNC, "await")
    dap.break_at()
    assert (dap.walk("next"), dap.locals()["name"]) == (["resumed"], "'slow'")
    stack = dap.stack()
    assert [frame["name"] for frame in stack] == ["work", "await", "outer", "main"]
    assert stack[1]["presentationHint"] == "label" and [*map(dap.marker, stack[2:])] == ["outer", "main"]
    assert dap.locals(3) == {"mine": "1"}
    assert dap.walk("stepOut") == ["outer"]


def test_through_modules_and_into_require(dap):
    dap.write("lib.mjs", "export const a = 1; // @lib\nexport function f() {\n  return a; // @f\n}\n")
    dap.write("old.cjs", "exports.b = 2; // @old\n")
    dap.launch(
        """
        import { f } from "./lib.mjs";
        f(); // @first
        await import("./old.cjs"); // @import
        f(); // @last
        """,
        name="main.mjs",
    )
    dap.break_at("lib", path=dap.folder / "lib.mjs")
    dap.start()
    assert dap.walk("next", "stepIn", "next", "next") == ["first", "f", "import", "last"]


def test_stop_on_entry_is_in_the_program_itself(dap):
    dap.write("lib.mjs", "console.log('lib');")
    dap.launch("import './lib.mjs';\nfunction f() {}\nf(); // @first\n", name="main.mjs", stopOnEntry=True)
    assert (dap.start()["reason"], dap.marker()) == ("entry", "first")


def test_into_a_chosen_call(dap):
    dap.run_to(
        """
        const inner = () => 1; // @inner
        const o = { outer(x) { return x; } }; // @outer
        o.outer(inner()); // @both
        """,
        "both",
    )
    targets = dap.ask("stepInTargets", frameId=dap.top()["id"])["targets"]
    assert [target["label"] for target in targets] == ["inner", "o.outer"]
    dap.move("stepIn", targetId=targets[1]["id"])
    assert (dap.marker(), dap.locals()) == ("outer", {"x": "1"})


def test_skipped_files_are_stepped_through(dap):
    dap.write("node_modules/each/index.js", "module.exports = (f) => { debugger; try { null.x } catch {} f(); 1; };")
    program = """
        const each = require("each");
        each(() => { // @call
          1; // @callback
        });
        2; // @after
    """
    dap.run_to(program, "call", filters=["caught"], skipFiles=["<node_internals>/**", "**/node_modules/**"])
    assert dap.walk("stepIn") == ["callback"]
    assert dap.stack()[1]["source"]["presentationHint"] == "deemphasize"
    assert dap.walk("stepOut") == ["after"]


def test_a_deep_stack_comes_in_pages(dap):
    dap.run_to("function down(n) {\n  if (n) down(n - 1);\n  else debugger;\n}\ndown(5000);")
    page = dap.ask("stackTrace", threadId=1, startFrame=4990, levels=20)
    assert (page["totalFrames"], len(page["stackFrames"])) == (5002, 12)
    assert dap.ask("evaluate", expression="n", frameId=page["stackFrames"][0]["id"])["result"] == "4990"


def test_async_callers_stay_after_a_returned_promise_and_across_timers(dap):
    text = """\
async function inner() {
  await null;
  return 1; // @inner
}
async function middle() { return inner(); }
function sleep(label) {
  return new Promise((resolve) => setTimeout(function first() {
    setImmediate(function second() {
      resolve(); // @timer
    });
  }));
}
async function outer() { await middle(); await sleep("nap"); }
async function main() { await outer(); }
main();
"""
    dap.run_to(text, "inner", "timer")
    assert [frame["name"] for frame in dap.stack()] == ["inner", "await", "outer", "main"]
    dap.move("continue")
    names = [frame["name"] for frame in dap.stack()]
    assert (names[1], names[-4:]) == ("scheduled from", ["sleep", "outer", "await", "main"]) and "first" in names[2]
    assert dap.evaluate("label", depth=len(names) - 4) == "'nap'"


def test_step_back_undoes_a_step_by_instruction(dap):
    dap.run_to("let a = 1;\na = a * 2 + a * 3 + Math.abs(a); // @stop\n", "stop")
    addresses = []
    for _ in range(3):
        addresses.append(dap.top()["instructionPointerReference"])
        dap.move("stepIn", granularity="instruction")
    assert [dap.move("stepBack") and dap.top()["instructionPointerReference"] for _ in range(3)] == addresses[::-1]
