// `==` converts its operands, but null and undefined equal only each other.
const equal = (a, b) => a == b, differ = (a, b) => a != b;
console.log(equal(1, "1"), equal(true, "1"), equal([2], 2), equal("", 0), equal(null, undefined));
// expect: true true true true true
console.log(equal(null, 0), equal(undefined, false), equal([], []), equal(2, true)); // expect: false false false false
console.log(differ(1, "1"), differ(null, 0)); // expect: false true
