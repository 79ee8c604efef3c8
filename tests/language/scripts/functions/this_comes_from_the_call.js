// `this` is the object before the dot, or what `call` and `bind` give.
"use strict";
function self() { return this; }
const object = { self };
console.log(self(), object.self() === object, object["self"]() === object, self.call(1), self.bind(2).call(3));
// expect: undefined true true 1 2
