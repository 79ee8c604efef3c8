// `&&=`, `||=` and `??=` do not assign when they short-circuit.
let writes = 0;
const object = { get zero() { return 0; }, set zero(value) { writes++; } };
console.log(object.zero &&= 1, object.zero ??= 2, writes); // expect: 0 0 0
console.log(object.zero ||= 3, writes); // expect: 3 1
const fixed = 1;
let named;
console.log(fixed ||= 2, (named ??= () => {}).name); // expect: 1 named
