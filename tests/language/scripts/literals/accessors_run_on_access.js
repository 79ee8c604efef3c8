// A getter and a setter of one key make one property, and get the receiver as `this`.
const base = { get twice() { return this.n * 2; }, set twice(value) { this.n = value / 2; } };
const child = Object.create(base);
child.twice = 8;
console.log(child, child.twice, base.n); // expect: { n: 4 } 8 undefined
const { get, set } = Object.getOwnPropertyDescriptor(base, "twice");
console.log(get.name, set.name); // expect: get twice set twice
