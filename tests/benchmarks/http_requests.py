"""HTTP on loopback, with the client and the server in one process, beside Node without its JIT."""

import sys

from tests.benchmarks.measuring import check_equal, duration, print_table, process_cost, ratio

# Prints the bytes received and the CPU seconds taken, after one request that loads the modules.
PROGRAM = """
  const http = require("http");
  const server = http.createServer((req, res) => req.pipe(res)).listen(0, "127.0.0.1", async () => {
    const target = { host: "127.0.0.1", port: server.address().port, method: "POST" };
    let received = 0;
    const post = (size) => new Promise((resolve) => {
      const count = (chunk) => (received += chunk.length);
      http.request(target, (res) => res.on("data", count).on("end", resolve)).end(Buffer.alloc(size));
    });
    await post(0);
    const start = process.cpuUsage();
    for (let i = 0; i < COUNT; i++) await post(SIZE);
    const { user, system } = process.cpuUsage(start);
    console.log(received, (user + system) / 1e6);
    server.close();
  });
"""
ENGINES = [sys.executable, "-m", "glassjs", "run"], ["node", "--jitless", "--no-expose-wasm"]


def seconds(engine, count, size):
    program = PROGRAM.replace("COUNT", str(count)).replace("SIZE", str(size))
    received, taken = process_cost([*engine, "-e", program]).output.split()
    check_equal("bytes received", int(received), count * size)
    return float(taken)


def row(count, size):
    ours, theirs = (seconds(engine, count, size) for engine in ENGINES)
    name = f"{count:,} of {size:,} bytes"
    return name, duration(ours), duration(theirs), ratio(ours / theirs), f"{count / ours:,.0f}"


def main():
    rows = [row(*work) for work in ((500, 10), (5000, 10), (1, 10**7), (1, 10**8))]
    print_table("HTTP requests, echoed", ("Requests", "glassjs", "node --jitless", "Ratio", "Requests a second"), rows)
