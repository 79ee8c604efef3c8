const path = require("node:path");
let seed = 1;
const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
const sample = (starts, separators) => {
  let text = pick(starts);
  for (let count = pick([0, 1, 2, 3, 4]); count > 0; count--) {
    text += pick(["a", "B.js", ".", "..", ".rc", "x.tar.gz", "end.", "é"]) + (count > 1 || pick([0, 0, 1]) ? pick(separators) : "");
  }
  return text;
};
for (const [style, starts, separators, base] of [
  [path.posix, ["", "", "/"], ["/", "/", "//"], "/base"],
  [path.win32, ["", "", "\\", "C:\\", "d:/", "\\\\host\\share\\"], ["\\", "/"], "C:\\base"],
]) {
  for (let round = 0; round < 300; round++) {
    const one = sample(starts, separators), other = sample(starts.slice(0, 3), separators);
    const parsed = style.basename(one) === ".." ? null : style.parse(one); // Node gives "/.." an extension
    console.log(JSON.stringify([
      one, other, style.normalize(one), style.isAbsolute(one), style.dirname(one), style.basename(one), style.basename(one.replace(/[\\/]+$/, ""), ".js"),
      style.extname(one), parsed, parsed && style.format(parsed), style.join(one, other), style.resolve(base, one, other),
      style.relative(style.resolve(base, one), style.resolve(base, one, other)),
    ]));
  }
}
console.log(path.sep, path.delimiter, path.join(), path.resolve() === process.cwd(), path.relative("a/b", "a/c"), path === require("path/posix"));
console.log(path.format({ dir: "d", name: "n", ext: "x" }));
try { path.join("a", 1); } catch (error) { console.log(error.code, error.message); }
