// `in` finds own and inherited keys, whatever their value.
const has = (key, object) => key in object;
console.log(has("a", { a: undefined }), has("toString", {}), has(1, [0, 1]), has(0, [, 1]));
// expect: true true true false
try { has("length", "text"); } catch (error) { console.log(error.name); } // expect: TypeError
