// `instanceof` searches the prototype chain, unless `Symbol.hasInstance` answers.
class Base {}
class Derived extends Base {}
console.log(new Derived() instanceof Base, new Base() instanceof Derived, 1 instanceof Number);
// expect: true false false
console.log(new Base() instanceof Base.bind(), 2 instanceof { [Symbol.hasInstance]: (n) => n % 2 === 0 });
// expect: true true
try { ({}) instanceof {}; } catch (error) { console.log(error.name); } // expect: TypeError
