const http = require("http");
const zlib = require("zlib");
const { once } = require("events");

async function serve(req, res) {
  const [, route, first, second] = req.url.split("/");
  const chunks = await req.toArray();
  if (route === "redirect") return res.writeHead(+first, { Location: decodeURIComponent(second) }).end("moved");
  if (route === "loop") return res.writeHead(302, { Location: "/loop" }).end();
  if (route === "coded") return res.setHeader("Content-Encoding", first).end(zlib[`${second}Sync`]("squeezed ".repeat(3)));
  if (route === "mirror") return res.setHeader("Content-Type", req.headers["content-type"]).end(Buffer.concat(chunks));
  if (route === "open") return res.write("first");
  if (route === "cut") return res.write("first", () => res.destroy());
  if (route === "silent") return req.socket.server.emit("silent");
  res.setHeader("Set-Cookie", ["a=1", "b=2"]);
  return res.end(JSON.stringify([req.method, { ...req.headers, host: undefined }, `${Buffer.concat(chunks)}`]));
}

const failure = (promise) => promise.then(() => "no failure", (error) => `${error.name}: ${error.message}`);

async function main() {
  console.log(Object.getOwnPropertyDescriptor(globalThis, "fetch"), fetch.length);
  const servers = [0, 1].map(() => http.createServer(serve).listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const [here, there] = servers.map((server) => `http://127.0.0.1:${server.address().port}`);
  const show = async (path, init) => {
    const response = await fetch(here + path, init);
    const { status, statusText, ok, redirected, type, url } = response;
    console.log(status, statusText, ok, redirected, type, url.replace(here, "here").replace(there, "there"), await response.text());
    return response;
  };
  const first = await show("/#fragment");
  console.log(first.headers.getSetCookie(), first.bodyUsed, await failure(first.text()));
  await show("/", { method: "HEAD" });
  await show("/", { method: "put", body: new URLSearchParams({ a: "é" }), cache: "no-store" });
  await show("/", { method: "POST", body: ReadableStream.from([Buffer.from("a"), Buffer.from("b")]), duplex: "half" });
  const secret = { method: "POST", body: "text", headers: { Authorization: "secret", Cookie: "secret", Kept: "yes" } };
  await show("/redirect/307/%2F", secret);
  await show(`/redirect/302/${encodeURIComponent(there)}`, secret);
  await show("/redirect/301/%2F", { redirect: "manual" });
  for (const coding of ["gzip/gzip", "deflate/deflate", "deflate/deflateRaw"]) await show(`/coded/${coding}`);
  console.log(await failure((await fetch(`${here}/coded/gzip/deflateRaw`)).text()));
  for (const url of [`${here}/loop`, `${here}/redirect/302/data:,a`, "nonsense"]) console.log(await failure(fetch(url)));

  const form = new FormData();
  form.append('a "name"', "two\nlines");
  form.append("file", new Blob(["content"], { type: "text/x" }), "é.txt");
  const mirrored = await (await fetch(`${here}/mirror`, { method: "POST", body: form })).formData();
  console.log([...mirrored.keys()], mirrored.getAll('a "name"'), mirrored.get("file").name, await mirrored.get("file").text());

  const [early, late] = [new AbortController(), new AbortController()];
  servers[0].once("silent", () => early.abort());
  console.log(await failure(fetch(`${here}/silent`, { signal: early.signal })));
  const reader = (await fetch(`${here}/open`, { signal: late.signal })).body.getReader();
  console.log(await reader.read());
  late.abort(new RangeError("enough"));
  console.log(await failure(reader.read()), await failure(fetch(`${here}/cut`).then((response) => response.text())));
  await (await fetch(`${here}/open`)).body.cancel();
  await fetch(there); // a body that nobody reads
  for (const server of servers) server.close().closeAllConnections();

  for (const url of ["data:,a%20b", "data:text/HTML;base64,aGk="]) {
    const response = await fetch(url);
    console.log(response.headers.get("content-type"), await response.text());
  }
  const headers = new Headers([["B", " 1 "], ["a", "2"], ["b", "3"], ["Set-Cookie", "x"], ["set-cookie", "y"]]);
  console.log([...headers], headers.get("none"), new Headers({ a: "1" }), `${headers}`);
  const request = new Request("http://localhost/a", { method: "POST", body: "sent" });
  console.log(await request.clone().text(), await new Request(request).text(), request.bodyUsed, request.signal.aborted);
  const response = new Response(new Blob(["twice"]).stream());
  console.log(await response.clone().text(), await response.bytes(), await Response.json({ a: 1 }).json(), new Response());
  const wrongs = [
    () => headers.set("a", "b\nc"),
    () => headers.append("a b", "c"),
    () => first.headers.set("a", "b"),
    () => new Request("http://localhost", { body: "a" }),
    () => new Request("http://a:b@localhost"),
    () => new Response("", { status: 204 }),
    () => new Response("", { status: 99 }),
  ];
  for (const wrong of wrongs) console.log(await failure((async () => wrong())()));
}

main();
