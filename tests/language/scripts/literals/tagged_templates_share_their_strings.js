// A tag gets cooked and raw strings, in one frozen array for each site.
const parts = (strings, ...values) => [[...strings], [...strings.raw], values];
console.log(parts`a\n${1}b`); // expect: [ [ 'a\n', 'b' ], [ 'a\\n', 'b' ], [ 1 ] ]
console.log(parts`\unicode`); // expect: [ [ undefined ], [ '\\unicode' ], [] ]
const first = (strings) => strings, site = () => first`x`;
console.log(site() === site(), site() === first`x`, Object.isFrozen(site())); // expect: true false true
