// A private field is no property, and each evaluation of a class has its own.
const define = () => class { #n = 1; static add(object) { return object.#n += 1, ++object.#n; } };
const A = define(), B = define();
console.log(A.add(new A()), Reflect.ownKeys(new A()), A.add(Object.freeze(new A()))); // expect: 3 [] 3
try { A.add(new B()); } catch (error) { console.log(error.name); } // expect: TypeError
try { A.add(new Proxy(new A(), {})); } catch (error) { console.log(error.name); } // expect: TypeError
