"""npm libraries at real work, each in a new process with the engine's import included, beside quickjs-ng.

esbuild makes one script of each program in `libraries` and the package that it calls. With the names of some of them
as arguments, `python -m tests.benchmarks.npm_libraries` times only those.
"""

import json
import os
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

from tests.benchmarks.measuring import (
    NODE_MODULES,
    check_equal,
    duration,
    geometric_mean,
    print_table,
    process_cost,
    ratio,
)
from tests.dap.client import Client

PROGRAMS = Path(__file__).parent / "libraries"
NAMES = sorted(path.stem for path in PROGRAMS.glob("*.js"))
INPUTS = {"code": ["mustache/mustache.js"], "prose": ["mustache/README.md", "acorn/README.md", "moment/CHANGELOG.md"]}
ROUNDS = 3
WARM_CALLS = 4

# It prints its CPU time up to the end of the first call, that of the quickest later call, its peak memory, and a
# digest of the results.
CHILD = """
import sys, time, zlib, {module}
context = {module}.Context({options})
context.eval(open(sys.argv[1], encoding="utf-8").read())
results, times = [context.eval("work()")], [time.process_time()]
for _ in range({calls}):
    start = time.process_time()
    results.append(context.eval("work()"))
    times.append(time.process_time() - start)
peak = 0  # Linux counts the parent's memory in `ru_maxrss`, but not here
if sys.platform == "linux":
    peak = 1024 * int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
print(times[0], min(times[1:], default=0), peak, zlib.crc32(results[0].encode()), len(set(results)))
"""


def build_script(name, folder):
    """A classic script that declares `work()`."""
    options = "--bundle", "--format=iife", "--global-name=library", "--platform=browser", "--log-level=error"
    command = [NODE_MODULES / ".bin/esbuild", PROGRAMS / f"{name}.js", *options]
    bundle = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    texts = {
        key: "\n".join((NODE_MODULES / path).read_text("utf-8") for path in paths) for key, paths in INPUTS.items()
    }
    script = Path(folder, f"{name}.js")
    call = f"JSON.stringify(library.work({json.dumps(texts)}))"  # quickjs-ng cannot hand a rope to Python
    script.write_text(f"{bundle}\nfunction work() {{ return {call}; }}\n", "utf-8")
    return script


def run_child(script, module, options="", calls=0):
    cost = process_cost([sys.executable, "-c", CHILD.format(module=module, options=options, calls=calls), script])
    first, warm, peak, *digest = cost.output.split()
    return {
        "first": float(first),
        "warm": float(warm),
        "digest": digest,
        "bytes": int(peak) or cost.peak_bytes,
    }


def run_command(program):
    cost = process_cost([sys.executable, "-m", "glassjs", "run", program])
    return cost.seconds, cost.output


def run_debugger(program):
    """As after F5, with the launch's defaults and no breakpoint."""
    before, client = os.times(), Client(program.parent, validates=False)
    client.ask("initialize", adapterID="glassjs")
    client.ask("launch", program=str(program))
    client.ask("configurationDone")
    client.event("terminated")
    client.close()
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return seconds, client.output()


COMMANDS = {
    "`run`": run_command,
    "`run` again": run_command,
    "The debugger": run_debugger,
    "The debugger again": run_debugger,
}


def time_commands(script, digest, cache):
    """Whole processes, one after another, with a cache that is empty at first."""
    program = script.with_suffix(".cjs")
    ending = "var process;\nconsole.log('%s', work());\n"  # a bundle for browsers must not find itself in Node
    program.write_text(script.read_text("utf-8") + ending, "utf-8")
    os.environ["GLASSJS_CACHE"] = cache
    for way, run in COMMANDS.items():
        seconds, output = run(program)
        check_equal(f"{script.stem}, {way}", str(zlib.crc32(output.removesuffix("\n").encode())), digest)
        yield way, seconds


def one_round(script):
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as commands_cache:
        runs = {
            "peer": run_child(script, "quickjs", calls=WARM_CALLS),
            "ours": run_child(script, "glassjs", calls=WARM_CALLS),
            "interpreted": run_child(script, "glassjs", "translate=False"),
            "empty": run_child(script, "glassjs", f"cache={cache!r}"),
            "filled": run_child(script, "glassjs", f"cache={cache!r}"),
        }
        digest = runs["peer"]["digest"]
        for run in runs.values():
            check_equal(script.stem, run.pop("digest"), digest)
        return runs | {way: {"first": seconds} for way, seconds in time_commands(script, digest[0], commands_cache)}


def measure(name, folder):
    script = build_script(name, folder)
    rounds = [one_round(script) for _ in range(ROUNDS)]
    best = {way: {key: min(each[way][key] for each in rounds) for key in run} for way, run in rounds[0].items()}
    peer, ours = best["peer"], best["ours"]
    return peer, {
        "Loading and one call": ours["first"] / peer["first"],
        "With an empty cache": best["empty"]["first"] / peer["first"],
        "With a filled cache": best["filled"]["first"] / peer["first"],
        **{way: best[way]["first"] / peer["first"] for way in COMMANDS},
        "Against the interpreter alone": ours["first"] / best["interpreted"]["first"],
        "A warm call": ours["warm"] / peer["warm"],
        "Peak memory": ours["bytes"] / peer["bytes"],
    }


def main():
    with tempfile.TemporaryDirectory() as folder:
        results = {name: measure(name, folder) for name in sys.argv[1:] or NAMES}
    columns = [*next(iter(results.values()))[1]]
    rows = [
        [name, duration(peer["first"]), duration(peer["warm"]), *map(ratio, ratios.values())]
        for name, (peer, ratios) in results.items()
    ]
    means = (ratio(geometric_mean(ratios[column] for _, ratios in results.values())) for column in columns)
    header = "Library", "quickjs-ng: first call", "warm", *columns
    print_table("npm libraries: CPU time, with quickjs-ng as 1", header, [*rows, ["Geometric mean", "", "", *means]])


if __name__ == "__main__":
    main()
