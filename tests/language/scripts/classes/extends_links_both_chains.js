// `extends` links the prototypes and the constructors, and the default constructor passes its arguments on.
class Base { constructor(...values) { this.values = values; } static make() { return new this(1, 2); } }
class Derived extends Base {}
console.log(Derived.make(), Object.getPrototypeOf(Derived) === Base); // expect: Derived { values: [ 1, 2 ] } true
console.log(Object.getPrototypeOf((class extends null {}).prototype)); // expect: null
try { (class extends (() => {}) {}); } catch (error) { console.log(error.name); } // expect: TypeError
