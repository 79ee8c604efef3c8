// `&&` and `||` give one of their operands, and skip the right one if they can.
let calls = 0;
const right = () => ++calls;
const all = (left) => [left && right(), left || right()];
console.log(all(0), all("a"), calls); // expect: [ 0, 1 ] [ 2, 'a' ] 2
console.log(1 || 0 && 0); // expect: 1
