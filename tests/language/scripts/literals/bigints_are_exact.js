// A literal that ends in `n` keeps every digit.
console.log(9007199254740993n, 0xffn, 0o7n, 0b11n, 1_0n); // expect: 9007199254740993n 255n 7n 3n 10n
try { eval("1.5n"); } catch (error) { console.log(error.name); } // expect: SyntaxError
