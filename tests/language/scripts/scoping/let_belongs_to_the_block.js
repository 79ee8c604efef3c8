// `let` shadows within its block, and starts as undefined each time.
let n = "outer";
{ let n = "inner"; console.log(n); } // expect: inner
console.log(n); // expect: outer
const seen = [];
for (let i = 0; i < 2; i++) { let fresh; seen.push(fresh); fresh = i; }
console.log(seen); // expect: [ undefined, undefined ]
try { eval("let twice; var twice;"); } catch (error) { console.log(error.name); } // expect: SyntaxError
