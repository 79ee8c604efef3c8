// Fields are defined for each instance in order, after `super()` and without running setters.
let keys = 0;
class Base { set a(value) { throw "no setter runs"; } constructor() { this.early = this.b; } }
class Derived extends Base { a = 1; b = this.a + 1; empty; [`k${++keys}`] = () => this; }
const one = new Derived(), two = new Derived();
console.log(one.early, one.a, one.b, Object.keys(two).join()); // expect: undefined 1 2 early,a,b,empty,k1
console.log(one.k1.call(two) === one, one.k1.name, keys); // expect: true k1 1
