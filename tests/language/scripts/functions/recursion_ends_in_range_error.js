// Functions may recurse deeply, and endless recursion can be caught.
const even = (n) => n === 0 || odd(n - 1), odd = (n) => n !== 0 && even(n - 1);
console.log(even(1000), even(1001)); // expect: true false
try { (function endless() { endless(); })(); } catch (error) { console.log(error.name); } // expect: RangeError
