// A function expression's name is a constant that only the function sees.
const factorial = function self(n) { self = null; return n ? n * self(n - 1) : 1; };
console.log(factorial(5), typeof self); // expect: 120 undefined
try { (function own() { "use strict"; own = 1; })(); } catch (error) { console.log(error.name); } // expect: TypeError
