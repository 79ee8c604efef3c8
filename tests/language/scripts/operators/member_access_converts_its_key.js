// A key becomes a string or a symbol, and a primitive lends its prototype's properties.
const object = { 1: "one", null: "nothing", "1,2": "pair", 0: "zero" };
console.log(object[1], object["1"], object[1.0], object[null], object[[1, 2]], object[-0], object.absent);
// expect: one one one nothing pair zero undefined
console.log("abc".length, "abc"[1], 1.5.toFixed(0)); // expect: 3 b 2
try { undefined.x; } catch (error) { console.log(error.name); } // expect: TypeError
try { null[0] = 1; } catch (error) { console.log(error.name); } // expect: TypeError
