const array = [1, 2];
array.push(array, [3, array]);
console.log(array.join("-")); // expect: 1-2--3,
console.log(array.toLocaleString()); // expect: 1,2,,3,
const failing = [{ toString() { throw new Error("no text"); } }];
try { failing.join(); } catch { failing[0] = "mended"; }
console.log(failing.join()); // expect: mended
const rope = "x".repeat(600) + String(array.length);
console.log([rope, null, rope].join("").length, [rope].indexOf("x".repeat(600) + "4")); // expect: 1202 0
