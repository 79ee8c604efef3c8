// Recursive calls and small-integer arithmetic.
const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
console.log(`${fib(27)}`);
