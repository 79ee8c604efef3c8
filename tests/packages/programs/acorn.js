const acorn = require("acorn");
const source = require("node:fs").readFileSync(process.argv[2], "utf8");

const comments = [];
const tree = acorn.parse(source, { ecmaVersion: "latest", locations: true, onComment: comments });
for (const statement of tree.body[0].expression.arguments[1].body.body) console.log(JSON.stringify(statement));
console.log(JSON.stringify(comments.map((comment) => comment.start)));

for (const broken of ["let a, a;", "`${", "/(?<n>a)(?<n>b)/", "class A { #x; m() { this.#y; } }", "for await (x of y);"]) {
  try {
    acorn.parse(broken, { ecmaVersion: "latest" });
  } catch (error) {
    console.log(`${error}`);
  }
}
