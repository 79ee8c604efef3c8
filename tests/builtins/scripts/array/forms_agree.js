// Seeded operations give the same results on a dense array, a sparse array and a proxy.
let seed;
const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
const pool = [0, -0, 1, 1.5, true, false, NaN, null, undefined, "", "1", "b", 1n, 7, 20];
const value = () => pool[random(pool.length)];
const index = () => [undefined, -Infinity, Infinity, NaN, "2", 1.9][random(20)] ?? random(24) - 10;
const show = (x) =>
  Array.isArray(x)
    ? x.length + "[" + Object.keys(x).map((key) => key + ":" + show(x[key])) + "]"
    : typeof x + (Object.is(x, -0) ? "-0" : x);
const operations = [
  (a) => a.push(value(), value()),
  (a) => a.pop(),
  (a) => a.shift(),
  (a) => a.unshift(value(), value()),
  (a) => delete a[random(10)],
  (a) => (a.length += random(3)),
  (a) => a.splice(index(), random(3), value(), value()),
  (a) => a.splice(index(), index()),
  (a) => a.slice(index(), index()),
  (a) => a.concat(value(), [value(), , value()], a),
  (a) => a.copyWithin(index(), index(), index()),
  (a) => a.fill(value(), index(), random(4)),
  (a) => a.reverse(),
  (a) => a.sort(),
  (a) => a.toSorted((x, y) => String(x).length - String(y).length),
  (a) => a.toReversed(),
  (a) => a.toSpliced(index(), index(), value()),
  (a) => a.length && a.with(-1, value()),
  (a) => a.at(index()),
  (a) => a.indexOf(value(), index()),
  (a) => a.lastIndexOf(value(), index()),
  (a) => a.includes(value(), index()),
  (a) => a.join(value()),
  (a) => [a, [a, , 1]].flat(random(3)),
  (a) => a.map((x, i) => i),
  (a) => a.filter((x) => x),
  (a) => a.flatMap((x) => [x, , x]),
  (a) => a.reduceRight((text, x, i) => text + i, ""),
  (a) => a.findLastIndex((x) => x === undefined),
  (a) => Array.from(a),
];

function digest(make) {
  seed = 7;
  let hash = 0;
  for (let round = 0; round < 40; round++) {
    const array = make(Array.from({ length: random(12) }, value));
    for (let step = 0; step < 20; step++) {
      const text = show(operations[random(operations.length)](array)) + array.length;
      hash = (hash * 31 + text.length) % 1000000007;
      for (let i = 0; i < text.length; i += 3) hash = (hash * 31 + text.charCodeAt(i)) % 1000000007;
    }
  }
  return hash;
}

function sparse(items) {
  Object.defineProperty(items, "hidden", { value: 1 });
  items[1e9] = 1;
  delete items[1e9];
  items.length = Object.keys(items).length;
  return items;
}

console.log(digest((items) => items)); // expect: 289204222
console.log(digest(sparse)); // expect: 289204222
console.log(digest((items) => new Proxy(items, {}))); // expect: 289204222
