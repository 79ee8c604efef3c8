// Counted loops over a dense array, in a generator.
function* primes(limit) {
  const composite = new Array(limit + 1).fill(false);
  for (let p = 2; p <= limit; p++) {
    if (composite[p]) continue;
    yield p;
    for (let m = p * 2; m <= limit; m += p) composite[m] = true;
  }
}
let total = 0;
for (let round = 0; round < 20; round++) total += [...primes(20_000)].length;
console.log(`${total}`);
