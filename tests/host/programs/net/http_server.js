// What a server puts on the wire for requests that are sent as raw text.
const http = require("http");
const net = require("net");
const { once } = require("events");
const { finished, pipeline, Readable } = require("stream");

const log = [];
const routes = {
  "/": (req, res) => res.end("héllo"),
  "/chunks": (req, res) => {
    res.writeHead(201, { Trailer: "Sum", "Set-Cookie": ["a", "b"] }).write("one");
    res.addTrailers({ Sum: "3" });
    res.end("two");
  },
  "/slow": (req, res) => setTimeout(() => res.end("slow"), 5),
  "/throws": (req, res) => {
    process.once("uncaughtException", (error) => res.end(error.message));
    throw new Error("thrown");
  },
  "/empty": (req, res) => res.writeHead(204).end("dropped"),
  "/piped": (req, res) => pipeline(Readable.from(["a", "b"]), res, (error) => log.push(`piped ${error}`)),
  "/echo": (req, res) => {
    let body = "";
    for (const name of ["aborted", "error", "end", "close"]) req.on(name, (error) => log.push(`req ${name} ${error?.code}`));
    for (const name of ["finish", "close"]) res.on(name, () => log.push(`res ${name}`));
    finished(res, (error) => log.push(`finished ${error?.code}`));
    req.on("data", (chunk) => (body += chunk)).on("end", () => res.end(JSON.stringify([body, req.headers, req.trailers])));
  },
  "/split": (req, res) => {
    const attempts = [() => res.setHeader("A", "b\r\nC: d"), () => res.setHeader("A b", "c"), () => res.writeHead(200, "a\r\nb")];
    for (const attempt of [...attempts, () => res.writeHead(200, "OK", { A: ["\n"] }), () => res.writeHead(5)]) {
      try {
        attempt();
      } catch (error) {
        log.push(`${error.code} ${error.message}`);
      }
    }
    res.end();
  },
};
const server = http.createServer((req, res) => {
  res.sendDate = false;
  routes[req.url](req, res);
});
server.on("upgrade", (req, socket, head) => socket.end(`upgraded to ${req.headers.upgrade} ${head}`));
server.on("connect", (req, socket) => socket.end(`tunnel to ${req.url}`));

async function show(text, endsEarly) {
  const socket = net.connect(server.address().port, "127.0.0.1");
  const closed = once(server, "connection").then(([peer]) => new Promise((resolve) => peer.on("close", resolve)));
  let reply = "";
  socket.setEncoding("utf8").on("data", (chunk) => (reply += chunk));
  socket[endsEarly ? "end" : "write"](text);
  await Promise.all([once(socket, "close"), closed]);
  await new Promise(setImmediate);
  console.log(JSON.stringify(reply.replace(/Date: .*\r\n/g, "")), log.splice(0));
}

const ask = (line, fields = "", body = "") => `${line} HTTP/1.1\r\nHost: a\r\n${fields}\r\n${body}`;
const last = (line, fields = "", body = "") => ask(line, `${fields}Connection: close\r\n`, body);
const CHUNKED = "Transfer-Encoding: chunked\r\n";
const MALFORMED = [
  "\x16\x03\x01",
  "GET / HTTP/1.7\r\n\r\n",
  "GET /a b HTTP/1.1\r\n\r\n",
  ask("GET /", "A b: c\r\n"),
  ask("GET /", "A: \0\r\n"),
  ask("GET /", `A: ${"x".repeat(17000)}\r\n`),
  ask("POST /", "Content-Length: 1\r\nContent-Length: 1\r\n"),
  ask("POST /", "Content-Length: +1\r\n"),
  ask("POST /", `Content-Length: 1\r\n${CHUNKED}`),
  ask("POST /", `${CHUNKED}Content-Length: 1\r\n`),
  ask("POST /", "Transfer-Encoding: chunked, gzip\r\n"),
  ask("POST /echo", CHUNKED, "zz\r\n"),
];

server.listen(0, "127.0.0.1", async () => {
  await show(ask("GET /slow") + ask("HEAD /") + ask("GET /chunks") + ask("GET /empty") + last("GET /"));
  await show("GET /chunks HTTP/1.1\r\n\r\n");
  await show("GET / HTTP/1.0\r\n\r\n");
  await show(last("GET /piped"));
  await show(last("GET /split"));
  await show(last("GET /throws"));
  await show(last("POST /echo", "Cookie: a\r\nCookie: b\r\nAge: 1\r\nAge: 2\r\nX: 1\r\nx: 2\r\nContent-Length: 2\r\n", "hi"));
  await show(last("POST /echo", `${CHUNKED}Expect: 100-continue\r\n`, "2;x=y\r\nhi\r\n1\r\n!\r\n0\r\nSum: 3\r\n\r\n"));
  await show(last("GET /", "Expect: more\r\n"));
  await show(ask("POST /echo", "Content-Length: 9\r\n", "cut"), true);
  await show(ask("GET /", "Connection: Upgrade\r\nUpgrade: echo\r\n", "early"));
  await show(ask("CONNECT a:1"));
  await show(MALFORMED[0]);
  await show(MALFORMED[5]);
  server.on("clientError", (error, socket) => socket.end(error.code));
  for (const text of MALFORMED) await show(text);
  await show(last("GET /"));
  server.close();
  console.log(http.METHODS.join(), JSON.stringify(http.STATUS_CODES), http.maxHeaderSize);
});
