// A function in a block is copied to a `var` when its declaration runs, unless a `let` is in the way.
function f() {
  const before = typeof inner;
  { function inner() {} }
  if (true) function bare() {}
  label: function labelled() {}
  let taken = 1;
  { function taken() {} }
  return [before, typeof inner, typeof bare, typeof labelled, taken];
}
console.log(f().join()); // expect: undefined,function,function,function,1
