// Operators bind by precedence, and most group to the left.
console.log(1 + 2 * 3, (1 + 2) * 3, 8 - 4 - 2, 1 << 1 + 1, 1 | 2 & 0 ^ 4); // expect: 7 9 2 4 5
console.log(3 > 2 > 1, 1 < 2 === true, !0 + 1, typeof 1 + 1); // expect: false true 2 number1
