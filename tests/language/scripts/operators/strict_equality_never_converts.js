// `===` compares primitives by type and value, and objects by identity.
const same = (a, b) => a === b, differ = (a, b) => a !== b;
console.log(same(1, 1.0), same(0, -0), same("ab", "a" + "b"), same(same, same)); // expect: true true true true
console.log(same(NaN, NaN), same(1, true), same(1, 1n), same({}, {}), same(null, undefined));
// expect: false false false false false
console.log(differ(NaN, NaN), differ(1, 1)); // expect: true false
