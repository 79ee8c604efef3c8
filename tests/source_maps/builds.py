"""One small TypeScript project, and the ways to build it."""

import subprocess
from pathlib import Path

from tests.host.running import TIMEOUT, write_tree

MODULES = Path(__file__).resolve().parents[1] / "node_modules"

SOURCES = {
    "src/cärt items.ts": """export interface Item {
  price: number;
}

export class Cart {
  constructor(private items: Item[]) {}

  total(): number {
    let sum = 0; // @start
    // @blank
    for (const item of this.items) {
      const price = check(item.price); // @call
      sum += price; // @add
    }
    return sum;
  }
}

function check(amount: number): number {
  if (amount < 0) throw new RangeError("😀 negative"); // @check
  return amount;
}

export function unused(): string {
  return "never"; // @unused
}
""",
    "src/main.ts": """import { Cart, type Item } from "./cärt items";

const sumUp = (items: Item[]) => new Cart(items).total();
console.log(sumUp([{ price: 1 }, { price: 2 }])); // @first
console.log("😀😀", sumUp([{ price: -1 }])); // @second
""",
}
CART, MAIN = SOURCES


def line_of(marker):
    (line,) = (
        number
        for text in SOURCES.values()
        for number, line in enumerate(text.splitlines(), 1)
        if line.endswith(f"// @{marker}")
    )
    return line


def tsc(folder, *options):
    shared = "--target", "es2022", "--module", "commonjs", "--outDir", "out", "--noCheck", "--lib", "es5"
    return _build(folder, ["node", MODULES / "typescript/bin/tsc", MAIN, *shared, *options])


def esbuild(folder, *options):
    return _build(folder, [MODULES / ".bin/esbuild", MAIN, "--bundle", "--outfile=out/main.js", *options])


def _build(folder, command):
    write_tree(folder, SOURCES)
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=TIMEOUT)
    return folder / "out" / "main.js"


BUILDS = {
    "tsc": lambda folder: tsc(folder, "--sourceMap"),
    "tsc inline": lambda folder: tsc(folder, "--inlineSourceMap", "--inlineSources", "--sourceRoot", "../src"),
    "minified": lambda folder: esbuild(folder, "--minify", "--sourcemap", "--charset=utf8"),
    "module inline": lambda folder: esbuild(folder, "--format=esm", "--sourcemap=inline", "--sources-content=false"),
}
