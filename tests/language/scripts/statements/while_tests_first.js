// `while` tests before each pass, and `do` after it.
let n = 0;
while (n < 3) n++;
console.log(n); // expect: 3
while (n < 3) n = 100;
console.log(n); // expect: 3
