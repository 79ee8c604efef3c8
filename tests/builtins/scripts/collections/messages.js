const message = (action) => { try { action(); } catch (error) { return error.message; } };
console.log(message(() => new Map([1]))); // expect: Iterator value 1 is not an entry object
console.log(message(() => Map.prototype.get.call({}))); // expect: Method Map.prototype.get called on incompatible receiver #<Object>
console.log(message(() => Set.prototype.forEach.call(1))); // expect: Method Set.prototype.forEach called on incompatible receiver 1
console.log(message(() => new WeakMap().set(1))); // expect: Invalid value used as weak map key
console.log(message(() => new WeakSet().add("a"))); // expect: Invalid value used in weak set
console.log(message(() => new Promise(1))); // expect: Promise resolver 1 is not a function
