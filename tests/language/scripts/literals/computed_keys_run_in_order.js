// A computed key is evaluated before its value, and names an anonymous function.
let n = 0;
console.log({ [++n]: ++n, [`k${++n}`]: ++n }); // expect: { '1': 2, k3: 4 }
const symbol = Symbol("s"), object = { [symbol]: () => {}, ["m" + 1]() {} };
console.log(object[symbol].name, object.m1.name); // expect: [s] m1
