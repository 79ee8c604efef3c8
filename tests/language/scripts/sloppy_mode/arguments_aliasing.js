// Sloppy `arguments` aliases the parameters wherever anybody could tell.
const poke = (list) => { list[0] = "poked"; };
console.log((function (a) { a = 2; return arguments[0]; })(1)); // expect: 2
console.log((function (a) { arguments[0] = 2; return a; })(1)); // expect: 2
console.log((function (a) { poke(arguments); return a; })(1)); // expect: poked
console.log((function (a) { (() => a++)(); return arguments[0]; })(1)); // expect: 2
console.log((function (a) { eval("a = 3"); return arguments[0]; })(1)); // expect: 3
console.log((function (a) { arguments[1](); return a; })(1, function () { poke(this); })); // expect: poked
console.log((function (a) { function a() {} return typeof arguments[0]; })(1)); // expect: function
console.log((function (a) { for (a of [4]); return arguments[0]; })(1)); // expect: 4
console.log((function (a, a) { a = 5; return [...arguments].join(); })(1, 2)); // expect: 1,5
console.log((function (a, b) { b = 2; return arguments[1]; })(1)); // expect: undefined
console.log((function (a = 0) { a = 2; return arguments[0]; })(1)); // expect: 1
