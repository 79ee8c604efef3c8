let misses = 0;
for (let n = 1; n < 3000; n++) misses += Math.cbrt(n ** 3) !== n || Math.sqrt(n * n) !== n;
for (let n = 0; n < 23; n++) misses += Math.log10(Number(`1e${n}`)) !== n || Math.log2(2 ** n) !== n;
console.log(misses); // expect: 0
console.log(Math.exp(1000), Math.sinh(-1000), Math.log(0), Math.atanh(-1)); // expect: Infinity -Infinity -Infinity -Infinity
console.log(Math.hypot(1.7e308, 1.7e308), Math.sin(Infinity), Math.log1p(-2)); // expect: Infinity NaN NaN
