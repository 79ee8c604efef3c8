const path = require("node:path");
process.emitWarning = () => {}; // Node calls matchesGlob experimental
let seed = 5;
const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
const joined = (names, separator) => Array.from({ length: 1 + below(3) }, () => names[below(names.length)]).join(separator);
const NAMES = ["a", "b", "ab", "a.js", "b.ts", ".rc", "a2", "abab"];
const GLOBS = "* * ** ** ** a ? ?? a* *.js *.{js,ts} {a,b} [ab] [!a]* [a-c][[:digit:]] a{1..3} .* @(a|b) +(ab) *(a|b).ts ?(a)b !(a) !(*.js) [ {a}".split(" ");
for (let round = 0; round < 600; round++) {
  const [style, separator] = below(3) ? [path.posix, "/"] : [path.win32, "\\"];
  const [given, glob] = [joined(NAMES, separator) + (below(6) ? "" : separator), joined(GLOBS, separator)];
  console.log(given, glob, style.matchesGlob(given, glob));
}
for (const pair of [["a", "a/**"], ["a/b", "./a/b"], ["./a/b", "a/b"], ["a/../b", "b"], ["a", "!b"], ["a//b", "a/./b"], ["", "*"], ["", ""], ["../a", "**/a"], ["/a/b", "**/b"], ["/a", "/*"]]) {
  console.log(pair, path.posix.matchesGlob(...pair));
}
