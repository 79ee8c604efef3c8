"""The front end beside esprima-fork, and the language server beside TypeScript's (tsserver), on real packages."""

import json
import random
import re
import statistics
import subprocess
import time

import esprima

from glassjs.analysis import Analysis, Source, diagnose, hover
from glassjs.compiler.goals import compile_file
from tests.benchmarks.measuring import NODE_MODULES, check_equal, cpu_time, duration, print_table, ratio
from tests.lsp.client import Client

ACORN = NODE_MODULES / "acorn" / "dist" / "acorn.js"
EDITS, HOVERS = 30, 300


class Ours:
    def __init__(self, client, text):
        self.client = client
        self.uri = client.open(text, ACORN.as_uri())
        client.diagnostics(self.uri)

    def edit(self, text):
        self.client.change(self.uri, text)
        return len(self.client.diagnostics(self.uri))

    def hover(self, line, column):
        return self.client.hover(self.uri, line, column) is not None


class TsServer:
    """It gets the whole text at each edit, as we do, and is asked for its syntax errors."""

    def __init__(self, process, text):
        self.process, self.sequence = process, 0
        self.edit(text)

    def request(self, command, **arguments):
        self.sequence += 1
        message = {"seq": self.sequence, "type": "request", "command": command, "arguments": arguments}
        print(json.dumps(message), file=self.process.stdin, flush=True)
        replies = (json.loads(line) for line in self.process.stdout if line.startswith("{"))
        return next(reply for reply in replies if reply.get("request_seq") == self.sequence).get("body")

    def edit(self, text):
        self.request("updateOpen", openFiles=[{"file": str(ACORN), "fileContent": text}])
        return len(self.request("syntacticDiagnosticsSync", file=str(ACORN)))

    def hover(self, line, column):
        return self.request("quickinfo", file=str(ACORN), line=line + 1, offset=column + 1) is not None


def hover_offsets(source):
    """Seeded, on the values of `return` statements all over the file."""
    offsets = [match.end() for match in re.finditer(r"(?m)^ *return (?=[a-z]\w*[.(])", source.text)]
    return random.Random(1).choices(offsets, k=HOVERS)


def median_and_95th(seconds):
    return statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]


def timed(clock, action, *arguments):
    start = clock()
    result = action(*arguments)
    return clock() - start, result


def front_end():
    source = Source.read(str(NODE_MODULES / "lodash" / "lodash.js"))
    ours = cpu_time(lambda: compile_file(source).diagnostics)
    peer = cpu_time(lambda: esprima.parseScript(source.text).type)
    check_equal("lodash.js", (ours.result, peer.result), ([], "Program"))
    row = "lodash.js", duration(ours.seconds), duration(peer.seconds), ratio(ours.seconds / peer.seconds)
    print_table("Parsing and resolving, beside parsing alone", ["", "glassjs", "esprima-fork", "Ratio"], [row])


def hover_cost(source):
    """A hover is the first to ask for its function's bytecode as often as not, and pays for lowering it."""
    whole = cpu_time(lambda: diagnose(Analysis(source)))
    analysis = Analysis(source)
    runs = [timed(time.process_time, hover, analysis, offset) for offset in hover_offsets(source)]
    check_equal("hovers with an answer", sum(found is not None for _, found in runs), HOVERS)
    seconds = [cost for cost, _ in runs]
    costs = dict(zip(("Hover, median", "Hover, 95th percentile"), median_and_95th(seconds), strict=True))
    costs.update({"Hover, slowest": max(seconds), "Analysis": whole.seconds})
    rows = [(name, duration(cost), ratio(cost / whole.seconds)) for name, cost in costs.items()]
    print_table("A hover beside an analysis of acorn.js", ["", "CPU time", "Of an analysis"], rows)


