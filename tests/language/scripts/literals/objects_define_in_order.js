// An object literal defines its properties in order, and a repeated key keeps its first place.
const short = 1;
console.log({ b: 1, short, "a b": 2, 0x10: 3, if: 4, b: 5 }); // expect: { '16': 3, b: 5, short: 1, 'a b': 2, if: 4 }
