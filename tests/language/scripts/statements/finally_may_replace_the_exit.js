// An exit from `finally` replaces the pending one. Otherwise the pending value is kept.
console.log((() => { try { return 1; } finally { return 2; } })()); // expect: 2
console.log((() => { try { throw 1; } finally { return 3; } })()); // expect: 3
console.log((() => { let n = 4; try { return n; } finally { n = 0; } })()); // expect: 4
console.log((() => { do try { return 1; } finally { break; } while (false); return 5; })()); // expect: 5
