// `for-in` visits indices, then strings in order of creation, then inherited keys that are not hidden.
function keys(object) { const found = []; for (const key in object) found.push(key); return found; }
console.log(keys({ b: 0, 2: 0, a: 0, 1: 0, [Symbol()]: 0 })); // expect: [ '1', '2', 'b', 'a' ]
console.log(keys(Object.create({ up: 0, hidden: 0 }, { own: { enumerable: true }, hidden: {} })));
// expect: [ 'own', 'up' ]
console.log(keys([7, , 9]), keys("ab"), keys(null), keys(undefined), keys(5));
// expect: [ '0', '2' ] [ '0', '1' ] [] [] []
const shrinking = { a: 1, b: 2, c: 3 }, seen = [];
for (const key in shrinking) { seen.push(key); delete shrinking.b; }
console.log(seen); // expect: [ 'a', 'c' ]
