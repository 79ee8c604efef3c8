function message(action) {
  try { action(); } catch (error) { return String(error); }
}
console.log(message(() => Array.prototype.map.call(null))); // expect: TypeError: Array.prototype.map called on null or undefined
console.log(message(() => [].map(3))); // expect: TypeError: 3 is not a function
console.log(message(() => [].flatMap(3))); // expect: TypeError: flatMap mapper function is not callable
console.log(message(() => [].reduce((a) => a))); // expect: TypeError: Reduce of empty array with no initial value
console.log(message(() => [].with(3, 1))); // expect: RangeError: Invalid index : 3
console.log(message(() => new Array(-1))); // expect: RangeError: Invalid array length
console.log(message(() => Object.freeze([1]).push(2))); // expect: TypeError: Cannot add property 1, object is not extensible
console.log(message(() => Object.freeze([1]).pop())); // expect: TypeError: Cannot delete property '0' of [object Array]
