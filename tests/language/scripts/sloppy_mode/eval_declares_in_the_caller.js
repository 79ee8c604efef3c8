// A `var` or function in a sloppy `eval` joins the calling function, and can be deleted.
const n = "outer";
function f() {
  eval("var n = 'inner'; function made() { return n; } let own;");
  return [made(), typeof own, delete n, n];
}
console.log(f()); // expect: [ 'inner', 'undefined', true, 'outer' ]
try { let clash; eval("var clash"); } catch (error) { console.log(error.name); } // expect: SyntaxError
