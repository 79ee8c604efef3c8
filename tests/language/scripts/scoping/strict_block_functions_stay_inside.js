// In strict code a function declared in a block belongs to that block.
"use strict";
{ console.log(inner()); function inner() { return 1; } } // expect: 1
console.log(typeof inner); // expect: undefined
