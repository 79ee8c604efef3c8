// Two strings compare by UTF-16 code units, and anything else as numbers.
const all = (a, b) => [a < b, a <= b, a > b, a >= b];
console.log(all("10", "9")); // expect: [ true, true, false, false ]
console.log(all("10", 9)); // expect: [ false, false, true, true ]
console.log(all(null, 0)); // expect: [ false, true, false, true ]
console.log(all(undefined, 0)); // expect: [ false, false, false, false ]
console.log(all("😀", "\uffff")); // expect: [ true, true, false, false ]
