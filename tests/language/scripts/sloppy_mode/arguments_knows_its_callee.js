// Sloppy `arguments` aliases the parameters and has a `callee`. Parameters may repeat.
console.log((function (n) { return n ? n + arguments.callee(n - 1) : 0; })(3)); // expect: 6
console.log((function (a) { arguments[0] = 2; return a; })(1)); // expect: 2
console.log((function (a, a) { return a; })(1, 2)); // expect: 2
