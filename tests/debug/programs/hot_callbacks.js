// Hot code under every kind of call. Each line that has "// stop" is a place for a breakpoint.
const fs = require("fs");
let total = 0;
const mix = (a, b) => {
  const sum = a * 31 + b; // stop
  return sum % 1009;
};
function spin(count) {
  let own = count;
  for (let i = 0; i < count; i++) own = mix(own, i);
  total = (total * 3 + own) % 100003; // stop
  return own;
}
class Box {
  #held = 1;
  get #secret() { return spin(20); }
  get size() { return spin(30) + this.#secret + this.#held; }
  set size(value) { this.#held = spin(value % 40); }
}
function* numbers(count) {
  for (let i = 0; i < count; i++) {
    const doubled = spin(25) * 2;
    yield doubled; // stop
  }
}
function counter(start) {
  const hidden = start + 1;
  for (let round = 0; round < 2; round++) {
    const inner = round + hidden;
    start += [1, 2].map((item) => {
      return spin(10) + item; // stop
    })[0] + inner;
  }
  return () => start;
}
function risky(n) {
  if (spin(15) % 7 === n % 7) throw new RangeError("unlucky " + n);
  return n; // stop
}
function round(n) {
  const box = new Box(), results = [];
  box.size = n + box.size;
  results.push(box["size"], spin.call(null, 20), spin.apply(null, [21]), spin.bind(null, 22)());
  results.push([5, undefined, 3, 9, n, 1, 7].sort((a, b) => spin(9) % 3 - 1 || a - b).join());
  results.push(Uint8Array.of(3, n, 2, 8).sort((a, b) => (spin(12), b - a)).join());
  results.push("a1b22c333".replace(/\d+/g, (digits, at) => spin(14) + digits.length + at));
  results.push("x-y-z".replaceAll("-", () => spin(16)));
  for (const number of numbers(3)) results.push(number);
  const iterator = numbers(2);
  results.push(iterator.next().value, counter(n)());
  new Promise((resolve) => resolve(spin(40))).then((value) => { total += value; });
  try {
    results.push(risky(n));
  } catch (error) {
    results.push(error.message); // stop
  }
  return results.join(" ");
}
async function main() {
  for (let n = 0; n < 12; n++) {
    const line = round(n);
    console.log(line, total, fs.readFileSync(__filename).length); // stop
    await (n % 3 ? spin(50) : new Promise((resolve) => setImmediate(resolve)));
  }
  debugger; // eslint-disable-line no-debugger
}
main();
