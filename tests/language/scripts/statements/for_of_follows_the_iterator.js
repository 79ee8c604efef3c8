// `for-of` takes values from an iterator, and assigns each to any target.
function values(iterable) { const found = []; for (const value of iterable) found.push(value); return found; }
console.log(values([1, , 3]), values("a😀"), values(new Set([1, 1, 2])));
// expect: [ 1, undefined, 3 ] [ 'a', '😀' ] [ 1, 2 ]
const growing = [1];
for (const n of growing) if (n < 3) growing.push(n + 1);
console.log(growing); // expect: [ 1, 2, 3 ]
const target = {};
for (target.last of [1, 2]);
console.log(target); // expect: { last: 2 }
try { for (const _ of {}); } catch (error) { console.log(error.name); } // expect: TypeError
try { for (const _ of { [Symbol.iterator]: () => ({ next: () => 1 }) }); } catch (error) { console.log(error.name); }
// expect: TypeError
