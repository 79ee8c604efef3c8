"""Intl at work, beside `node --jitless`. Each workload is a loop of 10,000 calls, and includes loading its data."""

import sys

from tests.benchmarks.measuring import check_equal, duration, print_table, process_cost, ratio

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


def row(name, idle):
    set_up, text = WORKLOADS[name]
    costs = [process_cost([*engine, "-e", PROGRAM.format(set_up, COUNT, text)], repeats=3) for engine in ENGINES]
    check_equal(name, costs[0].output, costs[1].output)
    ours, peer = (cost.seconds - start for cost, start in zip(costs, idle, strict=True))
    return name, duration(peer), duration(ours), ratio(ours / peer)


def main():
    idle = [process_cost([*engine, "-e", "console.log(1)"], repeats=3).seconds for engine in ENGINES]
    header = f"{COUNT:,} of", "Node --jitless", "glassjs", "Ratio"
    print_table("Intl: CPU time, less start-up", header, [row(name, idle) for name in WORKLOADS])
