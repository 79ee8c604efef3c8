"""What the explorer's views cost: stages beside the bytecode listing, and a run with and without the JIT's report."""

import sys

from tests.benchmarks.measuring import NODE_MODULES, check_equal, duration, print_table, process_cost, ratio

GLASSJS = sys.executable, "-m", "glassjs"
PROGRAM = "const { parse } = require(process.argv[1]), text = require('fs').readFileSync(process.argv[1], 'utf8');"
PROGRAM += "console.log(parse(text, { ecmaVersion: 'latest' }).end === text.length)"


def table(title, costs):
    first = next(iter(costs.values())).seconds
    rows = [[name, duration(cost.seconds), ratio(cost.seconds / first)] for name, cost in costs.items()]
    print_table(title, ["Command", "CPU time", "Beside the first"], rows)


def main():
    acorn = str(NODE_MODULES / "acorn/dist/acorn.js")
    stages = "bytecode", "passes", "v8"
    table("Listing acorn.js", {stage: process_cost([*GLASSJS, "dis", acorn, "--stage", stage]) for stage in stages})
    options = {"run": [], "run --jit-json": ["--jit-json", "/dev/null"]}
    runs = {name: process_cost([*GLASSJS, "run", *each, "-e", PROGRAM, acorn], 2) for name, each in options.items()}
    for name, cost in runs.items():
        check_equal(name, cost.output, "true\n")
    table("acorn parsing itself", runs)


if __name__ == "__main__":
    main()
