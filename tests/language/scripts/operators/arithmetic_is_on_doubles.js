// Arithmetic is that of IEEE 754 doubles, also where the operands look like integers.
const all = (a, b) => [a + b, a - b, a * b, a / b, a % b];
console.log(all(7, 2)); // expect: [ 9, 5, 14, 3.5, 1 ]
console.log(all(-4, 2)); // expect: [ -2, -6, -8, -2, -0 ]
console.log(all(0, -1)); // expect: [ -1, 1, -0, -0, 0 ]
console.log(all(1, 0)); // expect: [ 1, 1, 0, Infinity, NaN ]
console.log(all(5.5, -2)); // expect: [ 3.5, 7.5, -11, -2.75, 1.5 ]
console.log(all(2 ** 53, 1)[0], all(0.1, 0.2)[0], all(1e308, 10)[2]);
// expect: 9007199254740992 0.30000000000000004 Infinity
