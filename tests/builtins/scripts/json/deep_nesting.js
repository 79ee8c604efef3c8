function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}

function depthOf(value) {
  let depth = 0;
  for (; Array.isArray(value); value = value.at(-1)) depth++;
  return depth;
}
const deep = "[".repeat(60000) + "]".repeat(60000), parsed = JSON.parse(deep);
console.log(depthOf(parsed)); // expect: 60000
// Brackets in strings do not hide the depth.
console.log(depthOf(JSON.parse('["\\\\","\\"]",'.repeat(1000) + "0" + "]".repeat(1000)))); // expect: 1000
attempt(() => JSON.parse("[".repeat(60000))); // expect: SyntaxError: Unexpected end of JSON input
attempt(() => JSON.stringify(parsed)); // expect: RangeError: Maximum call stack size exceeded
attempt(() => JSON.parse(deep, (key, value) => value)); // expect: RangeError: Maximum call stack size exceeded
attempt(() => JSON.stringify({ toJSON() { return JSON.stringify(this); } })); // expect: RangeError: Maximum call stack size exceeded
