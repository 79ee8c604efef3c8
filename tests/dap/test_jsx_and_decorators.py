"""Debugging source that is desugared, under a tsconfig.json."""

VIEW = """\
const h = (tag, props, ...children) => `${tag}(${children})`;
const price = (item) => {
  return item * 2; // @price
};
const view = ( // @view
  <ul>
    {[1, 2].map((item) => (
      <li>{price(item)}</li> // @row
    ))}
  </ul>
);
console.log(view); // @log
"""

DECORATED = """\
import { twice } from "@/twice"; // @import
class Counter { // @class
  @twice accessor count = 1; // @field
}
const counter = new Counter(); // @new
console.log(counter.count); // @log
"""

TWICE = """\
export function twice() {
  return { init: (n: number) => n * 2 };
}
"""


def test_steps_go_into_an_element_and_back(dap):
    dap.write("jsconfig.json", '{"compilerOptions": {"jsxFactory": "h"}}')
    dap.run_to(VIEW, "row", name="main.jsx")
    assert dap.evaluate("item") == "1"
    assert dap.walk("stepIn", "stepBack", "stepBack") == ["price", "row", "view"]
    dap.break_at()
    assert (dap.finish(), dap.output()) == (0, "ul(li(2),li(4))\n")


def test_going_back_does_not_read_the_tsconfig_again(dap):
    config = dap.write("tsconfig.json", '{"compilerOptions": {"module": "commonjs", "paths": {"@/*": ["./*"]}}}')
    dap.write("twice.ts", TWICE)
    dap.run_to(DECORATED, "log", name="main.ts")
    assert dap.evaluate("counter.count") == "2"
    config.unlink()
    assert dap.walk("stepBack", "stepBack", "stepBack") == ["new", "class", "import"]
    assert dap.walk("next", "next", "next") == ["class", "new", "log"]
    assert (dap.finish(), dap.output()) == (0, "2\n")
