// An elision leaves a hole, and a last comma adds nothing.
console.log([1, , 3], [1, 2,].length, [,].length, 0 in [undefined]); // expect: [ 1, <1 empty item>, 3 ] 2 1 true
const make = () => [[]];
console.log(make()[0] === make()[0]); // expect: false
