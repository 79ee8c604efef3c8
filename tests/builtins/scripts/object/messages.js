function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}

const frozen = Object.freeze({ a: 1 });
attempt(() => Object.create(1)); // expect: TypeError: Object prototype may only be an Object or null: 1
attempt(() => Object.defineProperty(1)); // expect: TypeError: Object.defineProperty called on non-object
attempt(() => Object.defineProperty({}, "a", 1)); // expect: TypeError: Property description must be an object: 1
attempt(() => Object.defineProperty({}, "a", { get: 1 })); // expect: TypeError: Getter must be a function: 1
attempt(() => Object.defineProperty(frozen, "a", { value: 2 })); // expect: TypeError: Cannot redefine property: a
attempt(() => Object.setPrototypeOf(frozen, {})); // expect: TypeError: #<Object> is not extensible
attempt(() => Object.setPrototypeOf(Object.prototype, {})); // expect: TypeError: Immutable prototype object 'Object.prototype' cannot have their prototype set
attempt(() => { const a = {}; a.__proto__ = a; }); // expect: TypeError: Cyclic __proto__ value
attempt(() => Object.fromEntries([1])); // expect: TypeError: Iterator value 1 is not an entry object
attempt(() => Reflect.get(1)); // expect: TypeError: Reflect.get called on non-object
attempt(() => Symbol.keyFor(1)); // expect: TypeError: 1 is not a symbol
