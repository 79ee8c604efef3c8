// Sloppy code ignores a write that cannot be made.
const frozen = Object.freeze({ a: 1 });
frozen.a = frozen.b = "text".c = undefined = NaN = 2;
console.log(frozen, undefined, NaN, delete frozen.a); // expect: { a: 1 } undefined NaN false
