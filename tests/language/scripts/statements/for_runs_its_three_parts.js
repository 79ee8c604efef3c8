// `for` starts once, tests before each pass and updates after it. Any part may be missing.
const log = [];
for (let i = (log.push("start"), 0); log.push("test"), i < 2; log.push("update"), i++) log.push(i);
console.log(log.join()); // expect: start,test,0,update,test,1,update,test
let n = 0;
for (;;) if (++n === 4) break;
console.log(n); // expect: 4
for (var a = 0, b = 5; a < b; a++, b--);
console.log(a, b); // expect: 3 2
