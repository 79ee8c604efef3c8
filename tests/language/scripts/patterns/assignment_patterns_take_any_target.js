// In an assignment, a pattern's targets may be properties, and its value is the right side.
let a = 1, b = 2;
[a, b] = [b, a];
console.log(a, b); // expect: 2 1
const target = {}, source = { x: 1, y: [2, 3] };
console.log(({ x: target.x, y: [target["y"], ...target.z] } = source) === source, target);
// expect: true { x: 1, y: 2, z: [ 3 ] }
