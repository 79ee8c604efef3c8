// An object pattern reads properties, own or inherited, by any key.
const { a, b: renamed, ["c" + 1]: computed, 0: first, absent } = { a: 1, b: 2, c1: 3, 0: 4 };
console.log(a, renamed, computed, first, absent); // expect: 1 2 3 4 undefined
const { length } = "abc";
console.log(length); // expect: 3
try { const {} = null; } catch (error) { console.log(error.name); } // expect: TypeError
