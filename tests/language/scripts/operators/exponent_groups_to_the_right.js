// `**` groups to the right, and differs from C's `pow` at 1 and -1.
const power = (a, b) => a ** b;
console.log(2 ** 3 ** 2, power(-2, 3), power(2, -1), power(4, 0.5)); // expect: 512 -8 0.5 2
console.log(power(NaN, 0), power(1, Infinity), power(-8, 1 / 3), power(0, -1)); // expect: 1 NaN NaN Infinity
try { eval("-2 ** 2"); } catch (error) { console.log(error.name); } // expect: SyntaxError
