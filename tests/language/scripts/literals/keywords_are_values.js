// `null`, `true` and `false` are literals. `undefined` is a name, which can be shadowed.
console.log(null, true, false, undefined); // expect: null true false undefined
console.log(((undefined) => undefined)(1)); // expect: 1
