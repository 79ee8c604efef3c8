// A method finds `super` through the object that it was written in, and is no constructor.
const object = { __proto__: { who() { return `base of ${this.name}`; } }, who() { return super.who(); } };
console.log({ name: "another", who: object.who }.who()); // expect: base of another
try { new object.who(); } catch (error) { console.log(error.name); } // expect: TypeError
