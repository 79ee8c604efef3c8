// Closures of one call share its variables, and those of another call do not.
function counter() { let n = 0; return { add: () => ++n, read: () => () => n }; }
const a = counter(), b = counter();
a.add(), a.add(), b.add();
console.log(a.read()(), b.read()()); // expect: 2 1
