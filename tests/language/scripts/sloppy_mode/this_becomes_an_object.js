// Sloppy code gets the global object for a missing `this`, and a wrapper for a primitive.
function self() { return this; }
console.log(self() === globalThis, self.call(null) === globalThis, self.call(1)); // expect: true true [Number: 1]
