// A default is evaluated only for undefined, and sees the names before it.
const [a = 1, b = missing, c = a + 1] = [undefined, null];
console.log(a, b, c); // expect: 1 null 2
const { named = () => {} } = {};
console.log(named.name); // expect: named
try { const { x = y, y } = {}; } catch (error) { console.log(error.name); } // expect: ReferenceError
