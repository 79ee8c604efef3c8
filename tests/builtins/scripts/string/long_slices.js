// A long slice is a view of its string, and the ends of a rope are read in place. Both must act as any other string.
const units = Array.from({ length: 150000 }, (_, i) => String.fromCharCode(97 + ((i * i + (i >> 3)) % 26)));
const whole = units.join("");
const copy = (from, to) => units.slice(from, to).join("");
const positions = [-200000, -3, -1, 0, 1, 7, 600, 99998, 99999, 100000, 200000, NaN, undefined];

function answers(make) {
  const found = [make().length, (make() + make()).length, ("<" + make() + ">").at(-2), make() + "" === make()];
  for (const at of positions) {
    found.push(make().at(at), make().charAt(at), make().charCodeAt(at), make()[at], make().indexOf("ab", at));
    found.push(make().indexOf("", at), make().startsWith(copy(20, 25), at), make().endsWith(copy(100015, 100020), at));
    for (const part of [make().slice(at), make().substring(5, at), make().substr(at, 90000), make().slice(2, at)]) {
      found.push(part.length, part.slice(0, 3), part.slice(-3), JSON.stringify(part).slice(-4));
    }
  }
  return found.join();
}

const plain = copy(20, 100020);
const expected = answers(() => plain);
console.log(answers(() => whole.slice(20, 100020)) === expected); // expect: true
console.log(answers(() => whole.slice(10).substring(10, 100010)) === expected); // expect: true
console.log(answers(() => plain.slice(0, 7) + whole.slice(27, 100017) + plain.slice(-3)) === expected); // expect: true
console.log(answers(() => plain[0] + (plain.slice(1, 7) + whole.slice(27, 100020))) === expected); // expect: true

function tally(text) {
  let count = 0;
  for (let rest = text; rest.length > 70000; rest = rest.substring(61)) count += rest[0] < "n" && `${rest}`.length + rest.indexOf("a");
  return count;
}
let slowTally = 0;
for (let at = 0; at < 80000; at += 61) slowTally += units[at] < "n" && 150000 - at + units.indexOf("a", at) - at;
console.log(tally(whole) === slowTally); // expect: true

let rest = whole, sum = 0;
for (; rest; rest = rest.slice(97)) sum += rest.charCodeAt(0) - units[whole.length - rest.length].charCodeAt(0);
console.log(sum, "a,b,,c".split(",", 3), "a--b".split("--", 5), "a".split(",", 0)); // expect: 0 [ 'a', 'b', '' ] [ 'a', 'b' ] []
