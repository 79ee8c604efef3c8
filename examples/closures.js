// A variable lives in a register unless a closure can see it.
// Hover `count` and `step`, or switch the listing to Scopes.
function counter(start) {
  const step = 2 * 5;
  let count = start * step;
  return () => ++count;
}

const next = counter(4);
console.log(next(), next());
