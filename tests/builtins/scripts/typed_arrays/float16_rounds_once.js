// node: too old
const halves = new Float16Array(4);
halves[0] = 65519.99;
halves[1] = 65520;
halves[2] = 2049;
halves[3] = 2049 + 2 ** -30;
console.log(halves.join(" ")); // expect: 65504 Infinity 2048 2050
console.log(halves.sort().join(" ")); // expect: 2048 2050 65504 Infinity
