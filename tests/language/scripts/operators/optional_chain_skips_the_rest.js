// `?.` skips the rest of its chain at null or undefined, and keeps `this`.
let count = 0;
const none = null, object = { n: 1, get() { return this.n; } };
console.log(none?.a.b[count++], none?.[count++], none?.(count++), count); // expect: undefined undefined undefined 0
console.log(object?.get(), object.get?.(), (object?.get)(), object.absent?.()); // expect: 1 1 1 undefined
try { (none?.a).b; } catch (error) { console.log(error.name); } // expect: TypeError
try { object.n?.(); } catch (error) { console.log(error.name); } // expect: TypeError
