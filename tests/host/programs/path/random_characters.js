// Paths as nobody should write them.
const path = require("node:path");
let seed = 9;
const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
const PIECES = ["/", "/", "\\", "\\", ".", "..", "a", "B", "x.y", "C:", "c:", "d:"];
const sample = () => Array.from({ length: below(6) }, () => PIECES[below(PIECES.length)]).join("");
for (const [style, base] of [[path.posix, "/base"], [path.win32, "C:\\base"]]) {
  for (let round = 0; round < 200; round++) {
    const [one, other] = [sample(), sample()];
    const [from, to] = [style.resolve(base, one), style.resolve(base, other)];
    const calls = [
      ["normalize", one], ["isAbsolute", one], ["dirname", one], ["basename", one], ["extname", one], ["parse", one],
      ["join", one, other], ["resolve", base, one, other], ["relative", from, to], ["toNamespacedPath", from],
    ];
    // Node gives "/.." an extension, and between a drive and a share a relative path that leads elsewhere.
    const isFaultyInNode = { parse: /^\/\.\.\/*$/.test(one), relative: from[1] !== to[1] && style === path.win32 };
    for (const [name, ...values] of calls.filter(([each]) => !isFaultyInNode[each])) console.log(style.sep, name, ...values, "->", JSON.stringify(style[name](...values)));
  }
}
