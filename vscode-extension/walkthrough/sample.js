// A sample to explore. Edit it freely.
function add(a, b) {
  return a + b;
}

function secondsIn(days) {
  let total = 0;
  for (let i = 0; i < days; i++) {
    total = add(total, 24 * 60 * 60);
  }
  return total;
}

// The JIT compiles add for numbers,
const seconds = secondsIn(5000);
// and then it meets a string.
console.log(add("seconds: ", seconds));
