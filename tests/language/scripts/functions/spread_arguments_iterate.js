// Spread passes what an iterator yields as arguments, to a call, a method or `new`.
const list = (...values) => values, object = { n: 1, add(a, b) { return this.n + a + b; } };
console.log(list(0, ...[1, 2], ..."a", 3,), object.add(...[2, 3]), new Array(...[1, 2]));
// expect: [ 0, 1, 2, 'a', 3 ] 6 [ 1, 2 ]
