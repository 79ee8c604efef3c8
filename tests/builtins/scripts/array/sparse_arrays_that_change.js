// Walking a sparse array skips its holes, yet sees the elements that come and go on the way.
const sparse = [];
for (const index of [900000, 50000, 300000, 700000]) sparse[index] = index;
const seen = [];
sparse.forEach((value, index) => {
  seen.push(value);
  if (index === 50000) sparse[200000] = "added";
  if (index === 200000) delete sparse[700000];
  if (index === 300000) Object.defineProperty(sparse, 800000, { value: "defined", writable: true, enumerable: true, configurable: true });
});
console.log(seen.join()); // expect: 50000,added,300000,defined,900000
console.log(sparse.reduceRight((text, value) => `${text},${value}`)); // expect: 900000,defined,300000,added,50000

sparse.length = 850000;
sparse[600000] = "late";
sparse.length = 250000;
console.log(Object.keys(sparse).join(), sparse.push(1), sparse.join("")); // expect: 50000,200000 250001 50000added1
Object.defineProperty(sparse, 100000, { get: () => 0 });
sparse.length = 10;
console.log(sparse.length); // expect: 100001
