// `delete` removes an own property, and says whether it is gone.
const object = { __proto__: { up: 1 }, own: 2 }, list = [1, 2];
console.log(delete object.own, delete object.up, object.own, object.up); // expect: true true undefined 1
console.log(delete list[0], delete list.length, list); // expect: true false [ <1 empty item>, 2 ]
console.log(delete 1, delete null?.x); // expect: true true
try { (() => { "use strict"; delete list.length; })(); } catch (error) { console.log(error.name); }
// expect: TypeError
