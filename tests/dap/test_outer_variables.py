"""Every variable that is in scope in the source can be read, whether or not a closure captures it."""

import json

import pytest


def test_module_variables_and_outer_parameters(dap):
    text = """\
let count = 0;
function bump() { count++; }
function outer(rate, unused) {
  return function work(x) {
    bump();
    return x; // @stop
  };
}
const work = outer(3, "kept");
[work(1), work(2), work(3)];
const later = 1;
console.log(count, later);
"""
    dap.launch(text)
    dap.break_at("stop", condition="count === 2 && rate === 3")
    dap.start()
    assert dap.scope("Closure (outer)") == {"rate": "3", "unused": "'kept'"}
    assert (dap.scope("Module")["count"], dap.scope("Module")["later"]) == ("2", "<uninitialized>")
    assert dap.evaluate("[x, count, unused, work.name]", "watch") == "(4) [2, 2, 'kept', 'work']"
    assert "would change" in dap.failure_of("rate++", "watch")
    dap.ask("setVariable", variablesReference=dap.handle("Closure (outer)"), name="unused", value="'set'")
    dap.evaluate("rate = 4")
    dap.break_at("stop", logMessage="{unused} {rate} {count}")
    assert dap.finish() == 0 and dap.output("console") == "set 4 3\n"


MAKERS = {
    "for": ("for (let v = 0; v < 3; v++) keep(() => STOP);", "0 1 2"),
    "for, changed in the body": ("for (let v = 0; v < 4; v++) { keep(() => STOP); v++; }", "1 3"),
    "for, with no update": ("for (let v = 0; v < 2; ) { keep(() => STOP); v++; }", "1 2"),
    "for, beside a captured one": ("for (let c = 0, v = 5; c < 2; c++, v++) keep(() => [c, STOP]);", "5 6"),
    "for, captured by another": ("for (let v = 0; v < 2; v++) { (() => v)(); keep(() => STOP); }", "0 1"),
    "for of": ("for (const v of 'ab') keep(() => STOP);", "a b"),
    "for in": ("for (const v in { p: 1, q: 2 }) keep(() => STOP);", "p q"),
    "one binding": ("{ let v = 0; while (v < 2) { keep(() => STOP); v++; } }", "2 2"),
    "do": ("let n = 0; do { const v = n++; keep(() => STOP); if (n < 2) continue; } while (n < 3);", "0 1 2"),
    "endless": ("let n = 0; while (true) { let v = n++; keep(() => STOP); if (n > 1) break; }", "0 1"),
    "reused register": ("{ let v = 1; keep(() => STOP); v = Math.abs(-2); } { let other = 9; keep.n = other; }", "2"),
    "declared later": ("{ keep(() => STOP); const v = 7; keep.n = v; } { const other = 9; keep.n = other; }", "7"),
    "declared last": ("for (const n of [5, 6]) { keep(() => STOP); if (n < 0) continue; const v = -n; }", "-5 -6"),
    "declared by the call": ("let n = 0; while (n++ < 2) { const v = keep(() => STOP) && n; }", "1 2"),
    "thrown": ("try { let v = 1; keep(() => STOP); v = 2; null.x; } catch (other) { keep.n = other; }", "2"),
    "never declared": (
        "{ let old = 9; keep.n = old; } b: { keep(() => STOP); if (keep) break b; let v = 1; }",
        "<ReferenceError: Cannot access 'v' before initialization>",
    ),
    "recursion": ("(function down(v) { keep(() => STOP); if (v) down(v - 1); v *= 10; })(2);", "20 10 0"),
    "generator": ("const g = (function* () { let v; keep(() => STOP); v = yield; })(); g.next(); g.next(4)", "4"),
    "two levels": ("for (const v of [1, 2]) keep((() => () => STOP)());", "1 2"),
    "method": ("for (const v of [1, 2]) keep(new (class { m() { STOP; } })().m);", "1 2"),
}  # fmt: skip


