// A number is decimal, hexadecimal, octal or binary, with optional separators.
console.log(255, 0xff, 0o377, 0b1111_1111, 1_000); // expect: 255 255 255 255 1000
console.log(.5, 5., 1e3, 25E-2, 1e21, 1e999); // expect: 0.5 5 1000 0.25 1e+21 Infinity
console.log(9007199254740993); // expect: 9007199254740992
