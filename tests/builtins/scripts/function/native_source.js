console.log(String(Math.max)); // expect: function max() { [native code] }
console.log(String(Array.prototype.map)); // expect: function map() { [native code] }
console.log(String(function named() {}.bind())); // expect: function () { [native code] }
console.log(String(new Proxy(function named() {}, {}))); // expect: function () { [native code] }
console.log(String(Symbol.prototype[Symbol.toPrimitive])); // expect: function [Symbol.toPrimitive]() { [native code] }
console.log(String(() => "😀").length); // expect: 10
