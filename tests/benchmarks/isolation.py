"""A request in `isolated()` with a library loaded, beside a new context of quickjs-ng; and the example service."""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

import quickjs

import glassjs
from tests.benchmarks.measuring import NODE_MODULES, check_equal, cpu_time, duration, print_table, ratio

SERVICE = Path(__file__).parents[2] / "examples" / "embedding" / "rules_service.py"
WARM_UP, REQUESTS, SERVED = 100, 20, 10_000

AJV = "new library.default({ allErrors: true, logger: false })"
SCHEMA = """{ type: "object", required: ["id", "tags"],
    properties: { id: { type: "integer", minimum: 1 }, tags: { type: "array", items: { type: "string" } } } }"""

# For each package: what is done once as it loads, and a request, which is given its number.
LIBRARIES = {
    "handlebars": (
        "",
        """library.compile('<h1>{{title}}</h1>{{#each rows}}<p>{{name}}: {{#if n}}{{n}}{{/if}}</p>{{/each}}')(
        { title: `<${n}>`, rows: Array.from({ length: 10 }, (_, i) => ({ name: `row ${i}`, n: i * n })) })""",
    ),
    "katex": ("", r"library.renderToString(`\\frac{${n}}{\\sqrt{x^2 + y_i}} + \\sum_{k=1}^n k`)"),
    "ajv": (f"const check = {AJV}.compile({SCHEMA})", "[check({ id: n, tags: ['a', n] }), check.errors]"),
    "ajv, with a new schema": (
        f"const ajv = {AJV}; ajv.compile({{}})",
        f"ajv.compile({SCHEMA})({{ id: n, tags: [] }})",
    ),
    "ajv, with a new instance": ("", f"{AJV}.compile({SCHEMA})({{ id: n, tags: [] }})"),
}


def script_for(name):
    setup, request = LIBRARIES[name]
    package = name.partition(",")[0]
    entry = f"const library = require('{package}'); {setup}; globalThis.request = (n) => JSON.stringify({request});"
    command = [NODE_MODULES / ".bin/esbuild", "--bundle", "--platform=browser", "--log-level=error"]
    return subprocess.check_output(command, input=entry, cwd=NODE_MODULES.parent, encoding="utf-8")


def library_row(name):
    script, context = script_for(name), glassjs.Context()
    context.eval(script)

    def isolated(number):
        with context.isolated():
            return context.call("request", number)

    def anew(number):
        peer = quickjs.Context()
        peer.eval(script)
        return peer.eval(f"request({number})")

    first = cpu_time(lambda: isolated(0), repeats=1)
    for number in range(WARM_UP):
        isolated(number)
    ours, peer = (cpu_time(lambda serve=serve: [*map(serve, range(REQUESTS))]) for serve in (isolated, anew))
    check_equal(name, ours.result, peer.result)
    costs = first.seconds, ours.seconds / REQUESTS, peer.seconds / REQUESTS
    return name, *map(duration, costs), ratio(ours.seconds / peer.seconds)


def service_rows():
    """Each request has a rule of its own, and one in a thousand runs into a limit."""

    def post(number):
        body = (
            f"(globalThis.k{number} = cart), total(cart) + {number}" if number % 1000 else "{ for (;;) cart.push({}) }"
        )
        connection = HTTPConnection("127.0.0.1", port)
        rule = f"cart => {body}" if body[0] == "{" else f"cart => ({body})"
        connection.request("POST", "/", json.dumps({"rule": rule, "cart": [{"price": 1, "count": 2}]}))
        return json.load(connection.getresponse()).get("price")

    with tempfile.TemporaryFile() as log, ThreadPoolExecutor(4) as clients:
        service = subprocess.Popen([sys.executable, SERVICE, "0"], stdout=subprocess.PIPE, stderr=log)
        try:
            port = int(service.stdout.readline().split()[-1])
            for first in range(0, SERVED, SERVED // 5):
                numbers = range(first, first + SERVED // 5)
                check_equal("prices", [*clients.map(post, numbers)], [n + 2 if n % 1000 else None for n in numbers])
                resident = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(service.pid)]))
                yield f"{numbers.stop:,}", f"{resident / 1024:.0f} MB"
        finally:
            service.kill()


def main():
    header = ["Library", "First request", "A later one", "quickjs-ng, with a new context", "Ratio"]
    print_table("A request in isolated()", header, [*map(library_row, LIBRARIES)])
    print_table("The example service", ["Requests", "Resident"], [*service_rows()])


if __name__ == "__main__":
    main()
