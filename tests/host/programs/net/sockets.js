const net = require("net");
const dns = require("dns");
const { once } = require("events");

const listen = async (server, ...where) => {
  await once(server.listen(...(where.length ? where : [0, "127.0.0.1"])), "listening");
  return server.address();
};
const trace = (socket, log) => {
  for (const name of ["connect", "ready", "data", "end", "finish", "timeout", "error", "close"]) {
    socket.on(name, (value) => log.push(`${name} ${value?.code ?? value ?? ""}`.trim()));
  }
  return new Promise((resolve) => socket.on("close", resolve));
};
const close = (server) => new Promise((resolve) => server.close(resolve));

async function exchange(title, options, onServer, onClient) {
  const [serverLog, clientLog] = [[], []];
  const server = net.createServer(options);
  const { port } = await listen(server);
  const served = once(server, "connection").then(([socket]) => Promise.all([trace(socket, serverLog), onServer(socket)]));
  const client = net.connect({ port, host: "127.0.0.1", ...options });
  await Promise.all([trace(client, clientLog), onClient(client), served]);
  await close(server);
  console.log(title, serverLog, clientLog, client.bytesRead, client.bytesWritten, client.readyState);
}

async function main() {
  console.log(["1.2.3.4", "01.2.3.4", "::1", "fe80::1%eth0", "::ffff:1.2.3.4", "a", "", 5].map(net.isIP));
  await exchange("echo", {}, (socket) => socket.pipe(socket), (client) => client.end("héllo"));
  await exchange("half open", { allowHalfOpen: true }, (socket) => socket.on("end", () => socket.end("late")), (client) => client.end());
  await exchange("timeout", {}, () => {}, (client) => client.on("connect", () => client.setTimeout(5, () => client.end())));
  await exchange("reset", {}, (socket) => socket.on("data", () => socket.resetAndDestroy()), (client) => client.write("x"));

  const sink = net.createServer({ pauseOnConnect: true });
  const { port, family } = await listen(sink);
  const writer = net.connect(port, "localhost");
  console.log(family, writer.pending, writer.readyState, writer.write(Buffer.alloc(2 ** 23)));
  writer.on("drain", () => writer.end());
  const [reader] = await once(sink, "connection");
  console.log(reader.remoteAddress, reader.localPort === port);
  let size = 0;
  for await (const chunk of reader) size += chunk.length;
  console.log(size);
  const [busy] = await once(net.createServer().listen(port, "127.0.0.1"), "error");
  console.log(busy.message.replace(port, "PORT"), busy.code);
  await close(sink);
  const [refused] = await once(net.connect(port, "127.0.0.1"), "error");
  console.log(refused.message.replace(port, "PORT"), refused.syscall, (await close(sink)).code);

  if (process.platform !== "win32") {
    const local = net.createServer((socket) => socket.end("by path")).listen("a socket");
    console.log(local.address(), `${await once(net.connect("a socket"), "data")}`);
    await close(local);
    console.log((await once(net.connect("a socket"), "error"))[0].message);
  }

  console.log(await dns.promises.lookup("localhost", 4), await dns.promises.lookup("::1", { all: true }));
  const lookup = (name, options, callback) => callback(Object.assign(new Error("no such name"), { code: "ENOTFOUND" }));
  console.log((await once(net.connect({ port, host: "localhost", lookup }), "error"))[0].code);
  for (const wrong of [() => net.connect(70000, "127.0.0.1"), () => net.connect({}), () => dns.lookup("localhost", 5, () => {})]) {
    try {
      wrong();
    } catch (error) {
      console.log(error.code, error.message);
    }
  }
  net.createServer().listen(0, "127.0.0.1").unref();
}

main();
