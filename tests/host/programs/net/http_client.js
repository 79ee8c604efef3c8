const http = require("http");
const net = require("net");
const { AsyncLocalStorage } = require("async_hooks");
const { once } = require("events");

const storage = new AsyncLocalStorage();
const seen = [];
let connections = 0;
const OK = "HTTP/1.1 200 OK\r\n";
const replies = {
  "/": (socket) => socket.write(`${OK}Content-Length: 2\r\nSet-Cookie: a\r\nSet-Cookie: b\r\n\r\nhi`),
  "/head": (socket) => socket.write(`${OK}Content-Length: 2\r\n\r\n`),
  "/chunks": (socket) => socket.write(`${OK}Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n1\r\nb\r\n0\r\nSum: 2\r\n\r\n`),
  "/interim": (socket) => socket.write("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 204 No Content\r\n\r\n"),
  "/until-close": (socket) => socket.end(`${OK}\r\nall of it`),
  "/cut": (socket) => socket.end(`${OK}Content-Length: 9\r\n\r\ncut`),
  "/hang-up": (socket) => socket.end(),
  "/nonsense": (socket) => socket.write("SSH-2.0\r\n"),
  "/silent": () => {},
  "/upgrade": (socket) => socket.end("HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\nearly"),
};
const server = net.createServer((socket) => {
  connections++;
  socket.on("error", () => {}).on("data", (data) => {
    seen.push(`${data}`.replace(server.address().port, "PORT"));
    replies[`${data}`.split(" ")[1]](socket);
  });
});

function send(options, act = (request) => request.end()) {
  const log = [];
  const trace = (emitter, prefix, names) => {
    for (const name of names.split(" ")) emitter.on(name, (value) => log.push(`${prefix}${name} ${value?.code ?? ""}`.trim()));
  };
  const request = storage.run(options.path, () => http.request({ host: "127.0.0.1", port: server.address().port, ...options }));
  trace(request, "", "socket finish continue information timeout abort error close");
  request.on("upgrade", (response, socket, head) => log.push(`upgrade ${head}`, socket.destroy().destroyed));
  request.on("response", (response) => {
    log.push(storage.getStore(), response.statusCode, JSON.stringify(response.headers), request.reusedSocket);
    trace(response, "res ", "aborted error end close");
    response.on("data", (chunk) => log.push(`${chunk}`)).on("end", () => log.push(JSON.stringify(response.trailers)));
  });
  act(request);
  return new Promise((resolve) => request.on("close", () => setImmediate(resolve, log.join.bind(log, ", "))));
}

const show = async (...values) => console.log((await send(...values))(), seen.splice(0));

server.listen(0, "127.0.0.1", async () => {
  await show({ path: "/", auth: "a:b", headers: { Cookie: ["a", "b"], X: [1, 2] } });
  await show({ path: "/head", method: "head" });
  await show({ path: "/chunks", method: "POST" }, (request) => request.end("body"));
  await show({ path: "/interim", method: "PUT" }, (request) => request.write("a") && request.end("b"));
  for (const path of ["/until-close", "/cut", "/hang-up", "/nonsense", "/upgrade"]) await show({ path });
  await show({ path: "/", agent: false });
  await show({ path: "/silent" }, (request) => request.end() && once(server, "connection").then(([socket]) => {
    socket.on("data", () => request.setTimeout(2, () => request.destroy()));
  }));
  await show({ path: "/", signal: AbortSignal.abort() });

  const agent = new http.Agent({ keepAlive: true, maxSockets: 2 });
  await send({ path: "/" });
  connections = 0;
  await Promise.all([1, 2, 3, 4, 5].map(() => send({ path: "/", agent })));
  console.log(connections, Object.values(agent.freeSockets).flat().length, agent.sockets, agent.requests);
  agent.destroy();
  http.globalAgent.destroy();
  for (const options of [{ path: "/a b" }, { method: "A B" }, { headers: { a: "\n" } }, { protocol: "ftp:" }, { agent: 1 }]) {
    try {
      http.request({ host: "127.0.0.1", port: server.address().port, ...options });
    } catch (error) {
      console.log(error.code, error.message);
    }
  }
  server.close();
});