def latencies(server, source):
    """Every other edit leaves one syntax error, in the middle of the file."""
    middle = source.text.index("\n  pp", len(source.text) // 2) + 1
    texts = [f"{source.text[:middle]}x = {n if n % 2 else ''};{source.text[middle:]}" for n in range(EDITS)]
    edits = [timed(time.perf_counter, server.edit, text) for text in texts]
    check_equal("errors after each edit", [errors for _, errors in edits], [1, 0] * (EDITS // 2))
    server.edit(source.text)
    places = [source.position(offset) for offset in hover_offsets(source)]
    hovers = [timed(time.perf_counter, server.hover, line - 1, column - 1) for line, column in places]
    check_equal("most hovers have an answer", sum(found for _, found in hovers) > HOVERS * 0.9, True)
    return [*median_and_95th([cost for cost, _ in edits]), *median_and_95th([cost for cost, _ in hovers])]


def beside_tsserver(client, source):
    ours = latencies(Ours(client, source.text), source)
    command = ["node", NODE_MODULES / "typescript" / "lib" / "tsserver.js", "--disableAutomaticTypingAcquisition"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            peer = latencies(TsServer(process, source.text), source)
        finally:
            process.kill()
    names = [f"{what}, {which}" for what in ("Edit to diagnostics", "Hover") for which in ("median", "95th percentile")]
    rows = [(name, duration(a), duration(b), ratio(a / b)) for name, a, b in zip(names, ours, peer, strict=True)]
    title = "Latency on acorn.js over stdio (wall time)"
    print_table(title, ["", "glassjs-lsp", "tsserver", "Ratio"], rows)


def type_at(client, uri, source, offset, typed):
    """The cost of each key, and the errors after the last. Only the change is sent."""
    (line, column), costs = source.position(offset), []
    for done, key in enumerate(typed):
        at = {"line": line - 1, "character": column - 1 + done}
        start = time.perf_counter()
        client.change(uri, key, range={"start": at, "end": at})
        found = client.diagnostics(uri)
        costs.append(time.perf_counter() - start)
    return costs, sum(each["severity"] == 1 for each in found)


def typing_in_a_large_file(client):
    """Text is typed before a `return`, from the end of the file upwards. An edit near the top has the most to move."""
    source = Source.read(str(NODE_MODULES / "react-dom" / "cjs" / "react-dom-client.development.js"))
    opening, uri = timed(time.perf_counter, lambda: (uri := client.open(source.text), client.diagnostics(uri))[0])
    time.sleep(1)  # as long as it takes a person to start typing
    returns = [match.end() for match in re.finditer(r"(?m)^    +(?=return [a-z]\w*[.(])", source.text)]
    statement, costs = "if (count > 1) count = 0; ", {"Opening": opening}
    for name, offset, typed, errors in [
        ("at the end", returns[-1], statement, 0),
        ("in the middle", min(returns, key=lambda offset: abs(offset - len(source.text) // 2)), statement, 0),
        ("while a brace is open", returns[30], "{ a; } ", 0),
        ("", returns[20], "count = ; ", 1),
        ("at the top, with an error elsewhere", returns[0], statement, 1),
    ]:
        keys, found = type_at(client, uri, source, offset, typed)
        check_equal(f"errors after {typed!r}", found, errors)
        if name:
            costs[f"A key {name}, median"], costs[f"A key {name}, slowest"] = statistics.median(keys), max(keys)
    rows = [(name, duration(cost), ratio(cost / opening)) for name, cost in costs.items()]
    print_table("Until diagnostics, in react-dom (1.2 MB)", ["", "Wall time", "Of opening"], rows)


def burst(client, source):
    """50 edits at the speed of a held key, with the requests that an editor sends after each."""
    uri = client.open(source.text)
    client.diagnostics(uri)
    for number in range(50):
        client.change(uri, f"{source.text}x = {number}")
        client.start("textDocument/codeLens", {"textDocument": {"uri": uri}})
        time.sleep(0.03)
    client.diagnostics(uri)
    print_table("A burst of edits to acorn.js", ["Edits, 30 ms apart", "Analyses"], [(50, client.analyses(uri) - 1)])


def memory(client):
    """The collector makes it rise and fall, so each figure is the peak of a stretch."""
    text = (NODE_MODULES / "benchmark-octane" / "lib" / "octane" / "richards.js").read_text("utf-8")
    uri, peaks = client.open(text), [0] * 4
    for number in range(1000):
        client.change(uri, f"f({number});{text}")
        check_equal("diagnostics", client.diagnostics(uri), [])
        client.hover(uri, 0, 0)
        client.unclaimed.clear()
        if number % 10 == 0:
            resident = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(client.process.pid)]))
            peaks[number // 250] = max(peaks[number // 250], resident)
    rows = [
        (f"{n * 250 + 1} to {n * 250 + 250}", f"{peak / 1024:.0f} MB", ratio(peak / peaks[0]))
        for n, peak in enumerate(peaks)
    ]
    print_table("The server's memory over 1,000 edits to richards.js", ["Edits", "Resident", "Ratio"], rows)


def main():
    acorn = Source.read(str(ACORN))
    front_end()
    hover_cost(acorn)
    with Client() as client:
        beside_tsserver(client.initialize(), acorn)
        typing_in_a_large_file(client)
        burst(client, acorn)
    with Client() as client:
        memory(client.initialize())


if __name__ == "__main__":
    main()
