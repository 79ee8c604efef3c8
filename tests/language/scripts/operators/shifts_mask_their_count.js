// A shift uses five bits of its count, and only `>>>` is unsigned.
const all = (a, b) => [a << b, a >> b, a >>> b];
console.log(all(-8, 1)); // expect: [ -16, -4, 2147483644 ]
console.log(all(1, 31)); // expect: [ -2147483648, 0, 0 ]
console.log(all(5, 33)); // expect: [ 10, 2, 2 ]
console.log(all(-1, 0)); // expect: [ -1, -1, 4294967295 ]
