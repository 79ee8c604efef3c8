// A default is evaluated at each call, in a scope that does not see the body's variables.
function add(item, list = [], size = list.push(item)) { return size; }
console.log(add(1), add(1), add(1, [0]), add(1, [], null), add.length); // expect: 1 1 2 null 1
const x = "outer";
console.log((function (read = () => x) { var x = "body"; return read(); })()); // expect: outer
try { ((a = b, b) => a)(); } catch (error) { console.log(error.name); } // expect: ReferenceError
