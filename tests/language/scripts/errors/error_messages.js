// Messages name the culprit as V8's do.
function fails(action) {
  try { action(); } catch (error) { console.log(`${error.name}: ${error.message}`); }
}
const user = { name: "Ada", tags: [] }, key = "greet", nothing = undefined;

fails(() => user.greet()); // expect: TypeError: user.greet is not a function
fails(() => user[key]()); // expect: TypeError: user[key] is not a function
fails(() => user.tags[0]()); // expect: TypeError: user.tags[0] is not a function
fails(() => user?.greet()); // expect: TypeError: user?.greet is not a function
fails(() => user.name.trim()()); // expect: TypeError: user.name.trim(...) is not a function
fails(() => key()); // expect: TypeError: key is not a function
fails(() => new user.name()); // expect: TypeError: user.name is not a constructor
fails(() => new (() => {})()); // expect: TypeError: (intermediate value) is not a constructor
fails(() => nothing.x); // expect: TypeError: Cannot read properties of undefined (reading 'x')
fails(() => null[key]); // expect: TypeError: Cannot read properties of null (reading 'greet')
fails(() => { nothing.x = 1; }); // expect: TypeError: Cannot set properties of undefined (setting 'x')
fails(() => missing); // expect: ReferenceError: missing is not defined
fails(() => { early; let early; }); // expect: ReferenceError: Cannot access 'early' before initialization
fails(() => { key = 1; }); // expect: TypeError: Assignment to constant variable.
fails(() => { for (const item of user); }); // expect: TypeError: user is not iterable
fails(() => { const [first] = user; }); // expect: TypeError: user is not iterable
fails(() => { const { name } = nothing; }); // expect: TypeError: Cannot destructure property 'name' of 'nothing' as it is undefined.
fails(() => (({ name }) => name)()); // expect: TypeError: Cannot destructure property 'name' of 'undefined' as it is undefined.
fails(() => [...user]); // expect: TypeError: user is not iterable
fails(() => "a" in key); // expect: TypeError: Cannot use 'in' operator to search for 'a' in greet
fails(() => user instanceof key); // expect: TypeError: Right-hand side of 'instanceof' is not an object
fails(() => 1n + 1); // expect: TypeError: Cannot mix BigInt and other types, use explicit conversions
fails(() => `${Symbol()}`); // expect: TypeError: Cannot convert a Symbol value to a string
fails(() => Object.create(null) + ""); // expect: TypeError: Cannot convert object to primitive value
fails(() => { "use strict"; Object.freeze({ a: 1 }).a = 2; }); // expect: TypeError: Cannot assign to read only property 'a' of object '#<Object>'
fails(() => { "use strict"; Object.freeze({}).a = 2; }); // expect: TypeError: Cannot add property a, object is not extensible
fails(() => { "use strict"; ({ get a() {} }).a = 2; }); // expect: TypeError: Cannot set property a of #<Object> which has only a getter
fails(() => { "use strict"; key.a = 2; }); // expect: TypeError: Cannot create property 'a' on string 'greet'
fails(() => { "use strict"; delete Object.freeze({ a: 1 }).a; }); // expect: TypeError: Cannot delete property 'a' of #<Object>
fails(() => { "use strict"; undeclared = 1; }); // expect: ReferenceError: undeclared is not defined
fails(() => { class Point {} Point(); }); // expect: TypeError: Class constructor Point cannot be invoked without 'new'
fails(() => { class Point extends nothing {} }); // expect: TypeError: Class extends value undefined is not a constructor or null
fails(() => new (class extends Object { constructor() { this.x; } })()); // expect: ReferenceError: Must call super constructor in derived class before accessing 'this' or returning from derived constructor
fails(() => new (class extends Object { constructor() { super(); super(); } })()); // expect: ReferenceError: Super constructor may only be called once
fails(() => (class { static #x; static read(o) { return o.#x; } }).read({})); // expect: TypeError: Cannot read private member #x from an object whose class did not declare it
fails(() => { function* g() { it.next(); } const it = g(); it.next(); }); // expect: TypeError: Generator is already running
fails(() => { [].length = -1; }); // expect: RangeError: Invalid array length
fails(function again() { again(); }); // expect: RangeError: Maximum call stack size exceeded
