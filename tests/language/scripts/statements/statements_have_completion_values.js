// `eval` gives the value of the last statement that has one.
console.log(eval("1; var a = 2; function f() {}"), eval("1; if (false) 2;")); // expect: 1 undefined
console.log(eval("for (let i = 0; i < 3; i++) i;"), eval("do { 4; break; } while (true)")); // expect: 2 4
console.log(eval("try { 5; } finally { 6; }"), eval("switch (1) { case 1: 7; }")); // expect: 5 7
