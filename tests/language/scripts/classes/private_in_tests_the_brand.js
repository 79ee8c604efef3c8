// `#x in object` tells whether an object has the private name.
class Marked { #mark; static has(object) { return #mark in object; } static read(object) { return object?.#mark; } }
console.log(Marked.has(new Marked()), Marked.has(Object.create(new Marked())), Marked.read(null));
// expect: true false undefined
try { Marked.has(1); } catch (error) { console.log(error.name); } // expect: TypeError
