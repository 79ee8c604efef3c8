"""Intl at work, beside `node --jitless`. Each workload formats or sorts 10,000 values, and first loads its data."""

import sys

from tests.benchmarks.measuring import check_equal, duration, net_cost, print_table, ratio

COUNT = 10_000
ENGINES = [sys.executable, "-m", "glassjs", "run"], ["node", "--jitless", "--no-expose-wasm"]
NUMBER, DATE = "i * 1234.567", "new Date(i * 123456789)"
EUROS = '"de-DE", { style: "currency", currency: "EUR" }'
IN_BERLIN = '"de-DE", { dateStyle: "long", timeStyle: "short", timeZone: "Europe/Berlin" }'
# The set-up, and the text to make for each `i`.
WORKLOADS = {
    "numbers, one formatter": (f"new Intl.NumberFormat({EUROS})", f"format.format({NUMBER})"),
    "numbers, toLocaleString": ("null", f'({NUMBER}).toLocaleString("de-DE")'),
    "numbers, toLocaleString with options": ("null", f"({NUMBER}).toLocaleString({EUROS})"),
    "dates, one formatter": (f"new Intl.DateTimeFormat({IN_BERLIN})", f"format.format({DATE})"),
    "dates, toLocaleString": ("null", f'{DATE}.toLocaleString("de-DE")'),
    "dates, toLocaleString with options": ("null", f"{DATE}.toLocaleString({IN_BERLIN})"),
}
PROGRAM = """
    const format = {}, texts = [];
    for (let i = 0; i < {}; i++) texts.push({});
    console.log(texts.join("").length, texts.at(-1));
"""

COMPARISONS = {
    "words sorted, one collator": 'new Intl.Collator("de").compare',
    "words sorted, localeCompare": '(a, b) => a.localeCompare(b, "de")',
}
SORTING = """
    const letters = "aabcdeeefghiklmnnoprrsstuwzäöüßéAKS", words = [];
    let seed = 1;
    const below = (limit) => (seed = seed * 48271 % 2147483647) % limit;
    for (let i = 0; i < {}; i++) {{
      let word = "";
      for (let length = 3 + below(8); length; length--) word += letters[below(letters.length)];
      words.push(word);
    }}
    console.log(words.sort({}).filter((_, i) => i % 500 == 0).join());
"""
PROGRAMS = {name: PROGRAM.format(set_up, COUNT, text) for name, (set_up, text) in WORKLOADS.items()}
PROGRAMS |= {name: SORTING.format(COUNT, comparison) for name, comparison in COMPARISONS.items()}


def row(name):
    costs = [net_cost([*engine, "-e", PROGRAMS[name]], [*engine, "-e", "console.log(1)"], 5) for engine in ENGINES]
    check_equal(name, costs[0].output, costs[1].output)
    ours, peer = (cost.seconds for cost in costs)
    return name, duration(peer), duration(ours), ratio(ours / peer)


def main():
    header = f"{COUNT:,} of", "Node --jitless", "glassjs", "Ratio"
    print_table("Intl: CPU time, less start-up", header, [*map(row, PROGRAMS)])
