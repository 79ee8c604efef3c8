// An array pattern takes values from an iterator, and may skip some or gather the rest.
const [a, , b, ...rest] = "vwxyz";
console.log(a, b, rest); // expect: v x [ 'y', 'z' ]
const [present, absent] = new Set([1]);
console.log(present, absent); // expect: 1 undefined
try { const [_] = {}; } catch (error) { console.log(error.name); } // expect: TypeError
