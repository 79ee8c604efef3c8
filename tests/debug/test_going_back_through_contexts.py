"""Going back restores a `vm` context, a URL, the loader's hooks and the settings of `inspect`."""

from glassjs.debug.replay import history
from tests.debug.driving import Driver

PROGRAM = """
const { inspect } = require("util");
const vm = require("vm");
require.extensions[".txt"] = (module) => (module.exports = performance.mark("loaded").name);
const context = vm.createContext({ url: new URL("a:b") });
vm.runInContext("let count = 0", context);
for (let round = 0; round < 3; round++) {
  vm.runInContext("url.searchParams.append('n', ++count)", context);
  try { vm.runInContext("for (var spins = 0; ; spins++);", context, { timeout: 1 }); } catch {}
  inspect.defaultOptions.depth = round;
  debugger;
}
console.log(context.url.href, require("./notes"), [[[[1]]]]);
"""


def test_a_context_is_as_it_was_after_going_back(tmp_path, monkeypatch):
    monkeypatch.setattr(history, "_SHORTEST_GAP", 0)
    monkeypatch.setattr(history, "_GAP_PER_COST", 0.2)
    (tmp_path / "main.js").write_text(PROGRAM)
    (tmp_path / "notes.txt").write_text("")
    with Driver(tmp_path / "main.js") as driver:
        driver.start()
        seen = []
        for control in ("resume", "resume", "run_back", "run_back", "resume", "resume"):
            driver.move(control)
            seen.append(driver.evaluate("context.url.searchParams.size + 10 * inspect.defaultOptions.depth"))
        assert driver.move("resume") is None
        assert seen == ["12", "23", "12", "1", "12", "23"]
        assert driver.printed == ["a:b?n=1&n=2&n=3 loaded [ [ [ [Array] ] ] ]\n"]
