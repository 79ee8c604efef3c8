// A direct `eval` reads and writes its caller's variables. Any other call of it sees only globals.
function f(n) { eval("n += this.step"); return [n, eval("arguments.length"), (0, eval)("typeof n"), eval?.("typeof n")]; }
console.log(f.call({ step: 2 }, 1)); // expect: [ 3, 1, 'undefined', 'undefined' ]
console.log((function () { "use strict"; eval("var kept = 1"); return typeof kept; })()); // expect: undefined
console.log(eval(5), ((eval) => eval("1"))((text) => `not eval: ${text}`)); // expect: 5 not eval: 1
