// An arrow function has the `this`, `arguments` and `new.target` of the code around it.
function outer() { return (() => [this.n, arguments[0], new.target]).call({ n: 0 }, "inner"); }
console.log(outer.call({ n: 1 }, "outer")); // expect: [ 1, 'outer', undefined ]
const arrow = () => ({});
console.log(arrow(), "prototype" in arrow); // expect: {} false
try { new arrow(); } catch (error) { console.log(error.name); } // expect: TypeError
