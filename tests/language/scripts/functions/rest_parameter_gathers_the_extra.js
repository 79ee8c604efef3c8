// A rest parameter is an array of the arguments that are left.
function split(first, ...rest) { return [first, rest]; }
console.log(split(), split(1, 2, 3), split.length); // expect: [ undefined, [] ] [ 1, [ 2, 3 ] ] 1
