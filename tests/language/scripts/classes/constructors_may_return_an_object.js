// A derived constructor may return an object or undefined, and nothing else.
class Derived extends Object { constructor(result) { super(); return result; } }
console.log(new Derived([1]), new Derived(undefined)); // expect: [ 1 ] Derived {}
try { new Derived(1); } catch (error) { console.log(error.name); } // expect: TypeError
