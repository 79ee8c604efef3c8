// Spread in an array takes all that an iterator yields.
console.log([0, ...[1, , 3], ..."ab", 4]); // expect: [ 0, 1, undefined, 3, 'a', 'b', 4 ]
console.log([...new Set([1]), , 2]); // expect: [ 1, <1 empty item>, 2 ]
try { [...{ length: 0 }]; } catch (error) { console.log(error.name); } // expect: TypeError
