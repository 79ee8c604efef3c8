// One request after another on a kept connection. The client and the server are both in this process.
const http = require("http");

const server = http.createServer((request, response) => {
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ path: request.url }));
});
let total = 0;

function ask(left) {
  if (left === 0) return server.close(() => console.log(total));
  http.get({ host: "127.0.0.1", port: server.address().port, path: `/${left}` }, (response) => {
    response.on("data", (chunk) => (total += chunk.length)).on("end", () => ask(left - 1));
  });
}

server.listen(0, "127.0.0.1", () => ask(Number(process.argv[2])));
