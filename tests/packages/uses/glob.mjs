import fs from "node:fs";
import { dirname } from "node:path";
import { glob, globSync } from "glob";

for (const path of ["src/a.js", "src/b.ts", "src/deep/c d.js", "src/.hidden.js", "lib/e.js", "README.md"]) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, path);
}
fs.symlinkSync("src", "linked", "dir");
console.log(globSync("**/*.{js,ts}", { ignore: "lib/**" }).sort());
console.log((await glob("*/*.js", { dot: true, realpath: true })).sort());
console.log((await glob("*.md", { withFileTypes: true, stat: true })).map(({ name, size }) => [name, size]));
console.log((await glob("*", { mark: true })).sort());
