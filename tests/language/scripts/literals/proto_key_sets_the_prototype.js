// Only a plain `__proto__: value` sets the prototype.
const base = {}, __proto__ = base, inherits = (object) => Object.getPrototypeOf(object) === base;
console.log(inherits({ __proto__: base }), inherits({ "__proto__": base })); // expect: true true
console.log(inherits({ ["__proto__"]: base }), inherits({ __proto__ })); // expect: false false
console.log("toString" in { __proto__: null }, "toString" in { __proto__: 1 }); // expect: false true
