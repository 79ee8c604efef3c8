"""What `--record` costs beside a plain run, the size of its file, and the replay; and the same for a context."""

import os
import sys
import tempfile
from pathlib import Path

import glassjs
from tests.benchmarks.measuring import NODE_MODULES, check_equal, cpu_time, duration, print_table, process_cost, ratio

GLASSJS = sys.executable, "-m", "glassjs"
_LOOP = "let sum = 0; for (let i = 0; i < %s; i++) sum = (sum + i * i) %% 1009; console.log(sum)"
_LODASH = str(NODE_MODULES / "lodash/lodash.js")
_SERVER = """
    const http = require("http"), server = http.createServer((request, response) => response.end(request.url));
    server.listen(0, "127.0.0.1", async () => {
      let length = 0;
      const url = `http://127.0.0.1:${server.address().port}/`;
      for (let i = 0; i < 200; i++) length += (await (await fetch(url + i)).text()).length;
      console.log(length), process.exit();
    });"""
PROGRAMS = {
    "Nothing": "1",
    "A loop of 1 million turns": _LOOP % "1e6",
    "A loop of 10 million turns": _LOOP % "1e7",
    "acorn parses lodash": f"""console.log(require({str(NODE_MODULES / "acorn")!r})
        .parse(require("fs").readFileSync({_LODASH!r}, "utf8"), {{ ecmaVersion: 2020 }}).end)""",
    "200 HTTP requests to itself": _SERVER,
    "20,000 lines of output": "for (let i = 0; i < 20000; i++) console.log('line', i)",
    "10,000 calls of fs.statSync": f"for (let i = 0; i < 10000; i++) require('fs').statSync({_LODASH!r})",
    "200,000 calls of Date.now": "for (let i = 0; i < 200000; i++) Date.now()",
}


def _program_row(title, code, file):
    pairs = [
        (process_cost([*GLASSJS, "run", "-e", code]), process_cost([*GLASSJS, "run", "--record", file, "-e", code]))
        for _ in range(2)
    ]
    plain, recorded = map(min, zip(*pairs, strict=True))
    replayed = process_cost([*GLASSJS, "replay", file])
    check_equal(title, (recorded.output, replayed.output), (plain.output, plain.output))
    ratios = (ratio(each.seconds / plain.seconds) for each in (recorded, replayed))
    return [title, duration(plain.seconds), *ratios, f"{os.path.getsize(file):,}"]


def _call_seconds(**options):
    with glassjs.Context(**options) as context:
        context.globals["rate"] = lambda country: 0.25
        tax = context.eval("(order) => order.net * rate(order.country)")
        seconds, total = cpu_time(lambda: sum(tax({"net": 4, "country": "de"}) for _ in range(2000)))
    check_equal("a context", total, 2000)
    return seconds / 2000


def main():
    with tempfile.TemporaryDirectory() as folder:
        file = str(Path(folder, "run.gjr"))
        rows = [_program_row(title, code, file) for title, code in PROGRAMS.items()]
        print_table("Recording a program", ["Program", "Plain run", "Recorded", "Replayed", "Bytes"], rows)
        plain, recorded = _call_seconds(), _call_seconds(record=file)
        row = ["A call with a dict, and a callback", duration(plain), duration(recorded), os.path.getsize(file) // 6000]
        print_table("Recording a context", ["Work", "Plain", "Recorded", "Bytes"], [row])


if __name__ == "__main__":
    main()