def test_each_closure_sees_its_own_binding(dap):
    cases = [f"(function () {{ {code.replace('STOP', 'stop(')} }})();" for code, _ in MAKERS.values()]
    lines = [case.replace("stop(", "\nvoid Math.abs(0) // here\n") for case in cases]
    text = "\n".join(["const kept = [], keep = (f) => kept.push(f);", *lines, "for (const f of kept) f();"])
    dap.launch(text)
    numbers = [number for number, line in enumerate(text.split("\n"), 1) if line.endswith("// here")]
    points = [{"line": line, "logMessage": f"{name}={{v}}"} for line, name in zip(numbers, MAKERS, strict=True)]
    dap.ask("setBreakpoints", source={"path": str(dap.program)}, breakpoints=points)
    dap.ask("configurationDone")
    assert dap.exit_code() == 0
    logged = [line.split("=") for line in dap.output("console").splitlines()]
    found = {name: " ".join(value for each, value in logged if each == name) for name in MAKERS}
    assert found == {name: values for name, (_, values) in MAKERS.items()}


def test_this_and_private_members_in_an_arrow(dap):
    text = """\
class Other { #size = 'other'; }
class Box {
  #size = 2; static #count = 5;
  #double() { return this.#size * 2; }
  get #half() { return this.#size / 2; }
  each(first) {
    return () => {
      return 0; // @stop
    };
  }
}
const other = new Other(), box = new Box(), run = box.each("argument");
run();
box; // @outside
"""
    dap.run_to(text, "stop", "outside")
    everything = "[this.#double(), this.#half, Box.#count, arguments[0], #size in this, box.#double()]"
    assert dap.evaluate(everything, "watch") == "(6) [4, 1, 5, 'argument', true, 4]"
    assert dap.scope("Closure (each)")["this"] == "Box {#size: 2}"
    for _ in range(2):
        for name, value in ("other", "'other'"), ("box", "2"):
            field = dap.members(dap.result(name)["variablesReference"])["#size"]
            assert dap.evaluate(field["evaluateName"], "watch") == value
        if dap.marker() == "stop":
            dap.move("continue")
    assert dap.evaluate("(box).#size + other?.#size", "watch") == "'2other'"
    assert "#absent" in dap.failure_of("box.#absent")


@pytest.mark.parametrize("module", ["commonjs", "esnext"])
def test_imports_enums_and_namespaces_in_typescript(dap, module):
    dap.write("tsconfig.json", json.dumps({"compilerOptions": {"module": module, "esModuleInterop": True}}))
    dap.write("lib.ts", "export const total = 7; export let live = 1; export const up = () => live++; export default 3")
    text = """\
import three, { total, live as alias, up } from "./lib";
import * as lib from "./lib";
enum Colour { Red, Green }
up();
namespace Shapes {
  export let sides: number = 4;
  export function work(x: unknown) {
    return x; // @stop
  }
}
Shapes.work("text");
console.log(three, total, alias, lib.total);
"""
    dap.launch(text, name="main.ts")
    dap.break_at("stop", condition="(x as string).length === total - 3")
    dap.start()
    everything = "[three, total, alias, lib.total, Colour.Green, sides!, ((n: number) => n)(<number>1)]"
    assert dap.evaluate(everything, "watch") == "(7) [3, 7, 2, 7, 1, 4, 1]"
    shown = dap.scope("Module")
    assert (shown["total"], shown["three"]) == ("7", "3") and not [name for name in shown if "(" in name]
    assert dap.output("console") == ""


def test_outer_variables_follow_a_step_back_and_a_restarted_frame(dap):
    text = """\
const kept = [];
function make() {
  let seen = kept.length;
  kept.push(() => {
    return 0; // @inner
  });
  seen += 10;
  kept[0](); // @call
}
make();
"""
    dap.run_to(text, "inner")
    assert dap.evaluate("seen") == "10"
    dap.ask("restartFrame", frameId=dap.stack()[1]["id"])
    dap.stopped()
    dap.move("continue")
    assert (dap.evaluate("seen"), dap.evaluate("seen", depth=1)) == ("10", "11")
    assert dap.walk("stepBack", "stepBack", "continue") == ["call", "seen += 10;", "inner"]
    assert (dap.evaluate("seen"), dap.evaluate("seen", depth=1)) == ("10", "11")
