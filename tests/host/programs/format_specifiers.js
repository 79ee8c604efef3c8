const cycle = {};
cycle.self = cycle;
class Money { toString() { return "$1"; } }
const values = [1.5, -0, 10n, "12px", "", null, undefined, true, Symbol("s"), [1, [2]], { a: { b: 1 } }, new Money(), new Date(0), /x/, () => 1];
for (const specifier of "sdifjOc") {
  for (const value of values) {
    if (specifier !== "j" || typeof value !== "bigint") console.log(`<%${specifier}>`, value);
  }
}
console.log("%j", cycle);
console.log("%o", { list: [1, 2] });
console.log("100%");
console.log("%%");
console.log("%% %s %s %", "one");
console.log("%x %s", "one", "two", { three: "3" });
console.log("%s", "%s", "a");
console.log(1, "%s", "a");
console.log();
console.log("lone \ud800 surrogate");
