// An assignment evaluates its target before its value, and gives that value.
let a, b;
console.log(a = b = 3, a, b); // expect: 3 3 3
let object = {};
const first = object;
object.x = object = { next: true };
console.log(first, object); // expect: { x: { next: true } } { next: true }
console.log({ set x(value) {} }.x = 4); // expect: 4
