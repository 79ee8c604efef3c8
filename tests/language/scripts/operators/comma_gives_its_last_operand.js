// The comma evaluates from the left, and gives a value, not a reference.
const log = [], object = { self() { "use strict"; return this; } };
console.log((log.push(1), log.push(2), "last"), log); // expect: last [ 1, 2 ]
console.log((0, object.self)(), (object.self)() === object); // expect: undefined true
