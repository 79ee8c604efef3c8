// In a derived constructor `this` exists only after `super()`, which may run once.
class Base { constructor(n) { this.made = [new.target.name, n]; } }
class Derived extends Base { constructor() { const start = () => super(1); start(); } }
console.log(new Derived().made); // expect: [ 'Derived', 1 ]
try { new class extends Base { constructor() { this.early = 1; super(); } }(); } catch (error) { console.log(error.name); }
// expect: ReferenceError
try { new class extends Base { constructor() { super(); super(); } }(); } catch (error) { console.log(error.name); }
// expect: ReferenceError
try { new class extends Base { constructor() {} }(); } catch (error) { console.log(error.name); }
// expect: ReferenceError
