// Bitwise operators work on signed 32-bit integers.
const all = (a, b) => [a & b, a | b, a ^ b, ~a];
console.log(all(12, 10)); // expect: [ 8, 14, 6, -13 ]
console.log(all(2 ** 32 + 5, -1)); // expect: [ 5, -1, -6, -6 ]
console.log(all(2 ** 31, 0)); // expect: [ 0, -2147483648, -2147483648, 2147483647 ]
console.log(all(-1.9, NaN)); // expect: [ 0, -1, -1, 0 ]
