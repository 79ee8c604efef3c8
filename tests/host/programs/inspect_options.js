const { inspect, format, formatWithOptions } = require("node:util");
const value = { b: [1, 2, { c: new Map([["k", { deep: [null] }]]) }], a: "text ".repeat(8), get g() { return 1; }, f() {}, d: new Date(0) };
for (const options of [
  { depth: 0 }, { depth: -1 }, { depth: null }, { colors: true, depth: 9 }, { compact: false }, { compact: true, depth: 9 }, { compact: 1, depth: 9 },
  { breakLength: Infinity, depth: 9 }, { breakLength: 20 }, { sorted: true }, { getters: true }, { maxArrayLength: 1 }, { maxStringLength: 4 },
]) console.log(inspect(value, options));
console.log(inspect([1], { showHidden: true }), inspect(new Proxy({ a: 1 }, {}), { showProxy: true }), inspect(value, false, 0));
console.log(inspect.custom, format("%s|%d", "a", "1"), formatWithOptions({ colors: true }, "%O", 1, true));
console.dir(value, { depth: 0 });
console.dir("text");
