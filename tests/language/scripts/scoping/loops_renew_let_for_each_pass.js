// Each pass of a loop has its own `let`, while a `var` is shared.
const reads = [], take = () => reads.splice(0).map((read) => read());
for (let i = 0; i < 3; i++) reads.push(() => i);
console.log(take()); // expect: [ 0, 1, 2 ]
for (var v = 0; v < 3; v++) reads.push(() => v);
console.log(take()); // expect: [ 3, 3, 3 ]
for (const item of "ab") reads.push(() => item);
console.log(take()); // expect: [ 'a', 'b' ]
for (let i = 0, first = () => i; i < 2; i++) reads.push(first);
console.log(take()); // expect: [ 0, 0 ]
