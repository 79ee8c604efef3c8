// BigInt arithmetic is exact and truncates. Only comparisons accept a Number beside a BigInt.
const all = (a, b) => [a + b, a * b, a / b, a % b, a ** b, a >> b];
console.log(all(-7n, 2n)); // expect: [ -5n, -14n, -3n, -1n, 49n, -2n ]
console.log(2n ** 64n, -(1n << 64n), ~0n, 1n < 1.5, 1n == 1);
// expect: 18446744073709551616n -18446744073709551616n -1n true true
try { all(1n, 1); } catch (error) { console.log(error.name); } // expect: TypeError
try { all(1n, 0n); } catch (error) { console.log(error.name); } // expect: RangeError
try { 1n >>> 0n; } catch (error) { console.log(error.name); } // expect: TypeError
try { +1n; } catch (error) { console.log(error.name); } // expect: TypeError
