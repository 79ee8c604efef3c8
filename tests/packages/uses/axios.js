const axios = require("axios");
const http = require("http");
const zlib = require("zlib");

const server = http.createServer(async (req, res) => {
  const body = `${Buffer.concat(await req.toArray())}`;
  if (req.url === "/old") res.writeHead(307, { location: "/new" }).end();
  else if (req.url === "/missing") res.writeHead(404).end("no such thing");
  else if (req.url === "/gzip") res.setHeader("content-encoding", "gzip").end(zlib.gzipSync("squeezed"));
  else if (req.url !== "/silent") {
    const { "content-type": type, authorization } = req.headers;
    res.setHeader("content-type", "application/json").end(JSON.stringify({ method: req.method, url: req.url, type, authorization, body }));
  }
});

server.listen(0, "127.0.0.1", async () => {
  const client = axios.create({ baseURL: `http://127.0.0.1:${server.address().port}`, proxy: false });
  const show = (promise) => promise.then(({ status, data }) => console.log(status, data), (error) => console.log(error.code, error.message));
  await show(client.get("/a", { params: { b: [1, 2] }, auth: { username: "u", password: "p" } }));
  await show(client.post("/old", { name: "Zoë" }));
  await show(client.put("/form", new URLSearchParams({ a: "b c" })));
  await show(client.get("/gzip"));
  await show(client.get("/missing"));
  await show(client.get("/silent", { timeout: 20 }));
  await show(client.get("/silent", { signal: AbortSignal.timeout(5) }));
  await show(client.post("/fetch", { a: 1 }, { adapter: "fetch" }));
  console.log(`${await (await client.get("/gzip", { responseType: "stream" })).data.toArray()}`);
  server.close().closeAllConnections();
});
