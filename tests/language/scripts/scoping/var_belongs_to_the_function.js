// `var` is undefined from the top of its function, ignores blocks, and may be repeated.
function f() {
  const before = n;
  { var n = 1; }
  var n;
  return [before, n];
}
console.log(f(), typeof n); // expect: [ undefined, 1 ] undefined
