// Slow, greedy and vanishing peers.
const http = require("http");
const net = require("net");
const { once } = require("events");
const { Readable } = require("stream");
const { pipeline } = require("stream/promises");

const REQUEST = "GET / HTTP/1.1\r\nHost: a\r\n\r\n";
const blocks = (count) => Readable.from(Array(count).fill(Buffer.alloc(2 ** 18)));

async function show(title, server, use) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  console.log(title, await use({ host: "127.0.0.1", port: server.address().port }, server));
  server.close().closeAllConnections();
}

async function raw(target, text) {
  const socket = net.connect(target);
  socket.write(text);
  return (await socket.toArray()).join("");
}

async function main() {
  const impatient = { headersTimeout: 10, requestTimeout: 20, connectionsCheckingInterval: 5 };
  await show("slow", http.createServer(impatient), (target) =>
    Promise.all(["", "GET / HT", "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 4\r\n\r\na"].map((text) => raw(target, text))),
  );
  await show("silent", http.createServer().setTimeout(10), async (target) => (await once(http.get(target), "error"))[0].code);
  await show("large", http.createServer((req, res) => blocks(32).pipe(res)), async ({ port }) => {
    let size = 0;
    for await (const chunk of (await fetch(`http://127.0.0.1:${port}`)).body) size += chunk.length;
    return size;
  });
  await show("vanishing", http.createServer(), async (target, server) => {
    http.get(target, (response) => response.once("data", () => response.destroy()));
    const [, response] = await once(server, "request");
    return pipeline(blocks(2000), response).catch((error) => error.code);
  });
  await show("pipelined", http.createServer((req, res) => setImmediate(() => res.end("answer"))), async (target) => {
    const reply = await raw(target, `${REQUEST.repeat(50)}GET / HTTP/1.0\r\n\r\n`);
    return reply.split("answer").length - 1;
  });
  await show("continue", http.createServer((req, res) => req.pipe(res)), async (target) => {
    const request = http.request({ ...target, method: "POST", headers: { expect: "100-continue" } });
    await once(request, "continue");
    const [[response]] = await Promise.all([once(request, "response"), pipeline(Readable.from(["a", "b"]), request)]);
    return (await response.toArray()).join("");
  });
}

main();
