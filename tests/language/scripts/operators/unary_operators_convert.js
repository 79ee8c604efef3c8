// `+` and `-` convert to a number, `!` to a boolean, and `void` drops its operand.
const all = (value) => [+value, -value, !value, void value];
console.log(all(" 12 ")); // expect: [ 12, -12, false, undefined ]
console.log(all("")); // expect: [ 0, -0, true, undefined ]
console.log(all("x")); // expect: [ NaN, NaN, false, undefined ]
console.log(all([])); // expect: [ 0, -0, false, undefined ]
