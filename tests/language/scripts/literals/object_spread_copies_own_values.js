// Spread in an object reads own enumerable properties, and defines them as data.
console.log({ a: 0, ...{ __proto__: { up: 1 }, a: 1, get b() { return 2; } }, c: 3 }); // expect: { a: 1, b: 2, c: 3 }
console.log({ ...null, ...undefined, ...5, ..."hi" }); // expect: { '0': 'h', '1': 'i' }
console.log({ set a(value) { throw "no setter runs"; }, ...{ a: 1 } }); // expect: { a: 1 }
