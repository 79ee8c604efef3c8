// `super.x` starts at the parent, and reads and writes on behalf of `this`.
class Base { get label() { return this.n; } static who() { return this.name; } }
class Derived extends Base {
  n = 1;
  get label() { return `<${super.label}${super["label"]}>`; }
  store() { super.stored = 2; return this; }
  static who() { return super.who() + "!"; }
}
console.log(new Derived().label, new Derived().store(), Derived.who());
// expect: <11> Derived { n: 1, stored: 2 } Derived!
