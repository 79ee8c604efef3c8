const express = require("express");
const fs = require("fs");

fs.mkdirSync("public", { recursive: true });
fs.writeFileSync("public/page.html", "<p>A static page</p>");
fs.utimesSync("public/page.html", 1e9, 1e9);

const app = express();
const users = express.Router();
users.get("/:id", (req, res) => res.cookie("seen", "1").json({ id: req.params.id, query: req.query, ip: req.ip }));
users.post("/", (req, res) => res.status(201).location("/users/7").send(req.body));
app.use(express.json({ limit: 100 }), express.urlencoded(), express.static("public"));
app.use("/users", users);
app.get("/old", (req, res) => res.redirect("/page.html"));
app.get("/broken", async () => Promise.reject(new Error("broken on purpose")));
app.use((error, req, res, next) => (res.headersSent ? next(error) : res.status(error.status ?? 500).send(error.type ?? error.message)));

const post = (type, body) => ({ method: "POST", headers: { "content-type": `application/${type}` }, body });
const requests = [
  ["/users/%C3%A9?a=1&a=2"],
  ["/users", post("json", '{"name":"Zoë"}')],
  ["/users", post("x-www-form-urlencoded", "a=b+c")],
  ["/users", post("json", "{")],
  ["/users", post("json", JSON.stringify(["x".repeat(200)]))],
  ["/old"],
  ["/page.html", { headers: { range: "bytes=3-10" } }],
  ["/page.html", { method: "HEAD" }],
  ["/broken"],
  ["/missing"],
];

const server = app.listen(0, "127.0.0.1", async () => {
  for (const [path, init] of requests) {
    const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, init);
    const fields = [...response.headers].filter(([name]) => name !== "date");
    console.log(path, response.status, fields.join(" | "), await response.text());
  }
  server.close();
});
