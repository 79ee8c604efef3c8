// `+` concatenates if either primitive is a string, and adds otherwise.
const plus = (a, b) => a + b;
console.log([plus(1, "2"), plus(true, 1), plus(null, 1), plus(undefined, 1)]); // expect: [ '12', 2, 1, NaN ]
console.log([plus([1], [2]), plus({}, ""), plus(1n, "")]); // expect: [ '12', '[object Object]', '1' ]
console.log([plus({ valueOf: () => 1, toString: () => "s" }, "")]); // expect: [ '1' ]
try { plus(Symbol(), ""); } catch (error) { console.log(error.name); } // expect: TypeError
