// A rest property copies the own enumerable keys that the pattern has not named.
const key = 1, { a, [key]: b, ...rest } = { __proto__: { up: 0 }, a: 1, 1: 2, c: 3, get d() { return 4; } };
console.log(a, b, rest); // expect: 1 2 { c: 3, d: 4 }
