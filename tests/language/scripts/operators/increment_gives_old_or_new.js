// `++` and `--` convert to a number, and give the new value in front and the old one behind.
let n = "5";
console.log([n++, n, ++n, n--, --n]); // expect: [ 5, 6, 7, 7, 5 ]
let big = 1n;
console.log(big++, big); // expect: 1n 2n
const list = [10];
let i = 0;
console.log(list[i++]++, list, i); // expect: 10 [ 11 ] 1
