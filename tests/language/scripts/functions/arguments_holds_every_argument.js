// `arguments` holds what was passed. In strict code, or beside a default, it is a copy.
function all(a, b) { return [arguments.length, ...arguments]; }
console.log(all(1), all(1, 2, 3)); // expect: [ 1, 1 ] [ 3, 1, 2, 3 ]
console.log((function (a) { "use strict"; a = 2; return arguments[0]; })(1)); // expect: 1
console.log((function (a, b = 0) { a = 2; return arguments[0]; })(1)); // expect: 1
try { (function () { "use strict"; arguments.callee; })(); } catch (error) { console.log(error.name); }
// expect: TypeError
