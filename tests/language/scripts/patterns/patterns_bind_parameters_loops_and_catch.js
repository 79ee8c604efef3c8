// A pattern may stand wherever a name is bound.
console.log((({ a }, [b] = [2]) => a + b)({ a: 1 })); // expect: 3
for (const [key, { n }] of [["k", { n: 1 }]]) console.log(key, n); // expect: k 1
for (var { length } in { four: 0 }) console.log(length); // expect: 4
try { throw { code: 5 }; } catch ({ code }) { console.log(code); } // expect: 5
