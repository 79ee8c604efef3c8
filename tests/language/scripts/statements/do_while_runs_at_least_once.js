// `do` tests after each pass, and `continue` goes to that test.
let n = 0, tests = 0;
do n++; while (false);
console.log(n); // expect: 1
do { n++; continue; } while (++tests < 3);
console.log(n, tests); // expect: 4 3
