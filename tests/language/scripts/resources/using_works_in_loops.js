// node: too old
// `for-of` disposes after each pass, and a plain `for` once at its end.
const log = [], open = (name) => ({ [Symbol.dispose]() { log.push(name); } });
for (using item of [open("a"), open("b")]) log.push("pass");
console.log(log.splice(0).join()); // expect: pass,a,pass,b
for (using item = open("c"); log.length < 2;) log.push("pass");
console.log(log.join()); // expect: pass,pass,c
